"""Drawing a grid and its reading over a picture."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tenwater_bot.game.board import Cell
from tenwater_bot.ui.fonts import font
from tenwater_bot.ui.wrapping import wrap
from tenwater_bot.vision.geometry import Array, Grid, Point, Sizes

YELLOW, ORANGE, RED, WHITE, BLACK = (0, 235, 255), (0, 140, 255), (40, 40, 220), (255, 255, 255), (25, 25, 25)


def draw_grid(picture: Array, grid: Grid, sizes: Sizes | None, click: Cell | None = None) -> None:
    """Draw the grid and its sizes in place, and a ring on the cell to `click`."""
    cell = grid.cell_width
    for start, end in grid.lines():
        cv2.line(picture, _whole(start), _whole(end), BLACK, 3)
        cv2.line(picture, _whole(start), _whole(end), YELLOW, 1)
    for position, size in enumerate(sizes or ()):
        corner = grid.cell(position, 0.46)[:2]
        draw_label(picture, str(size), corner, max(9, cell / 5))
    if click is not None:
        cv2.circle(
            picture, _whole(grid.middle_of(click)), round(cell * 0.48), ORANGE, max(2, round(cell / 14)), cv2.LINE_AA
        )


def draw_label(picture: Array, text: str, corner: Point, height: float, ground: tuple[int, int, int] = BLACK) -> None:
    """Write on a ground of one colour, in as many lines as the picture's width needs."""
    x, y = (max(0, it) for it in _whole(corner))
    label, room = text_block(text, picture.shape[1] - x, height, ground), picture[y:, x:]
    room[: len(label), : label.shape[1]] = label[: len(room), : room.shape[1]]


def text_block(text: str, max_width: int, height: float, ground: tuple[int, int, int] = BLACK) -> Array:
    """Return a picture of white text, whose capitals are `height` pixels high."""
    face, pitch = font(1.3 * height), round(1.6 * height)
    lines = [line for paragraph in text.split("\n") for line in wrap(paragraph, max_width - 6, face.getlength)]
    width = round(max(map(face.getlength, lines), default=0)) + 6
    block = Image.new("RGB", (width, pitch * len(lines)), ground)  # its channels are in OpenCV's order
    for number, line in enumerate(lines):
        ImageDraw.Draw(block).text((3, (number + 0.5) * pitch), line, WHITE, face, "lm")
    return np.asarray(block)


def _whole(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])
