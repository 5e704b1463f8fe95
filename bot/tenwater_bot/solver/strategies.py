"""Every strategy behind one signature, and whole games played with one."""

import random
from collections.abc import Callable

from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import Rules
from tenwater_bot.solver.baselines import greedy, rollouts
from tenwater_bot.solver.heuristic import heuristic
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search

Strategy = Callable[[Board, Rules, int], Plan]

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


def deal(level: int, rng: random.Random) -> Board:
    share = min(1, (level - 1) / LATE)
    counts = [round(first + (late - first) * share) for first, late in zip(FIRST_DEAL, LATE_DEAL, strict=True)]
    counts[0] = sum(FIRST_DEAL) - sum(counts[1:])
    return Board.of(rng.sample(range(len(counts)), sum(counts), counts=counts))


def levels_cleared(strategy: Strategy, rules: Rules, seed: int, most: int) -> int:
    rng, tank = random.Random(seed), rules.payouts.start
    for level in range(1, most + 1):
        plan = strategy(deal(level, rng), rules, tank)
        if not plan.cleared:
            return level - 1
        tank = rules.payouts.after_level(tank + plan.net)
    return most
