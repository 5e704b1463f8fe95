"""A plan click by click, and its chains frame by frame, for GIFs and pages."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tenwater_bot.game import simulator
from tenwater_bot.game.board import WAYS, Board, Cell, Shape
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.game.timed import Flying

STRIDE_CELLS = 0.25  # that a droplet flies per frame
MARGIN_CELLS = 0.6  # past the middle of an outer cell, beyond which a droplet is not shown

Spot = tuple[float, float]  # row and column, from 0


class Flight(NamedTuple):
    """One frame of a chain."""

    board: Board
    droplets: list[Spot]


def flight(board: Board, click: Cell, rules: Rules) -> list[Flight]:
    """Sample a chain at an even droplet speed, whatever the size of the simulator's steps."""
    frames: list[Flight] = []
    flown = 0.0

    def watch(cells: list[int], flying: list[Flying]) -> None:
        nonlocal flown
        length = flying[0].until - flying[0].since if flying else 0
        while (ahead := (len(frames) + 1) * STRIDE_CELLS - flown) <= length:
            frames.append(Flight(board.with_cells(cells), list(_spots(flying, ahead, board.shape))))
        flown += length

    simulator.click(board, click, rules, watch)
    return frames


def flight_data(board: Board, click: Cell, rules: Rules) -> list[dict[str, Any]]:
    """Return a chain's frames as board.js takes them."""
    return [{"board": str(frame.board), "droplets": frame.droplets} for frame in flight(board, click, rules)]


def line_data(board: Board, clicks: Sequence[Cell], rules: Rules, tank: Water) -> list[dict[str, Any]]:
    """Return each of some clicks with its frames, and the board and the tank that it leaves."""
    line = []
    for click in clicks:
        outcome = simulator.play(board, [click], rules, tank)
        frames = flight_data(board, click, rules)
        line.append({"click": click, "frames": frames, "board": str(outcome.board), "tank": outcome.tank})
        board, tank = outcome.board, outcome.tank + outcome.fraction
    return line


def _spots(flying: Sequence[Flying], ahead: float, shape: Shape) -> Iterator[Spot]:
    for droplet in flying:
        (row, column), (down, across) = divmod(droplet.origin, shape.columns), WAYS[droplet.way]
        spot = round(row + down * (droplet.since + ahead), 2), round(column + across * (droplet.since + ahead), 2)
        if all(-MARGIN_CELLS < at < count - 1 + MARGIN_CELLS for at, count in zip(spot, shape[:2], strict=True)):
            yield spot
