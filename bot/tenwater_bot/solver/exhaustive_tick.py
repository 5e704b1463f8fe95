"""The exhaustive search for tick physics. It branches inside a chain, and so plays no part of a chain twice.

A top-up that does not change the next chain can as well be made after it. So a chain is played droplet by droplet, and
a top-up is decided only when a droplet comes to its cell. A drop that is hit may have been topped up so that it bursts
now. An empty cell that no droplet has crossed is *open*: a new drop may have been put there.

A branch is given up in mid-chain, as soon as too many droplets have been wasted. `ceiling` has the reasoning.

The lists of droplets and of clicks only grow along a branch, so a branch needs to keep no more than its places in them.
A set of cells is a word with a bit for each. A droplet is four times the position that it comes to next, plus its way.
Tanks are in parts of a drop.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from tenwater_bot.game import packing
from tenwater_bot.game.board import MAX_SIDE, Board, Shape
from tenwater_bot.game.jit import Array, compiled, inlined
from tenwater_bot.game.packing import CELL_COUNT, DROP, EMPTY_CLICK, MAX_SIZE, NEXT, ORDER, REFUND, WAY_NAMES
from tenwater_bot.game.rules import Rules
from tenwater_bot.solver.ceiling import WITH_NEW_DROPS, WITHOUT_NEW_DROPS, mid_chain_limits
from tenwater_bot.solver.explorer import FOUND, TOO_DEEP, Explorer
from tenwater_bot.solver.words import Word, copy_record, local_record

Branch = Any  # a record of this type:
BRANCH = np.dtype(
    [
        ("ones", Word),  # these three are the sizes, as the cells that have each binary digit
        ("twos", Word),
        ("fours", Word),
        ("open", Word),
        ("tank", np.int64),
        ("lacking", np.int64),  # the water that the drops need, less the most that they can hand each other
        ("drops", np.int64),
        ("bursts", np.int64),  # in this chain
        ("head", np.int64),  # in `flying`: the droplet that moves next, the end of this tick's, and the end of all
        ("tick_end", np.int64),
        ("tail", np.int64),
        ("launched", np.int64),  # in `born`: the start and the end of the droplets of this tick's bursts
        ("born", np.int64),
        ("logged", np.int64),  # the length of `log`
        ("cell", np.int64),  # the branch begins by clicking this cell so many times, before the chain
        ("clicks", np.int64),
    ]
)
LOG_ENTRY = np.dtype([("cell", np.uint8), ("clicks", np.uint8), ("is_trigger", np.uint8)])
MOST_CELLS = 64
CHAIN_LENGTH = 4 * MOST_CELLS * MAX_SIDE  # no chain has more moves of droplets, or more branches
ROOM = 8 * CHAIN_LENGTH  # on the stack, and in each list
FEW_SEEN, MOST_SEEN = 1 << 12, 1 << 18  # positions in the table. The most take 8 MB; eight times that saves a tenth
MIXERS = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9  # odd numbers with no pattern, for hashing
ONE = Word(1)


def suits(rules: Rules, shape: Shape) -> bool:
    """Return whether this search holds for a game.

    Under a cap, a top-up can be cheaper before a chain than after it. Below size 4, a new drop can bring more water
    than it needs.
    """
    return rules.physics == "tick" and not rules.payouts.cap and shape.cell_count <= MOST_CELLS and shape.max_size >= 4


class TickExplorer(Explorer):
    """Searches a game that `suits` it, several times as fast as `ChainExplorer`."""

    slice_steps = 8000

    def __init__(self, board: Board, rules: Rules, target: int) -> None:
        super().__init__(np.empty(ROOM, BRANCH))
        self._board, self._log = board, np.empty(ROOM, LOG_ENTRY)
        self._seen, self._steps = np.zeros((FEW_SEEN, 4), Word), 0
        lists = np.empty(ROOM, np.int16), np.empty(ROOM, np.int16), self._log
        tables = packing.pack(rules, board.shape), _rays(board.shape), mid_chain_limits(rules.payouts, board.shape)
        self._arguments = target, *lists, *tables

    def first_triggers(self, tank: int) -> Array:
        root, sizes = np.zeros(1, BRANCH), np.array(self._board.rows)
        for digit, name in enumerate(("ones", "twos", "fours")):
            root[name] = sum((size >> digit & 1) << at for at, size in enumerate(self._board.cells))
        by_line = np.concatenate([np.count_nonzero(sizes, axis) for axis in (0, 1)])
        needed = self._board.drops * (self._board.shape.max_size + 1) - sizes.sum()
        root["tank"], root["drops"] = tank, self._board.drops
        root["lacking"] = needed - np.maximum(0, 2 * by_line - 3).sum()
        branches = self.split(root)
        return branches[np.argsort(-branches["clicks"], kind="stable")]

    def explore(self, steps: int) -> None:
        if self._steps > 4 * self.slice_steps and len(self._seen) == FEW_SEEN:  # most searches end sooner
            self._seen = np.zeros((MOST_SEEN, 4), Word)
        self.height = _explore(self.stack, self.height, steps, self._seen, *self._arguments)
        self._steps += steps if self.height > 0 else 0

    def plan(self) -> list[int]:
        """Return the positions to click. The log has each trigger before its chain's top-ups."""
        clicks, bursting = list[int](), 0
        for cell, count, is_trigger in self._log[: self.stack["logged"][0]].tolist():
            if is_trigger:
                clicks += [cell] * count
                bursting = len(clicks) - 1
            else:
                clicks[bursting:bursting] = [cell] * count
        return clicks


