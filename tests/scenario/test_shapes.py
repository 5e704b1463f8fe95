"""Playing boards of other shapes, with no profile. The shape is a hypothesis that the moves settle."""

import random

import pytest

from support.fake import FakeDesktop
from support.fake_game import BARE_SKIN, FRAMED_SKIN, NUMBERED_SKIN
from support.readers import reader
from support.skins import deal
from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.game.rules import TICK, Payouts

SDS = Shape(7, 6, 3)


def first_deal(shape, most=None):
    """A deal with some empty cells, and no drop above `most`."""
    sizes = (min(size, most or size) * (at % 7 != 3) for at, size in enumerate(deal(random.Random(3), shape)))
    return Board.of(sizes, shape)


def desktop_of(shape, skin=FRAMED_SKIN, board=None, **game):
    return FakeDesktop(rules=TICK.with_shape(shape), skin=skin, board=board or first_deal(shape), tank=30, **game)


@pytest.mark.parametrize(("shape", "skin"), [(SDS, BARE_SKIN), (CLASSIC, NUMBERED_SKIN)], ids=["7x6", "numbered"])
def test_another_member_of_the_family_is_played_and_saved_with_its_shape(shape, skin):
    desktop = desktop_of(shape, skin)
    assert desktop.play(reader(live=True), levels=2, tank=30).levels == 2
    desktop.assert_clean()
    assert desktop.saved[-1].skin.shape == desktop.saved[-1].play.rules.shape == shape


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(("shape", "skin"), [(Shape(7, 6, 4), FRAMED_SKIN), (Shape(6, 6, 5), NUMBERED_SKIN)], ids=str)
def test_a_biggest_drop_that_only_grows_adds_a_size(shape, skin):
    desktop = desktop_of(shape, skin, first_deal(shape, shape.max_size - 1))
    assert desktop.play(reader(live=True), levels=1, tank=30).levels == 1
    desktop.assert_clean()
    assert desktop.said("learnt another size") and {it.skin.shape for it in desktop.saved} == {shape}


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(("most", "skin"), [(3, FRAMED_SKIN), (3, NUMBERED_SKIN), (2, FRAMED_SKIN)])
def test_a_burst_and_the_next_deal_settle_fewer_sizes_on_a_classic_board(most, skin):
    desktop = desktop_of(shape := Shape(6, 6, most), skin)
    assert desktop.play(reader(live=True), levels=2, tank=30).levels == 2 and not desktop.on("stray")
    for move, press in zip(desktop.of("seen"), desktop.cell_presses, strict=True):
        assert move.board == press.board or move.confidence == 0
    assert {it.skin.shape for it in desktop.saved} == {shape}


def test_nothing_is_saved_before_a_burst():
    desktop = desktop_of(SDS, board=first_deal(SDS, 2).with_size(SDS.cell_at(0), 3).with_size(SDS.cell_at(41), 3))
    desktop.when(lambda: any(it.board[it.on] == 3 for it in desktop.cell_presses), lambda: saved.extend(desktop.saved))
    saved = []
    desktop.play(reader(live=True), levels=1, tank=30)
    assert desktop.cell_presses[0].board[desktop.cell_presses[0].on] < 3 and not saved and desktop.saved


def test_a_board_whose_last_row_is_still_being_dealt_is_not_played_as_a_smaller_one():
    whole = first_deal(Shape(7, 6, 4))
    desktop = desktop_of(whole.shape, BARE_SKIN, whole.with_cells((0,) * 6 + whole.cells[6:]))
    desktop.at_time(0.05, lambda: setattr(desktop.game, "board", whole))
    assert desktop.play(reader(live=True), levels=1, tank=30).levels == 1
    desktop.assert_clean()


def test_a_tank_that_keeps_fractions_is_predicted_exactly_once_that_is_learnt():
    rules = TICK.replace(payouts=Payouts(every=4, carry=True, level=0))
    desktop = FakeDesktop(rules=rules, shows_tank=True, tank=20)
    assert desktop.play(levels=5).levels == 5
    assert desktop.saved[-1].play.rules.payouts == rules.payouts
    assert [it.count for it in desktop.of("seen")] == [int(it.tank) for it in desktop.cell_presses]
