"""An anytime beam search for the plan that ends the level with the fullest tank.

A position is dropped when its board has been reached with as much in the tank, which is true of most since top-ups
commute. It is also dropped when its ceiling does not beat the best plan. A click that the tank cannot pay for is never
made.

The first pass is narrow and ignores the clock. Later passes widen as far as the budget allows, up to a width that
bounds memory, and the last one narrows itself to end on time. A pass that leaves positions out stops a few clicks past
the best plan. With no clearing plan, the line that comes nearest is returned.
"""

import time
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.jit import Array
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.solver import layers
from tenwater_bot.solver.ceiling import refund_limits
from tenwater_bot.solver.estimate import estimate_net, tables
from tenwater_bot.solver.threads import share
from tenwater_bot.solver.words import as_rows

MIN_WIDTH = 24  # positions per layer in the first pass, which always runs to its end
MAX_LAYER_BYTES = 100_800_000  # of a layer's children: with the table of seen boards, they take under 250 MB
MAX_WIDTH_GROWTH = 12  # each pass is at most this many times wider than the last
SHORTLIST_FACTOR = 1.5  # times the width: positions that get a thorough second rating
LAYER_TIME_FACTOR = 1.4  # times its even share of the time that a layer may take: later ones are mostly pruned
MAX_EXTRA_CLICKS = 4  # clicks more than the best plan has, past which an incomplete pass is given up
MAX_PLANS_PER_LAYER = 12  # clearing plans per layer that are tried under the other rules
MIN_PARALLEL_NODES = 100  # positions: fewer are done faster than a thread wakes
BLOCKS_PER_THREAD = 4  # per thread
LOSS_PENALTY_DROPS = 30  # drops: what running dry counts as, beside a plan that merely costs more
MAX_CLEANUP_DROPS = 6  # drops: the most that the rest of a board is expected to cost after a surprise

Scratch = tuple[Array, Array]
Result = TypeVar("Result")


