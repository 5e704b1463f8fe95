"""A simulated game, which deals levels and pays their rewards."""

import random
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from tenwater_bot.errors import InputError
from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.deals import deal
from tenwater_bot.game.position import Position, empty_cell_error
from tenwater_bot.game.rules import Water
from tenwater_bot.operations.arguments import Count, Duration, RulesLike, as_rules, checked
from tenwater_bot.operations.strategies import StrategyLike, as_strategy
from tenwater_bot.translation import tr


class Game:
    """A game with no screen. The seed decides every deal, whatever is clicked."""

    @checked
    def __init__(self, rules: RulesLike = "tick", seed: int | None = None, size: str | None = None) -> None:
        self.rules = as_rules(rules).resized(size)
        self._shape, payouts = self.rules.shape, self.rules.payouts
        self._code, self._work = packing.pack(self.rules, self._shape), packing.scratch()
        self._parts, self._least = payouts.parts, payouts.parts * payouts.least_to_click
        self.sizes = np.zeros(self._shape.cell_count, np.uint8)  # the board, row by row. It changes in place
        self.restart(seed)

    @property
    def board(self) -> Board:
        return Board.of(self.sizes.tolist(), self._shape)

    @property
    def tank(self) -> int:
        return self._tank // self._parts

    @property
    def level(self) -> int:
        return self.levels_cleared + 1

    @property
    def position(self) -> Position:
        return Position.of(self.board, self.water, self.rules)

    @property
    def is_over(self) -> bool:
        return self._tank < self._least

    def click(self, cell: Sequence[int] | str) -> int:
        """Click a (row, column), and return how many drops burst. A clear is rewarded, and the next level is dealt."""
        return self.click_at(self._shape.position(Cell.of(cell)))

    @checked
    def play(self, strategy: StrategyLike = "search", levels: Count = 50, budget: Duration = 0.1) -> int:
        """Let a strategy play until the game is lost or has so many levels cleared. Return the levels cleared."""
        player = as_strategy(strategy, budget, self._seed)
        while self.levels_cleared < levels and not self.is_over:
            if not (clicks := player.plan(self.position).clicks):  # the search has proven the level lost
                self.resign()
            for cell in clicks:
                if not self.is_over:
                    self.click(cell)
        return self.levels_cleared

    def resign(self) -> None:
        """Lose the game, by emptying the tank."""
        self._tank = 0

    @property
    def water(self) -> Water:
        """Return the tank, with the part of a drop that some rules carry over."""
        return self._tank if self._parts == 1 else Fraction(self._tank, self._parts)

    def restart(self, seed: int | None = None) -> None:
        """Begin a new game under the same rules."""
        self._seed, self._deals = seed, random.Random(seed)
        self._tank = self.rules.payouts.start * self._parts  # in parts of a drop
        self.levels_cleared = self.clicks = 0
        self._deal()

    def _deal(self) -> None:
        board = deal(self.level, self._deals, self._shape)
        self.sizes[:], self._drops = board.cells, board.drops

    def click_at(self, position: int) -> int:
        """Do what `click` does, for an index into `sizes`."""
        if not 0 <= position < len(self.sizes):
            raise InputError(
                tr(
                    "{index} is not the index of a cell: give one from 0 to {last}",
                    index=position,
                    last=len(self.sizes) - 1,
                )
            )
        if self._tank < self._least:
            raise InputError(tr("the game is over, so it takes no more clicks. Start a new one"))
        is_empty = not self.sizes[position]
        if is_empty and not self.rules.empty_click:
            raise empty_cell_error(self._shape.cell_at(position))
        bursts = kernel.apply(self.sizes, position, self._code, self._work)
        self._tank = kernel.tank_after(self._tank, bursts, self._code)
        self._drops += is_empty - bursts
        self.clicks += 1
        if not self._drops:
            self._tank = int(self.rules.payouts.after_level(self.water) * self._parts)
            self.levels_cleared += 1
            self._deal()
        return bursts
