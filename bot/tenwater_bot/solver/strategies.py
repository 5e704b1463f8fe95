"""Every strategy behind one signature, and whole games played with one."""

import random
from collections.abc import Callable

from tenwater_bot.game import kernel
from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.game.rules import SDS, Rules, Water
from tenwater_bot.game.simulator import play
from tenwater_bot.solver.baselines import greedy, rollouts
from tenwater_bot.solver.heuristic import heuristic
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search

Strategy = Callable[[Board, Rules, Water], Plan]

# Cells of size 0-4 in a first level and a late one. Between them the deal shifts a step per level.
FIRST_DEAL, LATE_DEAL, LATE = (12, 2, 5, 8, 9), (13, 5, 8, 5, 5), 6


def strategies(budget: float, seed: int) -> dict[str, Strategy]:
    ties, dice = random.Random(seed), random.Random(seed)
    return {
        "heuristic": lambda board, rules, tank: heuristic(board, rules, tank, ties),
        "greedy": greedy,
        "rollouts": lambda board, rules, tank: rollouts(board, rules, tank, dice),
        "search": lambda board, rules, tank: search(board, rules, tank, budget),
    }


def deal(level: int, rng: random.Random, shape: Shape = CLASSIC) -> Board:
    """Return a level's board: as `ten-drops` deals it, or in any other shape as `sds` does."""
    if shape != CLASSIC:
        return _poured(level, rng, shape)
    share = min(1, (level - 1) / LATE)
    counts = [round(first + (late - first) * share) for first, late in zip(FIRST_DEAL, LATE_DEAL, strict=True)]
    counts[0] = sum(FIRST_DEAL) - sum(counts[1:])
    return Board.of(rng.sample(range(len(counts)), sum(counts), counts=counts))


def _poured(level: int, rng: random.Random, shape: Shape) -> Board:
    """Return a board whose water is poured unit by unit into random cells. It fills the same share of any board."""
    cells, share = [0] * shape.cell_count, max(30, 62 - level) / (SDS.shape.cell_count * SDS.max_size)
    for _ in range(round(share * shape.cell_count * shape.max_size)):
        cells[rng.choice([at for at, size in enumerate(cells) if size < shape.max_size])] += 1
    return Board.of(cells, shape)


def levels_cleared(strategy: Strategy, rules: Rules, seed: int, most: int) -> int:
    rng = random.Random(seed)
    tank: Water = rules.payouts.start
    for level in range(1, most + 1):
        board = deal(level, rng, rules.shape)
        outcome = play(board, strategy(board, rules, tank).clicks, rules, tank, kernel.click)
        if outcome.board.drops:
            return level - 1
        tank = rules.payouts.after_level(outcome.tank + outcome.fraction)
    return most
