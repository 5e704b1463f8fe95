"""Compares the search with a yardstick's beam of width 300, on `sds` games and on boards of other shapes.

    python scripts/bench/shapes.py yardstick.c

The yardstick is a C file with a `choose` function, which is compiled for each shape. Both play under tick physics.
"""

import argparse
import ctypes
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Shape
from tenwater_bot.game.rules import SDS, TICK
from tenwater_bot.operations.games import Game
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search, warm_up
from tenwater_bot.solver.strategies import BuiltInStrategy

WIDTH, AMPLE_TANK, MAX_LEVELS = 300, 99, 200
SHAPES = [Shape(4, 4, 4), Shape(8, 5, 4), Shape(5, 5, 2), Shape(6, 6, 3), Shape(7, 7, 5)]


def yardstick(source, rules, folder):
    """The yardstick as a strategy. It chooses each click afresh."""
    library = Path(folder, f"{'-'.join(map(str, (*rules.shape, rules.payouts.every)))}.so")
    settings = {"ROWS": rules.rows, "COLUMNS": rules.columns, "FULL": rules.max_size, "EVERY": rules.payouts.every}
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["cc", "-O3", "-shared", "-fPIC", *flags, "-o", library, source], check=True)
    choose = ctypes.CDLL(str(library)).choose

    def strategy(board, rules, tank):
        clicks, now, left = [], board, tank
        while now.drops and left >= 1:
            clicks.append(board.shape.cell_at(choose(1, b"beam", WIDTH, bytes(now.cells), left)))
            now, bursts = kernel.click(now, clicks[-1], rules)
            left = rules.payouts.after_click(left, bursts)
        return Plan.of(board, clicks, rules, tank)

    return strategy


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("yardstick")
parser.add_argument("--games", type=int, default=20)
parser.add_argument("--boards", type=int, default=20)
parser.add_argument("--budget", type=float, default=0.25, help="the search's seconds a board; play gives it 0.25")
given = parser.parse_args()
warm_up()
with tempfile.TemporaryDirectory() as folder:

    def both(rules):
        own = {"search": lambda *position: search(*position, given.budget)}
        return (own | {"yardstick": yardstick(given.yardstick, rules, folder)}).items()

    sds = TICK.with_shape(SDS.shape).replace(payouts=SDS.payouts)
    for name, strategy in both(sds) if given.games else ():
        levels = [Game(sds, seed).play(BuiltInStrategy(name, strategy), MAX_LEVELS) for seed in range(given.games)]
        print(f"sds, {name}: median {statistics.median(levels)}, {sum(levels)} in all, of {levels}", flush=True)
    for rules in map(TICK.with_shape, SHAPES):
        rng = random.Random(str(rules.shape))
        boards = [Board.random(rng, rules.shape) for _ in range(given.boards)]
        for name, strategy in both(rules):
            began, plans = time.perf_counter(), [strategy(board, rules, AMPLE_TANK) for board in boards]
            net, seconds = statistics.mean(it.net for it in plans), (time.perf_counter() - began) / len(boards)
            print(
                f"{rules.shape.dimensions}, sizes to {rules.max_size}, {name}: net {net:.2f}, {seconds:.2f} s",
                flush=True,
            )
