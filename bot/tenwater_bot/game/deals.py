"""Dealing the levels of a simulated game."""

import random

from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.game.rules import SDS

# Cells of size 0-4 in a first level and a late one. Between them the deal shifts a step per level.
FIRST_DEAL, LATE_DEAL, LATE = (12, 2, 5, 8, 9), (13, 5, 8, 5, 5), 6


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
    with_room = list(range(shape.cell_count))
    for _ in range(round(share * shape.cell_count * shape.max_size)):
        at = rng.choice(with_room)
        cells[at] += 1
        if cells[at] == shape.max_size:
            with_room.remove(at)
    return Board.of(cells, shape)
