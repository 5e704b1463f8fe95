"""Lost games, new games, the time limit, and runs that are cut short."""

import pytest

from support.fake import FakeDesktop
from support.fake_game import RESTART
from support.readers import reader
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import BUPT, TICK, Payouts
from tenwater_bot.learning.payouts import NOTHING

STARTS_AT_1 = BUPT.replace(payouts=Payouts(every=0, start=1))  # so that a count from the start is 1


def with_restart(desktop):
    return reader(desktop.profile(restart=True), live=True)


@pytest.mark.parametrize("game_over", ["silent", "notice", "alert"])
def test_a_tank_that_is_known_to_be_empty_is_a_loss(game_over):
    desktop = FakeDesktop(rules=BUPT, tank=1, game_over=game_over)
    ended = desktop.play(rules=BUPT, tank=1)
    assert (ended.ended, ended.tank, len(desktop.presses)) == ("lost", 0, 1) and "probably" not in ended.reason
    assert desktop.now < 6


@pytest.mark.slow_after(2)
@pytest.mark.parametrize(
    ("game_over", "notice", "words"),
    [
        ("silent", "", "probably"),
        ("notice", "Oh dear", "probably"),
        ("notice", "Game over", "says"),
        ("alert", "", "alert"),
    ],
)
def test_a_counted_tank_is_put_to_the_test_and_a_guess_is_called_one(game_over, notice, words):
    desktop = FakeDesktop(rules=STARTS_AT_1, tank=1, game_over=game_over, words={"lost": notice})
    ended = desktop.play(rules=STARTS_AT_1, patience_s=1)
    assert ended.ended == "lost" and words in ended.reason and not desktop.on("stray") + desktop.on("notice")


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("box", [(0, 0, 480, 390), (100, 130, 400, 140), (70, 130, 220, 120)])
def test_hiding_the_board_with_a_counted_tank_at_1_is_no_loss(box):
    desktop = FakeDesktop(rules=STARTS_AT_1, tank=29)
    desktop.after_clicks(1, lambda: desktop.cover(*box))
    desktop.after_clicks(1, desktop.windows.clear, 4)
    assert desktop.play(rules=STARTS_AT_1, levels=1).ended == "levels" and desktop.of("seen")[0].count == 1
    desktop.assert_clean()


def test_a_board_that_stays_hidden_with_a_counted_tank_at_1_is_not_called_lost():
    desktop = FakeDesktop(rules=STARTS_AT_1, tank=29)
    desktop.after_clicks(1, desktop.set(hidden=True))
    ended = desktop.play(rules=STARTS_AT_1, patience_s=1)
    assert ended.ended == "unreadable" and "may be game over" in ended.reason


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("game_over", ["silent", "notice"])
def test_a_marked_restart_button_starts_the_next_game(game_over):
    desktop = FakeDesktop(rules=BUPT, tank=1, game_over=game_over)
    ended = desktop.play(with_restart(desktop), rules=BUPT, tank=1, games=2, levels=1)
    assert (ended.ended, ended.tank, len(desktop.on("restart"))) == ("levels", desktop.game.tank, 1)
    desktop.assert_clean()


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("game_over", ["silent", "notice"])
def test_a_restart_button_is_found_by_its_label_and_both_games_are_reported(game_over):
    desktop = FakeDesktop(rules=BUPT, tank=1, game_over=game_over, shows_tank=True, shows_level=True, level=4)
    ended = desktop.play(games=2, levels=1)
    assert [(game.ended, game.levels, game.level) for game in ended.games] == [("lost", 0, 4), ("levels", 1, 2)]
    assert sum(game.clicks for game in ended.games) == len(desktop.cell_presses) and len(desktop.on("restart")) == 1
    desktop.assert_clean()


def test_a_restart_button_with_an_unknown_label_is_asked_for_and_then_known():
    desktop = FakeDesktop(rules=BUPT, tank=1, game_over="notice", shows_tank=True, words={"restart": "Encore"}, seed=2)
    desktop.when(lambda: desktop.said("Please click it"), desktop.user_clicks(RESTART))
    desktop.when(lambda: desktop.game.games == 2, lambda: desktop.game.set_tank(1))
    ended = desktop.play(games=3, levels=1)
    assert [game.ended for game in ended.games] == ["lost", "lost", "levels"] and len(desktop.on("restart")) == 1
    desktop.assert_clean()


