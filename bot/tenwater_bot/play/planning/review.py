"""Grading the moves of a game that has been played: what each cost against the best plan in hand.

A move that left the advice is a mistake only if the plan before it ends with a fuller tank than the plan after it. A
move that loses the game costs the drops that the better plan ends with. Learnt rules give way to a known game's, if
those pay the same and fit every move. Otherwise a mistake must be one under all the rules that fit.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tenwater_bot.errors import InputError
from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.learning.timings import rivals_of
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search

QUICK_S, DEEP_S = 0.1, 2.0  # for a position: at first, and then where a move seems to have cost something
ALL_DEEP_S = 20.0  # that the deep searches of one game share


class PlayedMove(NamedTuple):
    """One click, with the plans that were advised before and after it."""

    before: Board
    click: Cell
    after: Board
    tank: Water
    is_tank_sure: bool
    advice: tuple[Cell, ...]
    next_advice: tuple[Cell, ...] = ()

    @property
    def follows_advice(self) -> bool:
        """Return whether the click was the advised one, or another of the top-ups before the advised chain."""
        board = self.before
        for cell in self.advice:
            if board.is_full(cell):
                return cell == self.click and board == self.before
            if cell == self.click:
                return True
            board = board.with_size(cell, board[cell] + 1)
        return False


@dataclass(frozen=True)
class Mistake:
    """A move for which a better plan is in hand."""

    move: PlayedMove
    rules: Rules
    cost: int  # drops. For a move that loses the game, those that the better plan ends with
    better: Plan
    made: tuple[Cell, ...]  # the move, and the best plan found after it
    loses: bool  # no plan was found that clears the board after it
    is_proven: bool  # no deeper search can change the cost


@dataclass(frozen=True)
class Review:
    """The grades of some moves. One that is neither best nor a mistake could not be judged."""

    best: int
    mistakes: dict[int, Mistake]  # by the move's index


def review(moves: Sequence[PlayedMove], possible: Sequence[Rules]) -> Review:
    """Grade moves. One that follows the advice is a best move, and with no rules no other is judged.

    A mistake must be one under all the `possible` rules, and costs the least that it does under any.
    """
    own = {index: move for index, move in enumerate(moves) if not move.follows_advice}
    best, mistakes = len(moves) - len(own), dict[int, Mistake]()
    for rules in possible:
        grades = _grades(own, rules, ALL_DEEP_S / len(possible))
        best += sum(grade is not None and not grade.cost for grade in grades.values())
        mistakes = {at: _lesser(mistakes.get(at, it), it) for at, it in grades.items() if it and it.cost}
        own = {index: own[index] for index in mistakes}
    return Review(best, mistakes)


def _grades(moves: dict[int, PlayedMove], rules: Rules, deep_s: float) -> dict[int, Mistake | None]:
    grader = _Grader(rules)
    grades = {index: grader.grade(move, QUICK_S) for index, move in moves.items()}
    doubtful = [index for index, grade in grades.items() if not grade or (grade.cost and not grade.is_proven)]
    budget_s = min(DEEP_S, deep_s / (2 * len(doubtful) or 1))
    return grades | {index: grader.grade(moves[index], budget_s) for index in doubtful}


def _lesser(first: Mistake, second: Mistake) -> Mistake:
    is_proven = first.is_proven and second.is_proven and (first.cost, first.loses) == (second.cost, second.loses)
    return replace(min(first, second, key=lambda it: (it.loses, it.cost)), is_proven=is_proven)


class _Grader:
    """Compares the best plans before and after moves. It keeps each position's plan for the next move."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._rivals = rules, rivals_of(rules)
        self._found: dict[tuple[Board, Water], tuple[Plan, float]] = {}  # and the budget that it had

    def grade(self, move: PlayedMove, budget_s: float) -> Mistake | None:
        """Return what a move cost, which may be nothing, or None if that is not known.

        Where the game did not do as the rules predict, the move is judged by the better of the two results.
        """
        rules, tank = self._rules, move.tank
        before = self._best(move.before, tank, budget_s, move.advice)
        rest = list(before.clicks)
        if move.click in rest:
            rest.remove(move.click)
        endings = list[tuple[int, Plan]]()
        for after in dict.fromkeys((kernel.click(move.before, move.click, rules)[0], move.after)):
            left = rules.payouts.after_click(tank, max(0, move.before.drops - after.drops))
            plan = self._best(after, left, budget_s, move.next_advice, rest)
            endings.append((int(left) - int(tank) + plan.net, plan))
        value, plan = max(endings, key=lambda it: (it[1].cleared, it[0]))
        predicted = endings[0][1]  # a line is shown as the rules play it
        made = (move.click, *(predicted.clicks if predicted.cleared else ()))
        if plan.cleared:
            cost = max(0, before.net - value) if before.cleared else 0
            is_proven = before.proven and all(it.proven for _, it in endings)
            return Mistake(move, rules, cost, before, made, loses=False, is_proven=is_proven)
        if not (before.cleared and move.is_tank_sure):
            return None
        is_lost = all(it.winnable is False for _, it in endings)
        return Mistake(move, rules, max(1, int(tank) + before.net), before, made, loses=True, is_proven=is_lost)

    def _best(self, board: Board, tank: Water, budget_s: float, *known: Sequence[Cell]) -> Plan:
        earlier, spent_s = self._found.get((board, tank), (Plan((), 0, cleared=False), 0))
        plans = [earlier]
        for clicks in known:
            with contextlib.suppress(InputError):  # the tank cannot pay for them
                plans.append(Plan.of(board, clicks, self._rules, tank))
        best = max(plans, key=lambda it: (it.cleared, it.net))
        if best is earlier and (spent_s >= budget_s or earlier.proven or earlier.winnable is False):
            return earlier
        plan = search(board, self._rules, tank, budget_s, others=self._rivals, known=best.clicks)
        self._found[board, tank] = plan, budget_s
        return plan
