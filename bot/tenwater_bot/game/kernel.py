"""Compiled chains for every kind of rules. `simulator` and `timed` say what these must do."""

import numpy as np

from tenwater_bot.game.board import CELLS, FULL, SIDE, Board, Cell, ray
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.rules import CELL_LENGTH, Rules

# Rules travel into the kernels as one int32 array. These are its slots.
PHYSICS, EMPTY_CLICK, CAP, SPEED, START, GROWTH, PAUSE, DELAY, ABSORBS, FLY_ON, AIMED, NEWEST, LAUNCH = range(13)
SIZE_MATTERS = 13  # whether a drop's size has a say in when it is hit
ORDER = SIZE_MATTERS + 1  # 4 ways
REFUND = ORDER + 4  # by bursts, 0-36
HIT_DISTANCE = REFUND + CELLS + 1  # by way, then 8 shapes: burst, sizes 1-4, growing to 2-4
ARRIVAL = HIT_DISTANCE + 4 * 8  # by way, shape and distance in cells: frames from launch to touch
SLOTS = ARRIVAL + 4 * 8 * SIDE

RECURSIVE, TICK, TIMED = range(3)
WAY_NAMES = "LURD"
OFF = 255
# NEXT[position * 4 + way] is the neighbouring position, or OFF past the edge.
NEXT = np.array([[*ray(at, way), OFF][0] for at in range(CELLS) for way in WAY_NAMES], np.uint8)

# Scratch space is one int32 array per thread. A chain launches at most 4 droplets per cell.
DROPLETS = 4 * CELLS + 4
TARGET, WAY, DISTANCE, LAUNCHED, LAST_HIT, BURSTS = (part * DROPLETS for part in range(6))
LONG_AGO, NEVER = -(10**6), 10**9


def scratch() -> Array:
    return np.zeros(6 * DROPLETS, np.int32)


