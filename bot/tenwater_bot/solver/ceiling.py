"""An upper bound on a board's net, found without playing a chain. It is in the tank's parts of a drop."""

from functools import lru_cache

import numpy as np

from tenwater_bot.game import packing
from tenwater_bot.game.board import Shape
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import CELL_COUNT, COLUMNS, DROP, EMPTY_CLICK, FLY_ON, MAX_SIZE, ROWS
from tenwater_bot.game.rules import Payouts
from tenwater_bot.solver.words import ONES, Word, at_least, biggest, count_by_column, row_at, total

WITHOUT_NEW_DROPS, WITH_NEW_DROPS = 0, 1  # columns of `refund_limits`


@lru_cache(32)
def refunds_by_bursts(payouts: Payouts, shape: Shape) -> Array:
    """Return the most that each number of bursts can bring, split into chains in the best way."""
    count, refunds = shape.cell_count, packing.refunds(payouts)
    most = np.zeros(4 * count, int)
    for bursts in range(1, len(most)):
        last = np.arange(1, min(bursts, count) + 1)
        most[bursts] = (refunds[last] + most[bursts - last]).max()
    return most


@lru_cache(32)
def refund_limits(payouts: Payouts, shape: Shape) -> Array:
    """Return the most that refunds can bring, in a row for each number of drops on the board.

    The first column is for plans that fill no empty cell. The rest are for those that do, by the water that the board
    lacks, and less the clicks that this and the new drops take. Each new drop takes a click. It also needs one unit
    more than the biggest size, and adds at most four to those that drops can hand each other.
    """
    count, most = shape.cell_count, refunds_by_bursts(payouts, shape)
    added, lacking = np.arange(1, 3 * count), np.arange(count + 1)[:, None]
    clicks = payouts.parts * np.maximum(added, lacking + min(1, shape.max_size - 3) * added)
    with_new = [(most[drops + added] - clicks).max(axis=1) for drops in range(count + 1)]
    return np.column_stack([most[: count + 1], with_new]).astype(np.int32)


@lru_cache(32)
def mid_chain_limits(payouts: Payouts, shape: Shape) -> Array:
    """Return the most that refunds can bring, by the bursts of the chain in play and by the drops that are left.

    The first of each pair is for plans that fill no more empty cells. The second is for those that do, less a click
    for each new drop.
    """
    count, refunds, most = shape.cell_count, packing.refunds(payouts), refunds_by_bursts(payouts, shape)
    drops, added = np.arange(count + 1)[:, None], np.arange(1, 3 * count)
    limits, best = np.zeros((count + 1, count + 1, 2), np.int32), np.zeros(len(most), int)
    for bursts in range(count, -1, -1):  # either the chain ends here, or it bursts one more
        best = np.maximum(refunds[bursts] + most, np.append(0, best[:-1]))
        limits[bursts, :, WITHOUT_NEW_DROPS] = best[: count + 1]
        limits[bursts, :, WITH_NEW_DROPS] = (best[drops + added] - payouts.parts * added).max(axis=1)
    return limits


@compiled
def most_refunded(drops: int, code: Array, refunds: Array) -> int:
    """Return the most that refunds can bring from a board with so many drops, less a click for each new drop."""
    most: int = max(refunds[drops, WITHOUT_NEW_DROPS], refunds[drops, WITH_NEW_DROPS] * code[EMPTY_CLICK])
    return most


@compiled
def ceiling(cells: Array, code: Array, refunds: Array) -> int:
    """Return an upper bound on the net of any plan from this board.

    Each drop needs one unit of water more than the biggest size to burst. The m drops of a row or column can hand each
    other at most 2m - 3, and the rest must be clicked in. Without new drops, each drop also gets at most one unit from
    each of the others in its row and column.
    """
    left, right = count_by_column(cells, code)
    drops, bursting = total(left + right), code[MAX_SIZE] + 1
    # 2m - 3 is one too few for a line with one drop, and three for a line with none.
    lacking = (bursting - 4) * drops + total(_shortfall(left) + _shortfall(right))
    out_of_reach = 0
    for row in range(code[ROWS]):
        first, rest = row_at(cells, row, code[COLUMNS])
        across = total(at_least(first, 1) + at_least(rest, 1))
        lacking += min(3, 2 * across) - total(first + rest)
        out_of_reach += _unreached(first, left, bursting + 2 - across) + _unreached(rest, right, bursting + 2 - across)
    trigger = bursting - biggest(cells, code)
    clicks = max(0 if code[FLY_ON] else lacking, trigger)
    without_new = refunds[drops, WITHOUT_NEW_DROPS] - code[DROP] * max(clicks, out_of_reach)
    with_new = refunds[drops, WITH_NEW_DROPS + min(clicks - trigger, code[CELL_COUNT])] - code[DROP] * trigger
    return int(max(without_new, with_new) if code[EMPTY_CLICK] else without_new)


@compiled
def _shortfall(counts: Word) -> Word:
    """Return by how much the water that each line's drops can hand each other is less than two units a drop."""
    return Word(2) * at_least(counts, 1) + at_least(counts, 2)


@compiled
def _unreached(sizes: Word, counts: Word, needed: int) -> int:
    """Return by how much in all eight cells' drops fall short of `needed`, each with the drops in its column added."""
    gaps = ONES * Word(64 + needed) - sizes - counts
    return total(gaps & Word(63) * (gaps >> Word(6) & at_least(sizes, 1)))
