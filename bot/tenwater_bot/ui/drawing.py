"""Drawing a grid and its reading over a picture."""

import cv2

from tenwater_bot.game.board import Cell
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
    scale, weight = height / 22, 1 + int(height) // 18
    (width, rise), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    x, y = _whole(corner)
    cv2.rectangle(picture, (x, y), (x + width + 5, y + rise + 4), ground, cv2.FILLED)
    cv2.putText(picture, text, (x + 3, y + rise), cv2.FONT_HERSHEY_SIMPLEX, scale, WHITE, weight, cv2.LINE_AA)


def _whole(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])
