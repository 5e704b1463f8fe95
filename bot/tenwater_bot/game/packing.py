"""Rules and scratch space, as the arrays that the kernels take."""

from functools import cache

import numpy as np

from tenwater_bot.game.board import CELLS, FULL, SIDE, ray
from tenwater_bot.game.jit import Array
from tenwater_bot.game.rules import CELL_LENGTH, Payouts, Rules, Timing

# Rules travel into the kernels as one int32 array. These are its slots.
PHYSICS, EMPTY_CLICK, CAP = range(3)
SPEED, START, GROWTH, PAUSE, DELAY, EDGE, ABSORBS, FLY_ON, AIMED, NEWEST, BY_WAY, SKIPS, LAUNCH, JOINS = range(3, 17)
SIZE_MATTERS = JOINS + 1  # whether a drop's size has a say in when it is hit
ORDER = SIZE_MATTERS + 1  # 4 ways
REFUND = ORDER + 4  # by bursts, 0-36
HIT_DISTANCE = REFUND + CELLS + 1  # by way, then 8 shapes: burst, sizes 1-4, growing to 2-4
ARRIVAL = HIT_DISTANCE + 4 * 8  # by way, shape and distance in cells: frames from launch to touch
SLOTS = ARRIVAL + 4 * 8 * SIDE

RECURSIVE, TICK, TIMED = range(3)
BY_HIT, BY_ROWS, BY_COLUMNS = range(3)
LATER, AT_ONCE, COUNTED = range(3)
WAY_NAMES = "LURD"
OFF = 255
# NEXT[position * 4 + way] is the neighbouring position, or OFF past the edge.
NEXT = np.array([[*ray(at, way), OFF][0] for at in range(CELLS) for way in WAY_NAMES], np.uint8)
DISTANCES = np.arange(SIDE) * CELL_LENGTH

# Scratch space is one int32 array per thread. A chain launches at most 4 droplets per cell.
DROPLETS = 4 * CELLS + 4
TARGET, WAY, DISTANCE, LAUNCHED, BORN, LAST_HIT, BURST_NUMBER, BURSTS = (part * DROPLETS for part in range(8))
LONG_AGO, NEVER = -(10**6), 10**9


def scratch() -> Array:
    return np.zeros(BURSTS + DROPLETS, np.int32)


def pack(rules: Rules) -> Array:
    """Return the rules as the array that the kernels take."""
    code = np.zeros(SLOTS, np.int32)
    physics = ("recursive", "tick", "timed").index(rules.physics)
    code[: CAP + 1] = physics, rules.empty_click, rules.payouts.cap or NEVER
    code[ORDER:REFUND] = [WAY_NAMES.index(way) for way in rules.order]
    code[REFUND:HIT_DISTANCE] = _refunds(rules.payouts)
    if rules.timing:
        _pack_timing(rules.timing, code)
    return code


@cache
def _refunds(payouts: Payouts) -> Array:
    return np.array([payouts.refund(bursts) for bursts in range(CELLS + 1)])


def _pack_timing(timing: Timing, code: Array) -> None:
    shapes = [[sizes[-1], *sizes, *timing.reach_growing] for sizes in (timing.reach_across, timing.reach_down)]
    code[SPEED:ORDER] = (
        timing.speed, timing.start, timing.growth, timing.pause, timing.delay, timing.edge,
        timing.absorbs, timing.fly_on, timing.aimed, timing.newest_first, timing.by_way, timing.skips,
        ("hit", "rows", "columns").index(timing.launch),
        ("later", "at once", "counted").index(timing.joins) if timing.joins_early else LATER,
        any(len(set(reaches if timing.growth else reaches[: FULL + 1])) > 1 for reaches in shapes),
    )  # fmt: skip
    reach = np.array(shapes * 2)
    reach[2:] += timing.lead
    code[HIT_DISTANCE:ARRIVAL] = reach.ravel()
    code[ARRIVAL:] = np.maximum(1, -((timing.start + reach[..., None] - DISTANCES) // timing.speed)).ravel()
