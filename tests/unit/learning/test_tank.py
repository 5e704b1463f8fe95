import pytest

from support.samples import EMPTY
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import BUPT, MAX_TANK, TICK
from tenwater_bot.learning.level import LevelCount
from tenwater_bot.learning.tank import TankCount, TankEstimate
from tenwater_bot.vision.text.numbers import Number


def move(before, after):
    return Move(before=Board.parse(before + "/000000" * 5), click=Cell(1, 1), after=Board.parse(after + "/000000" * 5))


TOP_UP, CHAIN = move("100000", "200000"), move("444100", "000200")
CLEAR = CHAIN.model_copy(update={"after": EMPTY})


@pytest.mark.parametrize(
    ("count", "estimate"),
    [
        (TankCount(), (10, MAX_TANK, "counted")),
        (TankCount(7, "given"), (7, 7, "given")),
        (TankCount(7, "read").after(TOP_UP), (6, 6, "counted")),
        (TankCount(7, "read").after(CHAIN), (6, 9, "counted")),
        (TankCount(7, "read").after(CLEAR), (8, MAX_TANK, "counted")),
        (TankCount(7, "read").after(TOP_UP).in_doubt(), (6, MAX_TANK, "counted")),
    ],
)
def test_the_tank_is_a_range_that_is_exact_only_while_every_cost_is_certain(count, estimate):
    assert count.estimate([TICK.payouts, BUPT.payouts], payouts_known=False) == TankEstimate(*estimate)


def test_known_payouts_keep_the_tank_exact():
    count = TankCount(7, "given").after(CHAIN).after(CLEAR)
    assert count.estimate([TICK.payouts], payouts_known=True) == TankEstimate(8, 8, "counted")


def sure(value):
    return Number((value,), is_sure=True)


def test_a_reading_that_the_count_rules_out_is_believed_only_when_the_next_follows_from_it():
    doubted = TankCount(8, "read").after(TOP_UP).checked(sure(1), [TICK.payouts])
    assert doubted.read is None and doubted.estimate([TICK.payouts], True).low == 7
    assert doubted.checked(sure(1), [TICK.payouts]).read is None  # the same wrong picture again
    assert [doubted.after(TOP_UP).checked(sure(shown), [TICK.payouts]).read for shown in (6, 0, 3)] == [6, 0, None]


def test_the_count_settles_a_reading_that_is_in_doubt():
    assert TankCount(8, "read").after(TOP_UP).checked(Number((1, 7)), [TICK.payouts]).read == 7
    assert TankCount().checked(Number((1, 7)), [TICK.payouts]).read is None


def test_a_level_that_disagrees_with_the_count_is_believed_only_when_the_next_bears_it_out():
    doubted = LevelCount().checked(sure(49)).next().checked(sure(5))
    assert (doubted.value, doubted.source) == (50, "counted")
    levels = [doubted.next().checked(sure(shown)) for shown in (51, 6)]
    assert [(level.value, level.source) for level in levels] == [(51, "read"), (6, "read")]
