"""Telling which cells of a lattice are the board.

A board has the classic shape unless the picture shows another beyond doubt. A line of empty cells shows nothing, and a
window can hide one, so a shape that could be a part of a bigger board is refused.

Another shape takes eight drops, and either a frame round them or a block that is half full and ends plainly. These are
refused:

- six cells one way and fewer the other, or fewer than six both ways with no frame and margin;
- 6x6 cells with no frame and fewer than four sizes, if one more drop lies beside them;
- a block with no frame whose ground goes on at one side only;
- more than 36 cells that are all full, as no deal is.
"""

import itertools

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import CLASSIC, MAX_SIDE, MIN_SIDE, Shape
from tenwater_bot.translation import sentences, tr, translatable
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.shapes import Shapes
from tenwater_bot.vision.edges import common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELL_PX, CLASSIC_LAYOUT, Array, Grid, Layout, crop, view_of
from tenwater_bot.vision.locate.grid import MIN_OUTSIDE_DROPS, SHIFTS
from tenwater_bot.vision.locate.lines import is_framed
from tenwater_calibration.discover.drops import Drops
from tenwater_calibration.discover.grouping import mean_shape

FAR_CELLS = MAX_SIDE  # round a grid, where a bigger one may end
MIN_UNFRAMED_SHARE = 0.5  # of the cells hold drops, for an empty line beside them to be unlikely
MIN_MARGIN_CELLS = 0.25  # of the picture round a small board, to show that nothing was cropped off
MAX_EMPTY_LINES = 2  # between a board's drops and its frame, at each side
TEACH = translatable("If that is the whole board, run `tenwater-bot calibrate --size {layout}`")


class ShapeError(CalibrationError):
    """The grid is bigger than those that are played."""


def board_grid(drops: Drops) -> Grid:
    """Return the board that a grid's drops belong to. Raise CalibrationError unless its drops or its frame fix it."""
    if drops.region.layout == CLASSIC_LAYOUT and (classic := _classic_board(drops)):
        return classic
    return _other_board(drops)


def check_whole(drops: Drops) -> None:
    """Raise CalibrationError if more drops lie beside a grid. Those of a grid that was out of place may miss them."""
    if _drops_around(drops, 1).sum() - drops.count >= MIN_OUTSIDE_DROPS:
        raise CalibrationError(
            tr("more drops lie beside the {layout} cells that were found", layout=drops.region.layout)
        )


