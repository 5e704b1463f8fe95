"""Solves seeded boards with no rules named, with this installation and a baseline, and plays the plans out.

python scripts/bench/assumed.py OTHER/bin/tenwater-bot
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT
from support.ten_drops_chains import play_in_ten_drops
from tenwater_bot.game import simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.deals import LATE, deal
from tenwater_bot.game.rules import KNOWN_GAMES


def cleared(plans, play):
    """Whether each plan clears its board. `play` takes a list of (board, cell), and returns the boards they make."""
    boards = [Board.parse(plan["board"]) for plan in plans]
    for step in range(max(len(plan["clicks"]) for plan in plans)):
        going = [at for at, plan in enumerate(plans) if step < len(plan["clicks"]) and boards[at].drops]
        results = play([(boards[at], Cell(*plans[at]["clicks"][step])) for at in going])
        for at, board in zip(going, results, strict=True):
            boards[at] = board
    return [not board.drops for board in boards]


def simulated(rules):
    return lambda asked: [simulator.click(board, cell, rules)[0] for board, cell in asked]


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("--boards", type=int, default=100)
given = parser.parse_args()
for kind, make in {"uniform": Board.random, "sparse": lambda rng: deal(LATE + 1, rng)}.items():
    rng = random.Random(kind)
    text = "".join(f"{make(rng)}\n" for _ in range(given.boards))
    for name, command in {"baseline": [given.baseline], "this": BOT}.items():
        done = subprocess.run(
            [*command, "solve", "-", "--tank", "20", "--json"], input=text, capture_output=True, text=True
        )
        plans = list(map(json.loads, done.stdout.splitlines()))
        in_all = sum(map(all, zip(*(cleared(plans, simulated(rules)) for rules in KNOWN_GAMES), strict=True)))
        print(
            f"{kind}, {name}: mean net {statistics.mean(plan['net'] for plan in plans):.2f}. Of {len(plans)} plans, "
            f"{in_all} clear under all four rules, and {sum(cleared(plans, play_in_ten_drops))} in the real ten-drops",
            flush=True,
        )
