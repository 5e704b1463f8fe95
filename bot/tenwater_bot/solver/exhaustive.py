"""The exhaustive search for any rules: is there a plan that ends with at least a target tank?

A top-up that does not change the next chain can as well be made after it. So each chain is first tried with no top-up
but those of its trigger, and top-ups are added only where they can change that chain.

A branch is a board with its top-ups made and paid for. It stands for all plans that top it up further within its
`limits`, which are the size that each cell may be topped up to before the chain. Tanks are in parts of a drop.
"""

import numpy as np

from tenwater_bot.game import packing
from tenwater_bot.game.board import Board
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.kernel import apply, tank_after
from tenwater_bot.game.packing import (
    CELL_COUNT,
    DROP,
    EMPTY_CLICK,
    EXACT_TOUCH,
    MAX_SIZE,
    NEXT,
    OFF,
    PAUSE,
    REFUND,
    SIZE_MATTERS,
    WORD,
    WORDS,
    padded_length,
)
from tenwater_bot.game.rules import Rules
from tenwater_bot.solver.ceiling import ceiling, most_refunded, refund_limits
from tenwater_bot.solver.explorer import FOUND, TOO_DEEP, Explorer
from tenwater_bot.solver.words import Word, as_rows, copy_cells, count_drops, last_field_reader, word_at

STATE = np.dtype(
    [
        ("tank", np.int32),
        ("trigger", np.int16),  # the full drop to burst, or UNCHOSEN
        ("chain", np.int16),  # how many came before
    ]
)
state_of = last_field_reader(STATE)
UNCHOSEN = -1
STACK_SIZE, MAX_CHAINS = 4096, 64
SEEN_SIZE = 65521  # a prime, so that every cell counts towards a board's slot


