"""The heat map of a board, and the benchmark's plot."""

import io
import math
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.translation import tr
from tenwater_bot.ui.fonts import font

INK, FAINT, MARK = "#17394d", "#dde5ea", "#f59f00"
BLUES = ((247, 251, 255), (107, 174, 214), (8, 48, 107))  # of an empty cell, a middling drop and the biggest
MAP_SIZE, PANEL_SIZE = (480, 420), (420, 360)  # pixels
LETTER_PX = 7  # of a strategy's name, on average
MARGIN_PX = 44  # for a title and for the numbers of an axis


def heat_map(board: Board, click: Cell | None, title: str) -> bytes:
    """Return a PNG of the board as a heat map, with the click marked."""
    picture = Image.new("RGB", MAP_SIZE, "white")
    pen, (rows, columns, max_size), small = ImageDraw.Draw(picture), board.shape, font(14)
    side = (MAP_SIZE[1] - 2 * MARGIN_PX) / max(rows, columns)

    def box(row: float, column: float) -> tuple[float, float, float, float]:
        x, y = MARGIN_PX + (column - 1) * side, MARGIN_PX + (row - 1) * side
        return x, y, x + side, y + side

    def shade(corners: tuple[float, float, float, float], size: int, text: object) -> None:
        red, green, blue = (round(np.interp(size / max_size, (0, 0.5, 1), it)) for it in zip(*BLUES, strict=True))
        pen.rectangle(corners, (red, green, blue), FAINT)
        centre = (corners[0] + corners[2]) / 2, (corners[1] + corners[3]) / 2
        pen.text(centre, str(text), "white" if size > max_size / 2 else "black", font(18), "mm")

    pen.text((MARGIN_PX, MARGIN_PX / 2), title, INK, font(17), "lm")
    for position, size in enumerate(board.cells):
        shade(box(*board.shape.cell_at(position)), size, size or "")
    for row in range(1, rows + 1):
        pen.text((MARGIN_PX - 10, box(row + 0.5, 1)[1]), str(row), INK, small, "rm")
    for column in range(1, columns + 1):
        pen.text((box(1, column + 0.5)[0], box(rows, 1)[3] + 16), str(column), INK, small, "mm")
    pen.text((431, MARGIN_PX + 8), tr("drop size"), INK, small, "mm")
    for size in range(max_size + 1):
        top = MARGIN_PX + 24 + 32 * (max_size - size)
        shade((415, top, 447, top + 32), size, size)
    if click:
        pen.rectangle(box(*click), outline=MARK, width=5)
    return _png(picture)


def comparison(panels: Mapping[str, Mapping[str, Sequence[float]]]) -> bytes:
    """Return a PNG with a box plot for each title, which has a box for each strategy's results."""
    picture = Image.new("RGB", (PANEL_SIZE[0] * len(panels), PANEL_SIZE[1]), "white")
    for number, (title, results) in enumerate(panels.items()):
        picture.paste(_box_plot(title, results), (number * PANEL_SIZE[0], 0))
    return _png(picture)


def _box_plot(title: str, results: Mapping[str, Sequence[float]]) -> Image.Image:
    """Draw the range of each list as a line, its quartiles as a box, and its mean as a dot."""
    picture = Image.new("RGB", PANEL_SIZE, "white")
    pen, (width, height), values = ImageDraw.Draw(picture), PANEL_SIZE, np.concatenate(list(results.values()))
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(it for it in steps if 8 * it >= np.ptp(values))
    lowest, highest = step * math.floor(values.min() / step), step * (math.floor(values.max() / step) + 1)

    def y(value: float) -> float:
        return float(np.interp(value, (lowest, highest), (height - MARGIN_PX, MARGIN_PX)))

    pen.text((width / 2, MARGIN_PX / 2), title, INK, font(16), "mm")
    for tick in range(lowest, highest + 1, step):
        pen.line((MARGIN_PX, y(tick), width - 10, y(tick)), FAINT)
        pen.text((MARGIN_PX - 6, y(tick)), str(tick), INK, font(13), "rm")
    for number, (name, result) in enumerate(results.items()):
        x, mean = MARGIN_PX + (number + 0.5) * (width - MARGIN_PX - 10) / len(results), y(sum(result) / len(result))
        bottom, lower, median, upper, top = map(y, np.percentile(result, (0, 25, 50, 75, 100)))
        pen.line((x, bottom, x, top), INK)
        pen.rectangle((x - 20, upper, x + 20, lower), BLUES[0], INK)
        pen.line((x - 20, median, x + 20, median), MARK, 3)
        pen.ellipse((x - 4, mean - 4, x + 4, mean + 4), INK)
        letters = max(2, (width - MARGIN_PX) // len(results) // LETTER_PX)
        lines = (it if len(it) <= letters else "…" + it[1 - letters :] for it in name.rsplit(":", 1))
        pen.text((x, height - MARGIN_PX / 2), "\n".join(lines), INK, font(13), "mm", align="center")
    return picture


def _png(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()
