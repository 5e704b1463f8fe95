"""The original program's strategy: click the cell with the top score."""

import random

from tenwater_bot.game.board import CELLS, WAYS, Board, Cell, ray
from tenwater_bot.game.rules import Rules
from tenwater_bot.game.simulator import click
from tenwater_bot.solver.plan import Plan

MAX_CLICKS = 100


def scores(board: Board) -> list[int]:
    """Return each cell's score, row by row.

    It is (4 x own size + the nearest drop in each direction) x the directions that have one. Empty cells get 0.
    """
    cells, result = board.cells, []
    for position in range(CELLS):
        nearest = [next((cells[at] for at in ray(position, way) if cells[at]), 0) for way in WAYS]
        score = (4 * cells[position] + sum(nearest)) * max(1, sum(map(bool, nearest)))
        result.append(score if cells[position] else 0)
    return result


def heuristic(board: Board, rules: Rules, tank: int, rng: random.Random) -> Plan:
    """Click the top score until the board is clear or the tank empty. Ties are broken at random."""
    clicks: list[Cell] = []
    now, left = board, tank
    while now.drops and left > 0 and len(clicks) < MAX_CLICKS:
        values = scores(now)
        top = max(values)
        clicks.append(Cell.at(rng.choice([at for at in range(CELLS) if values[at] == top])))
        now, bursts = click(now, clicks[-1], rules)
        left = rules.payouts.after_click(left, bursts)
    return Plan.of(board, clicks, rules, tank)
