"""The pure decision, driven by lists of observations. There are no pixels here."""

from dataclasses import replace

import pytest

from support.runs import run_of
from support.samples import EMPTY
from tenwater_bot.devices.base import Capabilities
from tenwater_bot.game import simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import RECURSIVE, TICK
from tenwater_bot.play.actions import ClickCell, Finish, Park, Press, Relocate, Scroll, Start, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.hypotheses import Hypotheses, Status
from tenwater_bot.play.decide.phase import AwaitingResult, Confirming, LevelEnding, Ready, Searching
from tenwater_bot.play.decide.step import decide
from tenwater_bot.play.observation import Button, Candidate, Numbers, Observation, Scene
from tenwater_bot.play.timer import MIN_REST_S, TICK_S
from tenwater_bot.solver.plan import Plan
from tenwater_bot.vision.geometry import Grid
from tenwater_bot.vision.screens.table import LEVEL_END, MISSING, MOVING, PLAYING, UNKNOWN_NOTICE
from tenwater_bot.vision.text.numbers import Number

PLACE, CORNER = Grid(0, 0, 600, 600), Cell(1, 1)
KNOWN, UNKNOWN = (Scene(rule, button=Button(rule, (300, 300))) for rule in (LEVEL_END, UNKNOWN_NOTICE))


def board(first_row):
    return Board.parse(first_row + "/000000" * 5)


def advice_for(state, plan=(CORNER,)):
    if isinstance(state.phase, Searching | Confirming):
        return None
    tank = state.game.tank.estimate([TICK.payouts], True)
    return Advice(TICK, (), tank, frozenset({TICK.payouts}), True, plan=Plan(plan, 0, False))


def run(state, *observations):
    decisions = []
    for observation in observations:
        decisions.append(decide(state, observation, advice_for(state)))
        state = decisions[-1].run
    return decisions


def ready(first_row, **settings):
    confirmed = Hypotheses(*[Status.CONFIRMED] * 4)
    return replace(run_of(**settings), phase=Ready(), place=PLACE, hypotheses=confirmed).with_game(
        board=board(first_row)
    )


def clicked(first_row, **settings):
    return run(ready(first_row, **settings), Observation(0, Scene(PLAYING, board(first_row))))[0].run


def test_the_next_frame_is_taken_as_soon_as_the_board_will_have_held_for_long_enough():
    seen = [Observation(1, Scene(PLAYING, board("400000")), still_s=still_s) for still_s in (0.02, MIN_REST_S - 0.004)]
    waits = [decision.action.seconds for decision in run(clicked("300000"), *seen)]
    assert waits == pytest.approx([TICK_S, 0.004])


def test_a_whole_level_passes_through_the_phases_of_the_diagram():
    dealt, topped_up, next_deal = board("300000"), board("400000"), board("123400")
    decisions = run(
        run_of(levels=1, tank=10),
        Observation(0, Scene(MISSING), scene_s=2, candidates=()),
        Observation(1, Scene(MISSING), candidates=(Candidate(PLACE, dealt),)),
        Observation(2, Scene(PLAYING, dealt), still_s=1, scene_s=1),
        Observation(3, Scene(PLAYING, dealt), still_s=2),
        Observation(4, Scene(PLAYING, dealt), still_s=3),
        Observation(5, Scene(PLAYING, topped_up), still_s=0.1),
        Observation(6, Scene(PLAYING, topped_up), still_s=0.2),
        Observation(7, Scene(MOVING), looks_empty=True),
        Observation(8, KNOWN, still_s=0.3, shows_drops=False),
        Observation(9, Scene(PLAYING, next_deal), still_s=0.4),
        Observation(10, Scene(PLAYING, next_deal), still_s=0.5),
    )
    assert [(type(decision.action), type(decision.run.phase)) for decision in decisions] == [
        (Relocate, Searching),
        (Wait, Confirming),
        (Start, AwaitingResult),
        (Wait, Ready),
        (ClickCell, AwaitingResult),
        (Wait, Ready),
        (ClickCell, AwaitingResult),
        (Wait, AwaitingResult),
        (Press, LevelEnding),
        (Wait, Ready),
        (Finish, Ready),
    ]
    events = [event for decision in decisions for event in decision.events]
    assert [event.event for event in events] == [
        "note",
        "rules",
        "seen",
        "moved",
        "seen",
        "dismissed",
        "moved",
        "cleared",
    ]
    assert (decisions[4].action.point, events[-2].move.after, events[-1].tank) == ((50, 50), EMPTY, 9)


