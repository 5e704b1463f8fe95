"""Screens that are told by their words: titles, cards and pictures, and other windows that use the same words."""

from unittest.mock import Mock

import pytest

from support.fake import FakeDesktop
from support.fake_game import ON_CARD, START
from support.readers import reader
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import TICK
from tenwater_bot.storage.profile_file import decode, encode
from tenwater_bot.vision.screens.text import ScreenText

BESIDE, OVER_THE_BOARD = (540, 90), (75, 150)
UNKNOWN = {"won": "Splendid", "next": "Onward", "leave": "Shop", "start": "Dive in"}


def saved(desktop):
    return reader(decode(encode(desktop.saved[-1]), "saved"), live=True)


def show(desktop, screen):
    desktop.game.showing = screen


def test_a_run_waits_for_the_game_to_open_and_presses_start():
    desktop, asked = FakeDesktop(showing="title"), []
    desktop.hidden = True
    desktop.at_time(5, desktop.set(hidden=False))
    ended = desktop.play(reader(live=True), ask_tank=lambda: asked.append(1), levels=1, patience_s=10)
    assert ended.ended == "levels" and [event.label for event in desktop.of("dismissed")] == ["Start"]
    assert len(desktop.on("start")) == 1 and not desktop.on("restart") and not asked  # a new game has a full tank
    desktop.assert_clean()


def test_no_missing_board_is_reported_while_a_title_is_being_read():
    desktop = FakeDesktop(showing="title")
    desktop.reading_s = 3
    assert desktop.play(reader(live=True), levels=1).ended == "levels" and not desktop.said("no game board")


@pytest.mark.parametrize("options", [{"approve": lambda _: False}, {"hints": True}], ids=["declined", "hints"])
def test_start_is_not_pressed_without_leave(options):
    desktop = FakeDesktop(showing="title")
    assert desktop.play(reader(live=True), patience_s=4, **options).ended in ("declined", "no-board")
    assert not desktop.presses


def test_an_unknown_start_button_is_asked_for_and_then_known():
    desktop = FakeDesktop(showing="title", words=UNKNOWN)
    desktop.when(lambda: desktop.said('"Dive in"'), desktop.user_clicks(START))
    assert desktop.play(reader(live=True), levels=1).ended == "levels" and not desktop.on("start")
    again = FakeDesktop(showing="title", words=UNKNOWN, seed=2)
    assert again.play(saved(desktop), levels=1).ended == "levels"
    assert len(again.on("start")) == 1 and not again.said("Please click")
    again.assert_clean()


@pytest.mark.parametrize("heading", ["Installer", "Game over", "You win"])
@pytest.mark.parametrize("label", ["Start", "Next level"])
def test_nothing_is_pressed_in_another_window_while_no_game_shows(heading, label):
    desktop = FakeDesktop()
    desktop.hidden = True
    desktop.open_window(BESIDE, "Another program", heading, label)
    assert desktop.play(reader(live=True), patience_s=4).ended == "no-board" and not desktop.presses


def test_a_cards_button_is_pressed_and_then_known():
    desktop, shown = FakeDesktop(level_end="card"), []
    desktop.when(lambda: desktop.game.levels == 2, lambda: shown.append(desktop.now))
    assert desktop.play(levels=2, rules=TICK, patience_s=3).ended == "levels"
    _, second = desktop.on("notice")
    assert second.time - shown[0] < 1 and not desktop.on("restart")
    desktop.assert_clean()


def test_a_picture_larger_than_the_board_is_pressed_once_the_user_has_shown_it():
    desktop = FakeDesktop(level_end="picture")
    desktop.when(lambda: desktop.said("Please click"), desktop.user_clicks(ON_CARD[0]))
    assert desktop.play(levels=3, rules=TICK).ended == "levels" and len(desktop.on("notice")) == 2
    desktop.assert_clean()


def test_a_late_card_is_not_judged_by_what_the_screen_said_before_it_came():
    desktop = FakeDesktop(level_end="none")
    desktop.reading_s = 3
    desktop.when(lambda: desktop.game.levels, lambda: desktop.game.after(2, lambda: show(desktop, "card")))
    assert desktop.play(levels=1, rules=TICK).ended == "levels"
    assert not desktop.said("Please click")
    desktop.assert_clean()


