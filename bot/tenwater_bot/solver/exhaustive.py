"""The compiled exhaustive search: is there a plan that ends with at least a target tank?

A top-up that does not change the next chain can as well be made after it. So each chain is first tried with no top-up
but those of its trigger, and top-ups are added only where they can change that chain.
"""

import numpy as np

from tenwater_bot.game.board import CELLS, FULL, SIDE
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.kernel import apply, tank_after
from tenwater_bot.game.packing import EMPTY_CLICK, PAUSE, REFUND, SIZE_MATTERS
from tenwater_bot.solver.ceiling import ceiling, most_refunded
from tenwater_bot.solver.layers import copy_cells

# A board with its top-ups made and paid for. It stands for all plans that top it up further within `limits`.
BRANCH = np.dtype(
    [
        ("cells", np.uint8, CELLS),
        ("limits", np.uint8, CELLS),  # the size that each cell may be topped up to before the chain
        ("tank", np.int16),
        ("trigger", np.int8),  # the 4 to burst, or UNCHOSEN
        ("chain", np.uint8),  # how many came before
    ],
    align=True,
)
UNCHOSEN = -1
STACK_SIZE, MAX_CHAINS = 4096, 64
SEEN_SIZE = 65521  # a prime, so that every cell counts towards a board's slot
TOO_DEEP = -MAX_CHAINS - 1  # a result of `explore`
FIRST_COLUMN = sum(1 << at for at in range(0, CELLS, SIDE))
LAST_COLUMN = FIRST_COLUMN << SIDE - 1


@compiled
def explore(
    stack: Array,
    height: int,
    steps: int,
    target: int,
    path: Array,
    seen: Array,
    code: Array,
    refunds: Array,
    work: Array,
    after: Array,
) -> int:
    """Work off so many branches of the stack, depth first, and return its new height.

    If a plan of n chains reaches the target, return -n, with its chains in `path`.
    """
    for _ in range(steps):
        if not height:
            break
        height -= 1
        chain = stack[height]["chain"]
        if height + CELLS >= STACK_SIZE or chain >= MAX_CHAINS:
            return TOO_DEEP
        path[chain] = stack[height]
        branch = path[chain]
        cells, tank = branch["cells"], branch["tank"]
        if branch["trigger"] == UNCHOSEN:
            if _is_new(seen, cells, tank):
                height = _push_triggers(stack, height, path, chain, target, code, refunds)
            continue
        copy_cells(cells, after)
        bursts = apply(after, branch["trigger"], code, work)
        left, drops = tank_after(tank, bursts, code), _count_drops(after)
        if not drops and left >= target:
            return -1 - int(chain)
        if tank - 2 + most_refunded(min(CELLS, drops + bursts + 1), code, refunds) >= target:
            is_capped = left < tank - 1 + code[REFUND + bursts]
            height = _push_top_ups(stack, height, path, chain, after, is_capped, target, code, refunds)
        may_go_on = drops and left and left - 1 + most_refunded(drops, code, refunds) >= target
        if may_go_on and left + ceiling(after, code, refunds) >= target:
            following = stack[height]
            copy_cells(after, following["cells"])
            following["tank"], following["trigger"], following["chain"] = left, UNCHOSEN, chain + 1
            height += 1
    return height


@compiled
def _push_triggers(stack: Array, height: int, path: Array, chain: int, target: int, code: Array, refunds: Array) -> int:
    """Push a branch for each cell that may be filled and burst next."""
    branch = path[chain]
    drops = _count_drops(branch["cells"])
    for at in range(CELLS):
        branch["limits"][at] = FULL
    for at in range(CELLS):
        branch["trigger"] = at
        height = _push(stack, height, path, chain, at, FULL, drops, target, code, refunds)
    return height


@compiled
def _push_top_ups(
    stack: Array,
    height: int,
    path: Array,
    chain: int,
    after: Array,
    is_capped: bool,
    target: int,
    code: Array,
    refunds: Array,
) -> int:
    """Push a branch for each cell, with its least top-up that can change the chain. Later ones exclude that top-up.

    Where the cap has cut the refund, any top-up is cheaper before the chain than after it.
    """
    branch = path[chain]
    cells, limits = branch["cells"], branch["limits"]
    drops, reached = _count_drops(cells), _reached(cells, after, code[PAUSE] > 0)
    for at in range(CELLS):
        size = cells[at] + 1
        if not is_capped:
            if not reached >> at & 1:
                continue
            if after[at] and not code[SIZE_MATTERS]:  # it has to burst to make a difference
                size += FULL - after[at]
        if size <= limits[at]:
            height = _push(stack, height, path, chain, at, size, drops, target, code, refunds)
            limits[at] = size - 1
    return height


@compiled
def _push(
    stack: Array,
    height: int,
    path: Array,
    chain: int,
    at: int,
    size: int,
    drops: int,
    target: int,
    code: Array,
    refunds: Array,
) -> int:
    """Push the chain's branch with one cell topped up to a size, if that can be paid for and may reach the target."""
    old = path[chain]["cells"][at]
    tank = path[chain]["tank"] - size + old
    if tank < 1 or not (old or code[EMPTY_CLICK]):
        return height
    if tank - 1 + most_refunded(drops + (old == 0), code, refunds) < target:
        return height
    stack[height] = path[chain]
    pushed = stack[height]
    pushed["cells"][at], pushed["tank"] = size, tank
    return height + (1 if old or tank + ceiling(pushed["cells"], code, refunds) >= target else 0)


@compiled
def _reached(before: Array, after: Array, may_pass: bool) -> int:
    """Return one bit for each cell that a droplet of the chain can have come to.

    With `may_pass`, a droplet can fly through a drop that has just been hit.
    """
    hit = burst = empty = 0
    for at in range(CELLS):
        hit |= int(before[at] != after[at]) << at
        burst |= int(before[at] > after[at]) << at
        empty |= int(before[at] == 0) << at
    left = right = up = down = hit if may_pass else burst
    for _ in range(SIDE - 1):
        left |= left >> 1 & empty & ~LAST_COLUMN
        right |= right << 1 & empty & ~FIRST_COLUMN
        up |= up >> SIDE & empty
        down |= down << SIDE & empty
    return hit | left | right | up | down


@compiled
def _count_drops(cells: Array) -> int:
    drops = 0
    for at in range(CELLS):
        drops += cells[at] > 0
    return drops


@compiled
def _is_new(seen: Array, cells: Array, tank: int) -> bool:
    """Record a position, and return whether its board has not been reached before with as much in the tank.

    The whole board is kept, so a match is never false. A board that shares its slot with a later one is forgotten.
    """
    top = bottom = 0
    for at in range(CELLS // 2):
        top, bottom = top * 8 + cells[at], bottom * 8 + cells[CELLS // 2 + at]
    entry = seen[(top * 31 + bottom) % SEEN_SIZE]
    if entry[0] == top and entry[1] == bottom and entry[2] >= tank:
        return False
    entry[0], entry[1], entry[2] = top, bottom, tank
    return True
