import pytest

from tenwater_bot.game.board import EMPTY, Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import BUPT, MAX_TANK, TICK
from tenwater_bot.learning.tank import TankCount, TankEstimate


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
