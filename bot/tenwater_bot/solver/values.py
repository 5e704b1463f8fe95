"""What each first click is worth: one search for each cell, and plans that the searches hand each other.

The searches take turns, and each round is three times as long as the last. Top-ups can be made in any order and a spare
one often changes nothing, so the plans that are handed over settle most cells in the first round.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.solver.beam import Beam
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.prover import Prover
from tenwater_bot.solver.search import spendable, warm_up
from tenwater_bot.solver.threads import CORES

FIRST_TURN_S, TURN_GROWTH = 0.01, 3  # each round gives a cell this many times as long as the last
BEAM_SHARE = 0.7  # of a turn. The proof gets the rest


@dataclass(frozen=True)
class Values:
    """The best plan, and for each cell, row by row, what clicking it first is worth."""

    plan: Plan
    values: tuple[int | None, ...]  # the best net found. None if no plan that begins so was found to clear the board
    bounds: tuple[int | None, ...]  # no such plan has a higher net. None if the cell takes no click, or none can clear
    disputed: tuple[Cell, ...] = ()  # chains that end otherwise under a rival. Each has the value of its worst ending

    @property
    def costs(self) -> tuple[int | None, ...]:
        """Return by how many drops each cell's value is below the plan's net.

        A cell that gains more by a plan which is less sure to hold costs nothing.
        """
        best = self.plan.net if self.plan.cleared else max((it for it in self.values if it is not None), default=0)
        return tuple(None if value is None else max(0, best - value) for value in self.values)

    @property
    def proven(self) -> tuple[bool, ...]:
        """Return for each cell whether its cost is proven: its value meets its bound, and no bound beats the plan."""
        is_best = self.plan.cleared and all(bound is None or bound <= self.plan.net for bound in self.bounds)
        return tuple(
            is_best and it is not None and it == bound for it, bound in zip(self.values, self.bounds, strict=True)
        )


class _Ending:
    """The search that follows one way in which a first click can end."""

    def __init__(self, cell: Cell, board: Board, rules: Rules, tank: Water, others: Sequence[Rules]) -> None:
        self.cell, self.tank = cell, tank
        self.beam = Beam(board, rules, tank, others, CORES, required=rules.rival_rules())
        self.prover = Prover(board, rules, tank, CORES)
        self.plan = Plan.of(board, (), rules, tank)
        self.has_begun = not board.drops or tank < 1

    @property
    def is_open(self) -> bool:
        return bool(self.beam.board.drops) and self.prover.bound > max(self.beam.best_value, -1)

    def work(self, seconds: float, cancelled: Callable[[], bool]) -> None:
        began, self.beam.cancelled = time.perf_counter(), cancelled
        if not self.has_begun:
            self.has_begun = True
            self.beam.first_pass()
        elif self.is_open:
            self.beam.widen(began + BEAM_SHARE * seconds, self.prover.bound)
            self.prover.run(self.beam.best_value, began + seconds, cancelled)
            self.prover.rest()
        self.offer([self.beam.board.shape.cell_at(position) for position in self.prover.plan])

    def offer(self, clicks: Sequence[Cell]) -> None:
        beam, shape = self.beam, self.beam.board.shape
        if not beam.board.drops:
            return
        beam.offer([shape.position(cell) for cell in clicks])
        if (best := tuple(map(shape.cell_at, beam.best))) != self.plan.clicks:
            self.plan = Plan.of(beam.board, best, beam.rules, beam.tank)


class ValueSearch:
    """Searches every first click of a board in rounds, each longer than the last.

    `plan` is the one to beat, and `known` wins a tie with it. No plan of over `most_clicks` replaces it. `others` are
    as for `search`. With rivals in the rules, every later chain must end alike under them.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        tank: Water,
        plan: Plan,
        known: Sequence[Cell],
        others: Sequence[Rules],
        most_clicks: float = math.inf,
    ) -> None:
        warm_up()
        self._board, self._plan, self._most_clicks = board, plan, most_clicks
        rules, tank = spendable(rules, tank)
        self._root = Beam(board, rules, tank, others, required=rules.rival_rules())
        self._endings: dict[Cell, list[_Ending]] = {}
        for cell in board.shape.all_cells() if tank >= 1 and board.drops else ():
            results = dict.fromkeys(kernel.click(board, cell, it) for it in (rules, *rules.rival_rules()))
            if board[cell] or rules.empty_click:
                tanks = ((after, rules.payouts.after_click(tank, bursts)) for after, bursts in results)
                self._endings[cell] = [_Ending(cell, after, rules, left, others) for after, left in tanks]
        self._shared: set[tuple[Cell, ...]] = set()
        self._share(tuple(known))
        self._share(plan.clicks)

    def deepen(self, budget_s: float, cancelled: Callable[[], bool]) -> Iterator[None]:
        """Yield after each cell's turn, until all are proven or the time is up. The first round ignores the clock."""
        deadline, turn_s = time.perf_counter() + budget_s, FIRST_TURN_S
        waiting = [ending for endings in self._endings.values() for ending in endings]
        while waiting:
            for done, ending in enumerate(waiting):
                fair_s = (deadline - time.perf_counter()) / (len(waiting) - done)
                if cancelled() or (fair_s <= 0 and ending.has_begun):
                    return
                ending.work(fair_s if fair_s < TURN_GROWTH * turn_s else turn_s, cancelled)
                if ending.plan.cleared:
                    self._share((ending.cell, *ending.plan.clicks))
                yield
            waiting, turn_s = (
                [it for it in waiting if it.is_open and not self._is_proven(it.cell)],
                TURN_GROWTH * turn_s,
            )

    @property
    def result(self) -> Values:
        """Return what has been found so far."""
        cells = self._board.shape.all_cells()
        bounds = tuple(map(self._bound, cells))
        known = [bound for bound in bounds if bound is not None]
        plan = self._plan
        if plan.bound is not None and self._endings and not self._root.required.size:
            plan = plan.with_bound(max(known)) if known else Plan(plan.clicks, plan.net, False, winnable=False)
        disputed = tuple(cell for cell, endings in self._endings.items() if len(endings) > 1)
        return Values(plan, tuple(map(self._value, cells)), bounds, disputed)

    def _value(self, cell: Cell) -> int | None:
        endings = self._endings.get(cell, ())
        if not endings or not all(ending.plan.cleared for ending in endings):
            return None
        return min(int(ending.tank) + ending.plan.net for ending in endings) - int(self._root.tank)

    def _bound(self, cell: Cell) -> int | None:
        most = min((ending.prover.bound for ending in self._endings.get(cell, ())), default=-1)
        if most < 0 or self._plan.bound is None:
            return None
        return min(most - int(self._root.tank), self._plan.bound)

    def _is_proven(self, cell: Cell) -> bool:
        return self._value(cell) == self._bound(cell)

    def _share(self, clicks: tuple[Cell, ...]) -> None:
        """Offer a plan to every search. Top-ups can be made in any order, and a spare one often changes nothing."""
        if clicks in self._shared or not clicks:
            return
        self._shared.add(clicks)
        for cell, endings in self._endings.items():
            at = clicks.index(cell) if cell in clicks else len(clicks)
            for ending in endings:
                ending.offer(clicks[:at] + clicks[at + 1 :])
        root, shape = self._root, self._board.shape
        if len(clicks) <= self._most_clicks:
            root.offer([shape.position(cell) for cell in clicks])
        if root.best and (self._plan.clicks in self._shared or not self._plan.cleared):
            best = Plan.of(self._board, list(map(shape.cell_at, root.best)), root.rules, root.tank)
            self._plan = best.with_bound(self._plan.bound)
