"""Reading the sizes of drops that show them as digits.

It takes five such drops. The digits must stand on drops, skip at most one size and leave a cell empty, so that a sudoku
or a minesweeper is not taken for the game. Gloss can pass for a digit, so several drops without one put the digits in
doubt.
"""

import cv2
import numpy as np
from scipy.spatial.distance import pdist

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import MOST_MAX_SIZE
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import CELL_PX, Array, Grid, Sizes, view_of
from tenwater_bot.vision.text.ocr import read_box
from tenwater_calibration.discover.grouping import clusters_of

DIGIT_REACH = 0.27  # cells from the middle, within which a digit stands clear of its drop's outline
CORE_REACH = 0.125  # cells from the middle, within which every digit has a stroke and a drop's gloss seldom lies
MIN_INK_CONTRAST = 25  # grey levels between a digit and its drop
SAME_DIGIT_GAP = 0.12  # one less the correlation of two cells' middles
MIN_NUMBERED_DROPS = 5
FIRST_LOOKS = 2  # the commonest, of which one must be a digit for the rest to be read. Most grids have none
MIN_DROP_CONTRAST = 6  # grey levels, on average, between what surrounds a digit and the same part of an empty cell
LOOK_ALIKES = str.maketrans("Il|Oo", "11100")


def has_ink(view: Array, grid: Grid) -> Array:
    """Return for each cell of a view whether strokes cross its middle."""
    cores = grid.layout.cells_of(view)[:, _middle(CORE_REACH)]
    return np.asarray(np.ptp(cores, axis=1).max(axis=1) >= MIN_INK_CONTRAST)


def read_digits(picture: Array, grid: Grid, least: int = MIN_NUMBERED_DROPS) -> Sizes | None:
    """Return each cell's size, or None unless at least so many cells have a digit.

    Raise CalibrationError if the digits are not the sizes of drops. In puzzles such as sudoku and minesweeper, a digit
    stands on the same ground as an empty cell has.
    """
    view = view_of(picture, grid)
    cells, inked = grid.layout.cells_of(view), np.flatnonzero(has_ink(view, grid))
    if len(inked) < least or not any(_number(picture, grid, it[0]) for it in _look_alikes(cells, inked)[:FIRST_LOOKS]):
        return None
    sizes = np.zeros(len(cells), int)
    sizes[inked] = [min(_number(picture, grid, at), MOST_MAX_SIZE + 1) for at in inked.tolist()]
    if np.count_nonzero(sizes) < least or len(set(sizes) - {0}) < min(2, least):
        return None
    if sizes.max() > MOST_MAX_SIZE:
        raise CalibrationError(tr("its numbers are too big for sizes"))
    around = cells[:, ~_middle(DIGIT_REACH)].astype(np.float32)
    drops = np.array([np.median(around[sizes == size], axis=0) for size in np.unique(sizes[sizes > 0])])
    if np.abs(around[sizes == 0][:, None] - drops).max(axis=3).mean(axis=2).min(initial=255) < MIN_DROP_CONTRAST:
        raise CalibrationError(tr("its digits do not stand on drops, or one of them cannot be read"))
    return tuple(sizes.tolist())


def _middle(reach: float) -> Array:
    """Return the pixels of a cell that lie within so many cells of its middle."""
    border = round((0.5 - reach) * CELL_PX)
    return np.pad(np.ones((CELL_PX - 2 * border,) * 2, bool), border)


def _look_alikes(cells: Array, positions: Array) -> list[Array]:
    """Group some cells by the pattern in their middles, the biggest group first."""
    middles = np.array([cv2.GaussianBlur(cells[at], (0, 0), 1)[_middle(DIGIT_REACH)] for at in positions])
    patterns = (middles - middles.mean(axis=1, keepdims=True)).reshape(len(positions), -1)
    clusters = clusters_of(np.nan_to_num(pdist(patterns, "cosine"), nan=1), SAME_DIGIT_GAP)
    return sorted((positions[it] for it in clusters), key=len, reverse=True)


def _number(picture: Array, grid: Grid, position: int) -> int:
    """Return the number in a cell, or 0. A tighter box helps where the drop's outline reaches into the first."""
    texts = (
        read_box(picture, grid.cell(position, it)).translate(LOOK_ALIKES) for it in (DIGIT_REACH, 0.8 * DIGIT_REACH)
    )
    return next((int(text) for text in texts if text.isdecimal()), 0)
