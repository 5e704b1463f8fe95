"""The pure decision, driven by lists of observations. There are no pixels here."""

from dataclasses import replace

import pytest

from tenwater_bot.game import simulator
from tenwater_bot.game.board import EMPTY, Board, Cell
from tenwater_bot.game.rules import RECURSIVE, TICK
from tenwater_bot.play.actions import MIN_REST_S, TICK_S, ClickCell, Finish, Park, Press, Relocate, Start, Wait
from tenwater_bot.play.decide import decide
from tenwater_bot.play.observation import (
    Button,
    Candidate,
    Dialog,
    LevelEnd,
    Moving,
    NotFound,
    Numbers,
    Observation,
    Playing,
)
from tenwater_bot.play.planning.adviser import Advice
from tenwater_bot.play.state import Phase, Settings, State
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.text.numbers import Number

PLACE, CORNER = Region(0, 0, 600, 600), Cell(1, 1)
NEXT = Button("notice", (300, 300))


def board(first_row):
    return Board.parse(first_row + "/000000" * 5)


def advice_for(state, plan=(CORNER,)):
    if state.phase in (Phase.SEARCHING, Phase.CONFIRMING):
        return None
    return Advice(TICK, (), state.tank.estimate([TICK.payouts], True), frozenset({TICK.payouts}), True, plan=plan)


def run(state, *observations):
    decisions = []
    for observation in observations:
        decisions.append(decide(state, observation, advice_for(state)))
        state = decisions[-1].state
    return decisions


def ready(first_row, **settings):
    return replace(State.initial(Settings(**settings)), phase=Phase.READY, place=PLACE, board=board(first_row))


def clicked(first_row, **settings):
    return run(ready(first_row, **settings), Observation(0, Playing(board(first_row))))[0].state


def test_the_next_frame_is_taken_as_soon_as_the_board_will_have_held_for_long_enough():
    seen = [Observation(1, Playing(board("400000")), still_s=still_s) for still_s in (0.02, MIN_REST_S - 0.004)]
    waits = [decision.action.seconds for decision in run(clicked("300000"), *seen)]
    assert waits == pytest.approx([TICK_S, 0.004])


def test_a_whole_level_passes_through_the_states_of_the_diagram():
    dealt, topped_up, next_deal = board("300000"), board("400000"), board("123400")
    decisions = run(
        State.initial(Settings(levels=1, tank=10)),
        Observation(0, NotFound("no game"), scene_s=2, candidates=()),
        Observation(1, NotFound(""), candidates=(Candidate(PLACE, dealt),)),
        Observation(2, Playing(dealt), still_s=1, scene_s=1),
        Observation(3, Playing(dealt), still_s=2),
        Observation(4, Playing(dealt), still_s=3),
        Observation(5, Playing(topped_up), still_s=0.1),
        Observation(6, Playing(topped_up), still_s=0.2),
        Observation(7, Moving(), looks_empty=True),
        Observation(8, LevelEnd(button=NEXT), still_s=0.3, shows_drops=False),
        Observation(9, Playing(next_deal), still_s=0.4),
        Observation(10, Playing(next_deal), still_s=0.5),
    )
    assert [(type(decision.action), decision.state.phase.name) for decision in decisions] == [
        (Relocate, "SEARCHING"),
        (Wait, "CONFIRMING"),
        (Start, "WAITING"),
        (Wait, "READY"),
        (ClickCell, "WAITING"),
        (Wait, "READY"),
        (ClickCell, "WAITING"),
        (Wait, "WAITING"),
        (Press, "LEVEL_END"),
        (Wait, "READY"),
        (Finish, "READY"),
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
    seen = [Observation(seconds, Playing(board(after)), seconds, seconds) for seconds in (too_soon, enough)]
    assert [decision.state.phase for decision in run(clicked(before), *seen)] == [Phase.WAITING, Phase.READY]


def test_a_board_that_the_click_cannot_have_made_is_trusted_only_with_the_pointer_aside():
    seen = [Observation(seconds, Playing(board("111100")), seconds, seconds) for seconds in (0.9, 1, 1.9, 2)]
    decisions = run(clicked("320000"), *seen)
    assert [type(decision.action) for decision in decisions] == [Wait, Park, Wait, Wait]
    assert [decision.state.phase for decision in decisions] == [Phase.WAITING] * 3 + [Phase.READY]


@pytest.mark.parametrize("frozen", ["044100", "004100", "024100"], ids=["at once", "later", "droplets read as a drop"])
def test_a_chain_that_stops_short_is_given_as_long_as_a_frozen_game(frozen):
    seen = [Observation(seconds, Playing(board(frozen)), seconds, seconds) for seconds in (1, 2, 5.9, 6)]
    decisions = run(clicked("444100"), *seen)
    assert [decision.state.phase for decision in decisions] == [Phase.WAITING] * 3 + [Phase.READY]


def test_a_short_chain_that_rival_rules_predict_is_not_waited_for():
    before = Board.parse("400000/444000/144000" + "/000000" * 3)
    state = replace(ready("000000"), board=before)
    state = run(state, Observation(0, Playing(before)))[0].state
    after = simulator.click(before, CORNER, RECURSIVE)[0]
    seen = Observation(1, Playing(after), 1, 1)
    decisions = [decide(state, seen, replace(advice_for(state), rivals=rivals)) for rivals in ((), (RECURSIVE,))]
    assert [decision.state.phase for decision in decisions] == [Phase.WAITING, Phase.READY]


def test_a_first_board_that_changes_is_searched_for_again():
    state = State(Settings(), Phase.CONFIRMING, PLACE, board("300000"))
    (decision,) = run(state, Observation(1, Playing(board("400000")), 1, 1))
    assert (decision.state.phase, decision.state.place) == (Phase.SEARCHING, None)


def test_an_empty_plan_ends_the_run_with_a_reason():
    state = ready("100000")
    action = decide(state, Observation(0, Playing(state.board)), advice_for(state, plan=())).action
    assert action.ending == "stuck" and "no move" in action.reason


def test_a_tank_that_reads_0_ends_the_game_once_it_has_stayed_so():
    empty = Numbers(Number((0,), is_sure=True))
    seen = [
        Observation(seconds, Playing(board("200000")), seconds, seconds, numbers=empty) for seconds in (0.5, 1, 1.1)
    ]
    decisions = run(clicked("100000", tank=1), *seen)
    assert [type(decision.action) for decision in decisions] == [Wait, Wait, Finish]
    assert decisions[-1].action.ending == "lost"


@pytest.mark.parametrize(("tank", "is_pressed"), [(5, True), (1, False)])
def test_after_the_last_drop_one_sign_of_a_clear_is_not_enough_to_press_a_notice(tank, is_pressed):
    (decision,) = run(clicked("400000", tank=tank), Observation(4, Dialog(NEXT), 3, 3, 3, shows_drops=True))
    assert isinstance(decision.action, Press) == is_pressed


@pytest.mark.parametrize("scene", [Dialog(NEXT), NotFound("droplets")])
def test_one_odd_frame_in_a_long_chain_is_neither_a_notice_nor_a_loss(scene):
    for state in (clicked("400000", tank=5), clicked("400001", tank=1)):
        (decision,) = run(state, Observation(5, scene, hidden_s=5, shows_drops=False))
        assert (decision.state, type(decision.action)) == (state, Wait)


def test_no_click_is_repeated_after_the_time_is_up():
    state = clicked("400000", minutes=0.05)
    decisions = run(state, *(Observation(seconds, Playing(state.board), seconds) for seconds in (7, 16)))
    assert [type(decision.action) for decision in decisions] == [Wait, Finish]
