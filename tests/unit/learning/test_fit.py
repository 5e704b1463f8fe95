import random

import pytest

from tenwater_bot.game import simulator
from tenwater_bot.game.board import EMPTY, Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import NAMED, Payouts, Rules, Timing
from tenwater_bot.learning.fit import agreement, fit_rules
from tenwater_bot.learning.payouts import fit_payouts
from tenwater_bot.learning.rules import RulesLearner
from tenwater_bot.profile import PlayRecord


def board(*rows):
    return Board.parse("/".join([*rows, *["000000"] * (6 - len(rows))]))


def observed(rules, count, seed):
    rng, moves = random.Random(seed), []
    while len(moves) < count:
        before, cell = Board.of(rng.choice([0, 1, 2, 3, 3, 4, 4]) for _ in range(36)), Cell.at(rng.randrange(36))
        if before[cell] == 4 or rng.random() < 0.05:
            outcome = simulator.play(before, [cell], rules, 15)
            moves.append(Move(before=before, click=cell, after=outcome.board, tank_before=15, tank_after=outcome.tank))
    return moves


@pytest.mark.slow
def test_fitting_learns_a_game_that_no_named_rules_describe():
    reach = (200, 280, 360, 440)
    timing = Timing(speed=70, reach_across=reach, reach_down=reach, fly_on=True)
    game = Rules(physics="timed", order="RDLU", timing=timing, payouts=Payouts(every=5))
    fitted, later = fit_rules(observed(game, 150, 1)), observed(game, 300, 2)
    assert agreement(later, fitted) >= 0.9 > max(agreement(later, rules) for rules in NAMED.values())
    assert fitted.empty_click
    assert [fitted.payouts.refund(bursts) for bursts in range(30)] == [bursts // 5 for bursts in range(30)]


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
