"""Planning that costs little waiting: a plan is kept while the screen confirms it, and improved during animations."""

import threading
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Self

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules
from tenwater_bot.solver.baselines import greedy
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search

BUDGET_S = 0.25  # for a new board
BACKGROUND_S = 0.6  # of one core, during an animation; the other is the game's
TIGHT_DROPS = 3  # a plan that ends with fewer is worth a longer search
TIGHT_BUDGET_FACTOR = 6


@dataclass(frozen=True)
class _KeptPlans:
    """Plans for a board that may come next. The background search appends each better one as it finds it."""

    board: Board
    plans: list[Sequence[Cell]]
    basis: tuple[Rules, int] | None = None  # the rules and the tank under which they clear it
    cancel: threading.Event = field(default_factory=threading.Event)


class Planner:
    """Makes plans. As a context manager, it stops its background search on leaving."""

    def __init__(
        self, budget_s: float = BUDGET_S, background_s: float = BACKGROUND_S, worker: Executor | None = None
    ) -> None:
        self._budget_s, self._background_s = budget_s, background_s
        self._worker = worker or ThreadPoolExecutor(1, "background-search")
        self._kept: _KeptPlans | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_background_search()
        self._worker.shutdown(cancel_futures=True)

    def plan(self, board: Board, rules: Rules, rivals: Sequence[Rules], tank: int, known: Sequence[Cell] = ()) -> Plan:
        """Return the plan for a board. It has a click whenever the tank can pay for one.

        A board that is hard to clear gets more time. `known` is a plan to beat, where none was kept for this board.
        """
        self._stop_background_search()
        kept = self._kept if self._kept and self._kept.board == board else None
        known = kept.plans[-1] if kept else known
        ample = tank >= len(known) + TIGHT_DROPS  # then a count that is a little out changes nothing
        if known and kept and kept.basis and kept.basis[0] == rules and (kept.basis[1] == tank or ample):
            return Plan.of(board, known, rules, tank)
        plan = search(board, rules, tank, self._budget_s, others=rivals, known=known)
        if not plan.proven and (not plan.cleared or tank + plan.net < TIGHT_DROPS):
            plan = search(board, rules, tank, self._budget_s * TIGHT_BUDGET_FACTOR, others=rivals, known=plan.clicks)
        return plan if plan.clicks else greedy(board, rules, tank)  # the search prunes a hopeless board whole

    def suggest(self, board: Board, clicks: Sequence[Cell]) -> None:
        """Give a plan to beat, should this board come."""
        self._stop_background_search()
        self._kept = _KeptPlans(board, [clicks])

    def think_ahead(self, board: Board, rest: Sequence[Cell], rules: Rules, rivals: Sequence[Rules], tank: int) -> None:
        """Keep the `rest` of a clearing plan for the predicted `board`, and look for a better one meanwhile."""
        self._stop_background_search()
        kept = self._kept = _KeptPlans(board, [rest], (rules, tank))
        if rest:
            self._worker.submit(
                search, board, rules, tank, self._background_s,
                others=rivals, known=rest, threads=1, cancelled=kept.cancel.is_set, improved=kept.plans.append,
            )  # fmt: skip

    def _stop_background_search(self) -> None:
        if self._kept:
            self._kept.cancel.set()
