"""Plays with `run --adb` through a stand-in adb server, from an empty config folder, and prints the referee's verdict.

python scripts/bench/android.py FOLDER --capture 1.5    # a copy of sds. With none, the practice game
"""

import argparse
import contextlib
import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.adb import AdbServer, PageScreen
from support.desk import Machine
from support.games import FAULTS, ServedGame, judge

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("folder", nargs="?", type=Path)
parser.add_argument("--capture", type=float, default=0.3, help="the seconds that a screenshot takes")
parser.add_argument("--scale", type=int, default=3, help="of the 360x780 screen. A denser one is slower to draw")
parser.add_argument("--levels", type=int, default=3)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--keep", type=Path, help="an empty folder for the profile and the recording")
given, for_the_bot = parser.parse_known_args()

with tempfile.TemporaryDirectory() as scratch, Machine(given.keep or scratch) as machine:
    game = ServedGame(machine, given.folder, seed=given.seed)
    screen = machine.enter_context(contextlib.closing(PageScreen(game.url, scale=given.scale)))
    server = machine.enter_context(AdbServer(screen, given.capture))
    machine.env |= server.env
    bot = machine.bot("run", "--adb", "--yes", "--levels", given.levels, *for_the_bot)
    bot.process.wait()
    verdict = judge(game, bot)
    print(bot.errors, *(note["text"] for note in bot.of("note")), sep="\n", file=sys.stderr)

print(json.dumps(verdict | {"median capture": round(statistics.median(server.capture_times), 2)}))
sys.exit(bot.events[-1]["ended"] != "levels" or any(verdict[name] for name in FAULTS))
