"""The search for the plan that ends the level with the fullest tank.

Good plans top up a few cells, sometimes empty ones, and then set off one long chain. A beam search finds them. It takes
turns with the prover, which lowers the plan's bound until the two meet. Tests compare both with brute force.

A plan is also tried under rivals: other physics that fit what has been seen, or the same timing slightly altered. A
plan that fails under a rival loses value, and loses more when the tank has little to spare. So a safer plan may be
chosen that is below its bound.

The kernels allocate nothing and release the GIL, so plain threads use every core. The shape is an argument, so they are
compiled once, and they handle eight cells at a time as the bytes of a word. The readable simulators are their
specification.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import RECURSIVE, TICK, Rules, Water
from tenwater_bot.solver.beam import Beam
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.prover import Prover
from tenwater_bot.solver.threads import CORES

QUICK_PROOF_SHARE = 0.08  # of the budget: an easy board is proven before the beam has spent its time on it
# A wider beam soon finds little more, while a proof needs all the time it can get. So where the budget allows, a short
# beam comes first, and a long one only if the prover, by its share, is still more than a drop away from the best plan.
MIN_BEAM_S, SHORT_BEAM_SHARE, PROOF_SHARE, LONG_BEAM_SHARE = 0.25, 0.2, 0.4, 0.45
CAUTIOUS_WIDTH = 500  # positions per layer. Six times as many gain under 0.1 drops a board


def search(
    board: Board,
    rules: Rules,
    tank: Water,
    budget: float,
    *,
    others: Sequence[Rules] = (),
    known: Sequence[Cell] = (),
    threads: int = CORES,
    cancelled: Callable[[], bool] = lambda: False,
    improved: Callable[[tuple[Cell, ...]], None] = lambda _: None,
) -> Plan:
    """Return the best plan found in `budget` seconds. With no clearing plan, return the line that comes nearest.

    `others` are rules that the game may follow instead; plans that hold under them too are preferred.
    `known` is a plan to beat, and is kept on a tie. `improved` is given each best clearing plan as it is found.
    """
    warm_up()
    rules, tank = spendable(rules, tank)
    beam = Beam(board, rules, tank, others, threads, cancelled, improved)
    beam.offer([board.shape.position(cell) for cell in known])
    return _search(beam, Prover(board, rules, tank, threads), budget)


def cautious_search(board: Board, rules: Rules, tank: Water, budget: float) -> Plan:
    """Return the best plan whose every chain ends alike under the rules and their rivals. It has no bound.

    With no such plan, return the best chance, as not clearing. The search runs on one thread and ignores the clock, so
    a board always gets the same plan. Only a `budget` of over a second changes it, by widening the beam.
    """
    paying, drops = spendable(rules, tank)
    beam = Beam(board, paying, drops, required=rules.rival_rules())
    if board.drops and drops >= 1:
        beam.first_pass()
        beam.sweep(int(min(beam.max_width, CAUTIOUS_WIDTH * max(1, budget))), math.inf)
    if beam.best or not board.drops:
        return Plan.of(board, [board.shape.cell_at(position) for position in beam.best], rules, tank)
    chance = search(board, rules, tank, 0, threads=1)
    return replace(Plan.of(board, chance.clicks, rules, tank), cleared=False, winnable=None)


def bounded(plan: Plan, board: Board, rules: Rules, tank: Water, budget: float | None = None) -> Plan:
    """Return another strategy's plan, with the bound that `budget` seconds prove, or else one that needs no search."""
    rules, tank = spendable(rules, tank)
    prover = Prover(board, rules, tank, CORES if budget else 1)
    if budget is not None:
        prover.run(int(tank) + plan.net if plan.cleared else -1, time.perf_counter() + budget, lambda: False)
    return plan.with_bound(prover.net_bound)


@cache
def warm_up() -> None:
    """Compile the kernels, or load them from disk, so that no budget pays for it."""
    board = Board.parse("340/000/000")
    for rules in RECURSIVE, TICK:  # each has its own exhaustive search
        prover = Prover(board, rules, 5, 1)
        prover.run(-1, 0, lambda: False)
    _search(Beam(board, TICK, 5, [TICK]), prover, 0)


def _search(beam: Beam, prover: Prover, budget: float) -> Plan:
    """Let the beam and the prover take turns, until the best plan meets the bound or the time is up."""
    if not beam.board.drops:
        return Plan.of(beam.board, (), beam.rules, beam.tank).with_bound(0)
    began = time.perf_counter()

    def prove(seconds: float) -> None:
        prover.run(beam.best_value, began + seconds, beam.cancelled)
        beam.offer(prover.plan)

    def is_open() -> bool:
        return prover.bound > max(beam.best_value, -1) and not beam.cancelled()

    if beam.tank >= 1:
        beam.first_pass()
        prove(QUICK_PROOF_SHARE * budget)
    beam_until_s = min(budget, MIN_BEAM_S + LONG_BEAM_SHARE * budget)
    has_short_beam = is_open() and not prover.plan and SHORT_BEAM_SHARE * budget >= MIN_BEAM_S
    if has_short_beam:
        beam.widen(time.perf_counter() + SHORT_BEAM_SHARE * budget, prover.bound)
        prove(PROOF_SHARE * budget)
        beam_until_s = (PROOF_SHARE + LONG_BEAM_SHARE) * budget
    if is_open() and (prover.plan or not has_short_beam or prover.bound > beam.best_value + 1):
        beam.widen(began + (budget if prover.plan else beam_until_s), prover.bound)
    if is_open():
        prove(budget)
    clicks = [beam.board.shape.cell_at(position) for position in beam.best or beam.nearest]
    return Plan.of(beam.board, clicks, beam.rules, beam.tank).with_bound(prover.net_bound)


def spendable(rules: Rules, tank: Water) -> tuple[Rules, Water]:
    """Leave out the last drop of a game that ends at 0: it cannot be spent, so the game is the same without it."""
    if not rules.payouts.ends_at_zero:
        return rules, tank
    cap = rules.payouts.cap and max(1, rules.payouts.cap - 1)
    return rules.replace(payouts=rules.payouts.replace(ends_at_zero=False, cap=cap)), max(0, tank - 1)
