"""Compiled chains for every kind of rules. `simulator` and `timed` say what these must do."""

from functools import lru_cache

import numpy as np

from tenwater_bot.game import packing
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import (
    BURSTS,
    CAP,
    DROP,
    EMPTY_CLICK,
    MAX_SIZE,
    NEXT,
    OFF,
    ORDER,
    PHYSICS,
    REFUND,
    TICK,
    TIMED,
    scratch,
)
from tenwater_bot.game.rules import Rules
from tenwater_bot.game.timed_kernel import timed_chain

_packed = lru_cache(32)(packing.pack)


def click(board: Board, cell: Cell, rules: Rules) -> tuple[Board, int]:
    """Do what `simulator.click` does, in compiled code."""
    cells = np.array(board.cells, np.uint8)
    bursts = apply(cells, board.shape.position(cell), _packed(rules, board.shape), scratch())
    return board.with_cells(cells.tolist()), bursts


@compiled
def apply(cells: Array, position: int, code: Array, work: Array) -> int:
    """Click in place, and count the bursts."""
    if cells[position] < code[MAX_SIZE]:
        if cells[position] or code[EMPTY_CLICK]:
            cells[position] += 1
        return 0
    cells[position] = 0
    if code[PHYSICS] == TICK:
        return _tick(cells, position, code, work)
    if code[PHYSICS] == TIMED:
        return timed_chain(cells, position, code, work)
    return _recursive(cells, position, code, work)


@compiled
def tank_after(tank: int, bursts: int, code: Array) -> int:
    """Return the tank after a click that set off `bursts`. Tanks are in parts of a drop."""
    paid = tank - code[DROP]
    left: int = max(paid, min(paid + code[REFUND + bursts], code[CAP]))
    return left


@compiled
def apply_each(boards: Array, positions: Array, code: Array, work: Array) -> None:
    """Apply one click to each of many boards, in place."""
    for index in range(len(boards)):
        apply(boards[index], positions[index], code, work)


@compiled
def _recursive(cells: Array, position: int, code: Array, stack: Array) -> int:
    for turn in range(4):
        stack[turn] = position * 4 + code[ORDER + 3 - turn]
    height, bursts = 4, 1
    while height:
        height -= 1
        way, target = stack[height] & 3, code[NEXT + stack[height]]
        while target != OFF and not cells[target]:
            target = code[NEXT + target * 4 + way]
        if target == OFF:
            continue
        if cells[target] < code[MAX_SIZE]:
            cells[target] += 1
            continue
        cells[target] = 0
        bursts += 1
        for turn in range(4):
            stack[height + turn] = target * 4 + code[ORDER + 3 - turn]
        height += 4
    return bursts


@compiled
def _tick(cells: Array, position: int, code: Array, work: Array) -> int:
    """Play a chain under tick physics, and count the bursts.

    It has no branches, which a chain would make unpredictable. Unsigned indices skip numba's wrap-around.
    """
    u, max_size = np.uint64, code[MAX_SIZE]
    after_hit = 0x654320 & ((1 << 4 * max_size) - 1)  # four bits by size: 0 stays, and the biggest becomes 0
    work[BURSTS] = position
    flying, fresh, bursts = 0, 1, 0
    while flying or fresh:
        bursts += fresh
        for burst in range(fresh):
            origin = work[u(BURSTS + burst)] * 4
            for turn in range(4):
                way = code[u(ORDER + turn)]
                target = code[u(NEXT + origin + way)]
                work[u(flying)] = target * 4 + way
                flying += target != OFF
        kept = fresh = 0
        for index in range(flying):
            droplet = work[u(index)]
            at, onward = u(droplet >> 2), code[u(NEXT + droplet)]
            size = cells[at]
            cells[at] = after_hit >> (4 * size) & 15
            work[u(kept)] = onward * 4 + (droplet & 3)
            kept += (size == 0) & (onward != OFF)
            work[u(BURSTS + fresh)] = at
            fresh += size == max_size
        flying = kept
    return bursts
