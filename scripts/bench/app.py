"""Pastes phone screenshots into the running app, and times its first advice and its values beside `solve`.

python scripts/bench/app.py [FOLDER ...]      # the practice game's skins, and copies of other games
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from playwright.sync_api import sync_playwright

from support import browsers
from support.app import send_file
from support.desk import Machine
from support.games import ServedGame
from tenwater_bot.practice.server import SKINS

# Milliseconds from the paste: to the first tap on the picture, and to the last time that a drop lacked a value.
WATCH = """new MutationObserver(() => {
  const now = performance.now() - window.sentAt, cells = [...document.querySelectorAll("#table .cell")];
  if (document.querySelector("#picture .tap")) window.adviceAt ??= now;
  const lacks = cell => cell.dataset.size !== "0" && ["", "?"].includes(cell.querySelector(".badge").textContent);
  window.valuesAt = !cells.length || cells.some(lacks) ? null : window.valuesAt ?? now;
}).observe(document, { subtree: true, childList: true })"""

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("folders", nargs="*", type=Path)
parser.add_argument("--seeds", type=int, default=3)
parser.add_argument("--profiles", action="store_true", help="save a profile of each of the first three games first")
given = parser.parse_args()

with tempfile.TemporaryDirectory() as folder, Machine(folder) as machine, sync_playwright() as playwright:
    browser, shots, rows = browsers.launch(playwright), [], []
    for seed in range(1, given.seeds + 1):
        for name in *SKINS, *given.folders:
            game = ServedGame(machine, name if isinstance(name, Path) else None, skin=name, seed=seed)
            phone = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=3, is_mobile=True)
            phone.goto(game.url)
            phone.wait_for_timeout(1500)
            shots.append(Path(folder, f"{Path(name).name}-{seed}.png"))
            phone.screenshot(path=shots[-1])
            phone.close()
    for shot in shots[: 3 * given.profiles]:
        machine.bot("calibrate", "--image", shot, "--yes").finish()
    app = machine.bot("app", "--no-open")
    app.until(lambda: app.events)
    time.sleep(5)
    for shot in shots:
        page = browser.new_page()
        page.goto(app.events[0]["url"])
        page.wait_for_selector("#choose")
        page.evaluate(f"void {WATCH}")
        send_file(page, shot.read_bytes())
        page.wait_for_timeout(6000)
        times = [page.evaluate(f"window.{name}At / 1000 || null") for name in ("advice", "values")]
        page.close()
        began = time.perf_counter()
        subprocess.run([*machine.command, "solve", shot], env=machine.env, capture_output=True, check=False)
        rows.append((*times, time.perf_counter() - began))
        print(shot.name, *(it and round(it, 2) for it in rows[-1]), flush=True)

for name, seconds in zip(("first advice", "all values", "solve"), zip(*rows, strict=True), strict=True):
    found = list(filter(None, seconds))
    print(f"{name}: {len(found)} of {len(rows)}, median {statistics.median(found):.2f} s, slowest {max(found):.2f} s")
