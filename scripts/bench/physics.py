"""Fits physics to 150 chains with no named rules among the candidates, and predicts the game's other chains.

The real games are those in fixtures/chains. The clones of tests/support/clones.py can also play plans out, which shows
what the rivals that a fit keeps are worth.
"""

import argparse
import random
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.clones import CLONES, chains_of
from support.samples import real_chains
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.game.deals import deal
from tenwater_bot.game.rules import TICK
from tenwater_bot.learning.fit import agreement
from tenwater_bot.learning.physics import fit_physics
from tenwater_bot.learning.timings import rivals_of
from tenwater_bot.solver.search import search

SEEN, FEW = 150, 40  # chains


def predictions(name, chains, fits):
    shares, began = [], time.perf_counter()
    for start in range(0, fits * SEEN, SEEN):
        fitted = fit_physics(chains[start : start + SEEN], starts=())
        shares.append(agreement(chains[:start] + chains[start + SEEN :], fitted))
    print(
        f"{name}: median {statistics.median(shares):.1%} of",
        *(f"{share:.1%}" for share in shares),
        f"in {(time.perf_counter() - began) / fits:.0f} s each; tick rules {agreement(chains, TICK):.1%}",
        flush=True,
    )


def failed_plans(name, rules, rivals, boards):
    failed, rng = 0, random.Random(1)
    for board in (deal(7, rng) for _ in range(boards)):
        cells = list(board.cells)
        for click in search(board, rules, 10, 0.05, others=rivals).clicks:
            if cells[CLASSIC.position(click)] == 4:
                CLONES[name](cells, CLASSIC.position(click))
            else:
                cells[CLASSIC.position(click)] += 1
        failed += any(cells)
    return failed


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--fits", type=int, default=5, choices=range(1, 7), help="for each real game, on other chains")
parser.add_argument("--boards", type=int, default=100, help="that are planned in each clone")
given = parser.parse_args()
for game in ("ten-drops", "bupt", "tenwater"):
    predictions(game, real_chains(game), given.fits)
for clone in CLONES:
    predictions(clone, chains_of(clone, 1000), 1)
    rules = fit_physics(chains_of(clone, FEW), starts=())
    without, with_them = (failed_plans(clone, rules, rivals, given.boards) for rivals in ((), rivals_of(rules)))
    print(f"  fitted on {FEW} chains, {with_them} of {given.boards} plans fail, and {without} without the rivals")
