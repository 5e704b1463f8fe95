"""The wizard in a real window, driven by real mouse and key events."""

import json
import shutil
import signal
import time

import cv2
import numpy as np
import pytest

from support.games import WebGame, assert_clean
from support.samples import FORMATS, POND, SCREENS, SCREENSHOTS, TRUTH
from support.skins import made_to_order, one_outline
from support.wizard import MIDDLE, RIGHT, WHEEL_UP, Driver
from tenwater_bot.game.board import Board, Shape
from tenwater_bot.storage import profiles
from tenwater_bot.storage.images import load_image

pytestmark = pytest.mark.live
BOARD = TRUTH["pond.png"]["board"]
SIZES = BOARD.replace("/", "")


def profile_path(desk, name):
    return desk.home / "config" / "tenwater-bot" / "profiles" / f"{name}.json"


def test_every_step_on_a_picture(desk):
    x, y, width, height = truth = TRUTH["pond.png"]["region"]
    name = "十滴水"
    wizard = Driver(desk, "--image", POND, "--profile", name, "--region", f"{x + 140},{y + 50},{width},{height}")
    assert name in wizard["labels"]["heading"] and "first step" in wizard["disabled"]["Back"]
    assert "Save is disabled" in wizard["labels"]["reason"] or "Save are disabled" in wizard["labels"]["reason"]
    wizard.drag((x + 400, y + 300), (x + 268, y + 244))
    assert wizard["sizes"] == SIZES and wizard["grid"] == pytest.approx(truth, abs=4)

    wizard.press("Next")
    fitted = wizard["zoom"]
    wizard.click_cell(1, 1, RIGHT)
    assert wizard["sizes"][0] == "3" and "row 1, column 1" in wizard["disabled"]["Next"].lower()
    wizard.keys("Return")
    assert "Drops" in wizard["labels"]["heading"] and "Next and Save are disabled" in wizard["labels"]["reason"]
    wizard.keys("Down", "1", "2")
    assert wizard["sizes"][6:8] == "12"
    wizard.keys("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y")
    assert wizard["sizes"] == "3" + SIZES[1:]
    wizard.send("windowsize", desk.window("calibration"), 700, 500)
    assert wizard["box"][2:] == [700, 500] and wizard["zoom"] < 0.8 * fitted
    small = wizard["zoom"]
    wizard.click_cell(1, 1, WHEEL_UP)
    before = wizard["origin"]
    wizard.drag((x + 50, y + 50), (x + 50, y + 90), MIDDLE)
    assert wizard["zoom"] > 1.1 * small and wizard["origin"][1] > before[1]
    wizard.click_cell(1, 1)
    assert wizard["sizes"] == SIZES

    wizard.press("Next")
    assert wizard["tools"]["Tank"] == "reads 10"
    wizard.box((6.5, 0.85), (7.3, 1.5))  # the level's number
    assert wizard["tools"]["Tank"] == "reads 1"
    wizard.box((6.5, 1.75), (7.5, 2.35))
    wizard.press("Start button")
    wizard.box((6.55, 5.2), (8.25, 5.8))
    assert "also shows during play" in wizard["labels"]["status"]
    wizard.open_picture(SCREENS / "title.png")
    left, top, across, down = json.loads((SCREENS / "truth.json").read_text())["title.png"]["button"]
    wizard.drag((left, top), (left + across, top + down))
    assert wizard["tools"]["Start button"] == "marked, showing"
    wizard.press("Next")
    assert "Tank: reads 10" in wizard["labels"]["status"]
    wizard.press("Save")
    assert wizard.bot.finish()["board"] == BOARD
    made = profiles.load(profile_path(desk, name))
    point = made.marks["start"].find(load_image(SCREENS / "title.png"), made.region)
    assert point == pytest.approx((left + across / 2, top + down / 2), abs=4) and made.counters.confirmed


