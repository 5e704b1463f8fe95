"""The compiled chain for timed physics. `timed` says what it must do.

A droplet is a column of the scratch space. Its `TARGET` is the next drop in its way, and `DISTANCE` is how many cells
that is from its origin. With no drop ahead, the target is `OFF` and the distance that of the last cell.
Nothing happens to it before the frame that it is `DUE` in, unless its target is hit.
"""

import numpy as np

from tenwater_bot.game.board import MAX_CELLS, MAX_SIDE
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import (
    ABSORBS,
    AIMED,
    ARRIVAL,
    BORN,
    BURST_NUMBER,
    BURSTS,
    BY_COLUMNS,
    BY_WAY,
    CELL_COUNT,
    COLUMNS,
    COUNTED,
    DELAY,
    DISTANCE,
    DUE,
    EDGE,
    EXACT_TOUCH,
    FLY_ON,
    GROWING,
    GROWTH,
    HIT_DISTANCE,
    JOINS,
    LAST_HIT,
    LAUNCH,
    LAUNCHED,
    LONG_AGO,
    MAX_SIZE,
    NEVER,
    NEWEST,
    NEXT,
    OFF,
    ORDER,
    PAUSE,
    SKIPS,
    SPEED,
    START,
    STATES,
    TARGET,
    WAY,
)
from tenwater_bot.game.rules import CELL_LENGTH

GONE = OFF + 1  # the target of a droplet that has landed or left


@compiled
def timed_chain(cells: Array, position: int, code: Array, work: Array) -> int:
    """Play a chain under timed physics, skipping the frames in which nothing can happen. Count the bursts."""
    u = np.uint64
    for at in range(code[CELL_COUNT]):
        work[u(LAST_HIT + at)], work[u(BURST_NUMBER + at)] = LONG_AGO, 0
    work[BURSTS] = position
    flying = frame = launched = 0
    bursts = 1
    while True:
        flying, launched = _launch(cells, launched, bursts, flying, frame, code, work), bursts
        flying, frame = _next_frame(cells, flying, frame, code, work)
        if not flying:
            return bursts
        for way_list in range(4 if code[BY_WAY] else 1):
            turn, is_skipped, moves_left = 0, False, flying if code[JOINS] == COUNTED else NEVER
            while turn < flying:
                index, turn = flying - 1 - turn if code[NEWEST] else turn, turn + 1
                if code[BY_WAY] and work[u(WAY + index)] != code[u(ORDER + way_list)]:
                    continue
                if is_skipped or not moves_left:
                    work[u(LAUNCHED + index)] += 1
                    is_skipped = False
                    continue
                moves_left -= 1
                if work[u(DUE + index)] > frame > work[u(LAST_HIT + work[u(TARGET + index)])]:
                    continue
                bursts = _fly(cells, index, frame, bursts, code, work)
                is_skipped = code[SKIPS] > 0 and work[u(TARGET + index)] == GONE
                if code[JOINS] and launched < bursts:
                    flying, launched = _launch(cells, launched, bursts, flying, frame - 1, code, work), bursts


@compiled
def _launch(cells: Array, first: int, bursts: int, flying: int, frame: int, code: Array, work: Array) -> int:
    """Send out the droplets of the bursts from `first` on. One with nothing ahead matters only where removals skip."""
    u = np.uint64
    if code[LAUNCH]:
        across, columns = MAX_CELLS * (code[LAUNCH] == BY_COLUMNS), code[COLUMNS]
        for sorted_up_to in range(first + 1, bursts):
            for index in range(BURSTS + sorted_up_to, BURSTS + first, -1):
                earlier, later = work[index - 1], work[index]
                if earlier % columns * across + earlier > later % columns * across + later:
                    work[index - 1], work[index] = later, earlier
    for burst in range(first, bursts):
        for turn in range(4):
            way, distance = code[u(ORDER + turn)], 1
            target = code[u(NEXT + work[u(BURSTS + burst)] * 4 + way)]
            while target != OFF and not cells[target]:
                target, distance = code[u(NEXT + target * 4 + way)], distance + 1
            work[u(TARGET + flying)], work[u(WAY + flying)] = target, way
            work[u(DISTANCE + flying)], work[u(LAUNCHED + flying)] = distance - (target == OFF), frame + code[DELAY]
            work[u(BORN + flying)], work[u(DUE + flying)] = bursts, 0
            flying += target != OFF or code[SKIPS] > 0
    return flying


