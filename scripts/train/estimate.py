"""Learn the search's guess at what a board is still worth, and rewrite solver/weights.json.

    python scripts/train/estimate.py [BOARDS [GENERATIONS]]

The boards are seeded random deals and what chains leave of them. Each is solved under tick rules with the
weights as they are, and a ridge regression is fitted to the nets. A true estimate ranks badly, since a
top-up often saves the drops that one chain leaves behind, so an evolution strategy then bends it to suit the search.
"""

import json
import math
import multiprocessing
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files

import numpy as np

from tenwater_bot.game.board import CLASSIC, Board
from tenwater_bot.game.rules import TICK
from tenwater_bot.game.simulator import click
from tenwater_bot.solver.beam import Beam
from tenwater_bot.solver.estimate import smooth_refund, tables_from
from tenwater_bot.solver.search import search
from tenwater_bot.storage.files import write_atomically

SIDE, FULL, CELLS = CLASSIC.rows, CLASSIC.max_size, CLASSIC.cell_count


def sample(rng):
    share = rng.uniform(0.3, 1)
    board = Board.of(rng.randint(1, FULL) * (rng.random() < share) for _ in range(CELLS))
    for _ in range(rng.choice([0, 1, 1, 1, 2, 2])):
        for _ in range(rng.randint(0, 6)):
            cell = CLASSIC.cell_at(rng.randrange(CELLS))
            board = click(board, cell, TICK)[0] if 0 < board[cell] < FULL else board
        results = [click(board, CLASSIC.cell_at(at), TICK)[0] for at in range(CELLS) if board.cells[at] == FULL]
        board = min(results, key=lambda after: after.drops or CELLS, default=board)
    return board if board.drops else sample(rng)


def features(board):
    grid = np.array(board.rows)
    across, down = (grid > 0).sum(axis=1) - 1, (grid > 0).sum(axis=0) - 1
    drop = np.zeros((FULL, SIDE, SIDE))
    for row, column in np.argwhere(grid):
        drop[grid[row, column] - 1, across[row], down[column]] += 0.5
        drop[grid[row, column] - 1, down[column], across[row]] += 0.5
    return np.concatenate([drop.ravel(), np.eye(CELLS)[board.drops - 1]])


def regress(count):
    rng = random.Random(1)
    boards = [sample(rng) for _ in range(count)]
    refund = smooth_refund(TICK.payouts)
    nets = np.array([search(board, TICK, 99, 0.01).net - refund[board.drops] for board in boards])
    table = np.array([features(board) for board in boards])
    weights = np.linalg.solve(table.T @ table + 0.3 * np.eye(table.shape[1]), table.T @ nets)
    return weights[:-CELLS].reshape(FULL, SIDE, SIDE), weights[-CELLS:]


def bent(fitted, knobs):
    """The regression, scaled and shifted by size, for lone drops and by the number of drops."""
    drop, count = fitted[0] * (0.6 + knobs[0]), fitted[1] * (0.6 + 2 * knobs[1])
    drop += knobs[2] / 2 - 0.1 + knobs[3] * np.linspace(-1, 1, FULL)[:, None, None]
    drop[:, 0, 0] += 3 * knobs[4]
    count += 4 * knobs[5] - 0.5 + 2 * knobs[6] * np.sqrt(np.arange(CELLS))
    return {"drop": drop.round(3).ravel().tolist(), "count": count.round(3).tolist()}


def mean_net(learnt, seed):
    rng, table, total = random.Random(seed), tables_from(learnt, TICK.payouts, CLASSIC), 0
    for sizes in [[1, 1, 1, 1, 1], [13, 5, 8, 5, 5]] * 40:
        beam = Beam(Board.of(rng.choices(range(FULL + 1), sizes, k=CELLS)), TICK, 99)
        beam.table = table
        beam.sweep(80, math.inf)
        total += beam.best_value - 99
    return total / 80


def main(count=5000, generations=14):
    fitted, knobs, rng = regress(count), np.zeros(7), np.random.default_rng(1)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for generation in range(generations):
            steps = rng.normal(0, 0.13 * 0.93**generation, (6, len(knobs)))
            trials = knobs + np.concatenate([steps, -steps])
            nets = list(pool.map(mean_net, [bent(fitted, trial) for trial in trials], [generation] * len(trials)))
            knobs = trials[np.argsort(nets)[-4:]].mean(axis=0)
            print(f"generation {generation}: nets {min(nets):.2f} to {max(nets):.2f}, knobs {knobs.round(2)}")
    write_atomically(files("tenwater_bot.solver") / "weights.json", json.dumps(bent(fitted, knobs)).encode() + b"\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
