"""Plays with `run --url` and no display, from an empty config folder, and prints the referee's verdict and the memory.

python scripts/bench/soak.py                       # 1,000 levels of the practice game
python scripts/bench/soak.py FOLDER --levels 20    # a copy of BUPT-HJM/ten-drop or dxalh/tenWater
python scripts/bench/soak.py --no-referee          # the practice game as users get it, for the memory alone

It exits with 1 after a fault, a lost game, a wrong last tank, or memory that grows. It needs Linux. Run it alone:
another browser or bot takes a share of the libraries, and the memory then seems to grow when that one ends.
The referee makes the browser grow: it sends some ten requests a level, and the browser keeps a record of each.
"""

import argparse
import collections
import json
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import parse_qsl

import psutil

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import Machine
from support.games import FAULTS, ServedGame, judge
from tenwater_bot.practice.server import Server

PARTS = 10  # of the run. The first is the warm-up
MAX_GROWTH = 1.1  # of the median memory, from the second part to any later one
MIN_LEVELS_TO_JUDGE_MEMORY = 200

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
which = parser.add_mutually_exclusive_group()
which.add_argument("folder", nargs="?", type=Path, help="a game's folder, in place of the practice game")
which.add_argument("--no-referee", action="store_true", help="put no referee into the page, and so count no faults")
parser.add_argument("--levels", type=int, default=1000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--page", default="speed=20", help="the practice game's options, as in its address")
parser.add_argument("--keep", type=Path, help="an empty folder for the profile, the recording and the referee's log")
given, for_the_bot = parser.parse_known_args()


def megabytes(processes):
    """The memory of some processes, with shared pages split among those that share them."""
    return sum(process.memory_full_info().pss for process in processes) >> 20


def by_kind(processes):
    """The browser's processes by what they are: Playwright's helper, Chromium's own, a renderer and so on."""
    kinds = collections.defaultdict(list)
    for process in processes:
        command = " ".join(process.cmdline())
        kind = re.findall(r"--type=([\w-]+)", command) or ["playwright" if "run-driver" in command else "chromium"]
        kinds[kind[0]].append(process)
    return kinds


with tempfile.TemporaryDirectory() as scratch, Machine(given.keep or scratch) as machine:
    options = {"seed": given.seed, **dict(parse_qsl(given.page))}
    game = None if given.no_referee else ServedGame(machine, given.folder, **options)
    address = game.url if game else machine.enter_context(Server()).url(**options)
    bot = machine.bot("run", "--url", address, "--yes", "--levels", given.levels, *for_the_bot)
    process, memory = psutil.Process(bot.process.pid), {"bot": {}, "browser": {}}
    parts_of_browser = collections.defaultdict(dict)
    while bot.process.poll() is None:
        part = len(bot.of("cleared")) * PARTS // given.levels
        try:
            if (browser := process.children(recursive=True)) and part < PARTS:
                memory["bot"].setdefault(part, []).append(megabytes([process]))
                sizes = {kind: megabytes(own) for kind, own in by_kind(browser).items()}
                memory["browser"].setdefault(part, []).append(sum(sizes.values()))
                for kind, size in sizes.items():
                    parts_of_browser[kind].setdefault(part, []).append(size)
        except psutil.Error:
            continue  # a process has just ended
        if sys.stderr.isatty():
            print(f"{len(bot.of('cleared'))} levels", end="\r", file=sys.stderr)
        time.sleep(2)
    (machine.home / "events.json").write_text(json.dumps(bot.events))
    print(bot.errors, *(note["text"] for note in bot.of("note")), sep="\n", file=sys.stderr)
    ended = bot.events[-1]
    verdict = {key: ended[key] for key in ("levels", "clicks", "ended", "tank", "tank_source")}
    if game:
        (machine.home / "presses.json").write_text(json.dumps(game.presses))
        verdict |= judge(game, bot) | {"true tank": game.state()["tank"]}

medians, by_process = (
    {name: [round(statistics.median(it)) for it in parts.values()] for name, parts in sizes.items()}
    for sizes in (memory, parts_of_browser)
)
games = [it["ended"] for it in ended["games"]]
print(json.dumps(verdict | {"games": games, "MB by tenth": medians | by_process}))
is_judged = given.levels >= MIN_LEVELS_TO_JUDGE_MEMORY and ended["ended"] == "levels"
grows = is_judged and any(max(parts[1:]) > MAX_GROWTH * parts[1] for parts in medians.values())
has_faults = game and (verdict["tank"] != verdict["true tank"] or any(verdict[name] for name in FAULTS))
sys.exit(bool(grows or games != ["levels"] or has_faults))
