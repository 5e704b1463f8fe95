"""Hints: the same loop, with a person doing the clicking."""

import pytest

from support.fake import FakeDesktop
from tenwater_bot.game.board import Cell
from tenwater_bot.game.rules import TEN_DROPS, TICK


def follow_hints(desktop, choose=lambda hint: hint.click):
    """Click half a second after each hint."""
    given = len(desktop.of("seen"))

    def respond():
        cell = choose(desktop.of("seen")[-1])
        desktop.at_time(desktop.now + 0.5, lambda: desktop.game.press(cell))
        follow_hints(desktop, choose)

    desktop.when(lambda: len(desktop.of("seen")) > given, respond)


def test_hints_follow_whatever_the_person_clicks():
    desktop = FakeDesktop()
    cell = Cell.at(desktop.game.board.cells.index(1))
    for seconds in (1, 2):
        desktop.at_time(seconds, lambda: desktop.game.press(cell))
    assert desktop.play(hints=True, minutes=0.05).clicks == 0 and not desktop.presses
    assert [move.count for move in desktop.of("seen")] == [10, 9, 8]
    assert [result.move.click for result in desktop.of("moved")] == [cell, cell]


@pytest.mark.parametrize("person", ["clicks it", "clicks a drop instead"])
def test_hints_stop_advising_empty_cells_that_stay_empty(person):
    desktop = FakeDesktop(rules=TICK.replace(empty_click=False), chain_s=0, tank=20, seed=6, shows_tank=True)

    def choose(hint):
        if person == "clicks it" or hint.board[hint.click]:
            return hint.click
        return Cell.at(hint.board.cells.index(max(hint.board.cells)))

    follow_hints(desktop, choose)
    assert desktop.play(hints=True, levels=6, tank=20).levels == 6
    assert sum(not hint.board[hint.click] for hint in desktop.of("seen")) == 2
    assert not any(move.after == move.before for move in desktop.saved[-1].play.moves)  # it saw no click


def test_hints_learn_the_rules_and_the_tank_from_the_persons_moves():
    desktop = FakeDesktop(rules=TEN_DROPS, shows_tank=True, chain_s=0)
    follow_hints(desktop)
    assert desktop.play(hints=True, levels=3).levels == desktop.game.levels == 3
    profile = desktop.saved[-1]
    assert profile.counters.confirmed and any(move.is_chain for move in profile.play.moves)


def test_hints_press_no_notice_and_wait_without_limit():
    desktop = FakeDesktop(level_end="notice")
    follow_hints(desktop)
    desktop.when(lambda: desktop.game.levels, lambda: desktop.at_time(desktop.now + 9, desktop.game.deal))
    ended = desktop.play(hints=True, rules=TICK, levels=2, patience_s=1)
    assert (ended.ended, desktop.presses) == ("levels", [])
