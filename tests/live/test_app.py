"""The app on a real display: beside the game that it plays, and as the window of `run --url`."""

import itertools
import string
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support.app import click_in_game
from support.desk import HERE, collect, wait_until
from support.games import ServedGame, WebGame, assert_clean
from tenwater_bot.devices.browser.chromium import FLAGS, can_use_sandbox, find_chromium
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.vision.geometry import Grid

pytestmark = [pytest.mark.live, pytest.mark.usefixtures("browser_folder")]


def opened_address(desk):
    """Stand in for the user's browser. Return a function that waits for the address that it is given."""
    script, told = desk.home / "browser.py", desk.home / "address"
    script.write_text(f"import pathlib, sys; pathlib.Path({str(told)!r}).write_text(sys.argv[1])")
    desk.env["BROWSER"] = f"{sys.executable} {script} %s"
    return lambda: wait_until(lambda: told.exists() and told.read_text(), what="the browser to be started")


def test_the_command_alone_opens_the_app_which_plays_this_screen_from_a_window_beside_the_game(desk, browser):
    game, address = WebGame(desk, seed=2, speed=4), opened_address(desk)
    app = desk.start(desk.command)
    place = ["--window-position=1000,20", "--window-size=400,900"]
    options = {"executable_path": find_chromium(), "chromium_sandbox": can_use_sandbox(), "env": desk.env}
    window = desk.enter_context(browser.browser_type.launch(headless=False, args=[*FLAGS, *place], **options))
    page = window.new_page(no_viewport=True)
    page.goto(address())
    page.click("nav >> text=Play")
    page.check("[value=screen]")
    page.click("#start")
    expect(page.locator("#question")).to_contain_text("Is that your board, and may the bot take the mouse?")
    expect(page.locator("#stage .asked")).to_be_visible()
    assert not desk.presses and page.is_hidden("nav")
    page.click("#yes")
    expect(page.locator("#log")).to_contain_text("levels cleared: 1")
    assert page.is_hidden("#stage") and page.is_visible("#digits")
    page.click("#pause")
    page.wait_for_timeout(500)
    count = desk.presses
    page.wait_for_timeout(2500)
    assert desk.presses == count == len(game.presses)
    page.click("#pause")
    wait_until(lambda: desk.presses > count)
    app.terminate()
    assert app.wait(30) == 130 and not desk.button_is_held and all(it["on"] != "stray" for it in game.presses)
    expect(page.locator("#closed")).to_be_visible()
    assert desk.presses == len(game.presses) and list(desk.home.glob("state/*/recordings/*/report.html"))


def test_run_shows_its_own_browser_in_the_app_where_the_user_takes_a_move_and_closes_it(desk, visit):
    game, address = ServedGame(desk, seed=2, speed=4), opened_address(desk)
    bot = desk.bot("run", "--url", game.url)
    page = visit(address())
    expect(page.locator("#log")).to_contain_text("levels cleared: 1")
    bot.until(lambda: bot.events[-1]["event"] == "seen")
    page.click("#pause")
    bot.until(lambda: bot.said("paused"))
    page.wait_for_timeout(2000)
    count, cell = len(game.presses), CLASSIC.cell_at(game.state()["cells"].index(1))
    click_in_game(page, Grid(*bot.of("seen")[0]["region"]).middle_of(cell))
    assert wait_until(lambda: game.presses[count:])[0]["cell"] == list(cell) and page.is_hidden("#order")
    del game.presses[count]
    page.click("#pause")
    bot.until(lambda: len(bot.of("cleared")) == 2)
    page.close()
    ended = bot.finish(2)
    assert (ended["ended"], ended["reason"]) == ("browser", "the browser's window was closed")
    assert assert_clean(game, bot)["levels"] == 2 and not desk.presses


@pytest.mark.slow
def test_the_user_types_and_moves_the_mouse_all_through_a_run_and_neither_is_disturbed(desk):
    game, address, received, typed = ServedGame(desk, seed=2, speed=8, end="alert"), opened_address(desk), [], []
    game.add_script("onclick = () => open('/style.css')")
    editor = desk.start([sys.executable, HERE / "typewriter.py", 1100, 100, 250, 300], stdout=subprocess.PIPE)
    collect(editor.stdout, received, str.strip)
    desk.xdotool("windowactivate", "--sync", desk.window(editor.pid, "--pid"), "sleep", 0.3)
    bot = desk.bot("run", "--url", game.url, "--levels", 1)
    for step, letter in enumerate(itertools.cycle(string.ascii_lowercase)):
        place = (step * 97 % 1400, step * 61 % 1050) if step % 5 else (0, 0)  # all over, and in a corner
        desk.xdotool("mousemove", *place, "key", letter, "sleep", 0.1)
        typed.append(letter)
        assert desk.xdotool("getmouselocation").startswith("x:{} y:{} ".format(*place)) and step < 1000
        if bot.process.poll() is not None:
            break
    assert bot.finish()["levels"] == 1 and address() and not bot.said("paused") and bot.said("another tab")
    assert assert_clean(game, bot)["levels"] == 1 and bot.of("dismissed")
    assert received == typed and not desk.presses
