"""The methods of other solvers, for `bench` to compare with."""

import random

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.kernel import apply, tank_after
from tenwater_bot.game.packing import CELL_COUNT, DROP
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.solver.heuristic import MAX_CLICKS
from tenwater_bot.solver.plan import Plan

ROLLOUTS = 10_000


def greedy(board: Board, rules: Rules, tank: Water) -> Plan:
    """Fill and burst the drop that leaves the least water missing, counting the clicks it takes."""
    clicks, now, left, full = list[Cell](), board, tank, board.shape.max_size

    def cost(cell: Cell) -> int:
        after = kernel.click(now.with_size(cell, full), cell, rules)[0]
        return full - now[cell] + sum(full + 1 - size for size in after.cells if size)

    while now.drops and left >= 1:
        clicks.append(min((cell for cell in board.shape.all_cells() if now[cell]), key=cost))
        now, bursts = kernel.click(now, clicks[-1], rules)
        left = rules.payouts.after_click(left, bursts)
    return Plan.of(board, clicks, rules, tank)


def rollouts(board: Board, rules: Rules, tank: Water, rng: random.Random) -> Plan:
    """Return the best of many games of random clicks on drops."""
    dice = np.random.default_rng(rng.getrandbits(32)).integers(0, 2**30, (ROLLOUTS, MAX_CLICKS), np.int32)
    cells, scores = np.tile(np.array(board.cells, np.uint8), (ROLLOUTS, 1)), np.zeros(ROLLOUTS, np.int32)
    _play_out(cells, dice, scores, int(tank * rules.payouts.parts), packing.pack(rules, board.shape), packing.scratch())
    best = dice[scores.argmax()].tolist()
    return Plan.of(board, [board.shape.cell_at(at) for at in best[: best.index(-1)]], rules, tank)


@compiled
def _play_out(boards: Array, dice: Array, scores: Array, tank: int, code: Array, work: Array) -> None:
    """Play random games in place. Each random number is replaced by the click that it chose; -1 ends a game."""
    for game in range(len(boards)):
        cells, left, turn, drops = boards[game], tank, 0, 0
        for at in range(code[CELL_COUNT]):
            drops += cells[at] > 0
        while drops and left >= code[DROP] and turn < MAX_CLICKS - 1:
            skip, at = dice[game, turn] % drops, 0
            while skip or not cells[at]:
                skip -= cells[at] > 0
                at += 1
            bursts = apply(cells, at, code, work)
            dice[game, turn], drops, left, turn = at, drops - bursts, tank_after(left, bursts, code), turn + 1
        dice[game, turn], scores[game] = -1, -drops if drops else left
