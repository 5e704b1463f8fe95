"""The readable simulators. They are the specification; `kernel` is held to them by a property test."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import Board, Cell, Shape
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.game.timed import Flying, TimedChain, Watcher
from tenwater_bot.translation import tr


@dataclass(frozen=True)
class Outcome:
    """The board after some clicks, how many drops burst, and the tank without any level reward."""

    board: Board
    bursts: int
    tank: int
    fraction: Water = field(default=0, repr=False)  # of a drop, that the tank holds besides


def click(board: Board, cell: Cell, rules: Rules, watch: Watcher | None = None) -> tuple[Board, int]:
    """Return the board after one click, and its bursts. `watch` is shown each step of the chain."""
    cells, position = list(board.cells), board.shape.position(cell)
    if not board.is_full(cell):
        cells[position] += bool(board[cell] or rules.empty_click)
        return board.with_cells(cells), 0
    if rules.timing:
        TimedChain(cells, board.shape, rules.order, rules.timing).run(position, watch)
    else:
        (_tick if rules.physics == "tick" else _recursive)(cells, board.shape, position, rules.order, watch)
    after = board.with_cells(cells)
    return after, board.drops - after.drops


def play(
    board: Board,
    clicks: Iterable[Cell],
    rules: Rules,
    tank: Water,
    apply: Callable[[Board, Cell, Rules], tuple[Board, int]] = click,
) -> Outcome:
    """Apply clicks in turn, paying for each. A click that does nothing costs nothing, and one that loses ends them."""
    total = 0
    for number, cell in enumerate(clicks, 1):
        if tank < 1:
            raise InputError(
                tr(
                    "click {number} ({cell}) cannot be paid for: the tank is empty. "
                    "Give a bigger tank, or fewer clicks",
                    number=number,
                    cell=cell,
                )
            )
        after, bursts = apply(board, cell, rules)
        if after != board and tank < 2 and rules.payouts.ends_at_zero:
            return Outcome(board, total, 0)
        if after != board:
            tank = rules.payouts.after_click(tank, bursts)
        board, total = after, total + bursts
    return Outcome(board, total, int(tank), tank % 1)


def _recursive(cells: list[int], shape: Shape, position: int, order: str, watch: Watcher | None) -> None:
    """Play a chain depth first: each droplet, and all that it sets off, ends before the next one leaves."""
    cells[position] = 0
    for way in order:
        for step, target in enumerate(shape.ray(position, way)):
            if watch:
                watch(cells, [Flying(position, way, step, step + 1)])
            if cells[target] == shape.max_size:
                _recursive(cells, shape, target, order, watch)
                break
            if cells[target]:
                cells[target] += 1
                break


def _tick(cells: list[int], shape: Shape, position: int, order: str, watch: Watcher | None) -> None:
    """Play a chain in which every droplet moves one cell per tick, oldest first."""
    cells[position] = 0
    flying = [(position, way) for way in order]
    while flying:
        if watch:
            watch(cells, [Flying(at, way, 0, 1) for at, way in flying])
        kept, born = [], []
        for at, way in flying:
            for target in shape.ray(at, way)[:1]:
                if not cells[target]:
                    kept.append((target, way))
                elif cells[target] < shape.max_size:
                    cells[target] += 1
                else:
                    cells[target] = 0
                    born += [(target, onward) for onward in order]
        flying = kept + born
