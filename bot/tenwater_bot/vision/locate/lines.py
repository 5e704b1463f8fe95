"""Straight lines, and the frames and squares that they make."""

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest
from tenwater_bot.vision.geometry import CELL_PX, MARGIN_PX, Array, Grid, Region, close_up, crop, halved

MIN_SQUARE_PX = 150
MAX_SEGMENTS = 80  # of each direction, the longest first
MIN_LINE_STEP = 5  # second difference across a straight line: a pale window on a pale page makes little more
MIN_LINE_SHARE = 0.4  # of each cell's side must show, in a frame; drops and rounded corners hide the rest


def upright_edges(picture: Array, length: int) -> tuple[Array, Array]:
    """Return the pixels that lie on a crisp horizontal line or step of at least this length, and on a vertical one."""
    return _crisp(picture, length), _crisp(cv2.transpose(picture), length).T


def _crisp(picture: Array, length: int) -> Array:
    """Return where the second difference downward is high all along a row. Blurred artwork has none."""
    bend = brightest(cv2.convertScaleAbs(cv2.blur(cv2.Sobel(picture, cv2.CV_16S, 0, 2, ksize=1), (5, 1))))
    marked = cv2.dilate((bend >= MIN_LINE_STEP).view(np.uint8), np.ones((2, 1), np.uint8))
    return np.asarray(cv2.morphologyEx(marked, cv2.MORPH_OPEN, np.ones((1, length | 1), np.uint8)))


def is_framed(picture: Array, region: Grid) -> bool:
    """Return whether a line runs round a grid: a frame, its outer grid lines, or the edge of its tiles."""
    part, grid = close_up(picture, region)
    horizontal, vertical = upright_edges(part, round(grid.cell_width / 2))
    lines = [crop(it * np.uint8(255), grid.grown(0.5), grid.layout.view_size) > 30 for it in (horizontal, vertical)]
    inside, outside = MARGIN_PX + CELL_PX // 8, limits.BEYOND_FRAME_PX
    sides = (
        it[outside:inside, MARGIN_PX:-MARGIN_PX] for it in (lines[0], lines[0][::-1], lines[1].T, lines[1].T[::-1])
    )
    shares = np.hstack(list(sides)).reshape(inside - outside, -1, CELL_PX).mean(axis=2)  # by gap, and cell of a side
    # All four sides lie at about one gap from the grid, and pass every cell.
    near = np.max([shares[shift : shift - 5] for shift in range(5)], axis=0)
    return bool(near.min(axis=1).max() >= MIN_LINE_SHARE)


def squares(picture: Array) -> list[Region]:
    """Return the squares that straight lines enclose. Those whose lines end at the corners come first."""
    found, factor = list[tuple[float, Region]](), 1
    while min(picture.shape[:2]) >= MIN_SQUARE_PX:
        horizontal, vertical = upright_edges(picture, MIN_SQUARE_PX // 7)
        rows, columns = _pairs(horizontal)[:, None], _pairs(vertical.T)[None]
        height, width = rows[..., 1] - rows[..., 0], columns[..., 1] - columns[..., 0]
        slack = 0.07 * width  # corners may be rounded
        closed = (np.abs(height - width) < 0.03 * width) & _reach(rows, columns, slack) & _reach(columns, rows, slack)
        overshoot = sum(np.abs(it[..., 4:] - width[..., None]).sum(axis=2) for it in (rows, columns)) / width
        for row, column in np.argwhere(closed):
            (top, bottom), (left, right) = rows[row, 0, :2].tolist(), columns[0, column, :2].tolist()
            found.append((overshoot[row, column], Region(left, top, right - left, bottom - top).scaled(factor)))
        picture, factor = halved(picture), 2 * factor
    distinct: list[Region] = []
    for _, square in sorted(found)[: 10 * MAX_SEGMENTS]:
        if not any(Grid(*square).near(other, 0.15) for other in distinct):
            distinct.append(square)
    return distinct


def _pairs(horizontal: Array) -> Array:
    """Return each two lines that could be a square's top and bottom: rows, the columns both span, and their lengths."""
    joined = cv2.morphologyEx(np.ascontiguousarray(horizontal), cv2.MORPH_CLOSE, np.ones((1, 17), np.uint8))
    long = cv2.morphologyEx(joined, cv2.MORPH_OPEN, np.ones((1, MIN_SQUARE_PX * 3 // 4 | 1), np.uint8))
    contours = cv2.findContours(long, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
    x, y, width, height = boxes[np.argsort(-boxes[:, 2])[:MAX_SEGMENTS]].T
    row, start, end = y + height / 2, np.maximum.outer(x, x), np.minimum.outer(x + width, x + width)
    gap = row - row[:, None]
    top, bottom = at = np.nonzero((gap >= MIN_SQUARE_PX) & (end - start > 0.8 * gap))
    return np.column_stack([row[top], row[bottom], start[at], end[at], width[top], width[bottom]])


def _reach(pairs: Array, others: Array, slack: Array) -> Array:
    return np.asarray((pairs[..., 2] <= others[..., 0] + slack) & (pairs[..., 3] >= others[..., 1] - slack))