@lru_cache(32)
def _rays(shape: Shape) -> Array:
    """Return, by position and way, the set of cells from the next one to the edge."""
    positions = range(shape.cell_count)
    return np.array([sum(1 << it for it in shape.ray(at, way)) for at in positions for way in WAY_NAMES], Word)


@compiled
def _explore(
    stack: Array,
    height: int,
    steps: int,
    seen: Array,
    target: int,
    flying: Array,
    born: Array,
    log: Array,
    code: Array,
    rays: Array,
    limits: Array,
) -> int:
    """Work off so many branches of the stack, and return its new height. Unsigned indices skip numba's wrap-around."""
    now = local_record(stack)
    for _ in range(steps):
        if not height:
            break
        height -= 1
        copy_record(stack[Word(height)], now)
        if max(height, now["tail"], now["born"], now["logged"]) + CHAIN_LENGTH >= ROOM:
            return TOO_DEEP
        if now["clicks"]:
            _click(now, flying, log, code, rays)
        while _may_reach(now, target, code, limits):
            if now["head"] == now["tick_end"]:
                _begin_tick(now, flying, born)
            if now["head"] == now["tail"]:
                now["tank"] += code[Word(REFUND + now["bursts"])]
                now["bursts"] = 0
                if not now["drops"] and now["tank"] >= target:
                    copy_record(now, stack[0])
                    return FOUND
                if now["drops"] and _can_pay(now, 1, now["drops"], target, code, limits) and _is_new(seen, now):
                    height = _push_triggers(stack, height, now, target, code, limits)
                break
            droplet = flying[Word(now["head"])]
            at = droplet >> 2
            size = _size(now, at)
            if size == code[MAX_SIZE]:
                _burst(now, at, born, code, rays)
            elif size:
                height = _push(stack, height, now, at, code[MAX_SIZE] - size, target, code, limits)
                _grow(now, at)
            else:
                if now["open"] & _only(at):
                    height = _push(stack, height, now, at, 1, target, code, limits)
                    now["open"] &= ~_only(at)
                now["tail"] += _send(now, droplet, flying, now["tail"], code, rays)
            now["head"] += 1
    return height


@inlined
def _click(now: Branch, flying: Array, log: Array, code: Array, rays: Array) -> None:
    """Make a branch's clicks. Where no droplet is in flight, the last click becomes a droplet that starts a chain."""
    at, is_trigger, entry = now["cell"], now["head"] == now["tail"], log[Word(now["logged"])]
    entry["cell"], entry["clicks"], entry["is_trigger"] = at, now["clicks"], is_trigger
    now["logged"] += 1
    now["tank"] -= code[DROP] * now["clicks"]
    if not _living(now) & _only(at):
        now["drops"] += 1
        now["lacking"] += code[MAX_SIZE] + 1 - _handed(now, at, rays)
        now["open"] &= ~_only(at)
    for _ in range(now["clicks"] - is_trigger):
        _grow(now, at)
    if is_trigger:
        flying[Word(now["tail"])] = 4 * at
        now["tail"] += 1
        now["tick_end"] = now["tail"]


@inlined
def _may_reach(now: Branch, target: int, code: Array, limits: Array) -> bool:
    """Return whether a branch may reach the target. If it cannot with one more new drop, close every cell."""
    in_flight = now["tail"] - now["head"] + now["born"] - now["launched"]
    spare = now["tank"] - target - code[DROP] * max(0, now["lacking"] - in_flight)
    if spare + limits[Word(now["bursts"]), Word(now["drops"]), WITH_NEW_DROPS] >= 0:
        return True
    now["open"] = 0
    return bool(spare + limits[Word(now["bursts"]), Word(now["drops"]), WITHOUT_NEW_DROPS] >= 0)