@compiled
def _next_frame(cells: Array, flying: int, frame: int, code: Array, work: Array) -> tuple[int, int]:
    """Forget the droplets that are done, and find the first frame in which one of the rest may land or leave."""
    u = np.uint64
    kept, soonest, may_land, growth = 0, NEVER, False, code[GROWTH]
    for index in range(flying):
        target = work[u(TARGET + index)]
        if target == GONE or (target == OFF and not code[SKIPS]):
            continue
        way, distance, launched = work[u(WAY + index)], work[u(DISTANCE + index)], work[u(LAUNCHED + index)]
        work[u(TARGET + kept)], work[u(WAY + kept)], work[u(BORN + kept)] = target, way, work[u(BORN + index)]
        work[u(DISTANCE + kept)], work[u(LAUNCHED + kept)] = distance, launched
        if target == OFF:
            due = launched - (code[START] - distance * CELL_LENGTH - code[EDGE]) // code[SPEED]
        else:
            size, grown, may_land = cells[u(target)], work[u(LAST_HIT + target)] + growth, True
            arrival = ARRIVAL + (way * STATES + size) * MAX_SIDE + distance
            due = launched + code[u(arrival)]
            if not size:
                due = launched + 1
            elif grown > frame + 1:
                due = min(max(due, grown), launched + code[u(arrival + GROWING * MAX_SIDE)])
        work[u(DUE + kept)], kept, soonest = due, kept + 1, min(soonest, due)
    return kept * may_land, max(soonest, frame + 1)


@compiled
def _fly(cells: Array, index: int, frame: int, bursts: int, code: Array, work: Array) -> int:
    """Move one droplet for this frame. Return the number of bursts so far."""
    u = np.uint64
    age = frame - work[u(LAUNCHED + index)]
    if age < 1:
        return bursts
    target, way, distance = work[u(TARGET + index)], work[u(WAY + index)], work[u(DISTANCE + index)]
    flown, max_size = code[START] + age * code[SPEED], code[MAX_SIZE]
    while target != OFF:
        size, since = cells[u(target)], frame - work[u(LAST_HIT + target)]
        reach = code[u(HIT_DISTANCE + way * STATES + size + GROWING * (size > 0 and since < code[GROWTH]))]
        touch = distance * CELL_LENGTH - reach
        was_there = work[u(BURST_NUMBER + target)] > work[u(BORN + index)]  # when the droplet was launched
        if not size and not (was_there and code[ABSORBS] and since <= code[DELAY]):
            if code[AIMED] >> way & 1 and was_there:
                target = GONE
                break
        elif flown < touch:
            break
        elif not size:
            target = GONE
            break
        elif since < code[PAUSE] or (code[EXACT_TOUCH] and age > 1 and flown - code[SPEED] >= touch):
            if flown < distance * CELL_LENGTH + reach:
                break
        else:
            work[u(LAST_HIT + target)] = frame
            cells[u(target)] = 0 if size == max_size else size + 1
            work[u(BURSTS + bursts)] = target
            bursts += size == max_size
            work[u(BURST_NUMBER + target)] = bursts
            if size < max_size or not code[FLY_ON]:
                target = GONE
                break
        target = code[u(NEXT + target * 4 + way)]
        distance += target != OFF
    if target == OFF and flown >= distance * CELL_LENGTH + code[EDGE]:
        target = GONE
    work[u(TARGET + index)], work[u(DISTANCE + index)] = target, distance
    return bursts