@pytest.mark.parametrize("level_end", ["card", "deal"])
def test_a_level_that_the_last_drop_clears_counts_though_the_next_is_lost_as_it_is_dealt(level_end):
    desktop = FakeDesktop(rules=TICK.replace(payouts=NOTHING), tank=1, shows_tank=True, level_end=level_end)
    profile, desktop.game.board = desktop.profile(), Board.parse("/".join(["444444"] * 6))
    desktop.when(lambda: desktop.game.level == 2, lambda: setattr(desktop.game, "showing", "lost"))
    ended = desktop.play(reader(profile, live=True))
    assert [(game.ended, game.levels, game.level) for game in ended.games] == [("lost", 1, 2)]
    assert not desktop.saved[-1].play.rules.payouts.ends_at_zero


def test_a_board_beside_an_empty_tank_is_no_new_game():
    desktop = FakeDesktop(rules=BUPT, tank=1, game_over="notice", shows_tank=True)

    def uncover_another_board():
        desktop.game.showing, desktop.game.board = None, Board.parse("/".join(["123401"] * 6))

    desktop.when(lambda: desktop.said("starting another"), uncover_another_board)
    assert [game.ended for game in desktop.play(games=2, levels=1).games] == ["lost", "levels"]


def test_with_no_restart_button_a_loss_ends_the_run_and_says_so():
    desktop = FakeDesktop(rules=BUPT, tank=1, words={"restart": "Exit"})
    ended = desktop.play(rules=BUPT, tank=1, games=2, patience_s=1)
    assert ended.ended == "lost" and "No restart button" in ended.reason and not desktop.on("restart")


def test_waiting_for_a_new_game_ends_with_the_minutes():
    desktop = FakeDesktop(rules=BUPT, tank=1)
    desktop.when(lambda: desktop.said("starting another"), desktop.set(hidden=True))
    ended = desktop.play(with_restart(desktop), rules=BUPT, tank=1, games=2, minutes=4 / 60)
    assert ended.ended == "minutes" and desktop.said("starting another") and desktop.now < 6


@pytest.mark.parametrize(("seconds", "level_end", "levels"), [(2, "deal", 0), (5, "deal", 1), (5, "notice", 1)])
def test_the_last_click_plays_out_when_the_time_is_up(seconds, level_end, levels):
    desktop = FakeDesktop(chain_s=3, level_end=level_end, shows_tank=True)
    ended = desktop.play(rules=TICK, minutes=seconds / 60)
    assert (ended.ended, ended.levels, len(desktop.of("moved"))) == ("minutes", levels, ended.clicks)
    assert desktop.presses[-1].time < seconds < desktop.now and not desktop.game.flight
    assert level_end == "notice" or ended.tank == desktop.game.tank


def fail_with(error):
    def fail():
        raise error

    return fail


def test_an_interrupt_at_a_level_end_counts_the_level():
    desktop = FakeDesktop(level_end="none", shows_tank=True)
    desktop.at_time(4, fail_with(KeyboardInterrupt))
    ended = desktop.play()
    assert (ended.ended, ended.levels) == ("interrupted", 1)


def test_an_interrupt_just_after_a_click_counts_that_click():
    desktop = FakeDesktop()
    desktop.after_clicks(1, fail_with(KeyboardInterrupt))
    ended = desktop.play(tank=10)
    assert (ended.clicks, ended.tank, ended.tank_source) == (1, desktop.game.tank, "counted")


def test_an_unexpected_error_still_saves_the_profile_and_ends_the_events():
    desktop = FakeDesktop()
    desktop.after_clicks(5, fail_with(ZeroDivisionError))
    with pytest.raises(ZeroDivisionError):
        desktop.play()
    assert desktop.events[-1].ended == "error" and desktop.saved[-1].play.moves