@pytest.mark.parametrize(
    ("before", "after", "too_soon", "enough"),
    [
        ("420000", "030000", 0.05, 0.1),
        ("420000", "040000", 0.3, 0.35),
        ("400000", "123400", 0.3, 0.35),
    ],
    ids=["predicted", "possible", "new level"],
)
def test_the_less_a_board_was_expected_the_longer_it_must_be_still(before, after, too_soon, enough):
    seen = [Observation(seconds, Scene(PLAYING, board(after)), seconds, seconds) for seconds in (too_soon, enough)]
    assert [type(decision.run.phase) for decision in run(clicked(before), *seen)] == [AwaitingResult, Ready]


def test_a_board_that_the_click_cannot_have_made_is_trusted_only_with_the_pointer_aside():
    seen = [Observation(seconds, Scene(PLAYING, board("111100")), seconds, seconds) for seconds in (0.9, 1, 1.9, 2)]
    decisions = run(clicked("320000"), *seen)
    assert [type(decision.action) for decision in decisions] == [Wait, Park, Wait, Wait]
    assert [type(decision.run.phase) for decision in decisions] == [AwaitingResult] * 3 + [Ready]


@pytest.mark.parametrize(
    ("frozen", "in_the_end"),
    [("044100", AwaitingResult), ("004100", AwaitingResult), ("024100", Ready)],
    ids=["at once", "later", "droplets read as a drop"],
)
def test_a_chain_that_stops_short_is_given_as_long_as_any_chain_and_an_unfinished_one_for_ever(frozen, in_the_end):
    seen = [Observation(seconds, Scene(PLAYING, board(frozen)), seconds, seconds) for seconds in (1, 2, 14.9, 15)]
    decisions = run(clicked("444100"), *seen)
    assert [type(decision.run.phase) for decision in decisions] == [AwaitingResult] * 3 + [in_the_end]


def test_a_short_chain_that_rival_rules_predict_is_not_waited_for():
    before = Board.parse("400000/444000/144000" + "/000000" * 3)
    state = ready("000000").with_game(board=before)
    state = run(state, Observation(0, Scene(PLAYING, before)))[0].run
    after = simulator.click(before, CORNER, RECURSIVE)[0]
    seen = Observation(1, Scene(PLAYING, after), 1, 1)
    decisions = [decide(state, seen, replace(advice_for(state), rivals=rivals)) for rivals in ((), (RECURSIVE,))]
    assert [type(decision.run.phase) for decision in decisions] == [AwaitingResult, Ready]


def test_a_first_board_that_changes_is_searched_for_again():
    state = ready("300000").entering(Confirming())
    (decision,) = run(state, Observation(1, Scene(PLAYING, board("400000")), 1, 1))
    assert (decision.run.phase, type(decision.action)) == (Searching(), Relocate)


def test_an_empty_plan_ends_the_run_with_a_reason():
    state = ready("100000")
    action = decide(state, Observation(0, Scene(PLAYING, state.game.board)), advice_for(state, plan=())).action
    assert action.ending == "stuck" and "no move" in action.reason


def test_a_tank_that_reads_0_ends_the_game_once_it_has_stayed_so():
    empty = Numbers(Number((0,), is_sure=True))
    seen = [
        Observation(seconds, Scene(PLAYING, board("200000")), seconds, seconds, numbers=empty)
        for seconds in (0.5, 1, 1.1)
    ]
    decisions = run(clicked("100000", tank=1), *seen)
    assert [type(decision.action) for decision in decisions] == [Wait, Wait, Finish]
    assert decisions[-1].action.ending == "lost"


@pytest.mark.parametrize(("tank", "is_pressed"), [(5, True), (1, False)])
def test_after_the_last_drop_one_sign_of_a_clear_is_not_enough_to_press_a_notice(tank, is_pressed):
    (decision,) = run(clicked("400000", tank=tank), Observation(4, UNKNOWN, 3, 3, 3, shows_drops=True))
    assert isinstance(decision.action, Press) == is_pressed


@pytest.mark.parametrize("scene", [UNKNOWN, Scene(MISSING)])
def test_one_odd_frame_in_a_long_chain_is_neither_a_notice_nor_a_loss(scene):
    for state in (clicked("400000", tank=5), clicked("400001", tank=1)):
        (decision,) = run(state, Observation(5, scene, hidden_s=5, shows_drops=False))
        assert (decision.run, type(decision.action)) == (state, Wait)


def test_no_click_is_repeated_after_the_time_is_up():
    state = clicked("400000", minutes=0.05)
    decisions = run(state, *(Observation(seconds, Scene(PLAYING, state.game.board), seconds) for seconds in (7, 16)))
    assert [type(decision.action) for decision in decisions] == [Wait, Finish]


@pytest.mark.parametrize(("scrolls", "action"), [(True, Scroll), (False, Relocate)])
def test_only_a_device_that_scrolls_is_scrolled_in_search_of_a_game(scrolls, action):
    (decision,) = run(run_of(capabilities=Capabilities(scrolls)), Observation(5, Scene(MISSING), scene_s=5))
    assert type(decision.action) is action