class Beam:
    """One board's beam search: passes of growing width that share the best plan so far.

    A chain is played only if all the `required` rules agree on its result. Plans that hold under `others` rank higher.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        tank: Water,
        others: Sequence[Rules] = (),
        threads: int = 1,
        cancelled: Callable[[], bool] = lambda: False,
        improved: Callable[[tuple[Cell, ...]], None] = lambda _: None,
        required: Sequence[Rules] = (),
    ) -> None:
        self.board, self.rules, self.tank, self.cancelled, self.improved = board, rules, tank, cancelled, improved
        shape = board.shape
        self.code, self.table = packing.pack(rules, shape), tables(rules.payouts, shape)
        self.refunds, self._parts = refund_limits(rules.payouts, shape), rules.payouts.parts
        self.other_codes = [packing.pack(other, shape) for other in others]
        self.required = np.array([packing.pack(it, shape) for it in required], np.int32).reshape(-1, packing.SLOTS)
        self.scratch = [(packing.scratch(), packing.padded(board)) for _ in range(threads)]
        self._node = layers.node_type(shape)
        self.max_width = MAX_LAYER_BYTES // (shape.cell_count * self._node.itemsize)
        self.best: list[int] = []  # a clearing plan
        self.best_value = -1.0 - LOSS_PENALTY_DROPS  # its expected final tank
        self.nearest: list[int] = []  # the line to play when nothing clears
        self.nearest_rank = -np.inf
        self.seconds_per_node = 1e-4  # seconds per position expanded
        self.depth = 1.0  # full layers in a pass
        self.reached = 0  # positions in the widest layer so far
        self._is_complete = False  # a pass has left no position out

    def first_pass(self) -> None:
        """Run a narrow pass, to its end whatever the time."""
        self._is_complete = self.sweep(MIN_WIDTH, 0)

    def widen(self, deadline: float, bound: int) -> None:
        """Run wider passes until the deadline, or until a plan ends with `bound` in the tank."""
        width = MIN_WIDTH
        while not self._is_complete and self.best_value < bound:
            affordable = (deadline - time.perf_counter()) / (self.seconds_per_node * self.depth)
            if width == self.max_width or affordable < self.reached / 2 or self.cancelled():
                break
            # A pass in between only when the last can be much wider. The last narrows itself to fit the time.
            width = int(
                min(
                    self.max_width,
                    5 * affordable if affordable < width * MAX_WIDTH_GROWTH**2 / 2 else width * MAX_WIDTH_GROWTH,
                )
            )
            width = max(width, MIN_WIDTH + 1)
            self._is_complete = self.sweep(width, deadline)

    def sweep(self, width: int, deadline: float) -> bool:
        """Run one pass from the board to the end of every line. Return True if no position was left out."""
        layer, cells = np.zeros(1, self._node), self.board.shape.cell_count
        layer["cells"], layer["state"]["tank"] = packing.padded(self.board), int(self.tank * self._parts)
        self._rank(layer)
        room = np.empty(width * cells, self._node)
        seen = np.zeros(1 << (width * cells * 3).bit_length(), np.int64)
        history: list[tuple[Array, Array]] = []
        widest, stored, exact, depth = width, 0, True, 0.0
        while True:
            began, parents = time.perf_counter(), len(layer)
            self._offer_clearing_plans(layer, history)
            stored += parents * cells
            if stored > len(seen) * 3 // 4:
                seen[:], stored = 0, parents * cells
            children = self._with_drops_left(self._expand(layer, room, seen), history)
            if not len(children) or (not exact and self.best and len(history) > len(self.best) + MAX_EXTRA_CLICKS):
                self.depth = max(1, depth)
                return exact
            if widest > MIN_WIDTH:
                left = deadline - time.perf_counter()
                if left < 0 or self.cancelled():
                    return False
                seconds = left * min(0.7, LAYER_TIME_FACTOR / max(1, self.depth - depth))
                width = max(MIN_WIDTH, int(min(widest, seconds / self.seconds_per_node)))
            exact &= len(children) <= width
            children = _top(children, int(width * SHORTLIST_FACTOR))
            self._rank(children)
            layer = _top(children, width)
            history.append((layer["state"]["parent"].copy(), layer["state"]["click"].copy()))
            depth += len(layer) / width
            self.reached = max(self.reached, parents)
            per_node = (time.perf_counter() - began) / parents  # 0 if the clock has not ticked, which tells nothing
            if per_node and parents > MIN_PARALLEL_NODES:
                self.seconds_per_node = per_node
            elif per_node and parents == widest == MIN_WIDTH:
                self.seconds_per_node = min(self.seconds_per_node, per_node / len(self.scratch))

    def _expand(self, layer: Array, room: Array, seen: Array) -> Array:
        """Return the layer's new children, quickly rated.

        Threads share `seen` without a lock: a race only lets a repeat through.
        """

        cells, codes, best_tank = self.board.shape.cell_count, (self.code, self.required), self.best_value * self._parts

        def expand(start: int, end: int, scratch: Scratch) -> Array:
            part, given = room[start * cells : end * cells], (as_rows(layer), start, end)
            count = layers.expand(*given, as_rows(part), seen, best_tank, *codes, self.refunds, *scratch)
            layers.rank(as_rows(part[:count]), False, *codes, self.table, *scratch)
            return _raw(part[:count])

        parts = self._in_parallel(len(layer), expand)
        count = 0
        for part in parts:
            _raw(room)[count : count + len(part)], count = part, count + len(part)
        return room[:count]

    def _rank(self, nodes: Array) -> None:
        def rank(start: int, end: int, scratch: Scratch) -> None:
            layers.rank(as_rows(nodes[start:end]), True, self.code, self.required, self.table, *scratch)

        self._in_parallel(len(nodes), rank)

    def _in_parallel(self, count: int, job: Callable[[int, int, Scratch], Result]) -> list[Result]:
        """Run `job` over `count` items. Threads take blocks from one queue, so a busy core holds none up."""
        threads = self.scratch if count > MIN_PARALLEL_NODES else self.scratch[:1]
        size = -(-count // (len(threads) * BLOCKS_PER_THREAD)) if len(threads) > 1 else count
        blocks, results = iter(range(0, count, size)), dict[int, Result]()

        def work(scratch: Scratch) -> None:
            for start in blocks:
                results[start] = job(start, min(count, start + size), scratch)

        share(work, threads)
        return [results[start] for start in sorted(results)]

    def _with_drops_left(self, children: Array, history: list[tuple[Array, Array]]) -> Array:
        """Leave out the lines that ran dry, remembering the one that came nearest to a clear."""
        dry = children["state"]["tank"] < self._parts
        if not dry.any():
            return children
        if not self.best:
            ended = children["state"][dry]
            node = ended[ended["rank"].argmax()]
            if node["rank"] > self.nearest_rank:
                self.nearest, self.nearest_rank = [*_path(history, node["parent"]), int(node["click"])], node["rank"]
        return children.compress(~dry)

    def _offer_clearing_plans(self, layer: Array, history: list[tuple[Array, Array]]) -> None:
        states = layer["state"]
        finishers = np.flatnonzero(states["finish"] != layers.NO_CELL)
        drops = np.count_nonzero(layer["cells"][finishers], axis=1)
        before = states["tank"][finishers] - self._parts
        ends = np.maximum(before, np.minimum(before + self.code[packing.REFUND + drops], self.code[packing.CAP]))
        for choice in np.argsort(-ends, kind="stable")[:MAX_PLANS_PER_LAYER]:
            if ends[choice] / self._parts > self.best_value:
                self.offer([*_path(history, finishers[choice]), int(states["finish"][finishers[choice]])])

    def offer(self, clicks: list[int]) -> None:
        """Keep these clicks, up to the one that clears the board, if they are worth more than the best so far."""
        value, needed = self._expected_tank(clicks, self.code)
        if (clicks := clicks[:needed]) and value > self.best_value and self._is_agreed(clicks):
            value = min(value, fmean([value, *(self._expected_tank(clicks, code)[0] for code in self.other_codes)]))
            if value > self.best_value:
                self.best, self.best_value = clicks, value
                self.improved(tuple(map(self.board.shape.cell_at, clicks)))

    def _is_agreed(self, clicks: list[int]) -> bool:
        """Return whether each of these clicks leaves the same board under all the required rules."""
        boards = [packing.padded(self.board) for _ in range(1 + len(self.required))]
        for position in clicks if len(self.required) else ():
            for cells, code in zip(boards, (self.code, *self.required), strict=True):
                kernel.apply(cells, position, code, self.scratch[0][0])
            if len({cells.tobytes() for cells in boards}) > 1:
                return False
        return True

    def _expected_tank(self, clicks: list[int], code: Array) -> tuple[float, int]:
        """Return the tank to expect from these clicks, and how many of them clear the board: 0 if they do not."""
        cells, tank = packing.padded(self.board), int(self.tank * self._parts)
        for count, position in enumerate(clicks, 1):
            if tank < self._parts or not (cells[position] or code[packing.EMPTY_CLICK]):
                break
            tank = kernel.tank_after(tank, kernel.apply(cells, position, code, self.scratch[0][0]), code)
            if not cells.any():
                return tank / self._parts, count
        rest, _ = estimate_net(cells, code, self.table)
        # The less there is to spare, the more a surprise costs.
        left = tank / self._parts + min(max(rest / self._parts, -MAX_CLEANUP_DROPS), -1)
        return left - LOSS_PENALTY_DROPS / (1 + max(0, left)) ** 2, 0


def _raw(nodes: Array) -> Array:
    """Return positions as plain bytes, which numpy copies far faster than records."""
    return nodes.view((np.void, nodes.itemsize))


def _top(nodes: Array, count: int) -> Array:
    if len(nodes) <= count:
        return nodes.copy()
    return nodes.take(np.argpartition(nodes["state"]["rank"].copy(), -count)[-count:])


def _path(history: list[tuple[Array, Array]], index: int) -> list[int]:
    clicks = []
    for parents, positions in reversed(history):
        clicks.append(int(positions[index]))
        index = parents[index]
    return clicks[::-1]
