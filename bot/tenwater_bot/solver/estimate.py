"""A learnt estimate of the net still to come on a board, for ranking.

It adds up a weight for each drop, by the water that the drop lacks and the number of drops in its row and column.
scripts/train/estimate.py makes the weights from classic boards. They serve every shape: a fuller line than any that was
learnt counts as the fullest.
"""

import json
from functools import lru_cache
from importlib.resources import files

import numpy as np

from tenwater_bot.game.board import CLASSIC, MAX_CELLS, MAX_SIDE, Shape
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import COLUMNS, ROWS, WORD, refunds
from tenwater_bot.game.rules import Payouts
from tenwater_bot.solver.words import Word, at_least, count_by_column, row_at, total

# One float32 array holds four tables, all in the tank's parts of a drop.
# The first, from 0, is the cost of one drop, by the drops in its row, its size, and the drops in its column.
BY_COUNT = (MAX_SIDE + 1) * 8 * 16  # worth of the board, by its number of drops
BY_CHAIN = BY_COUNT + MAX_CELLS + 1  # evens out the steps in a chain's refund, by its bursts: top-ups will lengthen it
BY_WHOLE = BY_CHAIN + MAX_CELLS + 1  # puts back the step that one chain of all the drops would meet, by their number
CHAIN_SMOOTHING, WHOLE_BOARD_STEP = 1.0, 0.5  # the shares of those two that rank best
# The share of the learnt costs that is charged, by the refund for one more burst in a long chain. A wide beam gains
# from an optimistic estimate, but where a new drop pays its own click back, that would add drops for ever.
COST_SCALE = ((1 / 3, 1), (0.45, 1.2))


@lru_cache(32)
def tables(payouts: Payouts, shape: Shape) -> Array:
    """Return the tables for these payouts and this shape, from the weights that scripts/train/estimate.py makes."""
    learnt = json.loads(files("tenwater_bot.solver").joinpath("weights.json").read_text())
    return tables_from(learnt, payouts, shape)


def tables_from(learnt: dict[str, list[float]], payouts: Payouts, shape: Shape) -> Array:
    count, smooth = CLASSIC.cell_count, smooth_refund(payouts)
    scale = np.interp(float(payouts.refund(count) - payouts.refund(count - 12)) / 12, *COST_SCALE)
    table, costs = np.zeros(BY_WHOLE + MAX_CELLS + 1, np.float32), _drop_costs(learnt["drop"], shape.max_size)
    table[:BY_COUNT].reshape(-1, 8, 16)[1:, 1 : shape.max_size + 1, 1 : MAX_SIDE + 1] = scale * costs.swapaxes(0, 1)
    table[BY_COUNT + 1 : BY_CHAIN] = smooth[1:] + scale * np.pad(learnt["count"], (0, MAX_CELLS - count), "edge")
    steps = refunds(payouts) / payouts.parts - smooth
    table[BY_CHAIN:] = np.concatenate([-CHAIN_SMOOTHING * steps, WHOLE_BOARD_STEP * steps])
    return table * np.float32(payouts.parts)


def _drop_costs(weights: list[float], max_size: int) -> Array:
    """Return a drop's cost by its size and the drops in its row and column, from weights for the classic shape.

    What counts is the water that a drop lacks. A fuller line than any that was learnt counts as the fullest.
    """
    costs = np.reshape(weights, (CLASSIC.max_size, CLASSIC.columns, CLASSIC.rows))
    while len(costs) < max_size:
        costs = np.concatenate([2 * costs[:1] - costs[1:2], costs])
    return np.pad(costs[-max_size:], ((0, 0), (0, MAX_SIDE - CLASSIC.columns), (0, MAX_SIDE - CLASSIC.rows)), "edge")


def smooth_refund(payouts: Payouts) -> Array:
    """Return the refund for each number of bursts, averaged with its neighbours: a plan can often shift it."""
    return np.convolve(np.pad(refunds(payouts) / payouts.parts, 1, "edge"), np.ones(3) / 3, "valid")


@compiled
def estimate_net(cells: Array, code: Array, table: Array) -> tuple[float, int]:
    """Return an estimate of the net still to come, tuned for ranking, and the number of drops."""
    left, right = count_by_column(cells, code)
    count = total(left + right)
    net = table[Word(BY_COUNT + count)]
    for row in range(code[ROWS]):
        first, rest = row_at(cells, row, code[COLUMNS])
        across = Word(128 * total(at_least(first, 1) + at_least(rest, 1)))
        net += _cost(first << Word(4) | left, across, table)
        if code[COLUMNS] > WORD:
            net += _cost(rest << Word(4) | right, across, table)
    return net, count


@compiled
def _cost(indices: Word, across: Word, table: Array) -> float:
    """Return the cost of eight cells of a row. Each byte of `indices` holds a size and its column's drops."""
    cost: float = np.float32(0)  # type: ignore[assignment]
    for column in range(WORD):
        cost += table[across + (indices >> Word(8 * column) & Word(255))]
    return cost
