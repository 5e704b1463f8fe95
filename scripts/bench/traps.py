"""Plays the fake game against seeded cards, adverts and counters, and counts the faults.

python scripts/bench/traps.py --count 2000
"""

import argparse
import collections
import functools
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.trap_runs import try_seed
from tenwater_bot.vision.text import ocr


def remember_text():
    """The same board and window come up in every case."""
    ocr._release_memory = lambda: None
    ocr._detect = functools.lru_cache(100)(ocr._detect.__wrapped__)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--first", type=int, default=3000, help="lower seeds were used for tuning")
    given = parser.parse_args()
    seeds, totals = range(given.first, given.first + given.count), collections.defaultdict(collections.Counter)
    with ProcessPoolExecutor(initializer=remember_text) as pool:
        for seed, outcome in zip(seeds, pool.map(try_seed, seeds), strict=True):
            totals[outcome.kind].update(["cases", *outcome.faults, *["answered"] * outcome.is_answered])
            if outcome.faults or (outcome.kind in ("ordinary", "counters") and not outcome.is_answered):
                print(seed, outcome, file=sys.stderr, flush=True)
    print(json.dumps(totals, indent=1))
