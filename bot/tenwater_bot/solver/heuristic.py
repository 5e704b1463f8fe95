"""The original program's strategy: click the cell with the top score."""

import random

from tenwater_bot.game.board import WAYS, Board, Cell
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.game.simulator import click
from tenwater_bot.solver.plan import Plan

MAX_CLICKS = 100


def scores(board: Board) -> list[int]:
    """Return each cell's score, row by row.

    It is (4 x own size + the nearest drop in each direction) x the directions that have one. Empty cells get 0.
    """
    cells, result = board.cells, []
    for position in range(len(cells)):
        nearest = [next((cells[at] for at in board.shape.ray(position, way) if cells[at]), 0) for way in WAYS]
        score = (4 * cells[position] + sum(nearest)) * max(1, sum(map(bool, nearest)))
        result.append(score if cells[position] else 0)
    return result


def heuristic(board: Board, rules: Rules, tank: Water, rng: random.Random) -> Plan:
    """Click the top score until the board is clear or the tank empty. Ties are broken at random."""
    clicks: list[Cell] = []
    now, left = board, tank
    while now.drops and left >= 1 and len(clicks) < MAX_CLICKS:
        values = scores(now)
        top = max(values)
        clicks.append(board.shape.cell_at(rng.choice([at for at, value in enumerate(values) if value == top])))
        now, bursts = click(now, clicks[-1], rules)
        left = rules.payouts.after_click(left, bursts)
    return Plan.of(board, clicks, rules, tank)
