"""Reading the sizes of drops that show them as digits."""

import numpy as np

from tenwater_bot.game.board import MOST_MAX_SIZE
from tenwater_bot.vision.geometry import CELL_PX, Array, Grid, Sizes, view_of
from tenwater_bot.vision.text.ocr import read_box

DIGIT_REACH = 0.27  # cells from the middle, within which a digit stands clear of its drop's outline
MIN_INK_CONTRAST = 25  # grey levels between a digit and its drop
MIN_NUMBERED_DROPS = 5
FIRST_TRIES = 3  # cells that are read before the rest, since most grids have no digits and reading takes time
MIN_DROP_CONTRAST = 6  # grey levels, on average, between what surrounds a digit and the same part of an empty cell
MIDDLE = np.pad(np.ones((round(2 * DIGIT_REACH * CELL_PX),) * 2, bool), round((0.5 - DIGIT_REACH) * CELL_PX))


def read_digits(picture: Array, grid: Grid, least: int = MIN_NUMBERED_DROPS) -> Sizes | None:
    """Return each cell's size, or None unless the grid holds at least so many drops with digits on them.

    A digit must stand on a drop. In puzzles such as sudoku and minesweeper, it stands on an empty cell's ground.
    """
    cells = grid.layout.cells_of(view_of(picture, grid)).astype(np.float32)
    middles = cells[:, MIDDLE]
    ink = np.percentile(np.abs(middles - np.median(middles, axis=1, keepdims=True)).max(axis=2), 97, axis=1)
    inked = np.flatnonzero(ink >= MIN_INK_CONTRAST).tolist()
    if len(inked) < least:
        return None

    def number(position: int) -> int:
        text = read_box(picture, grid.cell(position, DIGIT_REACH))
        return int(text) if text.isdecimal() else 0

    if not any(number(at) for at in inked[len(inked) // 6 :: -(-len(inked) // FIRST_TRIES)]):
        return None
    sizes = np.zeros(len(cells), int)
    sizes[inked] = [min(number(at), MOST_MAX_SIZE + 1) for at in inked]
    if np.count_nonzero(sizes) < least or sizes.max() > MOST_MAX_SIZE or sizes.all():
        return None
    around = cells[:, ~MIDDLE]
    drops = np.array([np.median(around[sizes == size], axis=0) for size in np.unique(sizes[sizes > 0])])
    gaps = np.abs(around[sizes == 0][:, None] - drops).max(axis=3).mean(axis=2)
    return tuple(sizes.tolist()) if gaps.min() >= MIN_DROP_CONTRAST else None
