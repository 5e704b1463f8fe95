"""Clicks that come to nothing, a user who takes the mouse, and a bot that is suspended."""

import itertools

import pytest

from support.fake import FakeDesktop
from tenwater_bot.game.rules import BUPT, TICK
from tenwater_bot.play.actions import ClickCell


def gaps(presses):
    return [later.time - earlier.time for earlier, later in itertools.pairwise(presses)]


def test_a_swallowed_click_is_repeated():
    desktop = FakeDesktop(swallows=1)
    ended = desktop.play(levels=1, rules=TICK, patience_s=1)
    assert (ended.ended, ended.tank) == ("levels", desktop.game.tank) and desktop.said("trying again")
    desktop.assert_clean()


def test_a_frozen_game_gets_three_clicks_far_apart_and_all_on_one_cell():
    desktop = FakeDesktop(rules=BUPT)
    desktop.after_clicks(1, lambda: desktop.freeze(1000), 0.05)
    ended, unanswered = desktop.play(rules=BUPT), desktop.presses[1:]
    assert ended.ended == "stuck" and ended.views and len({press.on for press in unanswered}) == 1
    assert gaps(unanswered) == pytest.approx([6, 24], abs=0.3)


@pytest.mark.parametrize(("frozen_s", "queued"), [(5, 1), (11, 2)])
def test_play_goes_on_when_the_game_thaws_and_nothing_is_learnt_from_doubled_clicks(frozen_s, queued):
    desktop = FakeDesktop()
    desktop.freeze(frozen_s)
    assert desktop.play(levels=1).levels == 1
    assert sum(press.time < frozen_s for press in desktop.presses) == queued
    assert (desktop.presses[0].board in [move.before for move in desktop.saved[-1].play.moves]) == (queued == 1)


def test_a_game_that_freezes_in_mid_chain_gets_no_click_and_teaches_no_false_chain():
    desktop = FakeDesktop(lull_s=0.1)
    desktop.when(lambda: desktop.game.flight, lambda: desktop.freeze(5))
    assert desktop.play(levels=1).levels == 1 and desktop.said("may have frozen")
    assert max(gaps(desktop.presses), default=5) >= 5 and not any(move.surprise for move in desktop.of("moved"))
    desktop.assert_clean()


def test_a_freeze_on_an_empty_cell_is_given_its_time_and_teaches_nothing():
    desktop = FakeDesktop(chain_s=0, shows_tank=True)

    def is_on_empty_cell():
        action = desktop.decided
        return isinstance(action, ClickCell) and not action.board[desktop.game.target(desktop.in_window(action.point))]

    desktop.when(is_on_empty_cell, lambda: desktop.freeze(12))
    assert desktop.play(levels=5).levels == 5
    probe = next(number for number, press in enumerate(desktop.presses) if not press.board[press.on])
    assert gaps(desktop.presses)[probe] >= 6 and gaps(desktop.presses)[probe + 1] > 5
    assert not any(move.after == move.before for move in desktop.saved[-1].play.moves)


def test_it_pauses_while_the_user_moves_the_mouse_and_flags_that_move():
    desktop = FakeDesktop()
    for step in range(6):
        desktop.after_clicks(1, lambda step=step: desktop.move(600, 100 + 20 * step), step / 2)
    assert desktop.play(levels=1).levels == 1 and desktop.said("paused")
    assert gaps(desktop.presses)[0] >= 4
    first, *rest = desktop.of("moved")
    assert first.disturbed and not any(result.disturbed for result in rest)
    assert list(desktop.saved[-1].play.moves) == [result.move for result in rest]


@pytest.mark.parametrize(("clicks", "how"), [(0, "started in"), (1, "was moved to")])
def test_a_corner_stops_it(clicks, how):
    desktop = FakeDesktop()
    desktop.after_clicks(clicks, lambda: desktop.move(859, 0))
    ended = desktop.play()
    assert ended.ended == "fail-safe" and how in ended.reason and len(desktop.presses) == clicks


def test_time_spent_suspended_costs_no_patience():
    desktop = FakeDesktop()
    desktop.after_clicks(1, lambda: setattr(desktop, "now", desktop.now + 300))
    assert desktop.play(levels=1, patience_s=5).ended == "levels"


def test_a_last_look_from_before_a_suspension_is_not_acted_on():
    desktop, move = FakeDesktop(), FakeDesktop.move

    def move_and_be_suspended(x, y):
        desktop.move, desktop.hidden = lambda x, y: move(desktop, x, y), True
        move(desktop, x, y)
        desktop.sleep(2)
        desktop.at_time(desktop.now + 1, desktop.set(hidden=False))

    desktop.move = move_and_be_suspended
    assert desktop.play(levels=1).levels == 1
    desktop.assert_clean()
