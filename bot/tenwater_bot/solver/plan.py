"""The plan that every strategy returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.game.simulator import play


@dataclass(frozen=True)
class Plan:
    """Clicks in order. `net` is refunds minus clicks; `proven` says that no clearing plan has a higher one."""

    clicks: tuple[Cell, ...]
    net: int
    cleared: bool
    proven: bool = False
    bound: int | None = None  # no clearing plan has a higher net. None if there is no such plan
    winnable: bool | None = None  # whether any plan clears the board with this tank. None if that is not known

    @classmethod
    def of(cls, board: Board, clicks: Sequence[Cell], rules: Rules, tank: Water) -> Self:
        """Build a plan from clicks, by playing them in the kernel. The readable simulator can take 100 ms."""
        outcome = play(board, clicks, rules, tank, kernel.click)
        cleared = not outcome.board.drops
        return cls(tuple(clicks), outcome.tank - int(tank), cleared, winnable=cleared or None)

    def with_bound(self, bound: int | None) -> Self:
        """Return this plan with a proven bound on the net, or with the proof that no plan clears the board."""
        if bound is None:
            return replace(self, winnable=False)
        return replace(self, bound=bound, proven=self.cleared and self.net == bound)
