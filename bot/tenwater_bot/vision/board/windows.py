"""Finding a window that shows a picture, on a board whose background is not known. `boxes` finds plain ones."""

import itertools

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest
from tenwater_bot.vision.geometry import CELL_PX, Array, Layout, Sizes, grid_of

MIN_WINDOW_CELLS = 2  # each way. Artwork has many shorter edges
LINE_PX = 5  # a median filter this wide removes grid lines, which are no steps
REACH_PX = round(0.4 * CELL_PX)  # from the border between two cells, where a side may lie
MIN_SIDE_SHARE = 0.7  # of a side's length that shows as a step
BESIDE_DROPS = np.r_[3:7, -7:-3]  # the columns of a cell that are clear of its lines, and of most drops


def windowed_cells(view: Array, sizes: Sizes) -> list[int]:
    """Return a block of empty cells that sharp, straight steps of colour divide from the rest of the grid."""
    board = np.reshape(sizes, Layout.of_view(view))
    numbers = np.arange(board.size).reshape(board.shape)
    blocks = {it: np.s_[slice(*it[0]), slice(*it[1])] for it in itertools.product(*map(_spans, board.shape))}
    if not (gaps := [it for it, block in blocks.items() if board[block].size < board.size and not board[block].any()]):
        return []
    smooth = cv2.medianBlur(view, LINE_PX)
    across, down = _steps(smooth), _steps(smooth.swapaxes(0, 1))
    for rows, columns in gaps:
        if _is_bounded(across, rows, columns) and _is_bounded(down, columns, rows):
            return [int(at) for at in numbers[blocks[rows, columns]].flat]
    return []


def _spans(side: int) -> list[tuple[int, int]]:
    return [(start, end) for start in range(side) for end in range(start + MIN_WINDOW_CELLS, side + 1)]


def _steps(view: Array) -> Array:
    """Mark the pixels of a grid where the colour steps downwards, by more than is usual at that height in a cell."""

    def change(reach: int) -> Array:
        return grid_of(brightest(cv2.absdiff(np.roll(view, reach, axis=0), np.roll(view, -reach, axis=0))))

    wide, layout = change(LINE_PX), Layout.of_view(view)
    usual = np.tile(np.median(layout.split(wide)[:, :, BESIDE_DROPS], axis=(0, 2)), layout.rows)[:, None]
    return np.asarray(
        (wide > limits.OFF_CENTRE_COLOUR + usual) & (change(1) > np.minimum(wide // 2, limits.OFF_COLOUR // 2))
    )


def _is_bounded(steps: Array, span: tuple[int, int], along: tuple[int, int]) -> bool:
    """Return whether a step runs along each end of a span of rows. A window may reach beyond the grid."""
    shares = steps[:, along[0] * CELL_PX + REACH_PX : along[1] * CELL_PX - REACH_PX].mean(axis=1)
    ends = (end * CELL_PX for end in span if 0 < end < len(steps) // CELL_PX)
    return all(shares[end - REACH_PX : end + REACH_PX].max() >= MIN_SIDE_SHARE for end in ends)
