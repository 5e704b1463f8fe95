"""Planning that costs little waiting: a plan is kept while the screen confirms it, and improved during animations."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search

BUDGET = 0.25  # seconds for a new board
PONDER = 0.6  # seconds of one core during an animation; the other is the game's
TIGHT = 3  # drops: a plan that ends with fewer is worth a longer think
LONGER = 6  # times the budget, then


class Planner:
    def __init__(self, budget: float = BUDGET) -> None:
        self._budget = budget
        self._worker = ThreadPoolExecutor(1, "ponder")
        self._cancel = threading.Event()
        self._board: Board | None = None  # that the kept clicks are for
        self._basis: tuple[Rules, int] | None = None  # the rules and tank under which they clear it
        self._clicks: list[Sequence[Cell]] = [()]  # the last is the best

    def plan(self, board: Board, rules: Rules, rivals: Sequence[Rules], tank: int) -> Plan:
        self._cancel.set()
        known = self._clicks[-1] if board == self._board else ()
        ample = tank >= len(known) + TIGHT  # then a count that is a little out changes nothing
        if known and self._basis and self._basis[0] == rules and (self._basis[1] == tank or ample):
            return Plan.of(board, known, rules, tank)
        plan = search(board, rules, tank, self._budget, others=rivals, known=known)
        if not plan.proven and (not plan.cleared or tank + plan.net < TIGHT):
            plan = search(board, rules, tank, self._budget * LONGER, others=rivals, known=plan.clicks)
        return plan

    def suggest(self, board: Board, clicks: Sequence[Cell]) -> None:
        """A plan to beat, should this board come."""
        self._board, self._basis, self._clicks = board, None, [clicks]

    def ponder(self, board: Board, rest: Sequence[Cell], rules: Rules, rivals: Sequence[Rules], tank: int) -> None:
        """Keep the `rest` of a clearing plan for the predicted `board`, and look for a better one meanwhile."""
        self.suggest(board, rest)
        self._basis, self._cancel = (rules, tank), threading.Event()
        clicks, cancelled = self._clicks, self._cancel.is_set

        def improve() -> None:
            better = search(board, rules, tank, PONDER, others=rivals, known=rest, threads=1, cancelled=cancelled)
            if better.cleared:
                clicks.append(better.clicks)

        if rest:
            self._worker.submit(improve)

    def close(self) -> None:
        self._cancel.set()
        self._worker.shutdown(cancel_futures=True)