class ChainExplorer(Explorer):
    """Searches any game, by playing each branch's chain from its start."""

    slice_steps = 2000

    def __init__(self, board: Board, rules: Rules, target: int) -> None:
        length = padded_length(board.shape)
        branch = np.dtype([("cells", np.uint8, length), ("limits", np.uint8, length), ("state", STATE)])
        super().__init__(np.empty(STACK_SIZE, branch))
        self._board, self._code, self._path = board, packing.pack(rules, board.shape), np.empty(MAX_CHAINS, branch)
        seen = np.zeros((SEEN_SIZE, 1 + (length // WORD + 1) // 2), Word)  # the tank, and two cells to a byte
        refunds, scratch = refund_limits(rules.payouts, board.shape), (packing.scratch(), packing.padded(board))
        self._arguments = target, as_rows(self._path), seen, self._code, refunds, *scratch

    def first_triggers(self, tank: int) -> Array:
        root: Array = np.zeros(1, self.stack.dtype)
        root["cells"], root["state"] = packing.padded(self._board), (tank, UNCHOSEN, 0)
        branches = self.split(root)
        return branches[np.argsort(branches["state"]["tank"], kind="stable")]

    def explore(self, steps: int) -> None:
        self.height = _explore(as_rows(self.stack), self.height, steps, *self._arguments)

    def plan(self) -> list[int]:
        cells, clicks, chains = packing.padded(self._board), [], iter(self._path)
        while cells.any():
            chain = next(chains)
            clicks += [*np.repeat(range(len(cells)), chain["cells"] - cells).tolist(), int(chain["state"]["trigger"])]
            cells = chain["cells"].copy()
            apply(cells, clicks[-1], self._code, packing.scratch())
        return clicks


@compiled
def _explore(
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
    """Work off so many branches of the stack, and return its new height. A plan that is `FOUND` begins `path`."""
    drop = code[DROP]
    for _ in range(steps):
        if not height:
            break
        height -= 1
        chain = state_of(stack[height])["chain"]
        if height + code[CELL_COUNT] >= STACK_SIZE or chain >= MAX_CHAINS:
            return TOO_DEEP
        cells = path[chain]
        copy_cells(stack[height], cells, len(cells) // WORD)
        branch = state_of(cells)
        tank = branch["tank"]
        if branch["trigger"] == UNCHOSEN:
            if _is_new(seen, cells, tank, code):
                height = _push_triggers(stack, height, cells, target, code, refunds)
            continue
        copy_cells(cells, after, code[WORDS])
        bursts = apply(after, branch["trigger"], code, work)
        left, drops = tank_after(tank, bursts, code), count_drops(after, code)
        if not drops and left >= target:
            return FOUND
        most = most_refunded(min(code[CELL_COUNT], drops + bursts + 1), code, refunds)
        if tank >= 2 * drop and tank - 2 * drop + most >= target:
            is_capped = left < tank - drop + code[REFUND + bursts]
            height = _push_top_ups(stack, height, cells, after, is_capped, target, code, refunds)
        may_go_on = drops and left >= drop and left - drop + most_refunded(drops, code, refunds) >= target
        if may_go_on and left + ceiling(after, code, refunds) >= target:
            following = state_of(stack[height])
            copy_cells(after, stack[height], code[WORDS])
            following["tank"], following["trigger"], following["chain"] = left, UNCHOSEN, chain + 1
            height += 1
    return height


@compiled
def _push_triggers(stack: Array, height: int, cells: Array, target: int, code: Array, refunds: Array) -> int:
    """Push a branch for each cell that may be filled and burst next."""
    drops, limits = count_drops(cells, code), WORD * code[WORDS]
    for at in range(code[CELL_COUNT]):
        cells[limits + at] = code[MAX_SIZE]
    for at in range(code[CELL_COUNT]):
        state_of(cells)["trigger"] = at
        height = _push(stack, height, cells, at, code[MAX_SIZE], drops, target, code, refunds)
    return height


@compiled
def _push_top_ups(
    stack: Array,
    height: int,
    cells: Array,
    after: Array,
    is_capped: bool,
    target: int,
    code: Array,
    refunds: Array,
) -> int:
    """Push a branch for each cell, with its least top-up that can change the chain. Later ones exclude that top-up.

    Where the cap has cut the refund, any top-up is cheaper before the chain than after it.
    """
    drops, limits = count_drops(cells, code), WORD * code[WORDS]
    affordable = state_of(cells)["tank"] // code[DROP] - 1
    for at in range(code[CELL_COUNT]):
        old, new = cells[Word(at)], after[Word(at)]
        must_burst = new > 0 and not (is_capped or code[SIZE_MATTERS])  # to make a difference
        size = old + 1 + (code[MAX_SIZE] - new) * must_burst
        if size > cells[Word(limits + at)] or size - old > affordable:
            continue
        if is_capped or old != new or _is_passed(cells, after, at, code):
            height = _push(stack, height, cells, at, size, drops, target, code, refunds)
            cells[limits + at] = size - 1
    return height


@compiled
def _push(
    stack: Array,
    height: int,
    cells: Array,
    at: int,
    size: int,
    drops: int,
    target: int,
    code: Array,
    refunds: Array,
) -> int:
    """Push a branch with one cell topped up to a size, if that can be paid for and may reach the target."""
    old, drop = cells[at], code[DROP]
    tank = state_of(cells)["tank"] - drop * (size - old)
    if tank < drop or not (old or code[EMPTY_CLICK]):
        return height
    if tank - drop + most_refunded(drops + (old == 0), code, refunds) < target:
        return height
    pushed = stack[height]
    copy_cells(cells, pushed, len(cells) // WORD)
    pushed[at], state_of(pushed)["tank"] = size, tank
    return height + (1 if old or tank + ceiling(pushed, code, refunds) >= target else 0)


@compiled
def _is_passed(before: Array, after: Array, at: int, code: Array) -> bool:
    """Return whether a droplet of the chain can have flown through a cell that is unchanged.

    Where drops pause, a droplet can fly through one that has been hit. With an exact touch, it can fly through any.
    """
    u = np.uint64
    for way in range(4 if code[EXACT_TOUCH] or not before[at] else 0):
        source = code[u(NEXT + at * 4 + way)]
        while source != OFF:
            old, new = before[u(source)], after[u(source)]
            if old > new or (code[PAUSE] and old != new):
                return True
            source = OFF if old and not code[EXACT_TOUCH] else code[u(NEXT + source * 4 + way)]
    return False


@compiled
def _is_new(seen: Array, cells: Array, tank: int, code: Array) -> bool:
    """Record a position, and return whether its board has not been reached before with as much in the tank.

    The whole board is kept, so a match is never false. A board that shares its slot with a later one is forgotten.
    """
    key, is_new = Word(0), False
    for index in range(1, seen.shape[1]):
        key = key * Word(31) + _two_words(cells, index - 1, code)
    entry = seen[key % Word(SEEN_SIZE)]
    for index in range(1, len(entry)):
        words = _two_words(cells, index - 1, code)
        is_new, entry[index] = is_new or entry[index] != words, words
    if is_new or entry[0] < Word(tank):
        entry[0] = tank
        return True
    return False


@compiled
def _two_words(cells: Array, pair: int, code: Array) -> Word:
    """Return sixteen cells in one word."""
    second = word_at(cells, WORD * (2 * pair + 1)) if 2 * pair + 1 < code[WORDS] else Word(0)
    return Word(word_at(cells, WORD * 2 * pair) | second << Word(4))
