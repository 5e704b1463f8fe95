"""The compiled steps of the beam search. A layer is every position reached with the same number of clicks."""

import numpy as np

from tenwater_bot.game.board import CELLS, FULL
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.kernel import apply, tank_after
from tenwater_bot.game.packing import EMPTY_CLICK
from tenwater_bot.solver.ceiling import ceiling
from tenwater_bot.solver.estimate import BY_CHAIN, BY_WHOLE, estimate_net

NODE = np.dtype(
    [
        ("cells", np.uint8, CELLS),
        ("parent", np.int32),
        ("triggers", np.int64),  # one bit per 4 worth bursting
        ("rank", np.float32),
        ("tank", np.int16),
        ("click", np.uint8),
        ("finish", np.int8),  # a 4 that clears the board, or UNFINISHED
    ],
    align=True,
)
UNFINISHED = -1
NO_DROPS = np.zeros(CELLS, np.uint8)
EVERY_TRIGGER = (1 << CELLS) - 1
TANK_BITS = 16  # a table entry is a board's hash with the best tank seen for it in the low bits
KEYS = np.random.default_rng(0).integers(1, 2**62, CELLS * 8) >> TANK_BITS << TANK_BITS
NO_BURST_PENALTY_DROPS = 2.0  # drops: a guess about a board counts for less than a chain that was played out on it


@compiled
def copy_cells(source: Array, target: Array) -> None:
    for at in range(CELLS):
        target[at] = source[at]


@compiled
def _key(cells: Array) -> int:
    key = 0
    for at in range(CELLS):
        key ^= KEYS[np.uint64(at * 8 + cells[at])]
    return key


@compiled
def _is_new(seen: Array, key: int, tank: int) -> bool:
    """Record a position, and return whether its board has not been reached before with as much in the tank."""
    slot = (key >> TANK_BITS) & (len(seen) - 1)
    while seen[slot] and seen[slot] >> TANK_BITS != key >> TANK_BITS:
        slot = (slot + 1) & (len(seen) - 1)
    if seen[slot] >= key + tank:
        return False
    seen[slot] = key + tank
    return True


@compiled
def _is_disputed(before: Array, at: int, after: Array, required: Array, work: Array, trial: Array) -> bool:
    """Return whether a click leaves another board than `after` under any of the `required` rules."""
    for index in range(len(required)):
        copy_cells(before, trial)
        apply(trial, at, required[index], work)
        for cell in range(CELLS):
            if trial[cell] != after[cell]:
                return True
    return False


@compiled
def expand(
    parents: Array,
    start: int,
    end: int,
    children: Array,
    seen: Array,
    best_value: float,
    code: Array,
    required: Array,
    refunds: Array,
    work: Array,
    trial: Array,
) -> int:
    """Fill `children` with the new positions, one click on, that may end above `best_value`. Return their count."""
    count = 0
    for index in range(start, end):
        parent = parents[index]
        cells, key = parent["cells"], _key(parent["cells"])
        for at in range(CELLS):
            size, child = cells[at], children[count]
            tank = parent["tank"] - 1
            if size < FULL:
                grown = key ^ KEYS[at * 8 + size] ^ KEYS[at * 8 + size + 1]
                if not (size or code[EMPTY_CLICK]) or not _is_new(seen, grown, tank):
                    continue
                copy_cells(cells, child["cells"])
                child["cells"][at] += 1
                child["triggers"] = parent["triggers"] | 1 << at
            else:
                copy_cells(cells, child["cells"])
                tank = tank_after(tank + 1, apply(child["cells"], at, code, work), code)
                if len(required) and _is_disputed(cells, at, child["cells"], required, work, trial):
                    continue
                if not _is_new(seen, _key(child["cells"]), tank):
                    continue
                child["triggers"] = EVERY_TRIGGER
            child["parent"], child["click"], child["tank"] = index, at, tank
            count += tank + ceiling(child["cells"], code, refunds) > best_value
    return count


@compiled
def rank(nodes: Array, thorough: bool, code: Array, required: Array, table: Array, work: Array, trial: Array) -> None:
    """Rate each position by the best of standing still and bursting one more drop.

    A top-up seldom changes which 4 is the best to burst, so a quick pass tries only those in `triggers`.
    A thorough one tries them all, and leaves the best two there for the next layer.
    """
    for index in range(len(nodes)):
        node = nodes[index]
        cells, tank = node["cells"], node["tank"]
        own, drops = estimate_net(cells, table)
        first = second = -1e9
        first_bit = second_bit = 0
        finish = UNFINISHED
        for at in range(CELLS if tank else 0):
            if cells[at] != FULL or not (thorough or node["triggers"] >> at & 1):
                continue
            copy_cells(cells, trial)
            left = tank_after(tank, apply(trial, at, code, work), code)
            value, remaining = estimate_net(trial, table)
            value += left + table[BY_CHAIN + drops - remaining]
            if not remaining:
                if thorough and len(required) and _is_disputed(cells, at, NO_DROPS, required, work, trial):
                    continue
                finish = at
            if value > first:
                first, second, first_bit, second_bit = value, first, 1 << at, first_bit
            elif value > second:
                second, second_bit = value, 1 << at
        node["rank"], node["finish"] = max(first, tank + own - NO_BURST_PENALTY_DROPS) + table[BY_WHOLE + drops], finish
        node["triggers"] = first_bit | second_bit
