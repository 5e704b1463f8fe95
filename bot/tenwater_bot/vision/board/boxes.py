"""Finding a window or a toast that lies over cells."""

import itertools

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest
from tenwater_bot.vision.board.skin import NEIGHBOURS
from tenwater_bot.vision.geometry import Array, Grid, Region, Sizes, close_up, crop

MIN_BOX_AREA = 0.25  # cells, of a window or a toast
HIDING_REACH = (0.08, 0.3)  # cells from the middle at which a box may hide a drop, or cut one to a smaller size
MIN_BOX_SIDES = (0.5, 0.28)  # that are straight: of its top and bottom, and of its ends, which may be round
MIN_BOX_FILL = 0.84  # of its bounding rectangle, by its convex hull: a pill's round ends leave more
MAX_TILE_OVERHANG_CELLS = 0.1  # of a box that is one cell's own tile


def boxed_cells(picture: Array, region: Grid, sizes: Sizes) -> set[int]:
    """Return the cells whose middle is reached by a plain box that holds no drop, and is not a cell's own tile."""
    part, grid = close_up(picture, region)
    flat = brightest(cv2.morphologyEx(part, cv2.MORPH_GRADIENT, NEIGHBOURS)) <= limits.MAX_FLAT_GRADIENT
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat.view(np.uint8), connectivity=4)
    drops = {at: grid.centre_of(at) for at, size in enumerate(sizes) if size}
    corners = grid.centre_of(0), grid.centre_of(len(sizes) - 1)
    found = set[int]()
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] > MIN_BOX_AREA * grid.cell_width**2) + 1:
        box = Region(*stats[label, :4].tolist())
        if _is_tile(grid.in_cells(box)) or not _is_box(labels, int(label), box):
            continue
        is_whole_board = all(box.contains(*point) for point in corners)  # one that is cleared
        # A drop whose middle is on the box itself is under it. One that is like none outside may be its text.
        within = [at for at, (x, y) in drops.items() if box.contains(x, y) and labels[int(y), int(x)] != label]
        beside = [at for at, (x, y) in drops.items() if not box.contains(x, y)]
        holds_drop = len(within) > len(beside) or any(
            sizes[one] == sizes[other] and _colour_gap(part, grid, one, other) <= limits.MAX_COLOUR_SPREAD
            for one, other in itertools.product(within, beside)
        )
        if not is_whole_board and not holds_drop:
            found |= {at for at, size in enumerate(sizes) if box.overlaps(grid.cell(at, HIDING_REACH[size > 0]))}
    return found


def _colour_gap(picture: Array, grid: Grid, first: int, second: int) -> float:
    """Return how far apart two cells' middles are in colour."""
    one, other = (crop(picture, grid.cell(at, 0.1), (4, 4)).mean(axis=(0, 1)) for at in (first, second))
    return float(np.abs(one - other).max())


def _is_tile(box: Region) -> bool:
    """Return whether a box, given in cells, lies within one cell."""
    column, row = np.floor(box.centre)
    overhang = max(column - box.x, row - box.y, box.x + box.width - column - 1, box.y + box.height - row - 1)
    return bool(overhang < MAX_TILE_OVERHANG_CELLS)


def _is_box(labels: Array, label: int, box: Region) -> bool:
    """Return whether a patch is a rectangle with straight sides. Its corners may be round, and it may hold text."""
    x, y, width, height = box.rounded
    own = labels[y : y + height, x : x + width] == label
    rim = round(2 + 0.025 * min(width, height))  # a side may waver
    sides = own[:rim].any(axis=0), own[-rim:].any(axis=0), own[:, :rim].any(axis=1), own[:, -rim:].any(axis=1)
    cut_off = y == 0, y + height == labels.shape[0], x == 0, x + width == labels.shape[1]
    needed = np.repeat(MIN_BOX_SIDES, 2)
    if any(side.mean() < share and not is_cut for side, share, is_cut in zip(sides, needed, cut_off, strict=True)):
        return False
    hull = cv2.convexHull(
        np.vstack(cv2.findContours(own.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    )
    return cv2.contourArea(hull) >= MIN_BOX_FILL * (width - 1) * (height - 1)
