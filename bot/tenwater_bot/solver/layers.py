"""The compiled steps of the beam search. A layer is every position reached with the same number of clicks.

A position is worth its best next burst, played out, plus the learnt estimate of what that leaves. A quick rating tries
only the two full drops that were best for the parent, and the cell just filled. A shortlist of the best then has all
its full drops tried.
"""

from typing import Any

import numpy as np

from tenwater_bot.game.board import MAX_CELLS, Shape
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.kernel import apply, tank_after
from tenwater_bot.game.packing import CELL_COUNT, DROP, EMPTY_CLICK, MAX_SIZE, WORD, WORDS, padded_length
from tenwater_bot.solver.ceiling import ceiling
from tenwater_bot.solver.estimate import BY_CHAIN, BY_WHOLE, estimate_net
from tenwater_bot.solver.words import are_equal, copy_cells, last_field_reader

# What a position has besides its cells. Its tank is in parts of a drop.
STATE = np.dtype(
    [
        ("parent", np.int32),
        ("rank", np.float32),
        ("tank", np.int32),
        ("click", np.uint8),
        ("finish", np.uint8),  # a full drop that clears the board, or NO_CELL
        ("first", np.uint8),  # the full drop that is best to burst, or NO_CELL, or EVERY_CELL if that is not known
        ("second", np.uint8),
    ]
)
state_of = last_field_reader(STATE)
NO_CELL, EVERY_CELL = 255, 254
NO_DROPS = np.zeros(MAX_CELLS + WORD, np.uint8)
TANK_BITS = 21  # a table entry is a board's hash with the best tank seen for it in the low bits
KEYS = np.random.default_rng(0).integers(1, 2**62, MAX_CELLS * 8) >> TANK_BITS << TANK_BITS
NO_BURST_PENALTY_DROPS = 2.0  # drops: a guess about a board counts for less than a chain that was played out on it


def node_type(shape: Shape) -> np.dtype[Any]:
    """Return the type of a position on a board of this shape."""
    return np.dtype([("cells", np.uint8, padded_length(shape)), ("state", STATE)])


@compiled
def _key(cells: Array, code: Array) -> int:
    key = 0
    for at in range(code[CELL_COUNT]):
        key ^= KEYS[np.uint64(at * 8 + cells[np.uint64(at)])]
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
        code = required[index]
        copy_cells(before, trial, code[WORDS])
        apply(trial, at, code, work)
        if not are_equal(trial, after, code):
            return True
    return False


@compiled
def expand(
    parents: Array,
    start: int,
    end: int,
    children: Array,
    seen: Array,
    best_tank: float,
    code: Array,
    required: Array,
    refunds: Array,
    work: Array,
    trial: Array,
) -> int:
    """Fill `children` with the new positions, one click on, that may end above `best_tank`. Return their count."""
    count = 0
    for index in range(start, end):
        cells = parents[index]
        parent, key = state_of(cells), _key(cells, code)
        for at in range(code[CELL_COUNT]):
            size, after = cells[at], children[count]
            child, tank = state_of(after), parent["tank"] - code[DROP]
            if size < code[MAX_SIZE]:
                grown = key ^ KEYS[at * 8 + size] ^ KEYS[at * 8 + size + 1]
                if not (size or code[EMPTY_CLICK]) or not _is_new(seen, grown, tank):
                    continue
                copy_cells(cells, after, code[WORDS])
                after[at] += 1
                child["first"], child["second"] = parent["first"], parent["second"]
            else:
                copy_cells(cells, after, code[WORDS])
                tank = tank_after(parent["tank"], apply(after, at, code, work), code)
                if len(required) and _is_disputed(cells, at, after, required, work, trial):
                    continue
                if not _is_new(seen, _key(after, code), tank):
                    continue
                child["first"] = EVERY_CELL
            child["parent"], child["click"], child["tank"] = index, at, tank
            count += tank + ceiling(after, code, refunds) > best_tank
    return count


@compiled
def rank(nodes: Array, thorough: bool, code: Array, required: Array, table: Array, work: Array, trial: Array) -> None:
    """Rate each position by the best of standing still and bursting one more drop.

    A top-up seldom changes which drop is the best to burst, so a quick pass tries only the parent's best two and the
    one just clicked. A thorough pass tries them all.
    """
    for index in range(len(nodes)):
        cells = nodes[index]
        node = state_of(cells)
        tank, tries_all = node["tank"], thorough or node["first"] == EVERY_CELL
        likely: Any = (np.int64(node["first"]), np.int64(node["second"]), np.int64(node["click"]))
        own, drops = estimate_net(cells, code, table)
        first = second = -1e9
        first_at = second_at = finish = NO_CELL
        for turn in range((code[CELL_COUNT] if tries_all else len(likely)) * (tank >= code[DROP])):
            at = turn if tries_all else likely[turn]
            if at == NO_CELL or cells[at] != code[MAX_SIZE]:
                continue
            copy_cells(cells, trial, code[WORDS])
            left = tank_after(tank, apply(trial, at, code, work), code)
            value, remaining = estimate_net(trial, code, table)
            value += left + table[BY_CHAIN + drops - remaining]
            if not remaining:
                if thorough and len(required) and _is_disputed(cells, at, NO_DROPS, required, work, trial):
                    continue
                finish = at
            if value > first:
                first, second, first_at, second_at = value, first, at, first_at
            elif value > second:
                second, second_at = value, at
        node["rank"] = max(first, tank + own - NO_BURST_PENALTY_DROPS * code[DROP]) + table[BY_WHOLE + drops]
        node["first"], node["second"], node["finish"] = first_at, second_at, finish
