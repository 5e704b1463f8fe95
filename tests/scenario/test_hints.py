"""Hints: the same loop, with a person doing the clicking."""

import itertools

import pytest

from support.fake import FakeDesktop
from support.readers import reader
from tenwater_bot.game.board import CLASSIC, Board, Cell
from tenwater_bot.game.rules import TEN_DROPS, TICK
from tenwater_bot.ui.advice import advice_lines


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
    cell = CLASSIC.cell_at(desktop.game.board.cells.index(1))
    for seconds in (1, 2):
        desktop.at_time(seconds, lambda: desktop.game.press(cell))
    assert desktop.play(hints=True, minutes=0.05).clicks == 2 and not desktop.presses
    assert [move.count for move in desktop.of("seen")] == [10, 9, 8]
    assert [result.move.click for result in desktop.of("moved")] == [cell, cell]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("person", ["clicks it", "clicks a drop instead"])
def test_hints_stop_advising_empty_cells_that_stay_empty(person):
    desktop = FakeDesktop(rules=TICK.replace(empty_click=False), chain_s=0, tank=20, seed=6, shows_tank=True)

    def choose(hint):
        if person == "clicks it" or hint.board[hint.click]:
            return hint.click
        return CLASSIC.cell_at(hint.board.cells.index(max(hint.board.cells)))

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


@pytest.mark.parametrize(
    "clicks",
    [[(1, 1), (1, 1)], [(1, 1), (3, 3), (6, 6)], [(3, 3)] * 3],
    ids=["twice on a drop", "on three cells", "until it bursts"],
)
def test_quick_clicks_are_all_counted(clicks):
    desktop = FakeDesktop(board=Board.parse("130204/201030/032041/410302/023014/304120"))
    for number, cell in enumerate(clicks):
        desktop.at_time(1.5 + 0.1 * number, lambda cell=cell: desktop.game.press(Cell(*cell)))
    ended = desktop.play(hints=True, rules=TICK, tank=10, minutes=0.06)
    assert sorted(result.move.click for result in desktop.of("moved")) == clicks and not desktop.said("afresh")
    assert (ended.clicks, ended.tank, len(desktop.of("seen"))) == (len(clicks), desktop.game.tank, 2)
    assert (ended.games[0].clicks, ended.games[0].player) == (len(clicks), "person")


def test_a_whole_plan_played_at_once_is_counted_and_costs_nothing():
    desktop = FakeDesktop(level_end="notice", shows_tank=True)

    def play(cells):
        while cells and not desktop.game.flight:
            desktop.game.press(cells.pop(0))
        if cells:
            desktop.game.after(0.01, lambda: play(cells))

    desktop.at_time(2, lambda: play(list(desktop.of("seen")[0].plan)))
    desktop.at_time(6, desktop.game.deal)
    ended = desktop.play(hints=True, rules=TICK, minutes=0.13)
    first, second = desktop.of("seen")
    assert (ended.levels, ended.clicks) == (1, len(first.plan)) and len(first.plan) > 1
    assert (second.cost, second.followed, second.tank) == (0, True, 10 + first.net + 1)


@pytest.mark.parametrize(
    ("tank", "cell", "cost", "words"),
    [
        (9, (1, 2), 0, "cost nothing"),
        (9, (6, 5), 5, "cost 5 drops against the best plan"),
        (2, (6, 5), None, "this board cannot be won with 1 drop."),
    ],
)
def test_a_move_is_weighed_against_the_best_plan(tank, cell, cost, words):
    """A drop on row 6, column 5 is out of every droplet's way, so it takes five clicks in all."""
    rules = TICK.replace(payouts=TICK.payouts.model_copy(update={"every": 0}))
    desktop = FakeDesktop(rules=rules)
    known = reader(desktop.profile(), live=True)
    desktop.game.board, desktop.game.tank = Board.parse("344400/000000/000000/000000/000000/000000"), tank
    desktop.at_time(2, lambda: desktop.game.press(Cell(*cell)))
    desktop.play(known, hints=True, rules=rules, tank=tank, minutes=0.1)
    after = desktop.of("seen")[1]
    assert after.cost == cost and words in advice_lines(after)[-1][0]


def test_payouts_that_are_still_a_guess_do_not_turn_the_advised_click_into_others(monkeypatch):
    """After the first of these deals, the lowest payouts that fit are one drop out on the second."""
    deals = ["341203/200310/440003/204203/330404/344204", "030200/401442/000324/400224/040341/323033"]
    upcoming = itertools.cycle(Board.parse(deal).cells for deal in deals)
    desktop, clicked = FakeDesktop(rules=TEN_DROPS, shows_tank=True), []
    monkeypatch.setattr("support.fake_game.deal", lambda *_: next(upcoming))
    desktop.game.board = Board(next(upcoming))
    follow_hints(desktop, lambda hint: clicked.append(hint.click) or hint.click)
    desktop.play(hints=True, levels=2)
    assert [result.move.click for result in desktop.of("moved")] == clicked
