"""Solves seeded boards under tick rules with an ample tank, with this installation and with a baseline.

python scripts/bench/boards.py OTHER/bin/tenwater-bot
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT
from tenwater_bot.game.board import Board
from tenwater_bot.game.deals import LATE, deal


def solve(command, file, budget):
    began, options = time.perf_counter(), ["--rules", "tick", "--tank", "99", "--budget", str(budget), "--json"]
    process = subprocess.Popen([*command, "solve", file, *options], stdout=subprocess.PIPE)
    plans, peak = list(map(json.loads, process.stdout)), os.wait4(process.pid, 0)[2].ru_maxrss >> 10
    near = sum(plan["proven"] or plan.get("bound", 99) - plan["net"] <= 1 for plan in plans)
    return (
        f"mean net {statistics.mean(plan['net'] for plan in plans):.2f}, "
        f"{sum(plan['proven'] for plan in plans)} of {len(plans)} proven, {near} within 1 of their bound, "
        f"{(time.perf_counter() - began) / len(plans):.2f} s a board, peak memory {peak} MB"
    )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("--boards", type=int, default=100)
parser.add_argument("--budget", type=float, default=2)
given = parser.parse_args()
for kind, make in {"uniform": Board.random, "sparse": lambda rng: deal(LATE + 1, rng)}.items():
    with tempfile.TemporaryDirectory() as folder:
        boards, rng = Path(folder, "boards.txt"), random.Random(kind)
        boards.write_text("".join(f"{make(rng)}\n" for _ in range(given.boards)))
        for name, command in {"baseline": [given.baseline], "this": BOT}.items():
            subprocess.run([*command, "solve", "preset1"], capture_output=True, check=True)  # compiles, if need be
            print(f"{kind}, {name}: {solve(command, boards, given.budget)}", flush=True)
