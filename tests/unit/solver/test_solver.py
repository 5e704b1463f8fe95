import itertools
import math
import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.brute_force import check_promises, fullest_tank, small_case
from support.generators import any_rules, boards
from tenwater_bot.game import kernel, packing, simulator
from tenwater_bot.game.board import Board, Cell, Shape
from tenwater_bot.game.board_text import PRESETS
from tenwater_bot.game.deals import deal
from tenwater_bot.game.rules import RECURSIVE, TEN_DROPS, TICK, Payouts
from tenwater_bot.solver.exhaustive_tick import suits
from tenwater_bot.solver.heuristic import heuristic, scores
from tenwater_bot.solver.prover import Prover
from tenwater_bot.solver.search import bounded, search

FIRST = Board.parse(PRESETS["preset1"])
SEEDS = [range(200), pytest.param(range(200, 1200), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_every_proof_bound_and_lost_cause_agrees_with_brute_force(seeds):
    assert 1 / 6 < sum(check_promises(*small_case(seed)) for seed in seeds) / len(seeds) < 5 / 6


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_the_prover_finds_the_best_plan_with_no_help_from_the_beam(seeds):
    for board, rules, tank in map(small_case, seeds):
        if not rules.payouts.ends_at_zero:
            prover = Prover(board, rules, tank, threads=2)
            prover.run(-1, math.inf, lambda: False)
            assert max(prover.bound, -1) == fullest_tank(board, rules, tank), (board, rules, tank)
            outcome = simulator.play(board, map(board.shape.cell_at, prover.plan), rules, tank)
            assert prover.bound < 0 or (outcome.board.drops, outcome.tank) == (0, prover.bound)


@pytest.mark.parametrize("seeds", [range(1500), pytest.param(range(1500, 12000), marks=pytest.mark.slow)], ids=str)
def test_the_two_exhaustive_searches_agree_on_boards_too_big_for_brute_force(seeds):
    """Refunds that come in steps make plans hinge on one more drop, which a bound can easily miss."""
    stepped = Payouts(at=(6,) * 3), Payouts(at=(8,) * 4, every=0), Payouts(at=(12,) * 5, every=0), TEN_DROPS.payouts
    payouts = [*(Payouts(every=every) for every in range(1, 6)), Payouts(every=2, carry=True), *stepped]
    for rng in map(random.Random, seeds):
        shape = Shape(rng.randint(3, 5), rng.randint(3, 4), rng.choice([4, 4, 4, 5, 6]))
        sizes = [0, 0, *(shape.max_size - lacking for lacking in (0, 0, 0, 1, 1, 2, 3))]
        board, tank = Board.of(rng.choices(sizes, k=shape.cell_count), shape), rng.randint(3, 8)
        order = "".join(rng.sample("LURD", 4))
        rules = TICK.replace(order=order, payouts=rng.choice(payouts), empty_click=rng.random() < 0.9)
        assert suits(rules, board.shape)
        fast = Prover(board, rules, tank, threads=2)
        fast.run(-1, math.inf, lambda: False)
        with mock.patch("tenwater_bot.solver.prover.suits", return_value=False):
            general = Prover(board, rules, tank, threads=2)
            general.run(-1, math.inf, lambda: False)
        assert fast.net_bound == general.net_bound, (board, rules, tank)
        outcome = simulator.play(board, map(board.shape.cell_at, fast.plan), rules, tank)
        assert fast.bound < 0 or (outcome.board.drops, outcome.tank) == (0, fast.bound)


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_the_search_for_tick_physics_agrees_with_brute_force(seeds):
    cases = [(board, rules.replace(physics="tick", timing=None), tank) for board, rules, tank in map(small_case, seeds)]
    won = [check_promises(*case) for case in cases if suits(case[1], case[0].shape)]
    assert len(won) > len(seeds) / 4 and 0 < sum(won) < len(won)


def test_a_best_plan_that_needs_two_new_drops_for_its_last_refund_is_not_ruled_out():
    prover = Prover(Board.parse("240401/100243/344220/302330/210003/100200"), TICK, 99, threads=2)
    prover.run(-1, math.inf, lambda: False)
    assert prover.net_bound == 2


def test_a_hard_board_gets_a_bound_below_its_ceiling():
    board = Board.parse("302221/344000/202040/321401/202301/011142")
    plan = search(board, TICK, 99, 0)
    assert not plan.proven and bounded(plan, board, TICK, 99).bound > plan.bound > plan.net


@settings(max_examples=40)
@given(boards(), any_rules, st.integers(0, 12))
def test_every_plan_can_be_paid_for_and_does_what_it_says(board, rules, tank):
    found, code = [], packing.pack(rules, board.shape)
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
    assert plan.clicks and (plan.cleared, plan.proven, plan.bound, plan.winnable) == (False, False, None, False)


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
    for module in "search", "beam", "prover":
        monkeypatch.setattr(
            f"tenwater_bot.solver.{module}.time", mock.Mock(perf_counter=lambda: next(calls) // 50 / 64)
        )
    assert search(Board.parse("043003/413323/312324/412442/021230/023220"), TICK, 10, 0.02).cleared