@inlined
def _begin_tick(now: Branch, flying: Array, born: Array) -> None:
    """Put the droplets of the last tick's bursts behind the older ones."""
    tail = now["tail"]
    for index in range(now["launched"], now["born"]):
        flying[Word(tail)] = born[Word(index)]
        tail += 1
    now["launched"], now["tail"], now["tick_end"] = now["born"], tail, tail


@inlined
def _burst(now: Branch, at: int, born: Array, code: Array, rays: Array) -> None:
    now["ones"] &= ~_only(at)
    now["twos"] &= ~_only(at)
    now["fours"] &= ~_only(at)
    now["lacking"] += _handed(now, at, rays) - 1
    now["drops"] -= 1
    now["bursts"] += 1
    end = now["born"]
    for turn in range(4):
        end += _send(now, 4 * at + code[ORDER + turn], born, end, code, rays)
    now["born"] = end


@inlined
def _send(now: Branch, droplet: int, droplets: Array, end: int, code: Array, rays: Array) -> bool:
    """Write a droplet's next move at the end of a list. Return whether it counts, since it may still hit something."""
    droplets[Word(end)] = 4 * code[Word(NEXT + droplet)] + (droplet & 3)
    return bool(rays[Word(droplet)] & (_living(now) | now["open"]))


@inlined
def _push_triggers(stack: Array, height: int, now: Branch, target: int, code: Array, limits: Array) -> int:
    """Push a branch for each cell that may be filled and burst next."""
    now["open"] = ~_living(now) * Word(code[EMPTY_CLICK])
    for at in range(code[CELL_COUNT]):
        if (_living(now) | now["open"]) & _only(at):
            height = _push(stack, height, now, at, code[MAX_SIZE] + 1 - _size(now, at), target, code, limits)
    return height


@inlined
def _push(stack: Array, height: int, now: Branch, at: int, clicks: int, target: int, code: Array, limits: Array) -> int:
    """Push a branch that clicks a cell, if it can pay."""
    if not _can_pay(now, clicks, now["drops"] + (not _living(now) & _only(at)), target, code, limits):
        return height
    copy_record(now, stack[Word(height)])
    stack[Word(height)]["cell"], stack[Word(height)]["clicks"] = at, clicks
    return height + 1


@inlined
def _can_pay(now: Branch, clicks: int, drops: int, target: int, code: Array, limits: Array) -> bool:
    """Return whether the tank holds so many clicks, and may reach the target with the drops that they leave."""
    tank, refunds = now["tank"] - code[DROP] * clicks, limits[Word(now["bursts"]), Word(drops)]
    return bool(tank >= 0 and tank + max(refunds[WITHOUT_NEW_DROPS], refunds[WITH_NEW_DROPS]) >= target)


@inlined
def _is_new(seen: Array, now: Branch) -> bool:
    """Record a position, and return whether its board has not been reached before with as much in the tank.

    The whole board is kept, so a match is never false. A board that shares its slot with a later one is forgotten.
    """
    ones, twos, fours, tank = now["ones"], now["twos"], now["fours"], Word(now["tank"])
    mixed = ones * Word(MIXERS[0]) + twos * Word(MIXERS[1]) + fours * Word(MIXERS[2])
    entry = seen[(mixed >> Word(32)) * Word(len(seen)) >> Word(32)]
    if entry[0] == ones and entry[1] == twos and entry[2] == fours and entry[3] >= tank:
        return False
    entry[0], entry[1], entry[2], entry[3] = ones, twos, fours, tank
    return True


@inlined
def _handed(now: Branch, at: int, rays: Array) -> int:
    """Return how much more water the drops in a cell's row and column can hand each other with a drop there."""
    more = 0
    for way in range(2):
        others = _living(now) & (rays[Word(4 * at + way)] | rays[Word(4 * at + way + 2)])
        more += (others != 0) + (others & (others - ONE) != 0)
    return more


@inlined
def _grow(now: Branch, at: int) -> None:
    """Add a unit of water to a drop that is not full."""
    now["fours"] ^= now["twos"] & now["ones"] & _only(at)
    now["twos"] ^= now["ones"] & _only(at)
    now["ones"] ^= _only(at)
    now["lacking"] -= 1


@inlined
def _size(now: Branch, at: int) -> int:
    ones, twos, fours = now["ones"] >> Word(at), now["twos"] >> Word(at), now["fours"] >> Word(at)
    return np.int64(ones & ONE) + 2 * np.int64(twos & ONE) + 4 * np.int64(fours & ONE)  # type: ignore[return-value]


@inlined
def _living(now: Branch) -> Word:
    return Word(now["ones"] | now["twos"] | now["fours"])


@inlined
def _only(at: int) -> Word:
    return ONE << Word(at)
