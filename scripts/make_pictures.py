"""Makes the pictures in fixtures/ and docs/images again, from the practice game under Xvfb. Arguments name some.

The samples in fixtures/formats are never made again: they stand for what a release saved.
With TENWATER_LANGUAGE=zh, `overlay`, `app` and `wizard` make the Chinese guide's pictures, in docs/images/zh.
"""

import io
import json
import random
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import mss
import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from support import browsers
from support.alterations import toast
from support.app import click_in_game
from support.desk import Desk, Machine, wait_until
from support.games import WebGame
from support.player import Player
from support.readers import reader
from support.wizard import Driver
from tenwater_bot.practice.server import SKINS
from tenwater_bot.storage.images import load_image
from tenwater_bot.translation import language, tr
from tenwater_bot.ui.evidence import draw_evidence

ROOT = Path(__file__).parent.parent
SHOTS, IMAGES, SIZE = ROOT / "fixtures" / "screenshots", ROOT / "docs" / "images", "1100x900x24"
GUIDE_IMAGES = IMAGES if language() == "en" else IMAGES / language()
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
            game.server.reports.clear()
            game.order(REPORT_BOX % button if button else "report()")
            report = wait_until(lambda: game.server.reports).pop()
            truth[f"{name}.png"] = {"scene": scene, "button": report.get("box"), "tank": report.get("tank")}
    write_truth(ROOT / "fixtures" / "screens", truth)


def write_truth(folder, truth):
    lines = ",\n".join(f' "{name}": {json.dumps(facts)}' for name, facts in truth.items())
    (folder / "truth.json").write_text(f"{{\n{lines}\n}}\n")


def film(desk, name, until, size):
    """Record the game's window as a GIF. Captures leave the pointer out, so one is drawn."""
    frames, scale = [], size[0] / 890
    while not until():
        frame = grab(desk, (75, 112, 965, 112 + round(size[1] / scale)))
        x, y = (int(part[2:]) for part in desk.xdotool("getmouselocation").split()[:2])
        arrow = [(x - 75 + across, y - 112 + down) for across, down in ((0, 0), (0, 24), (7, 18), (17, 17))]
        ImageDraw.Draw(frame).polygon(arrow, "black", "white", 2)
        frames.append(frame.resize(size, Image.Resampling.LANCZOS))
        time.sleep(0.08 - time.monotonic() % 0.08)
    sample = Image.fromarray(np.vstack(frames[:: len(frames) // 8]))
    palette = sample.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(GUIDE_IMAGES / name, save_all=True, append_images=rest, duration=80, loop=0)


def overlay(home):
    with Desk(home, SIZE) as desk:
        game = WebGame(desk, seed=2, speed=1.2)
        bot = desk.bot("run", "--hint", "--rules", "tick")
        player = Player(desk, game)
        wait_until(player.ring)
        recording = threading.Thread(target=film, args=(desk, "overlay.gif", lambda: bot.of("cleared"), (623, 490)))
        recording.start()
        while not bot.of("cleared"):
            time.sleep(1.2)  # for a viewer to read the hint
            player.move()
        recording.join()


def playing(home):
    with Desk(home, SIZE) as desk:
        WebGame(desk, seed=2, speed=1.5)
        bot = desk.bot("run", "--yes", "--levels", 4)
        bot.until(lambda: bot.of("note"))
        film(desk, "playing.gif", lambda: len(bot.of("cleared")) >= 2, (534, 379))


def app(home):
    """Analyse with a screenshot, then a hint run on the practice game with two mistakes, and its review."""
    with Machine(home) as machine, sync_playwright() as playwright:
        server = machine.bot("app", "--no-open")
        server.until(lambda: server.events)
        page = browsers.launch(playwright).new_page(viewport={"width": 1120, "height": 800})

        def save(name):
            Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(255).save(
                GUIDE_IMAGES / name, optimize=True
            )

        page.goto(server.events[0]["url"])
        page.set_input_files("#file", SHOTS / "garden.png")
        page.select_option("#rules", "tick")
        page.wait_for_timeout(12_000)
        save("app.png")
        page.click("nav [href='#play']")
        page.set_viewport_size({"width": 1120, "height": 600})
        page.wait_for_timeout(500)
        save("start.png")
        page.set_viewport_size({"width": 1120, "height": 800})
        page.click("#hints")
        page.wait_for_selector(".tap.first")
        for move in range(12):
            while not page.locator(".tap.first").count():  # press the card's button, if it shows
                page.wait_for_timeout(2000)
                if not page.locator(".tap.first").count():
                    click_in_game(page, (515, 380))
            if not move and language() == "en":  # only the English reference shows it
                page.wait_for_timeout(500)
                save("play.png")
            if move in (1, 6):
                click_in_game(page, (290, 95))
            else:
                page.locator(".tap.first").click(force=True)
            page.wait_for_timeout(1500)
        page.click("#stop")
        page.click("#review")
        page.wait_for_selector("#chart")
        page.set_viewport_size({"width": 1120, "height": 1230})
        page.wait_for_timeout(500)
        save("review.png")


def wizard(home):
    with Desk(home, SIZE) as desk:
        window = Driver(desk, "--image", SHOTS / "garden.png", "--profile", "十滴水")
        window.press(*map(tr, ("Next", "Next", "Restart button")))
        window.box((6.55, 5.2), (8.25, 5.8))
        x, y, width, height = window["box"]
        grab(desk, (x, y, x + width, y + height)).quantize(255).save(GUIDE_IMAGES / "wizard.png", optimize=True)


def plans(home):
    with Machine(home) as machine:
        steps, flight = IMAGES / "heat-map.gif", IMAGES / "flight.gif"
        steps.unlink(missing_ok=True)
        flight.unlink(missing_ok=True)
        machine.bot("solve", "preset3", "--gif", steps, "--flight-gif", flight).finish()


def evidence(_home):
    picture = load_image(SHOTS / "garden.png")
    picture = toast(random.Random(3), picture, reader().find(picture).grid.region)
    drawn = Image.fromarray(draw_evidence(picture, reader().find(picture))[..., ::-1])
    drawn.quantize(128).save(IMAGES / "evidence.png", optimize=True)


GUIDE_IMAGES.mkdir(exist_ok=True)
for make in (screenshots, screens, overlay, playing, app, wizard, plans, evidence):
    if make.__name__ in sys.argv or not sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            make(folder)
