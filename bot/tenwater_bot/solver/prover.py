"""Proving how full the tank can end at most, by ruling out one target after another."""

import time
from collections.abc import Callable

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import Board
from tenwater_bot.game.jit import Array
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.solver import exhaustive
from tenwater_bot.solver.ceiling import ceiling, refund_limits
from tenwater_bot.solver.threads import share
from tenwater_bot.solver.words import as_rows

STEPS_PER_SLICE = 2000  # branches between two looks at the clock: about a millisecond


class _Explorer:
    """One thread's part of an exhaustive search. It can be put down and taken up again."""

    def __init__(self, board: Board, target: int, code: Array, refunds: Array) -> None:
        branch, seen = exhaustive.branch_type(board.shape), exhaustive.seen_table(board.shape)
        self.stack, self.height = np.empty(exhaustive.STACK_SIZE, branch), 0
        self.path, scratch = np.empty(exhaustive.MAX_CHAINS, branch), (packing.scratch(), packing.padded(board))
        self._arguments = target, as_rows(self.path), seen, code, refunds, *scratch

    def push(self, branches: Array) -> None:
        self.stack[self.height : self.height + len(branches)] = branches
        self.height += len(branches)

    def explore(self, steps: int) -> None:
        self.height = exhaustive.explore(as_rows(self.stack), self.height, steps, *self._arguments)


class Prover:
    """Lowers `bound`, the most whole drops that a clearing plan can leave in the tank. Below 0, there is no plan."""

    def __init__(self, board: Board, rules: Rules, tank: Water, threads: int) -> None:
        self._board, self._tank, self._threads, self._parts = board, tank, threads, rules.payouts.parts
        self._code, self._refunds = packing.pack(rules, board.shape), refund_limits(rules.payouts, board.shape)
        self.bound = int(tank)
        if board.drops:
            most = (int(tank * self._parts) + ceiling(packing.padded(board), self._code, self._refunds)) // self._parts
            self.bound = min(most, max(int(tank) - 1, rules.payouts.cap or most)) if tank >= 1 else -1
        self.plan: list[int] = []  # one that reaches the bound, once it is found
        self._is_over = not board.drops
        self._explorers: list[_Explorer] = []  # these two are of the target in hand, which is the bound
        self._triggers: list[Array] = []

    @property
    def net_bound(self) -> int | None:
        """Return the bound as a net, or None if no plan clears the board."""
        return self.bound - int(self._tank) if self.bound >= 0 else None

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

    def rest(self) -> None:
        """Give up the work on the target in hand, and its memory. The bound stays."""
        self._explorers = []

    def _begin_target(self) -> None:
        """Make the explorers, and the queue of first triggers. The cheapest, which has the most plans, is first."""
        target = self.bound * self._parts
        self._explorers = [_Explorer(self._board, target, self._code, self._refunds) for _ in range(self._threads)]
        first = self._explorers[0]
        root: Array = np.zeros(1, first.stack.dtype)
        root["cells"], root["state"] = (
            packing.padded(self._board),
            (int(self._tank * self._parts), exhaustive.UNCHOSEN, 0),
        )
        first.push(root)
        first.explore(1)
        branches, first.height = first.stack[: first.height], 0
        self._triggers = [branches[[index]] for index in np.argsort(branches["state"]["tank"], kind="stable")]

    def _clicks(self, chains: Array) -> list[int]:
        cells, clicks = packing.padded(self._board), []
        for chain in chains:
            clicks += [*np.repeat(range(len(cells)), chain["cells"] - cells).tolist(), int(chain["state"]["trigger"])]
            cells = chain["cells"].copy()
            kernel.apply(cells, clicks[-1], self._code, packing.scratch())
        return clicks
