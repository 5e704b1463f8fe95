"""Telling which 6x6 cells of a lattice are the board."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tenwater_bot.errors import CalibrationError
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.shapes import Shapes
from tenwater_bot.vision.edges import common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELL_PX, SIDE, Array, Region, crop, view_of
from tenwater_bot.vision.locate.grid import SHIFTS
from tenwater_bot.vision.locate.lines import is_framed
from tenwater_calibration.discover.grouping import Group, mean_shape

FAR_CELLS = 10  # round a grid, where a bigger one may end
MIN_OUTSIDE_DROPS = 2  # beside a grid, to show that it is bigger than 6x6


class ShapeError(CalibrationError):
    """The grid is bigger than those that are played."""


def board_region(picture: Array, region: Region, groups: list[Group]) -> Region:
    """Move a grid by whole cells onto the board. Raise CalibrationError unless its drops or its frame fix it."""
    members = np.concatenate([it.members for it in groups])
    reach = max(3, SIDE - min(len(set(members // SIDE)), len(set(members % SIDE))))  # cells to the true grid
    drops = _drops_around(picture, region, groups, reach)
    counts = sliding_window_view(drops, (SIDE, SIDE)).sum(axis=(2, 3))

    def moved(row: int, column: int) -> Region:
        return region.shifted(int(column) - reach, int(row) - reach)

    # A tank or a logo beside the board can pass for one drop.
    shifted_grids = [at for at in map(tuple, np.argwhere(counts >= counts.max() - 1)) if moved(*at).inside(picture)]
    framed = [at for at in shifted_grids if is_framed(picture, moved(*at))]
    fullest = [at for at in shifted_grids if counts[at] == counts.max()]
    row, column = next(iter(framed if len(framed) == 1 else fullest), np.unravel_index(counts.argmax(), counts.shape))
    beside = drops[max(0, row - 1) : row + SIDE + 1, max(0, column - 1) : column + SIDE + 1].sum() - counts[row, column]
    if beside >= MIN_OUTSIDE_DROPS:
        rows, columns = _span(_drops_around(picture, region, groups, FAR_CELLS))
        raise ShapeError(f"this grid is {columns}x{rows}; only 6x6 is played")
    if len(framed) == 1:
        if counts[row, column] < limits.MIN_UNFRAMED_DROPS and _lines_go_on(picture, moved(row, column)):
            raise CalibrationError("its lines go on beyond 6x6")
        return moved(row, column)
    if not fullest:
        raise CalibrationError("part of it is outside the picture")
    rows, columns = _span(drops[row : row + SIDE, column : column + SIDE])
    fills_picture = picture.shape[0] < 1.1 * region.height and picture.shape[1] < 1.1 * region.width
    if min(rows, columns) < SIDE and not fills_picture:
        raise CalibrationError(
            f"its drops span {columns}x{rows} cells, and no frame shows a 6x6 grid round them: "
            "it is smaller, partly hidden, or too empty"
        )
    if len(fullest) > 1 or counts.max() < limits.MIN_UNFRAMED_DROPS:
        raise CalibrationError("it has no frame, and too few drops to show where its edges are")
    return moved(row, column)


def _lines_go_on(picture: Array, region: Region) -> bool:
    beside = (region.shifted(*shift) for shift in SHIFTS)
    return any(it.inside(picture) and is_framed(picture, it) for it in beside)


def _drops_around(picture: Array, region: Region, groups: list[Group], border: int) -> Array:
    """Return which cells hold one of these drops, in a grid with so many more cells on each side."""
    side = SIDE + 2 * border
    field = field_of(crop(picture, region.grown(border), (side * CELL_PX,) * 2), contrast_of(view_of(picture, region)))
    cells = field.reshape(side, CELL_PX // 2, side, CELL_PX // 2, 2).swapaxes(1, 2)
    inner = cells[border:-border, border:-border].reshape(-1, *cells.shape[2:])
    shared = common(inner)
    shapes = [mean_shape(inner - shared, it.members, it.outline) for it in groups]
    scores = Shapes(np.array(shapes)).scores((cells - shared).reshape(-1, *shared.shape))
    drops = scores.max(axis=1).reshape(side, side) > limits.WEAK_SCORES[1]
    drops[border:-border, border:-border] = False
    for it in groups:
        drops[it.members // SIDE + border, it.members % SIDE + border] = True
    return np.asarray(drops)


def _span(drops: Array) -> tuple[int, int]:
    rows, columns = np.ptp(np.argwhere(drops), axis=0) + 1
    return int(rows), int(columns)