def _classic_board(drops: Drops) -> Grid | None:
    """Move a classic grid by whole cells onto the board. Return None if the board may have another shape."""
    picture, region, side = drops.picture, drops.region, CLASSIC_LAYOUT.rows
    members = np.concatenate([it.members for it in drops.groups])
    reach = max(3, side - min(len(set(members // side)), len(set(members % side))))  # cells to the true grid
    around = _drops_around(drops, reach)
    counts = sliding_window_view(around, CLASSIC_LAYOUT).sum(axis=(2, 3))

    def moved(row: int, column: int) -> Grid:
        return region.shifted(int(column) - reach, int(row) - reach)

    # A tank or a logo beside the board can pass for one drop.
    shifted_grids = [at for at in map(tuple, np.argwhere(counts >= counts.max() - 1)) if moved(*at).inside(picture)]
    framed = [at for at in shifted_grids if is_framed(picture, moved(*at))]
    fullest = [at for at in shifted_grids if counts[at] == counts.max()]
    row, column = next(iter(framed if len(framed) == 1 else fullest), np.unravel_index(counts.argmax(), counts.shape))
    near = around[max(0, row - 1) : row + side + 1, max(0, column - 1) : column + side + 1]
    if near.sum() - counts[row, column] >= MIN_OUTSIDE_DROPS:
        return None
    filled = np.argwhere(around[row : row + side, column : column + side])
    (top, left), span = filled.min(axis=0).tolist(), Layout(*(np.ptp(filled, axis=0) + 1).tolist())
    if len(framed) == 1:
        frame, is_inside = moved(row, column), max(span) < side and len(filled) >= limits.MIN_UNFRAMED_DROPS
        has_own_frame = is_inside and is_framed(picture, frame.block(left, top, span))  # as a small board on a panel
        return None if has_own_frame or _framed_beyond(picture, frame) else frame
    if near.sum() > counts[row, column] and len(drops.groups) < CLASSIC.max_size and drops.is_plentiful:
        return None  # with fewer sizes than the classic game has, the drop beside it may be on a further line of cells
    fills_picture = picture.shape[0] < 1.1 * region.height and picture.shape[1] < 1.1 * region.width
    if (min(span) < side and not fills_picture) or len(framed) > 1:
        return None
    if not fullest:
        raise CalibrationError(tr("part of it is outside the picture"))
    if len(fullest) > 1 or counts.max() < limits.MIN_UNFRAMED_DROPS:
        raise CalibrationError(tr("it has no frame, and too few drops to show where its edges are"))
    return moved(row, column)


def _other_board(drops: Drops) -> Grid:
    """Return the biggest frame round the drops, or else the block of cells that they fill."""
    picture, (block, filled) = drops.picture, _block_of(drops)
    if max(block.layout) > MAX_SIDE:
        raise ShapeError(Shape(*block.layout).refusal)
    if filled.sum() < limits.MIN_UNFRAMED_DROPS or not drops.is_plentiful:
        raise CalibrationError(tr("it has too few drops to show where its edges are"))
    frame = _frame_round(picture, block)
    layout = (frame or block).layout
    if max(layout) > MAX_SIDE:
        raise CalibrationError(tr("its lines go on beyond {max_side} cells", max_side=MAX_SIDE))
    if not (frame or block).inside(picture):
        raise CalibrationError(tr("part of it is outside the picture"))
    is_small = all(own <= usual for own, usual in zip(layout, CLASSIC_LAYOUT, strict=True))
    if frame and layout == CLASSIC_LAYOUT:
        return frame
    if not frame and (is_small or min(layout) < MIN_SIDE or filled.mean() < MIN_UNFRAMED_SHARE):
        raise CalibrationError(
            tr(
                "its drops span {layout} cells, with no frame round them: it may be bigger, and partly hidden or empty",
                layout=layout,
            )
        )
    board = frame or block
    if board.layout.cell_count == filled.sum() > CLASSIC_LAYOUT.cell_count:
        raise CalibrationError(tr("all of its {layout} cells are full, as no deal leaves them", layout=layout))
    is_cut_classic = is_small and (max(layout) == CLASSIC_LAYOUT.rows or not _has_margin(picture, board))
    if is_cut_classic or min(layout) < MIN_SIDE or (not frame and _ground_goes_on(drops, block, filled)):
        problem = tr("{layout} cells show, but it may be bigger, and partly hidden or empty", layout=layout)
        raise CalibrationError(sentences(problem, tr(TEACH, layout=layout)))
    return board


def _block_of(drops: Drops) -> tuple[Grid, Array]:
    """Return the block of cells that holds these drops and all that adjoin them, and which of its cells hold one."""
    around = _drops_around(drops, FAR_CELLS)
    joined = cv2.dilate(around.astype(np.uint8), np.ones((2, 2), np.uint8), anchor=(0, 0))
    labels = cv2.connectedComponentsWithAlgorithm(joined, 8, cv2.CV_32S, cv2.CCL_WU)[1] * around  # numbered by rows
    own = labels == np.bincount(labels[FAR_CELLS:-FAR_CELLS, FAR_CELLS:-FAR_CELLS].ravel())[1:].argmax() + 1
    rows, columns = (np.flatnonzero(own.sum(axis=axis) >= MIN_OUTSIDE_DROPS) for axis in (1, 0))
    if not (len(rows) and len(columns)):
        raise CalibrationError(tr("it has too few drops to show where its edges are"))
    (top, bottom), (left, right) = rows[[0, -1]].tolist(), columns[[0, -1]].tolist()
    block = drops.region.block(left - FAR_CELLS, top - FAR_CELLS, Layout(bottom - top + 1, right - left + 1))
    filled = own[top : bottom + 1, left : right + 1]
    if own.sum() > filled.sum() and not _frame_round(drops.picture, block):
        raise CalibrationError(
            tr("a lone drop lies beside its {layout} cells, so its edges are in doubt", layout=block.layout)
        )
    return block, filled


def _frame_round(picture: Array, block: Grid) -> Grid | None:
    """Return the biggest block with a line round it, of those that hold this one. Grid lines frame many."""
    margins = sorted(itertools.product(range(MAX_EMPTY_LINES + 1), repeat=4), key=sum)
    blocks = (_widened(block, *it) for it in margins if sum(it) <= MAX_EMPTY_LINES)
    frame = next((it for it in blocks if it.inside(picture) and is_framed(picture, it)), None)
    while frame and max(frame.layout) <= MAX_SIDE and (bigger := _framed_beyond(picture, frame)):
        frame = bigger
    return frame


def _framed_beyond(picture: Array, frame: Grid) -> Grid | None:
    """Return a frame with one more line of cells, if grid lines frame that line and most of the others."""
    rows, columns = frame.layout
    for x, y in SHIFTS:
        first, count = (
            (frame.block(0, 0, Layout(rows, 1)), columns) if x else (frame.block(0, 0, Layout(1, columns)), rows)
        )
        beyond, *lines = (first.shifted(abs(x) * at, abs(y) * at) for at in (count if x + y > 0 else -1, *range(count)))
        bigger = _widened(frame, max(-x, 0), max(-y, 0), max(x, 0), max(y, 0))
        is_next_line = bigger.inside(picture) and is_framed(picture, beyond)
        if is_next_line and 2 * sum(is_framed(picture, it) for it in lines) > count:  # artwork may frame one or two
            likeness = _edge_likeness(picture, bigger, x, y)
            if likeness > limits.WEAK_SCORES[1]:
                return bigger
            if likeness > limits.WEAK_SCORES[0]:
                problem = tr("its lines may go on beyond {layout} cells", layout=frame.layout)
                raise CalibrationError(sentences(problem, tr(TEACH, layout=frame.layout)))
    return None


def _edge_likeness(picture: Array, grid: Grid, x: int, y: int) -> float:
    """Return how much of what a grid's other cells share, such as their lines, shows in those at one edge.

    Busy artwork can pass for a frame anywhere, but it does not repeat from cell to cell.
    """
    view, is_edge = view_of(picture, grid), _edge_cells(grid.layout, x, y)
    cells = grid.layout.cells_of(field_of(view, contrast_of(view)))
    return float(np.median(Shapes(common(cells[~is_edge])[None]).scores(cells[is_edge])))


def _edge_cells(layout: Layout, x: int, y: int) -> Array:
    """Return for each cell whether a step of `x` columns and `y` rows would leave the grid."""
    rows, columns = np.divmod(np.arange(layout.cell_count), layout.columns)
    return np.asarray(np.isin(rows + y, (-1, layout.rows)) | np.isin(columns + x, (-1, layout.columns)))


def _widened(block: Grid, left: int, top: int, right: int, bottom: int) -> Grid:
    return block.block(-left, -top, Layout(block.layout.rows + top + bottom, block.layout.columns + left + right))


def _has_margin(picture: Array, board: Grid) -> bool:
    return all(board.shifted(*np.multiply(shift, 2 * MIN_MARGIN_CELLS).tolist()).inside(picture) for shift in SHIFTS)


def _ground_goes_on(drops: Drops, board: Grid, filled: Array) -> bool:
    """Return whether the cells beyond some side of a board have the colour of its empty ones, and not beyond all."""

    def colours(grid: Grid) -> Array:
        cells = grid.layout.split(crop(drops.picture, grid, grid.layout.size_at(8)))
        return np.asarray(np.median(cells, axis=(1, 2)))

    # A board may have a margin of its own ground, so the cells that are looked at lie a little further out.
    empty = colours(board)[~filled.ravel()]
    sides = (colours(board.shifted(1.3 * x, 1.3 * y))[_edge_cells(board.layout, x, y)] for x, y in SHIFTS)
    gaps = (np.abs(side[:, None] - empty).max(axis=2).min(axis=1, initial=255) for side in sides)
    return len({bool(np.median(gap) <= limits.MAX_FLAT_SPREAD) for gap in gaps}) > 1


def _drops_around(drops: Drops, border: int) -> Array:
    """Return which cells hold one of these drops, in a grid with so many more cells on each side."""
    region = drops.region
    wide = _widened(region, *(border,) * 4)
    field = field_of(crop(drops.picture, wide, wide.layout.size_at(CELL_PX)), drops.contrast)
    cells, inside = wide.layout.split(field), np.pad(np.ones(region.layout, bool), border).ravel()
    cells -= drops.shared(cells[inside])
    shapes = [mean_shape(cells[inside], it.members, it.outline) for it in drops.groups]
    found = Shapes(np.array(shapes)).scores(cells).max(axis=1) > limits.WEAK_SCORES[1]
    found[inside] = np.isin(range(region.layout.cell_count), np.concatenate([it.members for it in drops.groups]))
    return np.asarray(found.reshape(wide.layout))
