"""Other windows, and a game that moves or hides."""

import pytest

from support.fake import FakeDesktop
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.game.rules import TICK
from tenwater_bot.play.actions import ClickCell

BESIDE = (540, 90)  # on the screen, clear of the game's window


@pytest.mark.parametrize("level_end", ["deal", "notice", "alert"])
@pytest.mark.parametrize("opened_after", [0, 1], ids=["from the start", "in mid-level"])
def test_a_screenshot_in_another_window_is_not_taken_for_the_game(level_end, opened_after):
    desktop = FakeDesktop(level_end=level_end)
    picture = desktop.screenshot(0.6)
    desktop.after_clicks(opened_after, lambda: desktop.windows.update({BESIDE: picture}))
    assert desktop.play(levels=2).levels == 2 and not desktop.said("has moved")
    desktop.assert_clean()


@pytest.mark.parametrize(
    ("zoom", "of_seed", "opened_after"),
    [(0.6, 2, 1), (1, 1, 1), (1, 2, 0)],
    ids=["another size", "a deal already played", "there all along"],
)
def test_a_screenshot_is_not_followed_even_while_the_game_is_hidden_at_a_level_end(zoom, of_seed, opened_after):
    desktop, picture = FakeDesktop(), FakeDesktop(seed=of_seed).screenshot(zoom)
    desktop.after_clicks(opened_after, lambda: desktop.windows.update({(515, 90): picture}))
    desktop.when(lambda: desktop.game.levels, desktop.set(hidden=True))
    desktop.when(lambda: desktop.hidden, lambda: desktop.at_time(desktop.now + 3, desktop.set(hidden=False)))
    assert desktop.play(levels=2).levels == 2 and not desktop.said("has moved")
    desktop.assert_clean()


def test_a_picture_of_the_expected_board_is_not_followed_while_the_game_is_in_its_place():
    desktop = FakeDesktop()

    def open_picture_and_cover_the_board():
        desktop.windows[BESIDE] = desktop.screenshot(0.6)
        desktop.cover(100, 120, 120, 60)
        desktop.at_time(desktop.now + 3, desktop.windows.clear)

    desktop.after_clicks(1, open_picture_and_cover_the_board)
    assert desktop.play(levels=1).levels == 1 and not desktop.said("has moved")
    desktop.assert_clean()


@pytest.mark.slow_after(3)
@pytest.mark.parametrize("corner", [(230, 130), (80, 60), (30, 10), (47, 69), (34, 62)])
def test_a_moved_window_is_found_again_even_when_it_moves_by_a_whole_cell(corner):
    desktop = FakeDesktop()
    desktop.after_clicks(1, desktop.set(corner=corner))
    assert desktop.play(levels=1).levels == 1
    desktop.assert_clean()


def test_a_moved_game_is_found_behind_a_screenshot_that_matches_better():
    desktop = FakeDesktop(corner=(10, 10))
    desktop.windows[500, 20] = desktop.screenshot(1)
    desktop.after_clicks(1, desktop.set(corner=(5, 190), zoom=0.8))
    assert desktop.play(levels=1).levels == 1 and desktop.said("has moved")
    desktop.assert_clean()


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(("level_end", "zoom"), [("notice", 0.8), ("notice", 1), ("deal", 1)])
def test_a_game_that_moves_at_a_level_end_is_followed(level_end, zoom):
    desktop = FakeDesktop(level_end=level_end, skin=0)
    desktop.when(lambda: desktop.game.levels, desktop.set(corner=(330, 140), zoom=zoom))
    assert desktop.play(levels=2).levels == 2 and desktop.said("has moved")
    desktop.assert_clean()


def test_an_unexpected_board_elsewhere_is_followed_only_once_it_is_seen_to_be_played():
    desktop, game = FakeDesktop(), FakeDesktop(seed=2, tank=20).game
    desktop.after_clicks(2, desktop.set(corner=(330, 140), game=game))
    desktop.when(lambda: desktop.said("make one move"), lambda: game.click(CLASSIC.cell_at(game.board.cells.index(1))))
    assert desktop.play(levels=1).levels == 1 and desktop.said("make one move") and desktop.said("has moved")
    assert not desktop.on("stray")


@pytest.mark.parametrize(("back_after", "ending"), [(4, "levels"), (500, "unreadable")])
def test_a_hidden_game_is_waited_for(back_after, ending):
    desktop = FakeDesktop()
    desktop.after_clicks(1, desktop.set(hidden=True))
    desktop.after_clicks(1, desktop.set(hidden=False), back_after)
    assert desktop.play(levels=1, patience_s=1).ended == ending and desktop.said("waiting")
    desktop.assert_clean()


def test_a_window_that_opens_between_the_decision_and_the_click_is_not_clicked():
    desktop = FakeDesktop()
    desktop.when(lambda: isinstance(desktop.decided, ClickCell), lambda: desktop.cover(0, 0, 480, 390))
    desktop.at_time(3, desktop.windows.clear)
    assert desktop.play(levels=1).levels == 1 and desktop.presses[0].time > 3
    desktop.assert_clean()


def test_a_board_that_changes_between_the_decision_and_the_click_gets_a_new_plan():
    desktop, another = FakeDesktop(), FakeDesktop(seed=2).game.board
    desktop.when(lambda: isinstance(desktop.decided, ClickCell), lambda: setattr(desktop.game, "board", another))
    assert desktop.play(levels=1).levels == 1 and desktop.of("seen")[0].board == another
    desktop.assert_clean()


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("box", [(100, 130, 400, 140), (0, 0, 480, 390)], ids=["across the edge", "over it all"])
def test_a_window_that_opens_as_the_level_ends_is_not_taken_for_the_notice(box):
    desktop = FakeDesktop(level_end="notice")
    desktop.when(lambda: desktop.game.levels, lambda: desktop.cover(*box))
    desktop.when(lambda: desktop.windows, lambda: desktop.at_time(desktop.now + 4, desktop.windows.clear))
    assert desktop.play(levels=1, rules=TICK).levels == 1
    desktop.assert_clean()


def test_a_window_within_the_board_in_mid_level_is_not_pressed():
    desktop = FakeDesktop()
    desktop.after_clicks(1, lambda: desktop.cover(70, 130, 220, 120))
    desktop.after_clicks(1, desktop.windows.clear, 4)
    assert desktop.play(levels=1).levels == 1
    desktop.assert_clean()