def pack(rules: Rules) -> Array:
    """Return the rules as the array that the kernels take."""
    code = np.zeros(SLOTS, np.int32)
    code[PHYSICS] = ("recursive", "tick", "timed").index(rules.physics)
    code[EMPTY_CLICK], code[CAP] = rules.empty_click, rules.payouts.cap or NEVER
    code[ORDER:REFUND] = [WAY_NAMES.index(way) for way in rules.order]
    code[REFUND:HIT_DISTANCE] = [rules.payouts.refund(bursts) for bursts in range(CELLS + 1)]
    if timing := rules.timing:
        code[SPEED : DELAY + 1] = timing.speed, timing.start, timing.growth, timing.pause, timing.delay
        code[ABSORBS : NEWEST + 1] = timing.absorbs, timing.fly_on, timing.aimed, timing.newest_first
        code[LAUNCH] = ("hit", "rows", "columns").index(timing.launch)
        shapes = [[sizes[-1], *sizes, *timing.reach_growing] for sizes in (timing.reach_across, timing.reach_down)]
        reach = np.array(shapes * 2)
        reach[2:] += timing.lead
        code[HIT_DISTANCE:ARRIVAL] = reach.ravel()
        code[SIZE_MATTERS] = np.ptp(reach[:, : 8 if timing.growth else FULL + 1], axis=1).any()
        to_fly = np.arange(SIDE) * CELL_LENGTH - timing.start - reach[..., None]
        code[ARRIVAL:] = np.maximum(1, -(-to_fly // timing.speed)).ravel()
    return code


def click(board: Board, cell: Cell, code: Array) -> tuple[Board, int]:
    """Do what `simulator.click` does, in compiled code."""
    cells = np.array(board.cells, np.uint8)
    bursts = apply(cells, cell.position, code, scratch())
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
        return _timed(cells, position, code, work)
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


@compiled
def _timed(cells: Array, position: int, code: Array, work: Array) -> int:
    """Play a chain under timed physics, skipping the frames in which nothing can land. Count the bursts."""
    for at in range(CELLS):
        work[LAST_HIT + at] = LONG_AGO
    work[BURSTS] = position
    flying = frame = bursts = 0
    fresh = 1
    while True:
        bursts += fresh
        flying = _launch(cells, fresh, flying, frame, code, work)
        flying, frame = _next_frame(cells, flying, frame, code, work)
        if not flying:
            return bursts
        fresh = 0
        for turn in range(flying):
            fresh = _fly(cells, flying - 1 - turn if code[NEWEST] else turn, frame, fresh, code, work)


@compiled
def _launch(cells: Array, fresh: int, flying: int, frame: int, code: Array, work: Array) -> int:
    """Send out the droplets of this frame's bursts. One with nothing ahead of it is left out."""
    u = np.uint64
    if code[LAUNCH]:
        across = CELLS * (code[LAUNCH] == 2)
        for sorted_up_to in range(1, fresh):
            for index in range(BURSTS + sorted_up_to, BURSTS, -1):
                first, second = work[index - 1], work[index]
                if first % SIDE * across + first > second % SIDE * across + second:
                    work[index - 1], work[index] = second, first
    for burst in range(fresh):
        for turn in range(4):
            way, distance = code[u(ORDER + turn)], 1
            target = NEXT[u(work[u(BURSTS + burst)] * 4 + way)]
            while target != OFF and not cells[target]:
                target, distance = NEXT[u(target * 4 + way)], distance + 1
            work[u(TARGET + flying)], work[u(WAY + flying)] = target, way
            work[u(DISTANCE + flying)], work[u(LAUNCHED + flying)] = distance, frame + code[DELAY]
            flying += target != OFF
    return flying


@compiled
def _next_frame(cells: Array, flying: int, frame: int, code: Array, work: Array) -> tuple[int, int]:
    """Forget the droplets that are done, and find the first frame in which one of the rest may land."""
    u = np.uint64
    kept, soonest = 0, NEVER
    for index in range(flying):
        target = work[u(TARGET + index)]
        if target == OFF:
            continue
        way, distance, launched = work[u(WAY + index)], work[u(DISTANCE + index)], work[u(LAUNCHED + index)]
        work[u(TARGET + kept)], work[u(WAY + kept)] = target, way
        work[u(DISTANCE + kept)], work[u(LAUNCHED + kept)] = distance, launched
        kept += 1
        size, grown = cells[u(target)], work[u(LAST_HIT + target)] + code[GROWTH]
        due = launched + code[u(ARRIVAL + (way * 8 + size) * SIDE + distance)]
        if not size:
            due = launched + 1
        elif grown > frame + 1:
            due = min(max(due, grown), launched + code[u(ARRIVAL + (way * 8 + size + 3) * SIDE + distance)])
        soonest = min(soonest, due)
    return kept, max(soonest, frame + 1)


@compiled
def _fly(cells: Array, index: int, frame: int, fresh: int, code: Array, work: Array) -> int:
    """Move one droplet for this frame. Returns the number of bursts in the frame so far."""
    u = np.uint64
    age = frame - work[u(LAUNCHED + index)]
    if age < 1:
        return fresh
    target, way, distance = work[u(TARGET + index)], work[u(WAY + index)], work[u(DISTANCE + index)]
    flown = code[START] + age * code[SPEED]
    while target != OFF:
        size, since = cells[u(target)], frame - work[u(LAST_HIT + target)]
        reach = code[u(HIT_DISTANCE + way * 8 + size + 3 * (size > 0 and since < code[GROWTH]))]
        # A droplet never meets a drop that had burst by the frame in which its own parent did.
        known = since < age + code[DELAY]
        if not size and not (known and code[ABSORBS] and since <= code[DELAY]):
            if code[AIMED] and known:
                target = OFF
                break
        elif flown < distance * CELL_LENGTH - reach:
            break
        elif not size:
            target = OFF
            break
        elif since < code[PAUSE]:
            if flown < distance * CELL_LENGTH + reach:
                break
        else:
            work[u(LAST_HIT + target)] = frame
            cells[u(target)] = 0 if size == FULL else size + 1
            work[u(BURSTS + fresh)] = target
            fresh += size == FULL
            if size < FULL or not code[FLY_ON]:
                target = OFF
                break
        target, distance = NEXT[u(target * 4 + way)], distance + 1
    work[u(TARGET + index)], work[u(DISTANCE + index)] = target, distance
    return fresh
