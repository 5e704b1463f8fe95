"""The loop's decisions and guards, against a fake game. tests/live/ does the same with real ones."""

import itertools

import pytest

from support.fake import FakeDesktop
from tenwater_bot.game import simulator
from tenwater_bot.game.board import Cell
from tenwater_bot.game.rules import BUPT, TICK, Payouts, Rules, Timing


def said(desktop, words):
    return any(words in note.text for note in desktop.of("note"))


def test_it_clears_levels_and_counts_the_tank():
    desktop = FakeDesktop()
    ended = desktop.play(levels=2, rules=TICK)
    assert (ended.ended, ended.levels, ended.clicks, ended.tank) == ("levels", 2, len(desktop.presses), desktop.tank)
    assert [(seen.board, seen.click) for seen in desktop.of("seen")] == [press[1:] for press in desktop.presses]


def test_it_learns_the_digits_the_payouts_and_the_physics_of_a_strange_game():
    timing = Timing(speed=200, fly_on=True)
    desktop = FakeDesktop(Rules(physics="timed", timing=timing, payouts=Payouts(every=4, level=5)), tank=24)
    desktop.shows_tank = True
    ended = desktop.play(levels=12, tank=24)
    learnt = desktop.of("rules")[-1].rules
    assert (ended.levels, ended.tank) == (12, desktop.tank)
    assert learnt.timing.fly_on and learnt.payouts.level == 5
    assert desktop.reader.profile.play["rules"]["timing"]["fly_on"]


def test_it_finds_out_that_empty_cells_take_no_click():
    desktop = FakeDesktop(BUPT)
    assert desktop.play(levels=8).levels == 8
    assert sum(not board[cell] for _, board, cell in desktop.presses) == 2
    assert not desktop.of("rules")[-1].rules.empty_click


def test_a_click_that_changes_nothing_is_retried_slowly_and_then_ends_the_run():
    desktop = FakeDesktop()
    desktop.deaf = True
    ended = desktop.play(rules=BUPT)
    times = [time for time, _, _ in desktop.presses]
    assert ended.ended == "stuck" and ended.views and len(times) == 3
    assert all(later - earlier >= 6 for earlier, later in itertools.pairwise(times))


def test_drops_that_never_stop_wobbling_only_slow_the_first_clicks():
    desktop = FakeDesktop()
    desktop.wobbles = True
    assert desktop.play(levels=2, rules=TICK).levels == 2
    gaps = [later[0] - earlier[0] for earlier, later in itertools.pairwise(desktop.presses)]
    assert gaps[0] > 1 and min(gaps) < 0.5


def test_a_board_that_never_settles_ends_the_run_without_a_click():
    desktop = FakeDesktop()
    desktop.script[0.45] = lambda it: setattr(it, "flicker", lambda _: (int(it.now * 20) % 5, *it.board.cells[1:]))
    ended = desktop.play(patience=2)
    assert ended.ended == "unsettled" and ended.views and not desktop.presses


@pytest.mark.parametrize(("back_at", "ending"), [(5, "levels"), (500, "unreadable")])
def test_a_hidden_game_is_waited_for(back_at, ending):
    desktop = FakeDesktop()
    desktop.script = {0.9: lambda it: setattr(it, "hidden", True), back_at: lambda it: setattr(it, "hidden", False)}
    assert desktop.play(levels=1, patience=6).ended == ending
    assert said(desktop, "waiting")


@pytest.mark.parametrize("shift", [(200, 70), (60, 0), (0, -60), (17, 9)])
def test_a_moved_window_is_found_again_even_when_it_moves_by_a_whole_cell(shift):
    desktop = FakeDesktop()
    desktop.script[0.9] = lambda it: setattr(it, "place", it.place.moved(*shift))
    assert desktop.play(levels=1).levels == 1
    assert [(seen.board, seen.click) for seen in desktop.of("seen")] == [press[1:] for press in desktop.presses]


def test_it_pauses_while_the_user_moves_the_mouse():
    desktop = FakeDesktop()
    desktop.script = {0.9 + step / 2: lambda it, step=step: it.move(600, 100 + 20 * step) for step in range(6)}
    assert desktop.play(levels=1).levels == 1
    assert said(desktop, "paused") and not [time for time, _, _ in desktop.presses if 0.9 < time < 4.9]


@pytest.mark.parametrize(("when", "how"), [(None, "started in"), (0.9, "was moved to")])
def test_a_corner_stops_it(when, how):
    desktop = FakeDesktop()
    if when:
        desktop.script[when] = lambda it: it.move(799, 0)
    else:
        desktop.move(0, 599)
    ended = desktop.play()
    assert ended.ended == "fail-safe" and how in ended.reason


@pytest.mark.parametrize("given", [1, None])
def test_an_empty_tank_is_a_loss(given):
    desktop = FakeDesktop(BUPT.replace(payouts=Payouts(every=0, start=1)), tank=1)
    assert desktop.play(rules=desktop.rules, tank=given).ended == "lost"
    assert len(desktop.presses) == (1 if given else 3)  # a mere count is put to the test


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({"approve": lambda _: False}, "declined"),
        ({"mouse": False, "once": True}, "planned"),
        ({"minutes": 0}, "minutes"),
    ],
)
def test_runs_that_click_nothing(options, ending):
    desktop = FakeDesktop()
    assert desktop.play(**options).ended == ending
    assert not desktop.presses


def test_a_screen_without_a_game_gets_no_click():
    desktop = FakeDesktop()
    desktop.hidden = True
    assert desktop.play(patience=1).ended == "no-board"


def test_hints_follow_whatever_the_person_clicks():
    desktop = FakeDesktop()
    cell = Cell.at(desktop.board.cells.index(1))

    def by_hand(it):
        it.board = simulator.click(it.board, cell, TICK)[0]

    desktop.script = {2: by_hand, 4: by_hand}
    desktop.play(mouse=False, minutes=0.1)
    assert [seen.count for seen in desktop.of("seen")] == [10, 9, 8]
    assert [moved.move.click for moved in desktop.of("moved")] == [cell, cell]
