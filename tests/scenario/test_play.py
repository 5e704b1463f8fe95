"""Whole runs against the fake device, when little gets in the way."""

import time

import pytest

from support.fake import FakeDesktop, InlineExecutor
from support.readers import reader
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import BUPT, TICK
from tenwater_bot.play.planning.planner import Planner


def test_it_finds_a_new_game_clears_levels_and_counts_the_tank():
    desktop = FakeDesktop()
    ended = desktop.play(reader(live=True), levels=2, rules=TICK)
    assert (ended.ended, ended.levels, ended.clicks) == ("levels", 2, len(desktop.presses))
    assert (ended.tank, ended.tank_source) == (desktop.game.tank, "counted")
    assert [move.count for move in desktop.of("seen")] == [press.tank for press in desktop.presses]
    desktop.assert_clean()


def test_a_device_need_not_be_able_to_read_the_pointer_back():
    desktop = FakeDesktop(has_pointer=False, level_end="notice")
    desktop.position = desktop.move = None
    assert desktop.play(levels=1).levels == 1
    desktop.assert_clean()


def test_a_lull_in_a_chain_is_not_taken_for_its_end():
    desktop = FakeDesktop(lull_s=0.25)
    assert desktop.play(levels=2, rules=TICK).levels == 2
    assert not any(result.surprise for result in desktop.of("moved"))
    desktop.assert_clean()


def test_the_background_search_improves_a_hasty_plan(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", time.process_time)  # so that a busy machine takes none of its budget
    tanks = []
    for background_s in (0, 0.3):
        desktop = FakeDesktop(board=Board.parse("210420/142224/202112/122204/202000/013321"), tank=30)
        desktop.play(planner=Planner(0, background_s, InlineExecutor()), levels=1, rules=TICK, tank=30)
        tanks.append(desktop.game.tank)
    assert tanks[1] > tanks[0]


def test_a_board_for_which_the_search_has_no_line_is_still_played():
    desktop = FakeDesktop(rules=BUPT, tank=1)
    profile, desktop.game.board = desktop.profile(), Board.parse("101010/010101/101010/010101/101010/010101")
    ended = desktop.play(reader(profile, live=True), rules=BUPT, tank=1)
    assert (ended.ended, ended.clicks) == ("lost", 1)
    assert desktop.said("this deal cannot be won") and desktop.of("seen")[0].winnable is False


def test_a_deal_is_not_called_lost_while_the_payouts_are_a_guess():
    desktop = FakeDesktop(rules=BUPT, tank=1)
    desktop.play(tank=1, patience_s=1)
    first = desktop.of("seen")[0]
    assert not desktop.said("cannot be won") and (first.clears, first.winnable) == (False, None)


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({"approve": lambda _: False}, "declined"),
        ({"hints": True, "once": True}, "planned"),
        ({"minutes": 0}, "minutes"),
    ],
)
def test_runs_that_click_nothing(options, ending):
    desktop = FakeDesktop()
    assert desktop.play(**options).ended == ending
    assert not desktop.presses and not desktop.saved


def test_a_screen_without_a_game_gets_no_click():
    desktop = FakeDesktop()
    desktop.hidden = True
    assert desktop.play(patience_s=3).ended == "no-board"
    assert not desktop.presses and desktop.said("Bring the game to the front")


def test_a_board_that_never_settles_ends_the_run_without_a_click():
    desktop = FakeDesktop()
    profile, (_, *rest) = desktop.profile(), desktop.game.board.cells

    def flicker():
        desktop.game.board = Board(((desktop.game.board.cells[0] + 1) % 5, *rest))
        desktop.at_time(desktop.now + 0.2, flicker)

    ended = desktop.play(reader(profile, live=True), approve=lambda _: flicker() or True, patience_s=1)
    assert ended.ended == "unsettled" and ended.views and not desktop.presses
