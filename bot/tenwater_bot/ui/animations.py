"""Showing a plan step by step and as looping GIFs."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from tenwater_bot.game import simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.storage.outputs import SIGNATURE
from tenwater_bot.translation import tr
from tenwater_bot.ui.flights import Spot, flight
from tenwater_bot.ui.fonts import font

STEP_MS = 500  # per click, as in the original program
FRAME_MS = 40  # per frame of flight
CELL_PX, BORDER_PX, CAPTION_PX = 60, 14, 30  # pixels
MIN_WIDTH_PX = 300  # for the caption
SUPERSAMPLING = 2  # drawn this much bigger and then shrunk, for smooth edges
SMALLEST_RADIUS, BIGGEST_RADIUS = 0.17, 0.44  # in cells


class Step(NamedTuple):
    board: Board
    click: Cell | None
    title: str


def steps(board: Board, clicks: Sequence[Cell], rules: Rules, tank: Water | None) -> Iterator[Step]:
    """Yield the board before each click, and the last board."""
    for number, click in enumerate([*clicks, None], 1):
        title = tr("Not cleared") if board.drops else tr("Cleared")
        if click:
            title = tr("Click {number} of {total}: {cell}", number=number, total=len(clicks), cell=click)
        yield Step(board, click, title if tank is None else f"{title}   " + tr("tank {drops}", drops=int(tank)))
        if click:
            board, bursts = simulator.click(board, click, rules)
            tank = None if tank is None else rules.payouts.after_click(tank, bursts)


def heat_map_gif(plan: Sequence[Step]) -> bytes:
    from tenwater_bot.ui.charts import heat_map  # matplotlib is slow to import

    return _gif([(Image.open(io.BytesIO(heat_map(*step))).convert("RGB"), STEP_MS) for step in plan])


def flight_gif(plan: Sequence[Step], rules: Rules) -> bytes:
    frames = []
    for board, click, title in plan:
        frames.append((_draw_board(board, [], click, title), STEP_MS if click else 2 * STEP_MS))
        if click:
            frames += [(_draw_board(*frame, None, title), FRAME_MS) for frame in flight(board, click, rules)]
    return _gif(frames)


def _draw_board(board: Board, droplets: Sequence[Spot], click: Cell | None, title: str) -> Image.Image:
    (rows, columns, max_size), cell = board.shape, CELL_PX * SUPERSAMPLING
    width, height = max(MIN_WIDTH_PX, columns * CELL_PX + 2 * BORDER_PX), rows * CELL_PX + 2 * BORDER_PX
    picture = Image.new("RGB", (width * SUPERSAMPLING, (height + CAPTION_PX) * SUPERSAMPLING), "#c9e6ec")
    pen = ImageDraw.Draw(picture)

    def box(row: float, column: float, radius: float) -> tuple[float, float, float, float]:
        x, y = (
            BORDER_PX * SUPERSAMPLING + (column + 0.5) * cell,
            (BORDER_PX + CAPTION_PX) * SUPERSAMPLING + (row + 0.5) * cell,
        )
        return x - radius * cell, y - radius * cell, x + radius * cell, y + radius * cell

    for position, size in enumerate(board.cells):
        row, column = divmod(position, columns)
        marked = "#f59f00" if board.shape.cell_at(position) == click else None
        pen.rounded_rectangle(box(row, column, 0.48), cell // 8, "#e9f5f8", marked, 4 * SUPERSAMPLING)
        if size:
            radius = SMALLEST_RADIUS + (BIGGEST_RADIUS - SMALLEST_RADIUS) * (size - 1) / (max_size - 1)
            pen.ellipse(box(row, column, radius), "#2b8fe0", "#1269b8", 2 * SUPERSAMPLING)
            pen.ellipse(box(row - 0.38 * radius, column - 0.34 * radius, 0.2 * radius), "#d9f0ff")
    for spot in droplets:
        pen.ellipse(box(*spot, 0.09), "#1269b8")
    pen.text(
        (BORDER_PX * SUPERSAMPLING + 4, 12 * SUPERSAMPLING),
        title,
        "#17394d",
        font(18 * SUPERSAMPLING),
    )
    return picture.reduce(SUPERSAMPLING)


def _gif(frames: list[tuple[Image.Image, int]]) -> bytes:
    """Encode frames as a looping GIF. They share the first one's palette, so that nothing flickers."""
    palette, buffer = frames[0][0].quantize(128), io.BytesIO()
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture, _ in frames)
    first.save(
        buffer,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[time for _, time in frames],
        loop=0,
        comment=SIGNATURE,
    )
    return buffer.getvalue()
