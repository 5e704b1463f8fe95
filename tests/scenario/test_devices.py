"""Slow devices, touch screens, and a game beside a picture of it."""

import io
from unittest import mock

import pytest

from support.fake import FakeDesktop
from support.readers import reader
from tenwater_bot.cli.session import TerminalSession
from tenwater_bot.devices.base import Capabilities
from tenwater_bot.errors import InputError
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import TICK
from tenwater_bot.play.actions import ClickCell
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.vision.geometry import Region

BESIDE = (540, 90)  # on the screen, clear of the game's window


def slow(capture_s, **game):
    phone = FakeDesktop(has_pointer=False, **game)
    phone.capture_s = capture_s
    return phone


@pytest.mark.parametrize(("capture_s", "level_end"), [(1.5, "card"), (3, "deal")])
def test_a_slow_device_is_played_with_no_click_repeated(capture_s, level_end):
    phone = slow(capture_s, level_end=level_end)
    assert phone.play(levels=2, rules=TICK).levels == 2 and not phone.said("changed nothing")
    phone.assert_clean()


def test_a_slow_device_is_given_its_time_to_show_an_answer():
    phone = slow(3)
    phone.when(lambda: isinstance(phone.decided, ClickCell), lambda: phone.freeze(5))
    assert phone.play(levels=1, rules=TICK).levels == 1 and not phone.said("changed nothing")


def test_a_slow_device_does_not_press_a_banner_that_leaves_before_the_press_would_land():
    phone = slow(3, level_end="banner", banner_s=10)
    assert phone.play(levels=2, rules=TICK).levels == 2 and not phone.of("dismissed")


def test_one_slow_capture_on_a_quick_device_voids_the_last_look():
    desktop, another = FakeDesktop(), FakeDesktop(seed=2).game.board

    def stall():
        desktop.capture_s = 2
        desktop.at_time(desktop.now + 1, lambda: (setattr(desktop.game, "board", another), desktop.set(capture_s=0)()))

    desktop.when(lambda: isinstance(desktop.decided, ClickCell), stall)
    assert desktop.play(levels=1).levels == 1 and desktop.of("seen")[0].board == another


@pytest.mark.parametrize(("capture_s", "levels"), [(0, 0), (3, 1)])
def test_a_deal_that_follows_a_chain_unseen_is_a_new_level_only_on_a_slow_device(capture_s, levels):
    phone = slow(capture_s, board=Board.parse("400004/000000/000000/000000/000000/400004"))
    phone.after_clicks(1, lambda: vars(phone.game).update(board=phone.game.dealt(), flight=(), timers=[]))
    with mock.patch.object(PendingClick, "may_have_cleared", False):  # as if the plan had expected drops to be left
        assert (
            phone.play(reader(FakeDesktop().profile(), live=True), levels=1, minutes=0.2, rules=TICK).levels >= levels
        )
    assert any(it.move.after.drops == 0 for it in phone.of("moved")[:1]) == bool(levels)


class TouchScreen(FakeDesktop):
    """It takes taps, and no clicks."""

    capabilities, clicks = Capabilities(shares_desktop=False, is_users=False, touches=True), 0

    def click(self, position):
        self.clicks += 1

    def tap(self, position):
        super().click(position)


def test_taps_are_tried_after_one_click_and_are_used_at_once_in_the_next_run():
    first = TouchScreen(has_pointer=False, level_end="card")
    assert first.play(levels=2, rules=TICK, capabilities=first.capabilities).levels == 2 and first.clicks == 1
    second = TouchScreen(has_pointer=False)
    ended = second.play(reader(first.saved[-1], live=True), levels=1, rules=TICK, capabilities=second.capabilities)
    assert (ended.levels, second.clicks) == (1, 0)


def test_a_start_button_that_ignores_a_click_is_tapped():
    screen = TouchScreen(has_pointer=False, showing="title")
    ended = screen.play(reader(live=True), levels=1, rules=TICK, capabilities=screen.capabilities)
    assert ended.levels == 1 and len(screen.on("start")) == 1


def test_a_picture_that_ignores_its_trial_is_left_for_the_game_and_makes_no_profile():
    desktop = FakeDesktop()
    desktop.windows[BESIDE], desktop.hidden = FakeDesktop(seed=2).screenshot(0.65), True
    desktop.when(lambda: desktop.said("may be a picture"), desktop.set(hidden=False))
    ended = desktop.play(reader(live=True), levels=1, rules=TICK)
    assert (ended.levels, len(ended.games), len(desktop.on("stray"))) == (1, 1, 2)
    assert {round(profile.region.width, -1) for profile in desktop.saved} == {300}


def test_a_region_says_which_of_two_boards_is_the_game():
    desktop = FakeDesktop()
    desktop.windows[515, 90] = FakeDesktop(seed=2).screenshot(1)
    assert desktop.play(reader(live=True), patience_s=3).ended == "no-board" and desktop.said("--region")
    desktop.point_at(Region(65, 115, 300, 300))
    desktop.capabilities = Capabilities(shares_desktop=False)  # so that it is played with no overlay round it
    assert desktop.play(reader(live=True), levels=1, rules=TICK).levels == 1
    desktop.assert_clean()
    with pytest.raises(InputError, match="900,0,50,50 is not on the screen"):
        desktop.point_at(Region(900, 0, 50, 50))


def test_the_user_is_asked_again_about_the_board_that_follows_a_picture(monkeypatch):
    desktop, session = FakeDesktop(), TerminalSession(as_json=True, record=False, ask=True, overlay=False)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nn\n"))
    start, board = Sighting(scene="menu", button=(5, 5)), Sighting(board=desktop.game.board)
    with session.attach(desktop):
        assert [session.approve(it, is_known=False) for it in (start, board, board)] == [True, True, False]
