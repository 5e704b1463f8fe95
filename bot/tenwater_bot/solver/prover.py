"""Proving how full the tank can end at most, by ruling out one target after another."""

import time
from collections.abc import Callable

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import CELLS, Board
from tenwater_bot.game.jit import Array
from tenwater_bot.game.rules import Rules
from tenwater_bot.solver import exhaustive
from tenwater_bot.solver.ceiling import ceiling, refund_limits
from tenwater_bot.solver.threads import share

STEPS_PER_SLICE = 2000  # branches between two looks at the clock: about a millisecond


class _Explorer:
    """One thread's part of an exhaustive search. It can be put down and taken up again."""

    def __init__(self, target: int, code: Array, refunds: Array) -> None:
        self.stack, self.height = np.empty(exhaustive.STACK_SIZE, exhaustive.BRANCH), 0
        self.path = np.empty(exhaustive.MAX_CHAINS, exhaustive.BRANCH)
        seen = np.zeros((exhaustive.SEEN_SIZE, 3), np.int64)
        self._arguments = target, self.path, seen, code, refunds, packing.scratch(), np.zeros(CELLS, np.uint8)

    def push(self, branches: Array) -> None:
        self.stack[self.height : self.height + len(branches)] = branches
        self.height += len(branches)

    def explore(self, steps: int) -> None:
        self.height = exhaustive.explore(self.stack, self.height, steps, *self._arguments)


class Prover:
    """Lowers `bound`, the most that any clearing plan can leave in the tank. Below 0, no plan clears the board."""

    def __init__(self, board: Board, rules: Rules, tank: int, threads: int) -> None:
        self._board, self._tank, self._threads = board, tank, threads
        self._code, self._refunds = packing.pack(rules), refund_limits(rules.payouts)
        self.bound = tank
        if board.drops:
            most = tank + ceiling(np.array(board.cells, np.uint8), self._code, self._refunds)
            self.bound = min(most, max(tank - 1, int(self._code[packing.CAP]))) if tank else -1
        self.plan: list[int] = []  # one that reaches the bound, once it is found
        self._is_over = not board.drops
        self._explorers: list[_Explorer] = []  # these two are of the target in hand, which is the bound
        self._triggers: list[Array] = []

    @property
    def net_bound(self) -> int | None:
        """Return the bound as a net, or None if no plan clears the board."""
        return self.bound - self._tank if self.bound >= 0 else None

    def run(self, reached: float, deadline: float, cancelled: Callable[[], bool]) -> None:
        """Work until the bound is down to a tank that has been `reached`, or a plan meets it, or the time is up.

        A slice of work is done even after the deadline, which settles small boards.
        """

        def work(explorer: _Explorer) -> None:
            steps = 0
            while all(other.height >= 0 for other in self._explorers):
                if steps >= STEPS_PER_SLICE and (time.perf_counter() >= deadline or cancelled()):
                    return
                if not explorer.height:
                    try:
                        explorer.push(self._triggers.pop())
                    except IndexError:
                        return
                explorer.explore(STEPS_PER_SLICE)
                steps += STEPS_PER_SLICE if explorer.height else 0

        while not self._is_over and self.bound > max(reached, -1):
            if not self._explorers:
                self._begin_target()
            self._explorers.sort(key=lambda explorer: not explorer.height)  # the first is sure to be run
            share(work, self._explorers)
            if ended := [explorer for explorer in self._explorers if explorer.height < 0]:
                self._is_over = True
                if ended[0].height != exhaustive.TOO_DEEP:
                    self.plan = self._clicks(ended[0].path[: -ended[0].height])
            elif not self._triggers and not any(explorer.height for explorer in self._explorers):
                self.bound, self._explorers = self.bound - 1, []
            elif time.perf_counter() >= deadline or cancelled():
                return

    def _begin_target(self) -> None:
        """Make the explorers, and the queue of first triggers. The cheapest, which has the most plans, is first."""
        self._explorers = [_Explorer(self.bound, self._code, self._refunds) for _ in range(self._threads)]
        root, first = np.zeros(1, exhaustive.BRANCH), self._explorers[0]
        root["cells"], root["tank"], root["trigger"] = self._board.cells, self._tank, exhaustive.UNCHOSEN
        first.push(root)
        first.explore(1)
        branches, first.height = first.stack[: first.height], 0
        self._triggers = [branches[[index]] for index in np.argsort(branches["tank"], kind="stable")]

    def _clicks(self, chains: Array) -> list[int]:
        cells, clicks = np.array(self._board.cells, np.uint8), []
        for chain in chains:
            clicks += [*np.repeat(range(CELLS), chain["cells"] - cells).tolist(), int(chain["trigger"])]
            cells = chain["cells"].copy()
            kernel.apply(cells, clicks[-1], self._code, packing.scratch())
        return clicks
