"""How soon the next click comes, and that none is lost for it."""

import itertools
from unittest import mock

import cv2
import pytest

from support.fake import FakeDesktop
from support.fake_game import GRID, FakeGame
from tenwater_bot.devices.base import Capabilities
from tenwater_bot.game.rules import BUPT, TICK, Rules, Timing
from tenwater_bot.play.planning import planner
from tenwater_bot.play.timer import MIN_REST_S, TICK_S

WOBBLING = {"top_up_s": 0.8, "growth_s": 0.25, "hover_s": 0.6}


@pytest.fixture
def real_frame_rate(monkeypatch):
    monkeypatch.setattr("support.fake.FRAME_S", TICK_S)


def gaps_after_top_ups(desktop):
    pairs = itertools.pairwise(desktop.cell_presses)
    return [later.time - earlier.time for earlier, later in pairs if earlier.board[earlier.on] < 4]


def unanswered(desktop):
    return sum(earlier.board == later.board for earlier, later in itertools.pairwise(desktop.cell_presses))


def played(**game):
    desktop = FakeDesktop(tank=30, **game)
    assert desktop.play(levels=3, rules=TICK, tank=30).levels == 3
    desktop.assert_clean()
    return desktop


def test_once_a_top_up_has_shown_no_animation_the_next_is_not_waited_for(real_frame_rate):
    desktop = played(shows_tank=True)
    gaps = gaps_after_top_ups(desktop)
    assert 0.1 <= gaps[0] < 0.3 and min(gaps) < 0.05
    assert [move.tank for move in desktop.of("seen")] == [press.tank for press in desktop.presses]


def test_where_each_capture_draws_two_equal_frames_end_a_top_up_that_has_been_watched(real_frame_rate):
    gaps = {}
    for redraws in False, True:
        desktop = FakeDesktop(tank=30, shows_tank=True, top_up_s=0.2, deaf_s=0.2)
        desktop.capture_s, device = 2 * TICK_S, Capabilities(redraws=redraws)
        assert desktop.play(levels=3, rules=TICK, capabilities=device).levels == 3 and not unanswered(desktop)
        gaps[redraws] = gaps_after_top_ups(desktop)
    assert gaps[True][0] >= 0.2 + MIN_REST_S and min(gaps[True]) <= min(gaps[False]) - 4 * TICK_S


def test_a_short_animation_that_at_first_passed_unseen_is_waited_out():
    desktop = FakeDesktop(tank=30, shows_tank=True)
    desktop.when(lambda: desktop.of("cleared"), lambda: setattr(desktop.game, "top_up_s", 0.15))
    assert desktop.play(levels=3, rules=TICK).levels == 3
    del desktop.presses[: desktop.of("seen").index(next(it for it in desktop.of("seen") if it.level == 2))]
    assert min(gaps_after_top_ups(desktop)) >= 0.15


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("blurs", [False, True])
def test_a_game_whose_drops_wobble_under_the_pointer_is_clicked_while_they_do(blurs):
    desktop = played(**WOBBLING, blurs=blurs)
    gaps = gaps_after_top_ups(desktop)
    assert gaps[0] > 0.8 and max(gaps[-4:]) < 0.6 and not unanswered(desktop)


def test_the_same_game_at_a_slower_speed_is_given_longer_to_grow_a_drop():
    desktop = played(top_up_s=1.1, growth_s=0.52, hover_s=0.8)
    assert min(gaps_after_top_ups(desktop)) < 0.8 and not unanswered(desktop)
    assert any(earlier.on == later.on for earlier, later in itertools.pairwise(desktop.cell_presses[4:]))


def test_motion_after_a_chain_is_always_waited_out():
    desktop = FakeDesktop(rules=BUPT, spent_s=0.8, **WOBBLING)
    assert desktop.play(levels=4, rules=BUPT).levels == 4 and not unanswered(desktop)
    assert min(gaps_after_top_ups(desktop)) < 0.6


def test_a_game_that_ignores_clicks_during_its_animation_loses_none():
    desktop = played(top_up_s=0.8, deaf_s=0.8, hover_s=0.15)
    assert not unanswered(desktop)


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("game", [{"deaf_s": 0.09}, WOBBLING | {"deaf_s": 0.8}], ids=["unseen", "despite its hover"])
def test_after_one_unanswered_click_every_wait_is_kept(game, real_frame_rate):
    assert unanswered(played(**game)) == 1


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("rivals", [(), (Rules(physics="timed", timing=Timing(fly_on=True, pause=60)),)])
def test_a_chain_that_the_rivals_dispute_waits_until_no_drop_wobbles(rivals):
    desktop = FakeDesktop(tank=30, **WOBBLING)
    desktop.play(levels=3, rules=TICK, tank=30, rivals=rivals)
    pairs = itertools.pairwise(desktop.cell_presses[5:])
    gaps = [two.time - one.time for one, two in pairs if one.board[one.on] < 4 == two.board[two.on]]
    assert (max(gaps) > 0.8) == bool(rivals)


@pytest.mark.slow
def test_drops_that_never_stop_wobbling_only_slow_the_first_clicks():
    desktop = FakeDesktop(wobbles=True, rules=BUPT)
    assert desktop.play(levels=3, rules=BUPT).levels == 3
    gaps = [later.time - earlier.time for earlier, later in itertools.pairwise(desktop.presses)]
    assert gaps[0] > 1 and min(gaps) < 0.6


def paint_dot(picture):
    x, y = map(round, GRID.point(2.2, 2.2))
    cv2.circle(picture, (x, y), 5, (30, 30, 240), cv2.FILLED)


class BlinkingGame(FakeGame):
    def painters(self):
        return (paint_dot,) if round(self.time * 20) % 4 == 2 else ()


def test_a_mark_that_blinks_on_a_cell_does_not_stop_the_game():
    desktop = FakeDesktop(kind=BlinkingGame, rules=BUPT)
    assert desktop.play(levels=1, rules=BUPT).levels == 1
    desktop.assert_clean()


def test_a_new_deal_is_planned_once_and_before_it_is_ready():
    desktop, searched = FakeDesktop(tank=30, level_end="notice"), []

    def spy(board, *arguments, real=planner.search, **options):
        searched.append((board, desktop.now))
        return real(board, *arguments, **options)

    with mock.patch.object(planner, "search", spy):
        desktop.play(levels=2, rules=TICK, tank=30)
    first = next(press for press in desktop.cell_presses if press.time > desktop.on("notice")[0].time)
    (began,) = [time for board, time in searched if board == first.board]
    assert first.time - began >= 0.2


def test_a_board_is_grabbed_once_between_its_rest_and_the_click():
    desktop, grabs = FakeDesktop(), []
    capture = desktop.capture
    desktop.capture = lambda area: grabs.append((desktop.now, len(desktop.presses))) or capture(area)
    desktop.play(levels=1, rules=TICK)
    assert grabs.count((desktop.presses[1].time, 1)) == 2  # the frame at rest, and the guard's last look
