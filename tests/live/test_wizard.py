"""The wizard in a real window, driven by real mouse events."""

import time

import pytest

from support.games import WebGame, assert_clean
from support.samples import POND, TRUTH
from support.wizard import Driver

pytestmark = pytest.mark.live


def test_correct_a_cell_mark_the_tank_and_the_restart_button_and_play_two_games(desk):
    game = WebGame(desk, seed=2, speed=3, tank=1, rules="bupt")
    right = TRUTH["pond.png"]["board"]
    wrong = str((int(right[0]) - 1) % 5) + right[1:]
    wizard = Driver(desk, "--profile", "mine", "--board", wrong)
    wizard.press("Next")
    wizard.press("Next")  # refused, since the first cell does not look like its label
    wizard.click_cell(1, 1)
    wizard.press("Next")
    wizard.box((6.5, 1.75), (7.5, 2.35))
    desk.xdotool("key", "1", "sleep", 0.3, "key", "Return")
    wizard.press("Restart")
    wizard.box((6.55, 5.2), (8.25, 5.8))
    presses, visited = desk.presses, set()
    wizard.press("Next")
    for _ in range(45):
        visited.add(desk.xdotool("getmouselocation"))
        time.sleep(0.1)
    assert len(visited) >= 4 and desk.presses == presses + 1  # the tour, without a click
    wizard.press("Save")
    assert wizard.bot.finish()["board"] == right and not game.presses

    desk.forget_presses()
    bot = desk.bot("run", "--profile", "mine", "--games", 2, "--levels", 2)
    assert bot.finish()["ended"] == "lost" and bot.of("seen")[0]["tank"] == 1
    assert [press["on"] for press in game.presses].count("restart") == 1 and game.presses[-1]["on"] == "cell"
    assert_clean(game, bot)


@pytest.mark.parametrize("saves", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_drag_the_grid_onto_the_board_of_an_image(desk, saves):
    x, y, width, height = truth = TRUTH["pond.png"]["region"]
    wizard = Driver(desk, "--image", POND, "--profile", "mine", "--region", f"{x + 140},{y + 50},{width},{height}")
    wizard.drag_picture(POND, (x + 400, y + 300), (x + 268, y + 244))
    for name in ("Next", "Next", "Back", "Next", "Next", "Save" if saves else "Quit"):
        wizard.press(name)
    made = wizard.bot.finish(0 if saves else 1)
    assert (desk.home / "config" / "tenwater-bot" / "profiles" / "mine.json").exists() == saves
    if saves:
        assert made["board"] == TRUTH["pond.png"]["board"] and made["region"] == pytest.approx(truth, abs=4)
