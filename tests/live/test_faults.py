"""Faults on a real display. Each must end in recovery or a clear stop, and every press is counted."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from support.desk import Desk, end, wait_until
from support.games import WebGame, assert_clean, judge
from tenwater_bot.storage import profiles

pytestmark = pytest.mark.live
slow = pytest.mark.slow

# Runs in the bot's process: calls `strike` once, at the n-th call of a method, just after it returns.
STRIKE = """
import itertools, os, signal, subprocess, time
{setup}
real, calls = {target}, itertools.count(1)
def wrapped(*arguments, **options):
    result = real(*arguments, **options)
    if next(calls) == {call}:
        {strike}
    return result
{target} = wrapped
"""
SIGNAL = "os.kill(os.getpid(), signal.{}); time.sleep(0.3)"
ADVERT = """
const advert = document.body.appendChild(document.createElement("div"));
advert.style = "position: absolute; left: 660px; top: 300px; width: 230px; height: 180px; font-size: 60px";
setInterval(() => {
  advert.style.background = `hsl(${Math.random() * 360} 90% 60%)`;
  advert.textContent = Math.floor(Math.random() * 99);
}, 90);"""
MID_CLICK = "from tenwater_bot.devices.mouse import _import_pyautogui; gui = _import_pyautogui()"


@pytest.fixture
def game(desk):
    yield WebGame(desk, seed=2, speed=3)
    for path in (desk.home / "config").glob("*/profiles/*"):
        assert profiles.load(path).play.rules


def start(desk, *more, levels=1, prelude=None):
    return desk.bot("run", "--yes", "--levels", levels, *more, prelude=prelude)


def recovers(game, bot):
    assert bot.finish()["ended"] == "levels"
    assert_clean(game, bot)


def during_a_chain(bot):
    """Wait for the next long chain. Return a test of whether the bot has since said that it waits."""
    start = len(bot.events)
    bot.until_a_chain(start)
    return lambda: any("waiting" in event.get("text", "") for event in bot.events[start:])


def test_one_run_recovers_from_a_window_an_alert_a_zoom_and_the_users_hand(desk, game):
    show_cover = desk.prepare_cover(250, 250, 600, 300)
    bot = start(desk, levels=5)
    is_waiting = during_a_chain(bot)
    cover = show_cover()
    bot.until(is_waiting)
    end(cover)

    during_a_chain(bot)
    game.order("alert('Are you still there?')")
    bot.until(lambda: "alert" in [event["what"] for event in bot.of("dismissed")])

    during_a_chain(bot)
    game.keys("ctrl+minus", "ctrl+minus", "ctrl+minus")
    bot.until(lambda: bot.said("has moved"))

    during_a_chain(bot)
    presses = desk.presses
    for step in range(10):
        desk.xdotool("mousemove", 1200, 300 + 10 * step, "sleep", 0.2)
    assert bot.said("paused") and desk.presses == presses
    recovers(game, bot)


@slow
def test_one_run_recovers_from_a_tab_switch_and_a_minimised_window_beside_an_advert(desk, game):
    game.order(ADVERT)
    bot = start(desk, levels=3)
    is_waiting = during_a_chain(bot)
    game.keys("ctrl+t")
    bot.until(is_waiting)
    game.keys("ctrl+w")

    is_waiting = during_a_chain(bot)
    desk.xdotool("windowminimize", game.window)
    bot.until(is_waiting)
    desk.xdotool("windowactivate", game.window)
    recovers(game, bot)


@slow
@pytest.mark.parametrize("box", [(250, 300, 600, 250), (0, 0, 1100, 900)])
def test_a_window_that_opens_as_the_level_ends_is_not_taken_for_the_notice(desk, box):
    game, show_cover, bot = WebGame(desk, seed=1), desk.prepare_cover(*box), start(desk)
    bot.until(lambda: any(not seen["predicted"].strip("0/") for seen in bot.of("seen")))
    cover = show_cover()
    time.sleep(6)
    assert not bot.of("dismissed")
    end(cover)
    recovers(game, bot)


@slow
def test_a_screenshot_of_the_game_in_another_window_is_left_alone(tmp_path):
    with Desk(tmp_path, "1700x1050x24") as desk:
        game, path = WebGame(desk, seed=2, speed=2), tmp_path / "shot.png"
        time.sleep(1)  # the drops grow in
        desk.screenshot(path)
        Image.open(path).crop((40, 20, 1000, 860)).save(path)
        picture = desk.cover(1060, 200, 576, 504, path)
        show_again = desk.prepare_cover(1060, 200, 576, 504, path)
        bot = start(desk, levels=2)
        bot.until(lambda: bot.said("2 games are showing"))
        assert not desk.presses
        end(picture)
        bot.until_a_chain()
        show_again()
        recovers(game, bot)
        assert not bot.said("has moved")


@slow
def test_the_window_moves_between_the_reading_and_the_click(desk, game):
    strike = f"subprocess.run(['xdotool', 'windowmove', '--sync', '{game.window}', '330', '140']); time.sleep(0.1)"
    setup = "from tenwater_bot.play.planning.planner import Planner"
    bot = start(desk, prelude=STRIKE.format(setup=setup, target="Planner.plan", call=2, strike=strike))
    recovers(game, bot)
    assert bot.said("has moved")


@slow
@pytest.mark.parametrize("delay_ms", [0, 80])
def test_the_game_freezes_for_5_seconds_in_its_first_chain(desk, game, delay_ms):
    game.order(f"""
      const freeze = () => {{ for (const until = Date.now() + 5000; Date.now() < until;); }};
      let presses = 0;
      addEventListener("pointerdown", () => ++presses === 2 && setTimeout(freeze, {delay_ms}));""")
    bot = start(desk, levels=2)
    recovers(game, bot)
    assert bot.of("moved")[1]["seconds"] - bot.of("moved")[0]["seconds"] > 5
    assert bot.of("moved")[1]["move"]["after"].count("0") >= bot.of("moved")[1]["move"]["before"].count("0") + 5


@slow
def test_every_core_is_busy(desk, game):
    for _ in range(os.cpu_count() * 2):
        desk.start([sys.executable, "-c", "while True: pass"])
    recovers(game, start(desk, levels=3))


@slow
def test_one_click_in_five_is_swallowed(desk, game):
    game.order("window.swallowEvery = 5")
    recovers(game, start(desk, levels=3))
    assert sum(press["swallowed"] for press in game.presses) >= 2


@slow
def test_the_browser_closes(desk, game):
    bot = start(desk, "--patience", 3, levels=9)
    bot.until_a_chain()
    game.browser.terminate()
    ended = bot.finish(1)
    assert ended["ended"] == "unreadable" and not desk.button_is_held and desk.presses == ended["clicks"]


@slow
def test_the_x_server_is_killed(desk, game):
    bot = start(desk, levels=9)
    bot.until_clicks(2)
    desk.server.kill()
    assert bot.finish(2, seconds=40)["ended"] == "desktop"


@pytest.mark.parametrize(
    "prelude",
    [
        STRIKE.format(
            setup="import resource; from tenwater_bot.devices import checks",
            target="checks.check_capture",
            call=1,
            strike="resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))",
        ),
        "import os; os.environ['XDG_CONFIG_HOME'] = os.environ['XDG_STATE_HOME'] = '/proc/sys'",
    ],
    ids=["full", "read-only"],
)
@slow
def test_a_disk_that_refuses(desk, game, prelude):
    bot = start(desk, prelude=prelude)
    recovers(game, bot)
    assert "will not be kept" in bot.errors and "recording has stopped" in bot.errors


@pytest.mark.parametrize(
    ("strike", "ending"),
    [
        (SIGNAL.format("SIGINT"), "interrupted"),
        (SIGNAL.format("SIGHUP"), "interrupted"),
        ("gui.moveTo(0, 0)", "fail-safe"),
    ],
    ids=["Ctrl-C", "closed terminal", "corner"],
)
@pytest.mark.slow_after(1)
def test_a_stop_in_the_middle_of_a_click(desk, game, strike, ending):
    bot = start(desk, levels=9, prelude=STRIKE.format(setup=MID_CLICK, target="gui.mouseDown", call=1, strike=strike))
    ended = bot.finish(130)
    assert (ended["ended"], ended["clicks"]) == (ending, 1) and (Path(ended["recording"]) / "report.html").exists()
    verdict = judge(game, bot)
    assert (desk.presses, verdict["held"], verdict["strays"]) == (1, 0, 0)


@slow
def test_ctrl_z_in_the_middle_of_a_click(desk, game):
    setup = f"{MID_CLICK}; os.setpgid(0, 0)"  # as a shell does; the system ignores Ctrl-Z in an orphaned group
    strike = SIGNAL.format("SIGTSTP")
    bot = start(desk, prelude=STRIKE.format(setup=setup, target="gui.mouseDown", call=1, strike=strike))
    wait_until(lambda: "(stopped)" in Path(f"/proc/{bot.process.pid}/status").read_text())
    time.sleep(0.5)
    held = desk.button_is_held
    bot.process.send_signal(signal.SIGCONT)
    assert desk.presses and not held
    recovers(game, bot)
