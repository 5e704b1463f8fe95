"""Refunds that carry over, and readings that no payouts explain."""

import random
from fractions import Fraction

import pytest

from tenwater_bot.game import kernel, simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import TICK, Payouts
from tenwater_bot.learning.payouts import NOTHING, fit_payouts, payouts_fit
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.solver.search import search
from tenwater_bot.vision.text.numbers import Number

QUARTERS = Payouts(every=4, carry=True, level=0)


def played(pay, seed, levels=6):
    """The moves of a game whose tank shows whole drops. `pay` gives a chain's refund."""
    rng, tank, moves = random.Random(seed), 40, []
    for board in (Board.random(rng) for _ in range(levels)):
        for cell in search(board, TICK, 99, 0).clicks:
            after, bursts = kernel.click(board, cell, TICK)
            before, tank = tank, tank - 1 + pay(bursts)
            shown = {"tank_after" if after.drops else "next_tank": int(tank)}
            moves.append(Move(before=board, click=cell, after=after, tank_before=int(before), **shown))
            board = after
    return moves


@pytest.mark.parametrize("seed", range(5))
def test_a_quarter_of_a_drop_for_each_burst_is_fitted_and_then_counted_exactly(seed):
    moves, count = played(QUARTERS.refund, seed), TankCount(40, "read")
    assert fit_payouts(moves) == QUARTERS
    for move in moves:
        count, shown = count.after(move), move.tank_after or move.next_tank
        assert count.estimate([QUARTERS], payouts_known=True).low == shown
        count = count.checked(Number((shown,), True), [QUARTERS])


@pytest.mark.parametrize("seed", range(3))
def test_readings_that_nothing_explains_get_no_invented_payouts(seed):
    rng = random.Random(seed)
    moves = played(lambda bursts: rng.randint(0, bursts // 2), seed, 12)
    assert fit_payouts(moves) == NOTHING and not payouts_fit(moves, NOTHING)


def test_one_misread_tank_does_not_become_a_cap():
    moves = played(Payouts().refund, 1)
    top = max(range(len(moves) - 1), key=lambda at: moves[at].next_tank or moves[at].tank_after)
    moves = [*moves[:top], moves[top].replace(tank_after=moves[top].tank_before, next_tank=None)]
    assert fit_payouts(moves) == Payouts(level=0)


def test_a_carried_fraction_wins_a_board_that_whole_drops_cannot():
    rules, board = TICK.replace(payouts=QUARTERS), Board.parse("440000/000000/000000/000000/000000/000004")
    assert search(board, rules, 1, 1).winnable is False
    plan = search(board, rules, Fraction(3, 2), 1)
    assert plan.clicks[-1] == Cell(6, 6) and plan.proven and plan.net == -1
    assert simulator.play(board, plan.clicks, rules, Fraction(3, 2)).fraction == Fraction(1, 4)