@pytest.mark.slow
def test_a_profile_is_opened_whole_and_cancel_or_ctrl_c_leaves_it_alone(desk):
    path = shutil.copy(FORMATS / "profile-1.json", desk.home / "<b>old.json")
    before, arguments = profiles.load(path), ("--image", SCREENSHOTS / "pond-notice.png", "--profile", path)
    wizard = Driver(desk, *arguments)
    wizard.press("Next", "Next")
    wizard.keys("Delete", "Escape")
    wizard.press("Cancel")
    assert wizard["tools"]["Tank"] == "not marked"
    wizard.press("Cancel", "Discard")
    wizard.bot.finish(1)
    wizard = Driver(desk, *arguments)
    wizard.bot.process.send_signal(signal.SIGINT)
    wizard.bot.finish(130)
    assert path.read_bytes() == (FORMATS / "profile-1.json").read_bytes()

    wizard = Driver(desk, *arguments)
    wizard.keys("ctrl+s")
    wizard.bot.finish()
    after = profiles.load(path)
    assert (after.counters, after.play, set(after.marks)) == (before.counters, before.play, set(before.marks))
    assert before.marks and (after.skin.templates == before.skin.templates).all()


@pytest.mark.slow
def test_buttons_marked_on_the_live_screen_are_pressed_in_a_run(desk):
    page = {"seed": 2, "speed": 3, "tank": 1, "rules": "bupt"}
    game = WebGame(desk, **page)
    wizard = Driver(desk, "--profile", "mine")
    wizard.press("Next", "Next", "Restart button")
    wizard.box((6.55, 5.2), (8.25, 5.8))
    presses, visited = desk.presses, set()
    desk.xdotool("mousemove", *wizard["places"]["Next"], "click", 1)
    for _ in range(45):
        visited.add(desk.xdotool("getmouselocation"))
        time.sleep(0.1)
    assert len(visited) >= 4 and desk.presses == presses + 1  # the tour, without a click
    wizard.settle()
    game.order(f"location = '{game.server.url(title=1, **page)}'")
    wizard.press("Back", "Start button", "Capture again")
    left, top, across, down = json.loads((SCREENS / "truth.json").read_text())["title.png"]["button"]
    wizard.drag((left, top), (left + across, top + down))
    wizard.press("Save")
    assert wizard.bot.finish()["board"] == BOARD and not game.presses

    desk.forget_presses()
    bot = desk.bot("run", "--profile", "mine", "--games", 2, "--levels", 2)
    assert bot.finish()["ended"] == "lost" and bot.of("seen")[0]["tank"] == 1
    assert (bot.of("dismissed")[0]["what"], bot.of("dismissed")[0]["label"]) == ("start", "Start")
    assert [press["on"] for press in game.presses].count("restart") == 1 and game.presses[-1]["on"] == "cell"
    assert_clean(game, bot)


def test_a_board_of_another_shape_whose_sizes_differ_only_in_colour_is_taught(desk, cli):
    shape, shot = Shape(4, 5, 5), desk.home / "shot.png"
    skin, first, second = one_outline(made_to_order("frame", shape), "colour"), "12345/50123/45012/30451", "54321/01520"
    cv2.imwrite(str(shot), np.pad(skin.draw(Board.parse(first).cells), ((90, 90), (90, 90), (0, 0)), "edge"))
    wizard = Driver(desk, "--image", shot, "--profile", "colours")
    for name, value in ("Rows", 4), ("Columns", 5):
        wizard.set_number(name, value)
    wizard.drag((30, 30), (40, 40))  # too small for a grid, so it is refused
    assert "not tiny" in wizard["labels"]["status"]
    wizard.drag((122, 118), (418, 362))
    assert wizard["grid"] == pytest.approx((120, 120, 300, 240), abs=1.5)
    wizard.press("Next")
    wizard.set_number("Biggest drop", 5)
    wizard.keys(*first.replace("/", ""))
    assert wizard["sizes"] == first.replace("/", "")
    wizard.press("Next", "Save")
    wizard.bot.finish()
    board = Board.parse(f"{second}/{second}")
    cv2.imwrite(str(shot), np.pad(skin.draw(board.cells), ((40, 140), (150, 30), (0, 0)), "edge"))
    assert cli("read", shot, "--profile", profile_path(desk, "colours"), "--json").lines[0]["board"] == str(board)
