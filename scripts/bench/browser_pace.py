"""Times the clicks of two installations with `run --url`, as the game measures them. They take turns on the same deals.

python scripts/bench/browser_pace.py OTHER/bin/tenwater-bot [FOLDER]

A wait runs from the last moment at which the game was busy, or its board changed, to the press. FOLDER is a copy of a
game that docs/benchmarks.md names. Without it, the practice game is played.
"""

import argparse
import collections
import itertools
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT, Machine
from support.games import ServedGame


def play(command, seed):
    """The game's account of each click on a cell but the first, with what it followed."""
    with tempfile.TemporaryDirectory() as home, Machine(home) as machine:
        machine.command, game = command, ServedGame(machine, given.folder, seed=seed)
        bot = machine.bot("run", "--url", game.url, "--headless", "--yes", "--levels", given.levels)
        ended = bot.finish(seconds=90 * given.levels)
        presses = [press for press in game.presses if press["on"] == "cell"]
        assert (ended["levels"], ended["clicks"]) == (given.levels, len(presses)), ended
        return [press | {"after": what_came_between(last, press)} for last, press in itertools.pairwise(presses)]


def what_came_between(last, press):
    if press["level"] != last["level"]:
        return "a deal"
    if press["board"] == last["board"]:
        return "a lost click"
    return "a chain" if press["board"].count("0") > last["board"].count("0") else "a top-up"


def report(name, clicks):
    waits = collections.defaultdict(list)
    for press in clicks:
        waits[press["after"]].append(1000 * press["waited"])
    parts = (f"after {kind} {statistics.median(it):.0f} ({len(it)})" for kind, it in sorted(waits.items()))
    print(
        f"{name}: median {statistics.median(itertools.chain(*waits.values())):.0f} ms over {len(clicks)} clicks,",
        f"{sum(press['busy'] for press in clicks)} early; {', '.join(parts)}",
        flush=True,
    )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("folder", nargs="?", type=Path)
parser.add_argument("--seeds", type=int, default=3)
parser.add_argument("--levels", type=int, default=12)
given = parser.parse_args()
commands, results = {"baseline": [given.baseline], "this": BOT}, {"baseline": [], "this": []}
for seed, name in itertools.product(range(1, given.seeds + 1), commands):
    results[name] += play(commands[name], seed)
for name, clicks in results.items():
    report(name, clicks)
