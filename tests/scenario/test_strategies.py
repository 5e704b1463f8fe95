"""A strategy other than the search, in the play loop."""

import pytest

from support.fake import FakeDesktop
from tenwater_bot.errors import StrategyError
from tenwater_bot.game.rules import BUPT, TICK
from tenwater_bot.operations.strategies import as_strategy
from tenwater_bot.ui.advice import advice_lines


def biggest(position):
    return max(position.legal_cells, key=position.board.__getitem__)


def test_each_click_is_the_strategys_answer_to_the_true_position():
    desktop, asked = FakeDesktop(shows_tank=True), []

    def mine(position):
        asked.append(position)
        return biggest(position)

    desktop.play(levels=1, rules=TICK, strategy=as_strategy(mine, 0))
    assert [(it.board, it.tank, biggest(it)) for it in asked] == [(it.board, it.tank, it.on) for it in desktop.presses]
    assert asked and advice_lines(desktop.of("seen")[0]) == [("Chosen by the strategy mine.", "plain")]


@pytest.mark.parametrize("name", ["heuristic", "greedy", "rollouts"])
def test_a_built_in_strategy_plays_a_game_of_unknown_rules(name):
    desktop = FakeDesktop(shows_tank=True, tank=30)
    assert desktop.play(levels=1, strategy=as_strategy(name, 0, 1)).levels == 1
    assert {event.strategy for event in desktop.of("seen")} == {name}
    desktop.assert_clean()


@pytest.mark.parametrize(
    "fault", [lambda _: 1 / 0, lambda _: (7, 7), lambda it: it.board.shape.cell_at(it.board.cells.index(0))]
)
def test_a_fault_ends_the_run_with_its_cause_and_nothing_more_is_clicked(fault):
    desktop = FakeDesktop(rules=BUPT)
    strategy = as_strategy(lambda position: (fault if desktop.presses else biggest)(position), 0)
    with pytest.raises(StrategyError):
        desktop.play(rules=BUPT, strategy=strategy)
    (ended,) = desktop.of("ended")
    assert (len(desktop.presses), ended.ended) == (1, "error") and ended.reason.startswith("the strategy <lambda>")


def test_a_window_that_opens_while_a_strategy_thinks_gets_no_click():
    desktop = FakeDesktop()

    def slow(position):
        desktop.cover(0, 0, 500, 500)
        return biggest(position)

    assert desktop.play(patience_s=1, strategy=as_strategy(slow, 0)).ended == "unreadable" and not desktop.presses


def test_a_strategy_that_never_clears_loses_the_game():
    desktop = FakeDesktop(shows_tank=True)
    ended = desktop.play(rules=TICK, strategy=as_strategy(lambda _: (1, 1), 0))
    assert (ended.ended, ended.levels) == ("lost", 0) and {press.on for press in desktop.presses} == {(1, 1)}
