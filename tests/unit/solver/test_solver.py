import functools
import itertools
import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.generators import any_rules, boards
from tenwater_bot.game import kernel, simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.board_text import PRESETS
from tenwater_bot.game.rules import BUPT, RECURSIVE, TEN_DROPS, TICK, Payouts
from tenwater_bot.solver.heuristic import heuristic, scores
from tenwater_bot.solver.search import search
from tenwater_bot.solver.strategies import deal

FIRST = Board.parse(PRESETS["preset1"])


def brute_force(board, rules, tank):
    """The fullest tank that any clearing plan ends with, or -1."""
    code = kernel.pack(rules)

    @functools.cache
    def best(board, tank):
        results = (kernel.click(board, Cell.at(at), code) for at in range(36) if tank and board.drops)
        ends = (best(after, rules.payouts.after_click(tank, bursts)) for after, bursts in results if after != board)
        return max(ends, default=-1) if board.drops else tank

    return best(board, tank)


@pytest.mark.parametrize(
    ("rules", "tank"),
    [(TICK, 2), (RECURSIVE, 5), (TEN_DROPS, 2), (BUPT, 5), (RECURSIVE.replace(payouts=Payouts(every=2, cap=4)), 4)],
)
def test_a_proven_plan_is_as_good_as_brute_force(rules, tank):
    rng, cleared = random.Random(tank), 0
    for _ in range(14):
        places = rng.sample([row * 6 + column for row in (0, 1, 3) for column in (0, 2, 3)], rng.randint(3, 5))
        board = Board.of(rng.choice([2, 3, 4, 4, 4]) * (at in places) for at in range(36))
        plan, best = search(board, rules, tank, 20), brute_force(board, rules, tank)
        assert (plan.cleared, plan.proven) == (best >= 0,) * 2, board
        assert not plan.cleared or tank + plan.net == best, board
        cleared += plan.cleared
    assert cleared >= 3


@settings(max_examples=40)
@given(boards, any_rules, st.integers(0, 12))
def test_every_plan_can_be_paid_for_and_does_what_it_says(board, rules, tank):
    found, code = [], kernel.pack(rules)
    plan = search(board, rules, tank, 0, improved=found.append)
    now, left = board, tank
    for cell in plan.clicks:  # refereed by the simulator, since the plan's own figures come from the kernel
        after, bursts = simulator.click(now, cell, rules)
        assert left >= 1 and after != now
        now, left = after, kernel.tank_after(left, bursts, code)
    assert (plan.net, plan.cleared) == (left - tank, not now.drops)
    assert found[-1:] == ([plan.clicks] if plan.cleared and board.drops else [])


def test_with_no_clearing_plan_it_says_so_and_still_plays():
    plan = search(Board.parse("100000/000000/000000/000000/000000/000001"), TICK, 2, 1)
    assert plan.clicks and not plan.cleared and not plan.proven


def test_the_last_drop_is_kept_in_a_game_that_ends_at_0():
    rules, board = TICK.replace(payouts=Payouts(ends_at_zero=True)), Board.parse("344000" + "/000000" * 5)
    assert search(board, TICK, 1, 1).cleared and not search(board, rules, 1, 1).cleared
    assert simulator.play(board, [Cell(1, 2)], rules, 1).board == board
    plan = search(board, rules, 2, 1)
    assert plan.cleared and simulator.play(board, plan.clicks, rules, 2).tank == 2 + plan.net


def test_a_known_plan_is_never_made_worse():
    good = search(FIRST, TICK, 10, 0.5)
    assert search(FIRST, TICK, 10, 0, known=good.clicks).clicks == good.clicks


def test_plans_that_hold_under_rival_rules_are_preferred():
    rng, held = random.Random(3), {False: 0, True: 0}
    rival = RECURSIVE.replace(empty_click=True)
    for board in (Board.random(rng) for _ in range(40)):
        for wary in held:
            plan = search(board, TICK, 30, 0, others=[rival] * wary)
            held[wary] += not simulator.play(board, plan.clicks, rival, 30).board.drops
    assert held[True] > held[False]


def test_the_heuristic_scores_as_the_original_and_repeats_with_a_seed():
    assert scores(FIRST)[:3] == [0, (16 + 3 + 1) * 2, (12 + 4 + 3 + 3) * 3]
    first, second = (heuristic(FIRST, RECURSIVE, 100, random.Random(5)) for _ in range(2))
    assert first == second and first.cleared


def test_a_refund_for_every_late_burst_does_not_tempt_it_to_add_drops_for_ever():
    rng = random.Random(9)
    nets = [search(deal(9, rng), TEN_DROPS, 40, 0).net for _ in range(40)]
    assert min(nets) > -10 and sum(nets) / len(nets) > -1.5


def test_a_coarse_clock_does_not_break_the_search(monkeypatch):
    calls = itertools.count()
    monkeypatch.setattr("tenwater_bot.solver.search.time", mock.Mock(perf_counter=lambda: next(calls) // 50 / 64))
    assert search(Board.parse("043003/413323/312324/412442/021230/023220"), TICK, 10, 0.02).cleared
