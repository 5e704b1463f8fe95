"""Doubts that only a single picture leaves. In play, motion and the boards before settle them.

Round spots where droplets fly are taken for a chain in flight. On artwork there must be two, in the drops' colour.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest
from tenwater_bot.vision.board.skin import Skin, grown, shrunk, to_view_pixels
from tenwater_bot.vision.board.verdict import Match, name_columns, name_rows
from tenwater_bot.vision.edges import field_of, strength
from tenwater_bot.vision.geometry import CELL_PX, MARGIN_PX, Array, Layout, Sizes, grid_of

MIN_PLAIN_SHARE = 0.9  # of the ground that is the same in each cell, for a spot on it to mean something
DROPLET_CELLS = (0.07, 0.45)  # the least and the most that a droplet is across
MAX_OFF_LANE_CELLS = 0.12  # from the line between two cells' middles
MIN_DROPLET_FILL = 0.55  # of its bounding rectangle
MIN_OUTLINE_SHARE = 0.85  # that must show, on artwork
MASK_MARGIN_PX = 5  # by which a mask reaches beyond its drop
MIN_FULL_SHARE = 0.5  # of the other cells that hold drops, for an empty edge to be a surprise


def droplet_cells(match: Match, skin: Skin, view: Array) -> list[int]:
    """Return the cells with a droplet in flight, which shows as a round spot on a lane.

    One spot may be a pointer or a speck, unless it has a drop's colour and stands free on a plain ground.
    """
    layout = skin.layout
    grid, drops = grid_of(view), to_view_pixels(layout.join(skin.masks[list(match.sizes)]))
    if drops.all():
        return []
    paints = np.array([skin.sprites[size][CELL_PX // 2, CELL_PX // 2] for size in skin.sizes], float)
    spread = limits.MAX_COLOUR_SPREAD
    is_water = np.any([cv2.inRange(grid, paint - spread, paint + spread) for paint in paints], axis=0)
    gaps = brightest(cv2.absdiff(grid, _usual_picture(grid, match.sizes, drops, layout)))
    insides = shrunk(drops, MASK_MARGIN_PX)
    if np.mean(gaps[~drops] <= limits.OFF_CENTRE_COLOUR) < MIN_PLAIN_SHARE:
        spots = [(at, it) for at, it in _spots(is_water) if not insides[it].any() and _stands_out(grid, it)]
        is_chain = len(spots) > 1
    else:
        spots = list(_spots(gaps > limits.OFF_COLOUR))
        is_chain = len(spots) > 1 and not all(insides[it].all() for _, it in spots)  # a drop's gloss can move
        is_chain |= any(is_water[it].mean() > 0.5 and not drops[it].any() for _, it in spots)
    return sorted({at for at, _ in spots}) if is_chain else []


def _usual_picture(grid: Array, sizes: Sizes, drops: Array, layout: Layout) -> Array:
    """Return a grid with the median of the cells' ground, and with each drop as the median of its size."""
    cells, hidden = layout.split(grid), layout.split(np.broadcast_to(drops[..., None], grid.shape))
    ranked = np.sort(np.where(hidden, 255, cells), axis=0, kind="stable")  # the pixels of drops come last
    ground = np.take_along_axis(ranked, ((~hidden).sum(axis=0, keepdims=True) - 1).clip(0) // 2, axis=0)
    medians = {size: np.quantile(cells[np.equal(sizes, size)], 0.5, axis=0, method="lower") for size in set(sizes)}
    return layout.join(np.where(hidden, [medians[size] for size in sizes], ground))


def _stands_out(grid: Array, spot: Array) -> bool:
    """Return whether a spot differs from what lies round it on every side, as a fleck of artwork seldom does."""
    around = grid[grown(spot, 3) & ~grown(spot, 2)]
    gaps = np.abs(around - np.median(grid[spot], axis=0)).max(axis=1)
    return bool(np.mean(gaps > limits.OFF_COLOUR) >= MIN_OUTLINE_SHARE)


def _spots(mask: Array) -> Iterator[tuple[int, Array]]:
    """Yield the cell and the pixels of each patch that has a droplet's size, shape and place."""
    _, labels, stats, centres = cv2.connectedComponentsWithStats(mask.view("u1"))
    for number, ((x, y), (*_, width, height, area)) in enumerate(zip(centres / CELL_PX, stats, strict=True)):
        is_small = DROPLET_CELLS[0] * CELL_PX <= min(width, height) and max(width, height) <= DROPLET_CELLS[1] * CELL_PX
        is_on_lane = min(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) <= MAX_OFF_LANE_CELLS
        if number and is_small and is_on_lane and area >= MIN_DROPLET_FILL * width * height:
            yield int(y) * (mask.shape[1] // CELL_PX) + int(x), labels == number


def doubtful_edge(match: Match, skin: Skin) -> str | None:
    """Return the name of an empty edge of a full board, if the game draws nothing there that a window would hide."""
    # What lies beyond a frame is the page's, and the line towards the next cells may be the window's own edge.
    start, end = limits.BEYOND_FRAME_PX // 2, (MARGIN_PX + CELL_PX * 3 // 4) // 2
    # By the quarter turns that bring each to the top.
    rows, columns = skin.layout
    for turns, name in enumerate((name_rows([1]), name_columns([columns]), name_rows([rows]), name_columns([1]))):
        sizes = np.rot90(np.reshape(match.sizes, skin.layout), turns)
        if sizes[0].any() or np.mean(sizes[1:] > 0) < MIN_FULL_SHARE:
            continue
        drawn = strength(field_of(skin.background, skin.contrast)) * skin.known > limits.STRAY_EDGE
        if np.rot90(drawn, turns)[start:end, start:-start].sum() < len(sizes[0]) * CELL_PX // 4:
            return name
    return None
