"""Makes the pictures in fixtures/ and docs/images again, from the practice game under Xvfb. Arguments name some.

The samples in fixtures/formats are never made again: they stand for what a release saved.
"""

import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import mss
from PIL import Image

from support.alterations import toast
from support.desk import Desk, wait_until
from support.games import WebGame
from support.readers import reader
from support.wizard import Driver
from tenwater_bot.practice.browser import chromium
from tenwater_bot.practice.server import SKINS
from tenwater_bot.storage.images import load_image
from tenwater_bot.ui.evidence import draw_evidence
from tenwater_calibration.wizard.window import HEIGHT, TITLE, WIDTH

ROOT = Path(__file__).parent.parent
SHOTS, IMAGES, SIZE = ROOT / "fixtures" / "screenshots", ROOT / "docs" / "images", "1100x900x24"
CLEAR = "game.cells.fill(0); dispatchEvent(new Event('resize'))"
LOSE = "game.tank = 0; dispatchEvent(new Event('resize'))"
SCREENS = {  # the scene, the button that goes on, a script that leads there, and the page's options
    "title": ("menu", "#start", "", {"skin": "paper", "title": 1}),
    "title-zh": ("menu", "#start", "", {"skin": "neon", "title": 1, "language": "zh"}),
    "instructions-zh": ("menu", "#start", "start.click()", {"skin": "paper", "title": 1, "language": "zh"}),
    "card-zh": ("level-end", "#notice button", CLEAR, {"skin": "neon", "language": "zh"}),
    "lost": ("game-over", "#restart", LOSE, {"skin": "neon"}),
    "flask": ("playing", None, "", {"skin": "neon", "counter": "flask", "tank": 7}),
    "inline": ("playing", None, "", {"skin": "paper", "counter": "inline", "tank": 6}),
    "inline-zh": ("playing", None, "", {"skin": "neon", "counter": "inline", "tank": 15, "language": "zh"}),
    "words": ("playing", None, "", {"skin": "paper", "counter": "words", "tank": 6}),
}
REPORT_BOX = """{
  const { x, y, width, height } = document.querySelector("%s").getBoundingClientRect();
  const border = (outerWidth - innerWidth) / 2, top = screenY + outerHeight - innerHeight - border;
  const box = [screenX + border + x, top + y, width, height].map(Math.round);
  fetch("/referee", { method: "POST", body: JSON.stringify({ on: "report", box }) });
}"""


def grab(desk, box=None):
    with mss.MSS(display=desk.env["DISPLAY"]) as screen:
        shot = screen.grab(box or screen.monitors[0])
    return Image.frombytes("RGB", shot.size, shot.rgb)


def screenshots(home):
    """The truth is the game's own: its state, and its canvas's place as the page reports it."""
    truth = {}
    for skin in SKINS:
        with Desk(home, SIZE) as desk:
            game = WebGame(desk, skin=skin, seed=2)
            time.sleep(2)  # the drops grow in
            grab(desk).save(SHOTS / f"{skin}.png", optimize=True)
            desk.xdotool("mousemove", 800, 780, "click", 1)
            press = wait_until(lambda game=game: game.presses)[0]
            truth[f"{skin}.png"] = {"board": press["board"], "region": press["region"]}
            if skin == "pond":
                for name, order in (("notice", CLEAR), ("alert", "alert('Hello')")):
                    game.order(order)
                    time.sleep(1.5)
                    grab(desk).save(SHOTS / f"pond-{name}.png", optimize=True)
                    truth[f"pond-{name}.png"] = {"board": None, "region": None}
    write_truth(SHOTS, truth)


def screens(home):
    """Each kind of scene and counter. The button's box is the page's own."""
    truth = {}
    with Desk(home, SIZE) as desk:
        game = WebGame(desk)
        for name, (scene, button, script, page) in SCREENS.items():
            game.order(f"location = '{game.server.url(seed=2, **page)}'")
            time.sleep(2)
            game.order(script)
            time.sleep(1.5)
            grab(desk).save(ROOT / "fixtures" / "screens" / f"{name}.png", optimize=True)
            game.order(REPORT_BOX % button if button else "report()")
            report = wait_until(lambda: game.server.reports).pop()
            truth[f"{name}.png"] = {"scene": scene, "button": report.get("box"), "tank": report.get("tank")}
    write_truth(ROOT / "fixtures" / "screens", truth)


def write_truth(folder, truth):
    lines = ",\n".join(f' "{name}": {json.dumps(facts)}' for name, facts in truth.items())
    (folder / "truth.json").write_text(f"{{\n{lines}\n}}\n")


def play_and_report(home):
    with Desk(home, SIZE) as desk:
        game, frames = WebGame(desk, seed=2, speed=1.5), []
        bot = desk.bot("run", "--yes", "--levels", 6)
        bot.until(lambda: bot.of("note"))
        while len(bot.of("cleared")) < 2:
            frames.append(grab(desk, (75, 112, 965, 744)).resize((534, 379), Image.Resampling.LANCZOS))
            time.sleep(0.08 - time.monotonic() % 0.08)
        palette = frames[0].quantize(96)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
        first.save(IMAGES / "playing.gif", save_all=True, append_images=rest, duration=80, loop=0)
        report = Path(bot.finish()["recording"]) / "report.html"
        game.browser.terminate()
        with (
            mock.patch.dict(os.environ, desk.env),
            chromium([f"--app={report.as_uri()}", "--window-size=1100,780", "--window-position=0,0"]),
        ):
            desk.window("tenwater-bot")
            desk.xdotool("sleep", 2, "key", *["Right"] * 7, "sleep", 1)
            grab(desk, (4, 30, 1096, 740)).save(IMAGES / "report.png", optimize=True)


def wizard_and_plans(home):
    with Desk(home, SIZE) as desk:
        wizard = Driver(desk, "--image", SHOTS / "garden.png")
        wizard.press("Next")
        wizard.click_cell(2, 3)
        x, y = desk.origin(desk.window(TITLE))
        grab(desk, (x, y, x + WIDTH, y + HEIGHT)).save(IMAGES / "wizard.png", optimize=True)
        desk.bot("solve", "preset3", "--gif", IMAGES / "heat-map.gif", "--flight-gif", IMAGES / "flight.gif").finish()


def evidence(_home):
    picture = load_image(SHOTS / "garden.png")
    picture = toast(random.Random(3), picture, reader().find(picture).grid.region)
    drawn = Image.fromarray(draw_evidence(picture, reader().find(picture))[..., ::-1])
    drawn.quantize(128).save(IMAGES / "evidence.png", optimize=True)


for make in (screenshots, screens, play_and_report, wizard_and_plans, evidence):
    if make.__name__ in sys.argv or not sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            make(folder)
