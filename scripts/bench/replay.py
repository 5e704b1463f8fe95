"""Times `replay`, with a report, on screenshots of the practice game, with this installation and with a baseline.

python scripts/bench/replay.py OTHER/bin/tenwater-bot

Each of four skins is played for a quarter of the screenshots, one before each click, so no two are alike.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support import browsers
from support.desk import BOT
from tenwater_bot.api import solve
from tenwater_bot.practice.server import PRACTICE, Server

SKINS = "garden", "neon", "paper", "pond"
AT_REST = "!game.moving && !game.chain && !game.notice && game.cells.some(Boolean)"
READING = "board", "tank", "level"


def take_screenshots(folder, count):
    """Save the screenshots, and return what the game says that each shows."""
    truths = []
    with Server() as server, sync_playwright() as playwright:
        browser = browsers.launch(playwright)
        for seed, skin in enumerate(SKINS):
            page = browser.new_page(viewport={"width": 1100, "height": 900})
            page.goto(server.url(skin=skin, seed=seed, speed=20, end="banner"))
            page.evaluate("async () => { window.game = (await import('./game.js')).game; }")
            while len(truths) < count * (seed + 1) // len(SKINS):
                page.wait_for_function(f"() => {AT_REST}")
                page.screenshot(path=folder / f"{len(truths):04}.png")
                cells, tank, level = page.evaluate("[game.cells, game.tank, game.level]")
                truths.append(["/".join("".join(map(str, cells[at : at + 6])) for at in range(0, 36, 6)), tank, level])
                row, column = solve(cells, PRACTICE, tank, 0).clicks[0]
                box = page.locator("canvas").bounding_box()
                pitch = box["width"] / (6 + 2 / 3)
                page.mouse.click(box["x"] + pitch * (column - 1 / 6), box["y"] + pitch * (row - 1 / 6))
                page.mouse.move(0, 0)
                page.wait_for_timeout(50)
    return truths


def replay(command, shots, truths):
    """Return the seconds that a replay took, and its other figures in words."""
    with tempfile.TemporaryDirectory() as home:
        command = [*command, "replay", shots, "--budget", "0", "--report", f"{home}/report.html", "--json"]
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"XDG_CONFIG_HOME": home})
        lines, usage = list(map(json.loads, process.stdout)), os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - began
    pairs = [
        (line[key], true)
        for line, truth in zip(lines, truths, strict=True)
        for key, true in zip(READING, truth, strict=True)
    ]
    right, wrong = sum(read == true for read, true in pairs), sum(read not in (None, true) for read, true in pairs)
    return (
        seconds,
        f"{usage.ru_maxrss >> 10} MB; of {len(pairs)} boards, tanks and levels, {right} right, {wrong} wrong",
    )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("--count", type=int, default=100)
parser.add_argument("--rounds", type=int, default=3)
given = parser.parse_args()
commands = {"baseline": [given.baseline], "this": BOT}
for command in commands.values():
    subprocess.run([*command, "solve", "preset1"], capture_output=True, check=True)  # compiles, if need be
with tempfile.TemporaryDirectory() as folder:
    truths = take_screenshots(Path(folder), given.count)
    rounds = [{name: replay(it, folder, truths) for name, it in commands.items()} for _ in range(given.rounds)]
for name in commands:
    print(f"{name}: median {statistics.median(it[name][0] for it in rounds):.1f} s, {rounds[-1][name][1]}")
