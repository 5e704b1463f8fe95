"""What comes between two levels: notices, banners, alerts, or nothing at all."""

import pytest

from support.fake import FakeDesktop
from support.fake_game import ARTWORK_SKIN
from support.samples import EMPTY
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import RECURSIVE, TICK, Payouts
from tenwater_bot.play.actions import Press


def test_a_notice_is_waited_for_once_and_then_known():
    desktop, shown = FakeDesktop(level_end="notice"), []
    for level in (1, 2):
        desktop.when(lambda level=level: desktop.game.levels == level, lambda: shown.append(desktop.now))
    assert desktop.play(levels=2, rules=TICK).levels == 2
    first, second = (press.time - time for press, time in zip(desktop.on("notice"), shown, strict=True))
    assert first > 2.5 > 0.6 > second and "notice" in desktop.saved[-1].marks and not desktop.of("note")
    desktop.assert_clean()


def test_an_alert_is_dismissed():
    desktop = FakeDesktop(level_end="alert")
    assert desktop.play(levels=2).levels == 2 and len(desktop.on("alert")) == 2
    desktop.assert_clean()


def test_a_level_whose_alert_takes_long_to_read_still_ends_with_the_games_tank():
    rules = TICK.replace(payouts=Payouts(every=0, reset=True, level=0))
    desktop = FakeDesktop(rules=rules, level_end="none", shows_tank=True)

    def open_alert():
        desktop.game.level_end, desktop.game.alert, desktop.reading_s = "alert", True, 7

    desktop.when(lambda: desktop.game.levels, lambda: desktop.at_time(desktop.now + 0.8, open_alert))
    desktop.play(levels=1)
    (cleared,) = desktop.of("cleared")
    assert (cleared.tank, cleared.tank_source, len(desktop.on("alert"))) == (10, "read", 1)


def test_an_alert_in_mid_level_is_dismissed_and_play_goes_on():
    desktop = FakeDesktop()
    desktop.after_clicks(1, lambda: setattr(desktop.game, "alert", True))
    assert desktop.play(levels=1).levels == 1 and len(desktop.on("alert")) == 1
    desktop.assert_clean()


def test_an_alert_over_a_known_notice_is_dismissed_first():
    desktop = FakeDesktop(level_end="notice")
    desktop.when(lambda: desktop.game.levels == 2, lambda: setattr(desktop.game, "alert", True))
    assert desktop.play(levels=2).levels == 2 and [press.on for press in desktop.presses[-2:]] == ["alert", "notice"]
    desktop.assert_clean()


@pytest.mark.parametrize("reading_s", [0, 30])
def test_a_level_counts_in_a_game_that_deals_no_more(reading_s):
    desktop = FakeDesktop(level_end="none", shows_tank=True)
    desktop.when(lambda: desktop.game.levels, desktop.set(reading_s=reading_s))
    ended = desktop.play(levels=1)
    assert (ended.ended, ended.levels, len(desktop.of("cleared"))) == ("levels", 1, 1) and desktop.now < 10


def test_with_no_limit_a_game_that_deals_no_more_ends_as_cleared():
    desktop = FakeDesktop(level_end="none")
    ended = desktop.play(patience_s=1)
    assert (ended.ended, ended.levels) == ("cleared", 1) and desktop.said("no new one is dealt")


def test_a_level_that_is_dealt_late_is_counted_once():
    desktop = FakeDesktop(level_end="none")
    desktop.when(lambda: desktop.of("cleared"), desktop.game.deal)
    ended = desktop.play(levels=2, rules=TICK)
    assert ended.levels == desktop.game.levels == 2 and not desktop.said("afresh")


def test_an_animated_notice_is_pressed():
    desktop = FakeDesktop(level_end="notice", notice_moves=True)
    assert desktop.play(levels=1, patience_s=5).ended == "levels" and len(desktop.on("notice")) == 1


@pytest.mark.slow
def test_an_animated_notice_that_stays_uses_up_the_patience_and_is_named():
    desktop = FakeDesktop(level_end="notice", notice_moves=True, notice_sticks=True)
    ended = desktop.play(patience_s=5)
    assert ended.ended == "stuck" and "has not gone away" in ended.reason and desktop.said("a notice covers the board")
    assert desktop.now - desktop.cell_presses[-1].time < 20


@pytest.mark.parametrize("capture_s", [0, 0.3, 0.7], ids=["idle", "busy", "starved"])
def test_a_banner_that_leaves_by_itself_is_not_clicked(capture_s):
    desktop = FakeDesktop(level_end="banner", banner_s=1.6)
    desktop.capture_s = capture_s
    assert desktop.play(levels=2, rules=TICK).levels == 2
    assert not desktop.of("dismissed") and not desktop.saved[-1].marks
    desktop.assert_clean()


def test_a_slow_banner_is_tried_once_and_not_remembered():
    desktop = FakeDesktop(level_end="banner", banner_s=4.5)
    assert desktop.play(levels=3, rules=TICK).levels == 3
    assert len(desktop.of("dismissed")) == 1 and not desktop.saved[-1].marks


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("level_end", ["notice", "card"])
def test_a_notice_that_is_slow_to_close_is_not_waited_for_longer_at_each_level(level_end):
    desktop = FakeDesktop(level_end=level_end, closing_s=1.5)
    ended = desktop.play(levels=6, rules=TICK)
    assert (ended.ended, len(desktop.on("notice"))) == ("levels", 6) and desktop.saved[-1].marks
    assert desktop.on("notice")[-1].time - desktop.cell_presses[-1].time < 2
    desktop.assert_clean()


def test_a_banner_that_stays_longer_than_before_is_not_remembered():
    desktop = FakeDesktop(level_end="banner", banner_s=1.6)
    desktop.when(lambda: desktop.game.level == 2, lambda: setattr(desktop.game, "banner_s", 9))
    assert desktop.play(levels=3, rules=TICK).levels == 3
    assert len(desktop.of("dismissed")) == 1 and not desktop.saved[-1].marks


def test_a_known_notice_that_closes_between_the_decision_and_the_click_is_not_clicked():
    desktop = FakeDesktop(level_end="notice")
    desktop.when(lambda: desktop.game.levels == 2 and isinstance(desktop.decided, Press), desktop.game.deal)
    assert desktop.play(levels=2, rules=TICK).levels == 2 and len(desktop.on("notice")) == 1
    desktop.assert_clean()


def test_the_first_notice_is_found_over_artwork_that_drops_have_hidden():
    crowded = Board.parse("213400/044404/444444/404444/443033/301031")
    desktop = FakeDesktop(level_end="notice", skin=ARTWORK_SKIN, board=crowded)
    assert desktop.play(levels=1, patience_s=2).ended == "levels" and len(desktop.on("notice")) == 1


def test_a_clear_that_was_neither_predicted_nor_seen_still_leads_past_the_notice():
    desktop = FakeDesktop(level_end="notice", chain_s=0)

    def clear_at_the_first_burst():
        desktop.game.board = EMPTY
        desktop.game.come_to_rest()

    desktop.when(
        lambda: desktop.presses and desktop.game.board.drops < desktop.presses[-1].board.drops, clear_at_the_first_burst
    )
    ended = desktop.play(levels=1, rules=RECURSIVE, patience_s=2)
    assert ended.ended == "levels" and desktop.of("moved")[-1].surprise and len(desktop.on("notice")) == 1
