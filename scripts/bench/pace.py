"""Times the clicks of two installations on ten-drops, as the game measures them. They take turns on the same deals.

python scripts/bench/pace.py OTHER/bin/tenwater-bot

A wait runs from the last frame in which anything on the board moved to the frame that takes the click. The game's own
time is that in which a droplet flies or a drop grows.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT, Desk
from support.games import TenDrops


def play(command, seed, levels):
    """The game's account of each click on a cell, and how many clicks changed nothing or never came."""
    with tempfile.TemporaryDirectory() as home, Desk(home) as desk:
        desk.command, game = command, TenDrops(desk, seed)
        bot = desk.bot("run", "--yes", "--levels", levels)
        bot.finish(seconds=60 * levels)
        presses = [press for press in game.presses if press["on"] == "cell"]
        lost = sum(one["board"] == two["board"] for one, two in itertools.pairwise(presses))
        return presses, lost + abs(bot.events[-1]["clicks"] - len(presses))


def report(name, runs):
    clicks = [press for presses, _ in runs for press in presses]
    low, median, high = statistics.quantiles([1000 * press["waited"] for press in clicks])
    # From a run's first click to that of its last level, so that only whole levels count.
    spans = [(presses[0], next(it for it in presses if it["level"] == presses[-1]["level"])) for presses, _ in runs]
    seconds, own, levels = (sum(end[key] - start[key] for start, end in spans) for key in ("time", "animated", "level"))
    print(
        f"{name}: median {median:.0f} ms ({low:.0f} to {high:.0f}) over {len(clicks)} clicks,",
        f"{sum(lost for _, lost in runs)} lost, {sum(press['busy'] for press in clicks)} early;",
        f"{seconds / levels:.1f} s a level, of which {own / levels:.1f} s are the game's: {seconds / own:.2f} times",
    )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("--seeds", type=int, default=5)
parser.add_argument("--levels", type=int, default=7)
given = parser.parse_args()
commands, results = {"baseline": [given.baseline], "this": BOT}, {"baseline": [], "this": []}
for seed, name in itertools.product(range(1, given.seeds + 1), commands):
    results[name].append(play(commands[name], seed, given.levels))
    report(f"seed {seed}, {name}", results[name][-1:])
for name, runs in results.items():
    report(name, runs)
