"""A learnt estimate of the net still to come on a board, for ranking."""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from tenwater_bot.game.board import CELLS, FULL, SIDE
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.rules import Payouts

# One float32 array holds four tables, all in drops of the tank.
# The first, from 0, is the cost of one drop, by its size and the drops in its row and in its column.
BY_COUNT = (FULL + 1) * 64  # worth of the board, by its number of drops
BY_CHAIN = BY_COUNT + CELLS + 1  # evens out the steps in a chain's refund, by its bursts: top-ups will lengthen it
BY_WHOLE = BY_CHAIN + CELLS + 1  # puts back the step that one chain of all the drops would meet, by their number
CHAIN_SMOOTHING, WHOLE_BOARD_STEP = 1.0, 0.5  # the shares of those two that rank best
# The share of the learnt costs that is charged, by the refund for one more burst in a long chain. A wide beam gains
# from an optimistic estimate, but where a new drop pays its own click back, that would add drops for ever.
COST_SCALE = ((1 / 3, 1), (0.45, 1.2))
ROW_BIT = np.array([1 << (4 * (at // SIDE)) | 1 << (24 + 4 * (at % SIDE)) for at in range(CELLS)], np.uint64)


@cache
def tables(payouts: Payouts) -> Array:
    """Return the tables for these payouts, from the weights that scripts/train/estimate.py makes."""
    return tables_from(json.loads(files("tenwater_bot.solver").joinpath("weights.json").read_text()), payouts)


def tables_from(learnt: dict[str, list[float]], payouts: Payouts) -> Array:
    scale = np.interp((payouts.refund(CELLS) - payouts.refund(CELLS - 12)) / 12, *COST_SCALE)
    table = np.zeros(BY_WHOLE + CELLS + 1, np.float32)
    table[:BY_COUNT].reshape(-1, 8, 8)[1:, 1 : SIDE + 1, 1 : SIDE + 1] = scale * np.reshape(
        learnt["drop"], (FULL, SIDE, SIDE)
    )
    table[BY_COUNT + 1 : BY_CHAIN] = smooth_refund(payouts)[1:] + scale * np.array(learnt["count"])
    steps = [payouts.refund(bursts) for bursts in range(CELLS + 1)] - smooth_refund(payouts)
    table[BY_CHAIN:] = np.concatenate([-CHAIN_SMOOTHING * steps, WHOLE_BOARD_STEP * steps])
    return table


def smooth_refund(payouts: Payouts) -> Array:
    """Return the refund for each number of bursts, averaged with its neighbours: a plan can often shift it."""
    return np.array([sum(payouts.refund(max(0, n + shift)) for shift in (-1, 0, 1)) / 3 for n in range(CELLS + 1)])


@compiled
def count_lines(cells: Array) -> tuple[np.uint64, int]:
    """Count the drops in each row and column, packed in four bits each, and on the whole board."""
    lines, count = np.uint64(0), 0
    for at in range(CELLS):
        lines += ROW_BIT[at] * np.uint64(cells[at] > 0)
        count += cells[at] > 0
    return lines, count


@compiled
def estimate_net(cells: Array, table: Array) -> tuple[float, int]:
    """Return an estimate of the net still to come, tuned for ranking, and the number of drops."""
    u = np.uint64
    lines, count = count_lines(cells)
    total = table[u(BY_COUNT + count)]
    for row in range(SIDE):
        across, line = (lines >> u(4 * row) & u(7)) * u(8), np.float32(0)
        for column in range(SIDE):
            down = lines >> u(24 + 4 * column) & u(7)
            line += table[u(cells[u(row * SIDE + column)]) * u(64) + across + down]
        total += line
    return total, count
