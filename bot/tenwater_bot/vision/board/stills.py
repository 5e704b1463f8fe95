"""Doubts that only a single picture leaves. In play, motion and the boards before settle them."""

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import Skin, grown, to_view_pixels
from tenwater_bot.vision.board.verdict import Match
from tenwater_bot.vision.edges import field_of, strength
from tenwater_bot.vision.geometry import CELL_PX, MARGIN_PX, SIDE, Array, grid_of, join, split

MIN_PLAIN_SHARE = 0.9  # of the ground that is the same in each cell, for a spot on it to mean something
DROPLET_CELLS = (0.07, 0.45)  # the least and the most that a droplet is across
MAX_OFF_LANE_CELLS = 0.12  # from the line between two cells' middles
MIN_DROPLET_FILL = 0.55  # of its bounding rectangle
MIN_FULL_SHARE = 0.5  # of the other cells that hold drops, for an empty edge to be a surprise
EDGES = {"row 1": 0, "column 6": 1, "row 6": 2, "column 1": 3}  # by the quarter turns that bring each to the top


def droplet_cells(match: Match, skin: Skin, view: Array) -> list[int]:
    """Return the cells with a droplet in flight over a plain ground, which shows as a round spot on a lane."""
    cells, drops = split(grid_of(view)), to_view_pixels(join(skin.masks[list(match.sizes)]))
    bare = np.broadcast_to(split(drops)[..., None], cells.shape)
    ranked = np.sort(np.where(bare, 255, cells), axis=0)  # the pixels of drops come last
    ground = np.take_along_axis(ranked, ((~bare).sum(axis=0, keepdims=True) - 1).clip(0) // 2, axis=0).astype(int)
    gaps = join(np.abs(cells - ground).max(axis=3))
    off = (gaps > limits.OFF_COLOUR) & ~drops
    if drops.all() or np.mean(gaps[~drops] <= limits.OFF_CENTRE_COLOUR) < MIN_PLAIN_SHARE:
        return []
    sizes = np.array(match.sizes)
    is_usual = np.abs(cells - skin.sprites[sizes].astype(int)).max(axis=3) <= limits.OFF_COLOUR  # as a drop's tip is
    is_usual = join(is_usual & (sizes > 0)[:, None, None])
    _, labels, stats, centres = cv2.connectedComponentsWithStats(off.view("u1"))
    attached, middle = set(labels[grown(drops, 1)].tolist()), CELL_PX // 2
    paints = [skin.sprites[size][middle, middle] for size in skin.sizes]
    spots: dict[int, bool] = {}  # whether each is proof by itself: it has a drop's colour, and touches no drop
    for number, ((x, y), (*_, width, height, area)) in enumerate(zip(centres / CELL_PX, stats, strict=True)):
        is_round = DROPLET_CELLS[0] * CELL_PX <= min(width, height) and max(width, height) <= DROPLET_CELLS[1] * CELL_PX
        is_on_lane = min(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) <= MAX_OFF_LANE_CELLS
        if number and is_round and is_on_lane and area >= MIN_DROPLET_FILL * width * height:
            paint = np.median(grid_of(view)[labels == number], axis=0)
            is_water = np.abs(paints - paint).max(axis=1).min() <= limits.MAX_COLOUR_SPREAD
            if number not in attached or is_usual[labels == number].mean() < 0.5:
                spots[int(y) * SIDE + int(x)] = is_water and number not in attached
    return sorted(spots) if len(spots) > 1 or any(spots.values()) else []


def doubtful_edge(match: Match, skin: Skin) -> str | None:
    """Return the name of an empty edge of a full board, if the game draws nothing there that a window would hide."""
    drawn = strength(field_of(skin.background, skin.contrast)) * skin.known > limits.STRAY_EDGE
    for name, turns in EDGES.items():
        sizes = np.rot90(np.reshape(match.sizes, (SIDE, SIDE)), turns)
        lines = np.rot90(drawn, turns)[: (MARGIN_PX + CELL_PX) // 2].sum()
        if not sizes[0].any() and np.mean(sizes[1:] > 0) >= MIN_FULL_SHARE and lines < SIDE * CELL_PX // 4:
            return name
    return None
