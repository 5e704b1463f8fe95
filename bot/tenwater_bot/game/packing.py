"""Rules, boards and scratch space, as the arrays that the kernels take."""

from functools import lru_cache

import numpy as np

from tenwater_bot.game.board import MAX_CELLS, MAX_SIDE, MOST_MAX_SIZE, Board, Shape
from tenwater_bot.game.jit import Array
from tenwater_bot.game.rules import CELL_LENGTH, Payouts, Rules, Timing

# Rules and a shape travel into the kernels as one int32 array. These are its slots.
ROWS, COLUMNS, MAX_SIZE, CELL_COUNT, WORDS = range(5)
# The kernels count water in parts of a drop, where a game carries fractions over. `DROP` is the parts in one.
PHYSICS, EMPTY_CLICK, DROP, CAP = range(5, 9)
SPEED, START, GROWTH, PAUSE, DELAY, EDGE, ABSORBS, FLY_ON, AIMED, NEWEST, BY_WAY, SKIPS, LAUNCH, JOINS = range(9, 23)
EXACT_TOUCH = JOINS + 1
SIZE_MATTERS = EXACT_TOUCH + 1  # whether a drop's size has a say in when it is hit
ORDER = SIZE_MATTERS + 1  # 4 ways
REFUND = ORDER + 4  # by bursts
NEXT = REFUND + MAX_CELLS + 1  # by position and way: the neighbouring position, or OFF past the edge
GROWING = 8  # added to a size for a drop that is growing to it. Size 0 is a drop that has burst
STATES = 2 * GROWING
HIT_DISTANCE = NEXT + 4 * MAX_CELLS  # by way and state
ARRIVAL = HIT_DISTANCE + 4 * STATES  # by way, state and distance in cells: frames from launch to touch
SLOTS = ARRIVAL + 4 * STATES * MAX_SIDE
RECURSIVE, TICK, TIMED = range(3)
BY_HIT, BY_ROWS, BY_COLUMNS = range(3)
LATER, AT_ONCE, COUNTED = range(3)

WAY_NAMES = "LURD"
OFF = 255
WORD = 8  # cells that are copied at once. The search pads its boards with zeros to whole words
DISTANCES = np.arange(MAX_SIDE) * CELL_LENGTH

# Scratch space is one int32 array per thread. A chain launches at most 4 droplets per cell.
DROPLETS = 4 * MAX_CELLS + 4
TARGET, WAY, DISTANCE, LAUNCHED, BORN, DUE, LAST_HIT, BURST_NUMBER, BURSTS = (it * DROPLETS for it in range(9))
LONG_AGO, NEVER = -(10**6), 10**9


def scratch() -> Array:
    return np.zeros(BURSTS + DROPLETS, np.int32)


def padded_length(shape: Shape) -> int:
    """Return the whole words' worth of cells that hold a board, and let its last row be read in whole words too."""
    last_row = -(-shape.columns // WORD) * WORD
    return -(-(shape.cell_count - shape.columns + last_row) // WORD) * WORD


def padded(board: Board) -> Array:
    """Return a board's cells, padded to whole words."""
    cells = np.zeros(padded_length(board.shape), np.uint8)
    cells[: len(board.cells)] = board.cells
    return cells


def pack(rules: Rules, shape: Shape) -> Array:
    """Return the rules for boards of a shape, as the array that the kernels take."""
    code, payouts = _pack_shape(shape).copy(), rules.payouts
    physics = ("recursive", "tick", "timed").index(rules.physics)
    cap = payouts.cap * payouts.parts if payouts.cap else NEVER
    code[PHYSICS : CAP + 1] = physics, rules.empty_click, payouts.parts, cap
    code[ORDER:REFUND] = [WAY_NAMES.index(way) for way in rules.order]
    code[REFUND:NEXT] = refunds(payouts)
    if rules.timing:
        _pack_timing(rules.timing, shape.max_size, code)
    return code


@lru_cache(256)
def refunds(payouts: Payouts) -> Array:
    """Return a chain's refund by its bursts, in parts of a drop."""
    return np.array([int(payouts.refund(bursts) * payouts.parts) for bursts in range(MAX_CELLS + 1)])


@lru_cache(32)
def _pack_shape(shape: Shape) -> Array:
    code, count = np.zeros(SLOTS, np.int32), shape.cell_count
    code[: WORDS + 1] = *shape, count, padded_length(shape) // WORD
    code[NEXT : NEXT + 4 * count] = [[*shape.ray(at, way), OFF][0] for at in range(count) for way in WAY_NAMES]
    return code


def _pack_timing(timing: Timing, max_size: int, code: Array) -> None:
    reach = np.zeros((4, STATES), np.int32)
    for way, sizes in enumerate((timing.reach_across, timing.reach_down)):
        reach[way, 1 : MOST_MAX_SIZE + 1] = (sizes + sizes[-1:] * MOST_MAX_SIZE)[:MOST_MAX_SIZE]
    growing = timing.reach_growing + timing.reach_growing[-1:] * MOST_MAX_SIZE
    reach[:2, 0], reach[:2, GROWING + 2 : GROWING + max_size + 1] = reach[:2, max_size], growing[: max_size - 1]
    reach[2:] = reach[:2] + timing.lead
    states = [*range(1, max_size + 1), *(range(GROWING + 2, GROWING + max_size + 1) if timing.growth else ())]
    code[SPEED:ORDER] = (
        timing.speed, timing.start, timing.growth, timing.pause, timing.delay, timing.edge,
        timing.absorbs, timing.fly_on,
        sum(1 << WAY_NAMES.index(way) for way in set(timing.aimed_ways)) * timing.aimed,
        timing.newest_first, timing.by_way, timing.skips,
        ("hit", "rows", "columns").index(timing.launch),
        ("later", "at once", "counted").index(timing.joins) if timing.joins_early else LATER,
        timing.exact_touch,
        (reach[:2, states] != reach[:2, 1:2]).any(),
    )  # fmt: skip
    code[HIT_DISTANCE:ARRIVAL] = reach.ravel()
    code[ARRIVAL:] = np.maximum(1, -((timing.start + reach[..., None] - DISTANCES) // timing.speed)).ravel()
