"""A position: all that a strategy is told."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tenwater_bot.errors import InputError
from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.game.simulator import play
from tenwater_bot.translation import tr


@dataclass(frozen=True)
class Position:
    """A board, the whole drops in the tank, and the rules."""

    board: Board
    tank: int
    rules: Rules = field(repr=False)
    fraction: Water = field(default=0, repr=False)  # of a drop, that the tank holds besides

    @classmethod
    def of(cls, board: Board, water: Water, rules: Rules) -> "Position":
        return cls(board, int(water), rules, water % 1)

    @property
    def water(self) -> Water:
        return self.tank + self.fraction

    @property
    def legal_cells(self) -> list[Cell]:
        """Return the cells that take a click, row by row."""
        cells = zip(self.board.shape.all_cells(), self.board.cells, strict=True)
        return [cell for cell, size in cells if size or self.rules.empty_click]

    @property
    def is_lost(self) -> bool:
        """Return whether there are drops on the board, and none to spend on them."""
        return bool(self.board.drops) and self.tank < self.rules.payouts.least_to_click

    def legal(self, given: Sequence[int] | str) -> Cell:
        """Return a (row, column) pair as a cell, or raise InputError if it takes no click."""
        cell = Cell.of(given)
        if not (self.board[cell] or self.rules.empty_click):
            raise empty_cell_error(cell)
        return cell

    def after(self, cell: Sequence[int] | str) -> "Position":
        """Return the position after a click and its chain. A level's reward is not in it."""
        outcome = play(self.board, [self.legal(cell)], self.rules, self.water, kernel.click)
        return Position(outcome.board, outcome.tank, self.rules, outcome.fraction)


def empty_cell_error(cell: Cell) -> InputError:
    return InputError(tr("{cell} is empty, and under the rules in use an empty cell takes no click", cell=cell))
