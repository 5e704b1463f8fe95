import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.generators import any_rules, boards
from support.samples import EMPTY
from tenwater_bot.errors import InputError
from tenwater_bot.game import kernel, simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import can_follow
from tenwater_bot.game.rules import BUPT, NAMED, RECURSIVE, TEN_DROPS, TICK, Payouts


def board(*rows):
    return Board.parse("/".join([*rows, *["000000"] * (6 - len(rows))]))


@pytest.mark.parametrize("rules", NAMED.values(), ids=NAMED)
def test_a_droplet_crosses_empty_cells_and_stops_at_the_first_drop(rules):
    after, bursts = simulator.click(board("400120", "000000", "300000"), Cell(1, 1), rules)
    assert (after, bursts) == (board("000220", "000000", "400000"), 1)


def test_recursion_and_ticks_differ_on_who_lands_first():
    rng = random.Random(0)
    long = [Board.of(rng.choice([3, 4, 4, 2]) for _ in range(36)) for _ in range(30)]
    assert any(simulator.click(it, Cell(3, 3), TICK) != simulator.click(it, Cell(3, 3), RECURSIVE) for it in long)


def test_an_empty_cell_takes_a_click_only_where_the_rules_say():
    assert simulator.play(EMPTY, [Cell(1, 1)], TICK, 5) == simulator.Outcome(board("100000"), 0, 4)
    assert simulator.play(EMPTY, [Cell(1, 1)], BUPT, 5) == simulator.Outcome(EMPTY, 0, 5)


def test_payouts():
    assert [TICK.payouts.refund(bursts) for bursts in (2, 3, 5, 6)] == [0, 1, 1, 2]
    assert [TEN_DROPS.payouts.refund(bursts) for bursts in (18, 19, 20, 21, 22, 24)] == [6, 6, 7, 7, 8, 10]
    assert (BUPT.payouts.refund(30), BUPT.payouts.after_level(5), BUPT.payouts.after_level(15)) == (0, 12, 20)
    assert Payouts(reset=True).after_level(30) == 10


def test_a_click_needs_a_drop_in_the_tank():
    with pytest.raises(InputError, match="click 2"):
        simulator.play(board("100000"), [Cell(1, 1)] * 2, TICK, 1)


@settings(max_examples=600)
@given(boards(), st.integers(0, 143), any_rules)
def test_the_kernel_agrees_with_the_readable_simulators(start, position, rules):
    cell = start.shape.cell_at(position % len(start.cells))
    start = start.with_size(cell, start.shape.max_size) if sum(start.cells) % 4 else start
    after, bursts = simulator.click(start, cell, rules)
    assert kernel.click(start, cell, rules) == (after, bursts)
    assert after == start or can_follow(start, cell, after)
