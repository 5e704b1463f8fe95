"""The search for the plan that ends the level with the fullest tank. docs/solver.md explains it."""

import time
from collections.abc import Callable, Sequence
from functools import cache

from tenwater_bot.game.board import CELLS, Board, Cell
from tenwater_bot.game.rules import TICK, Rules
from tenwater_bot.solver.beam import Beam
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.prover import Prover
from tenwater_bot.solver.threads import CORES

QUICK_PROOF_SHARE = 0.08  # of the budget: an easy board is proven before the beam has spent its time on it
# The beam's time, by the budget, in seconds. A wider beam soon finds little more, while a proof needs all it can get.
BEAM_FIRST_S, BEAM_LATER_SHARE = 0.25, 0.45


def search(
    board: Board,
    rules: Rules,
    tank: int,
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
    rules, tank = _spendable(rules, tank)
    beam = Beam(board, rules, tank, others, threads, cancelled, improved)
    beam.offer([cell.position for cell in known])
    return _search(beam, Prover(board, rules, tank, threads), budget)


def bounded(plan: Plan, board: Board, rules: Rules, tank: int) -> Plan:
    """Return another strategy's plan, with the bound that can be had without a search."""
    rules, tank = _spendable(rules, tank)
    return plan.with_bound(Prover(board, rules, tank, 1).net_bound)


@cache
def warm_up() -> None:
    """Compile the kernels, or load them from disk, so that no budget pays for it."""
    board = Board.of([3, 4] + [0] * (CELLS - 2))
    prover = Prover(board, TICK, 5, 1)
    prover.run(-1, 0, lambda: False)
    _search(Beam(board, TICK, 5, [TICK]), prover, 0)


def _search(beam: Beam, prover: Prover, budget: float) -> Plan:
    """Let the beam and the prover take turns, until the best plan meets the bound or the time is up."""
    began = time.perf_counter()
    beam_s = min(budget, BEAM_FIRST_S + BEAM_LATER_SHARE * budget)

    def prove(seconds: float) -> None:
        prover.run(beam.best_value, began + seconds, beam.cancelled)
        beam.offer(prover.plan)

    def is_open() -> bool:
        return prover.bound > max(beam.best_value, -1) and not beam.cancelled()

    if beam.board.drops and beam.tank:
        beam.first_pass()
        prove(QUICK_PROOF_SHARE * budget)
    if is_open():
        beam.widen(began + (budget if prover.plan else beam_s), prover.bound)
        prove(budget)
    clicks = [Cell.at(position) for position in beam.best or beam.nearest]
    return Plan.of(beam.board, clicks, beam.rules, beam.tank).with_bound(prover.net_bound)


def _spendable(rules: Rules, tank: int) -> tuple[Rules, int]:
    """Leave out the last drop of a game that ends at 0: it cannot be spent, so the game is the same without it."""
    if not rules.payouts.ends_at_zero:
        return rules, tank
    cap = rules.payouts.cap and max(1, rules.payouts.cap - 1)
    return rules.replace(payouts=rules.payouts.model_copy(update={"ends_at_zero": False, "cap": cap})), max(0, tank - 1)
