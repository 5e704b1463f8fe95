"""The window of the bot's own browser on a real display, with a user beside it."""

import itertools
import string
import subprocess
import sys
import time

import cv2
import numpy as np
import pytest

from support.desk import HERE, collect, wait_until
from support.games import ServedGame, assert_clean
from tenwater_bot.devices.browser.tab import AREA
from tenwater_bot.game.board import CLASSIC, Cell
from tenwater_bot.vision.geometry import Grid, Region

pytestmark = [pytest.mark.live, pytest.mark.usefixtures("browser_folder")]
TITLE, YELLOW, GREY, BAR = "^tenwater-bot - ", (0, 196, 255), (173, 161, 147), (32, 24, 18)


class Window:
    """The window, by its pixels."""

    def __init__(self, desk, button=YELLOW):
        self.desk, self.id = desk, desk.window(TITLE)
        self.button = min(wait_until(lambda: self._boxes(button), what="the Pause button"), key=lambda it: it.x)
        row = self._screen()[round(self.button.y) - 2]
        bar = np.flatnonzero((row == BAR).all(axis=1))
        width = np.ptp(bar) + 1
        self.page = Region(bar[0], self.button.bottom + 8, width, width * AREA.height / AREA.width)

    def _screen(self):
        self.desk.screenshot(self.desk.home / "screen.png")
        return cv2.imread(str(self.desk.home / "screen.png"))

    def yellow(self):
        """The rings and the buttons over the page."""
        return [box for box in self._boxes(YELLOW) if box.y > self.page.y]

    def buttons(self):
        return [box for box in self._boxes(YELLOW) if box.y < self.page.y]

    def _boxes(self, colour):
        mask = cv2.inRange(self._screen(), colour, colour)
        return [Region(*box[:4].tolist()) for box in cv2.connectedComponentsWithStats(mask)[2][1:] if box[4] > 150]

    def cell(self, region, cell):
        """A cell on the screen, given the grid in the page."""
        return (
            Grid(*region).scaled(self.page.width / AREA.width).moved(*self.page[:2]).cell(CLASSIC.position(Cell(*cell)))
        )

    def click(self, box):
        self.desk.xdotool("mousemove", *map(round, box.centre), "click", 1)


def test_the_user_types_and_moves_the_mouse_all_through_a_run_and_neither_is_disturbed(desk):
    game, received, typed = ServedGame(desk, seed=2, speed=8, end="alert"), [], []
    game.add_script("onclick = () => open('/style.css')")
    editor = desk.start([sys.executable, HERE / "typewriter.py", 1100, 100, 250, 300], stdout=subprocess.PIPE)
    collect(editor.stdout, received, str.strip)
    desk.xdotool("windowactivate", "--sync", desk.window(editor.pid, "--pid"), "sleep", 0.3)
    bot, was_shown = desk.bot("run", "--url", game.url, "--levels", 1), False
    for step, letter in enumerate(itertools.cycle(string.ascii_lowercase)):
        place = (step * 97 % 1400, step * 61 % 1050) if step % 5 else (0, 0)  # over both windows, and in a corner
        desk.xdotool("mousemove", *place, "key", letter, "sleep", 0.1)
        typed.append(letter)
        assert desk.xdotool("getmouselocation").startswith("x:{} y:{} ".format(*place)) and step < 1000
        was_shown = was_shown or bool(
            desk.run("xdotool", "search", "--onlyvisible", "--name", TITLE, check=False).stdout
        )
        if bot.process.poll() is not None:
            break
    assert bot.finish()["levels"] == 1 and was_shown and not bot.said("paused") and bot.said("another tab")
    assert assert_clean(game, bot)["levels"] == 1 and bot.of("dismissed")
    assert received == typed and not desk.presses


def test_the_window_shows_clicks_and_the_user_pauses_takes_a_move_and_closes_it(desk):
    game = ServedGame(desk, seed=2, speed=2)
    bot = desk.bot("run", "--url", game.url)
    window = Window(desk)

    def rings_a_click():
        rings, moves = window.yellow(), bot.of("seen")[-2:]
        return any(window.cell(it["region"], it["click"]).contains(*ring.centre) for it in moves for ring in rings)

    wait_until(rings_a_click, what="a ring on the clicked cell")
    wait_until(lambda: bot.of("cleared") and bot.events[-1]["event"] == "seen")
    window.click(window.button)
    bot.until(lambda: bot.said("paused"))
    time.sleep(1)
    count, region = len(game.presses), bot.of("seen")[0]["region"]
    time.sleep(4)
    assert len(game.presses) == count

    def take_a_move():
        cell, before = list(CLASSIC.cell_at(game.state()["cells"].index(1))), len(game.presses)
        window.click(window.cell(region, cell))
        return wait_until(lambda: [it for it in game.presses[before:] if it["cell"] == cell], 5, "the user's click")[0]

    own = [take_a_move()]
    window.click(window.button)
    bot.until(lambda: len(bot.of("cleared")) == 2)
    own.append(take_a_move())  # with no pause this time
    count = len(game.presses)
    time.sleep(2)
    assert len(game.presses) == count
    bot.until(lambda: len(bot.of("cleared")) == 3)
    desk.xdotool("windowactivate", "--sync", window.id, "key", "ctrl+shift+w")
    ended = bot.finish(2)
    assert (ended["ended"], ended["reason"]) == ("browser", "the browser's window was closed")
    game.presses[:] = [press for press in game.presses if not any(press is it for it in own)]
    assert assert_clean(game, bot)["levels"] == 3


def test_the_user_points_at_the_game_where_the_bot_would_try_a_bigger_one(desk):
    game = ServedGame(desk, seed=2, speed=20)
    frames = (f'<iframe src="{game.url}" width="{size}" height="{size}"></iframe>' for size in (640, 560))
    url = game.page("two.html", f"<script>onclick = () => document.body.innerHTML = `{''.join(frames)}`</script><body>")
    bot = desk.bot("run", "--url", url)
    window = Window(desk)
    pause, point = sorted(window.buttons(), key=lambda it: it.x)
    place = window.cell((800, 150, 300, 300), (3, 3))
    for box in pause, place, point, place, pause:  # the first click on the page brings the two games
        window.click(box)
        time.sleep(0.7)
    bot.until_clicks(1)
    assert bot.said("where you have pointed") and bot.of("seen")[0]["region"][0] > 640


def test_hints_are_drawn_in_the_window_and_the_user_answers_the_alert(desk):
    game = ServedGame(desk, seed=2, speed=4, end="alert")
    bot = desk.bot("run", "--url", game.url, "--hint", "--levels", 1)
    window = Window(desk, GREY)
    for count in itertools.count(1):
        bot.until_clicks(count)
        seen = bot.of("seen")[-1]
        cell, arcs = window.cell(seen["region"], seen["click"]), wait_until(lambda: window.yellow(), what="a ring")
        assert all(cell.padded(30, 30).contains(*arc.centre) for arc in arcs)
        window.click(cell)
        if len(seen["plan"]) == 1:
            break
    window.click(wait_until(lambda: [it for it in window.yellow() if it.width > 90], what="the alert's button")[0])
    assert bot.finish()["clicks"] == len(game.presses) and not bot.of("dismissed")
