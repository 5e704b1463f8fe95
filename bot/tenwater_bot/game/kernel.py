"""Compiled chains for every kind of rules. `simulator` and `timed` say what these must do."""

from functools import lru_cache

import numpy as np

from tenwater_bot.game import packing
from tenwater_bot.game.board import FULL, Board, Cell
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import BURSTS, CAP, EMPTY_CLICK, NEXT, OFF, ORDER, PHYSICS, REFUND, TICK, TIMED, scratch
from tenwater_bot.game.rules import Rules
from tenwater_bot.game.timed_kernel import timed_chain

_packed = lru_cache(32)(packing.pack)


def click(board: Board, cell: Cell, rules: Rules) -> tuple[Board, int]:
    """Do what `simulator.click` does, in compiled code."""
    cells = np.array(board.cells, np.uint8)
    bursts = apply(cells, cell.position, _packed(rules), scratch())
    return Board.of(cells), bursts


@compiled
def apply(cells: Array, position: int, code: Array, work: Array) -> int:
    """Click in place, and count the bursts."""
    if cells[position] < FULL:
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
    """Return the tank after a click that set off `bursts`."""
    left: int = max(tank - 1, min(tank - 1 + code[REFUND + bursts], code[CAP]))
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
        way, target = stack[height] & 3, NEXT[stack[height]]
        while target != OFF and not cells[target]:
            target = NEXT[target * 4 + way]
        if target == OFF:
            continue
        if cells[target] < FULL:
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
    u = np.uint64
    work[BURSTS] = position
    flying, fresh, bursts = 0, 1, 0
    while flying or fresh:
        bursts += fresh
        for burst in range(fresh):
            origin = work[u(BURSTS + burst)] * 4
            for turn in range(4):
                way = code[u(ORDER + turn)]
                target = NEXT[u(origin + way)]
                work[u(flying)] = target * 4 + way
                flying += target != OFF
        kept = fresh = 0
        for index in range(flying):
            droplet = work[u(index)]
            at, onward = u(droplet >> 2), NEXT[u(droplet)]
            size = cells[at]
            cells[at] = (0x04320 >> (4 * size)) & 15  # 0, 1, 2, 3, 4 become 0, 2, 3, 4, 0
            work[u(kept)] = onward * 4 + (droplet & 3)
            kept += (size == 0) & (onward != OFF)
            work[u(BURSTS + fresh)] = at
            fresh += size == FULL
        flying = kept
    return bursts
