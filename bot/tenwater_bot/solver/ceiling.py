"""An upper bound on a board's net, found without playing a chain."""

from functools import cache

import numpy as np

from tenwater_bot.game.board import CELLS, FULL, SIDE
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import EMPTY_CLICK, FLY_ON
from tenwater_bot.game.rules import Payouts
from tenwater_bot.solver.estimate import count_lines

WITH_NEW_DROPS = CELLS + 1  # where the second table of refunds begins


@cache
def refund_limits(payouts: Payouts) -> Array:
    """Return two tables of the most that refunds can bring, by the number of drops on the board.

    The first is for plans that fill no empty cell. The second is for those that do, less a click for each new drop.
    """
    most = [0]  # by bursts, split into chains in the best way
    for bursts in range(1, 4 * CELLS):
        most.append(max(payouts.refund(last) + most[bursts - last] for last in range(1, min(bursts, CELLS) + 1)))
    with_new = [max(paid - added for added, paid in enumerate(most[count + 1 :], 1)) for count in range(CELLS + 1)]
    return np.array(most[: CELLS + 1] + with_new, np.int32)


@compiled
def most_refunded(drops: int, code: Array, refunds: Array) -> int:
    """Return the most that refunds can bring from a board with so many drops, less a click for each new drop."""
    most: int = max(refunds[drops], refunds[WITH_NEW_DROPS + drops] * code[EMPTY_CLICK])
    return most


@compiled
def ceiling(cells: Array, code: Array, refunds: Array) -> int:
    """Return an upper bound on the net of any plan from this board.

    Each drop needs five units of water to burst. The m drops of a row or column can hand each other at most
    2m - 3, and the rest must be clicked in. A new drop needs as many more units as it can add to that. Without new
    drops, each drop also gets at most one unit from each of the others in its row and column.
    """
    u = np.uint64
    lines, drops = count_lines(cells)
    lacking, biggest = (FULL + 1) * drops, 0
    for at in range(CELLS):
        lacking -= cells[at]
        biggest = max(biggest, cells[at])
    for line in range(2 * SIDE):
        lacking -= max(0, 2 * int(np.int64(lines >> u(4 * line) & u(7))) - 3)
    clicks = max(0 if code[FLY_ON] else lacking, FULL + 1 - biggest)
    refund, with_new = refunds[drops], refunds[WITH_NEW_DROPS + drops] - clicks
    if code[EMPTY_CLICK] and with_new >= refund - clicks:
        return int(with_new)
    out_of_reach = 0
    for row in range(SIDE):
        across = np.int64(lines >> u(4 * row) & u(7))
        for column in range(SIDE):
            size, peers = cells[u(row * SIDE + column)], across + np.int64(lines >> u(24 + 4 * column) & u(7)) - 2
            out_of_reach += max(0, FULL + 1 - size - peers) * (size > 0)
    without_new = refund - max(clicks, out_of_reach)
    return int(max(without_new, with_new) if code[EMPTY_CLICK] else without_new)
