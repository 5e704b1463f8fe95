"""Showing a plan step by step and as looping GIFs."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tenwater_bot.game import simulator
from tenwater_bot.game.board import SIDE, WAYS, Board, Cell
from tenwater_bot.game.rules import Rules
from tenwater_bot.game.timed import Flying
from tenwater_bot.storage.outputs import SIGNATURE

STEP_MS = 500  # per click, as in the original program
FRAME_MS = 40  # per frame of flight
STRIDE_CELLS = 0.25  # cells that a droplet flies per frame
CELL_PX, BORDER_PX, CAPTION_PX = 60, 14, 30  # pixels
SUPERSAMPLING = 2  # drawn this much bigger and then shrunk, for smooth edges
RADII = (0, 0.17, 0.26, 0.35, 0.44)  # in cells

Spot = tuple[float, float]  # row and column, from 0


class Step(NamedTuple):
    board: Board
    click: Cell | None
    title: str


def steps(board: Board, clicks: Sequence[Cell], rules: Rules, tank: int | None) -> Iterator[Step]:
    """Yield the board before each click, and the last board."""
    for number, click in enumerate([*clicks, None], 1):
        title = f"Click {number} of {len(clicks)}: {click}" if click else "Not cleared" if board.drops else "Cleared"
        yield Step(board, click, title if tank is None else f"{title}   tank {tank}")
        if click:
            board, bursts = simulator.click(board, click, rules)
            tank = None if tank is None else rules.payouts.after_click(tank, bursts)


def heat_map_gif(plan: Sequence[Step]) -> bytes:
    from tenwater_bot.ui.charts import heat_map  # matplotlib is slow to import

    return _gif([(Image.open(io.BytesIO(heat_map(*step))).convert("RGB"), STEP_MS) for step in plan])


def flight_gif(plan: Sequence[Step], rules: Rules) -> bytes:
    frames = []
    for board, click, title in plan:
        frames.append((_draw_board(board.cells, [], click, title), STEP_MS if click else 2 * STEP_MS))
        if click:
            frames += [
                (_draw_board(cells, spots, None, title), FRAME_MS) for cells, spots in _flight(board, click, rules)
            ]
    return _gif(frames)


def _flight(board: Board, click: Cell, rules: Rules) -> list[tuple[list[int], list[Spot]]]:
    """Sample a chain at an even droplet speed, whatever the size of the simulator's steps."""
    frames: list[tuple[list[int], list[Spot]]] = []
    flown = 0.0

    def watch(cells: list[int], flying: list[Flying]) -> None:
        nonlocal flown
        length = flying[0].until - flying[0].since if flying else 0
        while (ahead := (len(frames) + 1) * STRIDE_CELLS - flown) <= length:
            frames.append((list(cells), [_spot(droplet, ahead) for droplet in flying]))
        flown += length

    simulator.click(board, click, rules, watch)
    return frames


def _spot(droplet: Flying, ahead: float) -> Spot:
    (row, column), (down, across) = divmod(droplet.origin, SIDE), WAYS[droplet.way]
    return row + down * (droplet.since + ahead), column + across * (droplet.since + ahead)


def _draw_board(cells: Sequence[int], droplets: Sequence[Spot], click: Cell | None, title: str) -> Image.Image:
    side, cell = SIDE * CELL_PX + 2 * BORDER_PX, CELL_PX * SUPERSAMPLING
    picture = Image.new("RGB", (side * SUPERSAMPLING, (side + CAPTION_PX) * SUPERSAMPLING), "#c9e6ec")
    pen = ImageDraw.Draw(picture)

    def box(row: float, column: float, radius: float) -> tuple[float, float, float, float]:
        x, y = (
            BORDER_PX * SUPERSAMPLING + (column + 0.5) * cell,
            (BORDER_PX + CAPTION_PX) * SUPERSAMPLING + (row + 0.5) * cell,
        )
        return x - radius * cell, y - radius * cell, x + radius * cell, y + radius * cell

    for position, size in enumerate(cells):
        row, column = divmod(position, SIDE)
        marked = "#f59f00" if Cell.at(position) == click else None
        pen.rounded_rectangle(box(row, column, 0.48), cell // 8, "#e9f5f8", marked, 4 * SUPERSAMPLING)
        if radius := RADII[size]:
            pen.ellipse(box(row, column, radius), "#2b8fe0", "#1269b8", 2 * SUPERSAMPLING)
            pen.ellipse(box(row - 0.38 * radius, column - 0.34 * radius, 0.2 * radius), "#d9f0ff")
    for spot in droplets:
        if min(spot) > -0.6 and max(spot) < SIDE - 0.4:
            pen.ellipse(box(*spot, 0.09), "#1269b8")
    pen.text(
        (BORDER_PX * SUPERSAMPLING + 4, 12 * SUPERSAMPLING),
        title,
        "#17394d",
        ImageFont.load_default(18 * SUPERSAMPLING),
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
