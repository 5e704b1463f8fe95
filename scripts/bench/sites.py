"""Plays a game inside a made-up games site, from an empty config folder, and prints the referee's verdict.

python scripts/bench/sites.py classic FOLDER --size 700x1000    # with --url and --headless
python scripts/bench/sites.py classic FOLDER --desktop    # in a Chromium window, scrolled to the game

FOLDER is a copy of BUPT's or dxalh's game, or of sds. With none, it plays the practice game.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import Desk, Machine
from support.games import FAULTS, ServedGame, judge
from support.sites import LAYOUTS, Site
from tenwater_bot.practice.window import chromium

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("layout", choices=LAYOUTS)
parser.add_argument("folder", nargs="?", type=Path)
parser.add_argument("--size", default="900x760", help="of the game's frame")
parser.add_argument("--levels", type=int, default=3)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--desktop", action="store_true")
parser.add_argument("--keep", type=Path, help="an empty folder for the profile and the recording")
given, for_the_bot = parser.parse_known_args()

with tempfile.TemporaryDirectory() as scratch:
    home = given.keep or scratch
    with Desk(home, "1400x1400x24") if given.desktop else Machine(home) as machine:
        game = ServedGame(machine, given.folder, seed=given.seed)
        site = Site(game, given.layout, tuple(map(int, given.size.split("x"))))
        if given.desktop:
            with mock.patch.dict(os.environ, machine.env):
                machine.enter_context(
                    chromium(["--window-size=1340,1380", "--window-position=20,0", site.url + "#game"])
                )
            machine.window("十滴水|Chromium")
        bot = machine.bot(
            "run",
            "--yes",
            "--levels",
            given.levels,
            *(() if given.desktop else ("--url", site.url, "--headless")),
            *for_the_bot,
        )
        bot.process.wait()
        if given.desktop:
            machine.screenshot(machine.home / "last.png")
        verdict, profiles = judge(game, bot, site.pressed), list(machine.home.glob("config/**/*.json"))
        told = (event for event in bot.events if event["event"] in ("note", "dismissed", "ended"))
        print(
            bot.errors,
            *(f"{it['seconds']:6.1f} {it.get('text') or it.get('label') or it.get('reason')}" for it in told),
            sep="\n",
            file=sys.stderr,
        )
        widths = [round(json.loads(file.read_text())["region"][2]) for file in profiles]

print(json.dumps(verdict | {"pressed on the site": site.pressed, "widths of saved boards": widths}))
is_stray = {"advert", "accept", "page"} & set(site.pressed)
sys.exit(bool(is_stray) or len(widths) != 1 or bot.events[-1]["ended"] != "levels" or any(verdict[it] for it in FAULTS))
