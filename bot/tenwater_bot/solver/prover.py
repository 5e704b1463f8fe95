"""Proving how full the tank can end at most, by ruling out one target after another."""

import time
from collections.abc import Callable

from tenwater_bot.game import packing
from tenwater_bot.game.board import Board
from tenwater_bot.game.jit import Array
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.solver.ceiling import ceiling, refund_limits
from tenwater_bot.solver.exhaustive import ChainExplorer
from tenwater_bot.solver.exhaustive_tick import TickExplorer, suits
from tenwater_bot.solver.explorer import FOUND, Explorer
from tenwater_bot.solver.threads import share


class Prover:
    """Lowers `bound`, the most whole drops that a clearing plan can leave in the tank. Below 0, there is no plan."""

    def __init__(self, board: Board, rules: Rules, tank: Water, threads: int) -> None:
        self._board, self._rules, self._tank, self._threads = board, rules, tank, threads
        self.bound = int(tank)
        if board.drops:
            parts = rules.payouts.parts
            code, refunds = packing.pack(rules, board.shape), refund_limits(rules.payouts, board.shape)
            most = (int(tank * parts) + ceiling(packing.padded(board), code, refunds)) // parts
            self.bound = min(most, max(int(tank) - 1, rules.payouts.cap or most)) if tank >= 1 else -1
        self.plan: list[int] = []  # one that reaches the bound, once it is found
        self._is_over = not board.drops
        self._explorers: list[Explorer] = []  # these two are of the target in hand, which is the bound
        self._triggers: list[Array] = []

    @property
    def net_bound(self) -> int | None:
        """Return the bound as a net, or None if no plan clears the board."""
        return self.bound - int(self._tank) if self.bound >= 0 else None

    def run(self, reached: float, deadline: float, cancelled: Callable[[], bool]) -> None:
        """Work until the bound is down to a tank that has been `reached`, or a plan meets it, or the time is up.

        A slice of work is done even after the deadline, which settles small boards.
        """

        def work(explorer: Explorer) -> None:
            has_worked = False
            while all(other.height >= 0 for other in self._explorers):
                if has_worked and (time.perf_counter() >= deadline or cancelled()):
                    return
                if not explorer.height:
                    try:
                        explorer.push(self._triggers.pop())
                    except IndexError:
                        return
                explorer.explore(explorer.slice_steps)
                has_worked |= explorer.height > 0

        while not self._is_over and self.bound > max(reached, -1):
            if not self._explorers:
                self._begin_target()
            self._explorers.sort(key=lambda explorer: not explorer.height)  # the first is sure to be run
            share(work, self._explorers)
            if ended := [explorer for explorer in self._explorers if explorer.height < 0]:
                self._is_over = True
                if ended[0].height == FOUND:
                    self.plan = ended[0].plan()
            elif not self._triggers and not any(explorer.height for explorer in self._explorers):
                self.bound, self._explorers = self.bound - 1, []
            elif time.perf_counter() >= deadline or cancelled():
                return

    def rest(self) -> None:
        """Give up the work on the target in hand, and its memory. The bound stays."""
        self._explorers = []

    def _begin_target(self) -> None:
        """Make the explorers, and the queue of first triggers. The cheapest, which has the most plans, is first."""
        parts = self._rules.payouts.parts
        kind = TickExplorer if suits(self._rules, self._board.shape) else ChainExplorer
        self._explorers = [kind(self._board, self._rules, self.bound * parts) for _ in range(self._threads)]
        branches = self._explorers[0].first_triggers(int(self._tank * parts))
        self._triggers = [branches[[index]] for index in range(len(branches))]