def test_a_chain_starts_no_search_for_text(monkeypatch):
    desktop, search = FakeDesktop(), Mock(return_value=ScreenText())
    profile = reader(desktop.profile(), live=True)
    desktop.game.board = Board.parse("444000/400000/400000/000000/000000/000000")
    monkeypatch.setattr("tenwater_bot.play.perceive.tracker.read_game_screen", search)
    assert desktop.play(profile, approve=lambda _: desktop.sleep(2) or True, levels=1).clicks == 1
    assert not search.called


def test_drops_that_grow_after_a_long_notice_are_not_learnt_as_a_new_look():
    desktop, zooms = FakeDesktop(level_end="card"), []
    desktop.reading_s, known = 4, reader(desktop.profile(), live=True)
    known.relearn = lambda *_: zooms.append(desktop.game.drop_zoom)

    def grow():
        for step, zoom in enumerate((0.5, 0.6, 0.7, 1)):
            desktop.game.after(0.2 * step, lambda zoom=zoom: setattr(desktop.game, "drop_zoom", zoom))
        desktop.game.advance(0)

    desktop.when(lambda: desktop.on("notice"), grow)
    assert desktop.play(known, levels=2, rules=TICK).ended == "levels" and set(zooms) <= {1}


def test_a_card_with_unknown_words_is_asked_about_once():
    desktop = FakeDesktop(level_end="card", words=UNKNOWN)
    desktop.when(lambda: desktop.said('"Onward"'), desktop.user_clicks(ON_CARD[0]))
    assert desktop.play(levels=3, rules=TICK).levels == 3 and len(desktop.on("notice")) == 2
    assert sum("Please click" in note.text for note in desktop.of("note")) == 1
    desktop.assert_clean()


def test_a_click_that_does_not_make_the_game_go_on_is_not_remembered():
    desktop = FakeDesktop(level_end="card", words=UNKNOWN)
    desktop.when(lambda: desktop.said("Please click"), desktop.user_clicks(ON_CARD[1]))
    assert desktop.play(levels=2, rules=TICK, patience_s=6).ended == "unsure"
    assert not desktop.saved[-1].marks and not desktop.on("notice")
    desktop.assert_clean()


def test_a_card_that_offers_only_exit_or_restart_is_left_alone():
    desktop = FakeDesktop(level_end="card", words={"next": "Restart"})
    ended = desktop.play(levels=2, rules=TICK)
    assert desktop.presses == desktop.cell_presses and ended.ended == "cleared" and '"Restart"' in ended.reason


@pytest.mark.parametrize("corner", [BESIDE, OVER_THE_BOARD], ids=["beside", "over the board"])
def test_next_level_in_another_window_is_not_pressed_at_a_level_end(corner):
    desktop = FakeDesktop(level_end="none")
    desktop.when(lambda: desktop.game.levels, lambda: desktop.open_window(corner, "Quiz", "You win", "Next level"))
    desktop.play(rules=TICK, patience_s=3)
    assert desktop.game.levels == 1 and desktop.presses == desktop.cell_presses


@pytest.mark.parametrize("corner", [BESIDE, OVER_THE_BOARD], ids=["beside", "over the board"])
def test_game_over_in_another_window_ends_no_game(corner):
    desktop = FakeDesktop()
    desktop.after_clicks(1, lambda: desktop.open_window(corner, "Quiz", "Game over", "Restart"))
    desktop.after_clicks(1, desktop.windows.clear, 5)
    ended = desktop.play(levels=1, games=2)
    assert [game.ended for game in ended.games] == ["levels"] and desktop.presses == desktop.cell_presses


def test_words_of_a_loss_beside_a_tank_with_drops_restart_nothing():
    desktop = FakeDesktop(shows_tank=True)
    desktop.after_clicks(1, lambda: show(desktop, "lost"))
    desktop.after_clicks(1, lambda: show(desktop, None), 5)
    assert [game.ended for game in desktop.play(levels=1, games=2).games] == ["levels"] and not desktop.on("restart")


@pytest.mark.parametrize("is_remembered", [False, True])
@pytest.mark.parametrize(
    ("line", "is_pressed"),
    [("Burst every drop to win", True), ("Each level takes one coin", False), ("Meet singles in town", False)],
)
def test_start_is_pressed_only_under_prose_about_the_game(line, is_pressed, is_remembered):
    first, known = FakeDesktop(showing="title"), reader(live=True)
    if is_remembered:
        first.play(known, levels=1)
        known = saved(first)
    desktop = FakeDesktop(showing="title", words={"tagline": line})
    ended = desktop.play(known, levels=1, patience_s=4)
    assert (ended.ended, bool(desktop.presses)) == ("levels" if is_pressed else "unsure", is_pressed)
    assert is_pressed or line in ended.reason
