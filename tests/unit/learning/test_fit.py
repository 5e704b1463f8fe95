import functools
import random

import pytest

from support import clones
from support.samples import EMPTY, real_chains
from tenwater_bot.api import solve
from tenwater_bot.game import simulator
from tenwater_bot.game.board import CLASSIC, Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import NAMED, Payouts, Rules, Timing
from tenwater_bot.learning.fit import agreement, fit_rules
from tenwater_bot.learning.payouts import fit_payouts
from tenwater_bot.learning.physics import fit_physics
from tenwater_bot.learning.rules import RulesLearner
from tenwater_bot.profile import PlayRecord

quick_fit = functools.partial(fit_physics, walks=4)  # scripts/bench/physics.py tries the whole search on every game


def board(*rows):
    return Board.parse("/".join([*rows, *["000000"] * (6 - len(rows))]))


def observed(rules, count, seed):
    rng, moves = random.Random(seed), []
    while len(moves) < count:
        before, cell = (
            Board.of(rng.choice([0, 1, 2, 3, 3, 4, 4]) for _ in range(36)),
            CLASSIC.cell_at(rng.randrange(36)),
        )
        if before[cell] == 4 or rng.random() < 0.05:
            outcome = simulator.play(before, [cell], rules, 15)
            moves.append(Move(before=before, click=cell, after=outcome.board, tank_before=15, tank_after=outcome.tank))
    return moves


@pytest.mark.slow
def test_fitting_learns_a_game_that_no_named_rules_describe(monkeypatch):
    monkeypatch.setattr("tenwater_bot.learning.fit.fit_physics", quick_fit)
    reach = (200, 280, 360, 440)
    timing = Timing(speed=70, reach_across=reach, reach_down=reach, fly_on=True)
    game = Rules(physics="timed", order="RDLU", timing=timing, payouts=Payouts(every=5))
    fitted, later = fit_rules(observed(game, 150, 1)), observed(game, 300, 2)
    assert agreement(later, fitted) >= 0.9 > max(agreement(later, rules) for rules in NAMED.values())
    assert fitted.empty_click
    assert [fitted.payouts.refund(bursts) for bursts in range(30)] == [bursts // 5 for bursts in range(30)]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(("name", "fit"), [("bupt", quick_fit), ("ten-drops", fit_physics), ("tenwater", fit_physics)])
def test_150_moves_and_no_named_rules_predict_a_real_game(name, fit):
    chains = real_chains(name)
    assert agreement(chains[150:], fit(chains[:150], starts=())) >= 0.97


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("name", ["hit boxes that overlap", "a hit only at an exact touch"])
def test_150_moves_predict_a_clone_whose_droplets_hit_in_an_unusual_way(name):
    chains = clones.chains_of(name, 450)
    assert agreement(chains[150:], fit_physics(chains[:150], starts=(), walks=12)) >= 0.95


def test_a_short_fit_finds_a_clone_that_moves_whole_cells_and_skips_droplets():
    chains = clones.chains_of("cell steps, spliced in forEach", 450)
    assert agreement(chains[150:], fit_physics(chains[:150], starts=(), walks=2, steps=100)) == 1


def test_a_fit_to_few_chains_keeps_rivals_that_fit_them_too_and_differ_on_others():
    chains = clones.chains_of("a list for each way", 400)
    seen, later = chains[:15], chains[15:]
    fitted = fit_physics(seen, starts=(), walks=6, steps=400)
    rivals = fitted.rival_rules()
    assert all(agreement(seen, it) >= 14 / 15 for it in (fitted, *rivals))
    assert len({agreement(later, it) for it in (fitted, *rivals)}) > 2


def test_of_named_rules_that_fit_alike_it_takes_those_nearest_to_all_else_that_fits():
    chains, starts = real_chains("ten-drops")[:200], (NAMED["recursive"], NAMED["ten-drops"])
    alike = [it for it in chains if all(agreement([it], rules) for rules in starts)][:30]
    assert fit_physics(alike, starts, walks=6, steps=400).name == "ten-drops"


def test_solve_gives_a_plan_that_holds_under_the_rivals_too():
    rules, rival, rng = NAMED["tick"], NAMED["recursive"].replace(empty_click=True), random.Random(0)
    boards = [Board.of(rng.choice([0, 1, 2, 3, 3, 4, 4]) for _ in range(36)) for _ in range(20)]

    def failures(given):
        plans = [(it, solve(it, given, tank=10, budget=0.02).clicks) for it in boards]
        return sum(bool(simulator.play(it, clicks, rival, 99).board.drops) for it, clicks in plans)

    assert failures(rules.with_rivals([rival])) == 0 < failures(rules)


def test_the_rivals_that_still_fit_are_saved_and_planned_with_next_time():
    rival = Rules(order="DRUL")
    learner = RulesLearner(PlayRecord(rules=NAMED["tick"].with_rivals([rival])))
    assert learner.rivals[0].order == learner.record().rules.rivals[0].order == "DRUL"
    for move in observed(NAMED["tick"], 60, 1):
        learner.observe(move)
    assert "DRUL" not in [it.order for it in (*learner.rivals, *learner.record().rules.rivals)]


@pytest.mark.parametrize("tanks", [[13, 20, 20], [10, 10, 10]])
def test_fitting_finds_a_capped_or_reset_tank(tanks):
    pairs = zip((7, 16, 19), tanks, strict=True)
    moves = [Move(before=board("400000"), click=Cell(1, 1), after=EMPTY, tank_before=a, next_tank=b) for a, b in pairs]
    payouts = fit_payouts(moves)
    assert [payouts.after_level(tank) for tank in (6, 15, 18)] == tanks


def test_until_a_refund_is_seen_none_is_planned_with_and_one_is_only_hoped_for():
    learner, chain = RulesLearner(PlayRecord()), Move(before=board("444100"), click=Cell(1, 1), after=board("000200"))
    assert learner.rules.payouts.refund(3) == 0 < learner.hoped_for.refund(3)
    learner.observe(chain.model_copy(update={"tank_before": 5, "tank_after": 4}))
    assert learner.rules.payouts.refund(3) == learner.hoped_for.refund(3) == 0
    learner = RulesLearner(PlayRecord())
    learner.observe(chain.model_copy(update={"tank_before": 5, "tank_after": 5}))
    assert learner.rules.payouts.refund(3) == 1
