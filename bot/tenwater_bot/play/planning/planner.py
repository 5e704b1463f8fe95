"""Planning that costs little waiting: a plan is kept while the screen confirms it, and improved during animations.

A new board gets a short search. It gets a longer one if that finds no clear or leaves the tank nearly empty, unless the
answer is proven. The search of a new deal begins while the board must still hold.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Self

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules, Water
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
    basis: tuple[Rules, Water] | None = None  # the rules and the tank under which they clear it
    cancel: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class _EarlyPlan:
    """A whole search, begun before it was asked for."""

    question: tuple[Board, Rules, Sequence[Rules], Water]
    answer: Future[Plan]
    cancel: threading.Event


class Planner:
    """Makes plans. As a context manager, it stops its background search on leaving."""

    def __init__(
        self, budget_s: float = BUDGET_S, background_s: float = BACKGROUND_S, worker: Executor | None = None
    ) -> None:
        self._budget_s, self._background_s = budget_s, background_s
        self._worker = worker or ThreadPoolExecutor(1, "background-search")
        self._kept: _KeptPlans | None = None
        self._early: _EarlyPlan | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_background_search()
        self._worker.shutdown(cancel_futures=True)

    def plan(
        self, board: Board, rules: Rules, rivals: Sequence[Rules], tank: Water, known: Sequence[Cell] = ()
    ) -> Plan:
        """Return the plan for a board. It has a click whenever the tank can pay for one.

        A board that is hard to clear gets more time. `known` is a plan to beat, where none was kept for this board.
        """
        if self._early and self._early.question == (board, rules, rivals, tank):
            return self._early.answer.result()
        self._stop_background_search()
        kept = self._kept if self._kept and self._kept.board == board else None
        known = kept.plans[-1] if kept else known
        ample = tank >= len(known) + TIGHT_DROPS  # then a count that is a little out changes nothing
        if known and kept and kept.basis and kept.basis[0] == rules and (kept.basis[1] == tank or ample):
            return Plan.of(board, known, rules, tank)
        return self._search(board, rules, rivals, tank, known)

    def plan_ahead(self, board: Board, rules: Rules, rivals: Sequence[Rules], tank: Water) -> None:
        """Begin `plan` in the background, for a board that is about to be ready."""
        question, cancel = (board, rules, rivals, tank), threading.Event()
        if not self._early or self._early.question != question:
            self._stop_background_search()
            self._early = _EarlyPlan(question, self._worker.submit(self._search, *question, (), cancel.is_set), cancel)

    def _search(
        self,
        board: Board,
        rules: Rules,
        rivals: Sequence[Rules],
        tank: Water,
        known: Sequence[Cell],
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Plan:
        plan = search(board, rules, tank, self._budget_s, others=rivals, known=known, cancelled=cancelled)
        is_tight = not plan.cleared or tank + plan.net < TIGHT_DROPS
        if is_tight and not plan.proven and plan.winnable is not False:
            budget_s = self._budget_s * TIGHT_BUDGET_FACTOR
            plan = search(board, rules, tank, budget_s, others=rivals, known=plan.clicks, cancelled=cancelled)
        if not plan.clicks:  # the search prunes a hopeless board whole
            plan = replace(greedy(board, rules, tank), winnable=plan.winnable)
        return plan

    def suggest(self, board: Board, clicks: Sequence[Cell]) -> None:
        """Give a plan to beat, should this board come."""
        self._stop_background_search()
        self._kept = _KeptPlans(board, [clicks])

    def think_ahead(
        self, board: Board, rest: Sequence[Cell], rules: Rules, rivals: Sequence[Rules], tank: Water
    ) -> None:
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
        if self._early:
            self._early.cancel.set()
            self._early = None
