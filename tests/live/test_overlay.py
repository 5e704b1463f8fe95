"""The overlay in a real window, over real games."""

import signal
import time

import pytest

from support.desk import wait_until
from support.games import TenDrops, WebGame
from support.player import Player, judge_hints
from tenwater_bot.ui.overlay.drawings import RING

pytestmark = pytest.mark.live
WITHOUT_CURSOR_LIBRARY = """
import ctypes
load = ctypes.CDLL.__init__
ctypes.CDLL.__init__ = lambda self, name, *more, **options: load(
    self, name and name.replace("xcb-cursor", "missing"), *more, **options)"""


def ring_pixels(player):
    return int((player.picture()[..., :3] == RING[::-1]).all(axis=2).sum())


@pytest.mark.slow
@pytest.mark.parametrize("compositor", [False, True], ids=["bare", "compositor"])
@pytest.mark.parametrize("name", ["ten-drops", "practice"])
def test_five_levels_are_cleared_by_the_overlays_pixels_alone(desk, name, compositor):
    if compositor:
        desk.compositor()
    game = TenDrops(desk) if name == "ten-drops" else WebGame(desk, skin="garden", seed=2)
    bot = desk.bot("run", "--hint", "--levels", 5)
    player = Player(desk, game)
    player.play(bot)
    assert bot.finish()["levels"] == 5 and not bot.said("no overlay")
    verdict = judge_hints(game, bot, player)
    print(verdict)
    assert not any(verdict[name] for name in ("misreads", "wrong tanks", "strays", "stale hints")), verdict
    assert verdict["clicks counted"] == verdict["clicks"]


def test_it_follows_the_window_takes_no_click_or_focus_and_leaves_with_the_bot(desk):
    game = WebGame(desk, seed=2, speed=3)
    bot, player = desk.bot("run", "--hint"), Player(desk, game)
    (x, y), _ = wait_until(player.ring)
    left, top = desk.origin(game.window)
    desk.xdotool("windowmove", game.window, left + 200, top + 70)
    moved = wait_until(lambda: (ring := player.ring()) and ring[0][0] > x + 100 and ring)
    assert moved[0] == pytest.approx((x + 200, y + 70), abs=4)
    desk.xdotool("mousemove", moved[0][0] - 20, moved[0][1], "click", 1)  # within the overlay's window
    bot.until(lambda: bot.of("moved"))
    assert game.presses[0]["cell"] == bot.of("seen")[0]["click"]
    wait_until(player.ring)
    assert desk.xdotool("getwindowfocus").strip() == game.window
    for stop, resume in ((signal.SIGSTOP, signal.SIGCONT), (signal.SIGKILL, None)):
        wait_until(player.ring)
        bot.process.send_signal(stop)
        wait_until(lambda: not ring_pixels(player), 10, "the hint to go")
        if resume:
            bot.process.send_signal(resume)


@pytest.mark.slow
def test_it_stays_while_drops_wobble_under_the_pointer(desk):
    game = TenDrops(desk)
    bot, player = desk.bot("run", "--hint", "--rules", "ten-drops"), Player(desk, game)
    wait_until(player.ring)
    (left, top), shown = desk.origin(game.window), []
    for x in range(60, 560, 12):
        desk.xdotool("mousemove", left + x, top + 525)
        shown.append(bool(player.ring()))
    print(shown)
    assert sum(shown) > 0.9 * len(shown) and len(bot.of("seen")) == 1


@pytest.mark.slow
def test_a_compositor_that_shades_the_game_leads_to_no_misread(desk):
    desk.compositor("--shadow", "--shadow-opacity", "0.9", "--fading")
    game = WebGame(desk, seed=2, speed=3)
    bot = desk.bot("run", "--hint", "--rules", "tick")
    bot.until(lambda: bot.said("there is no overlay"))
    (x, y, width, _), (row, column) = bot.of("seen")[0]["region"], bot.of("seen")[0]["click"]
    desk.xdotool("mousemove", x + (2 * column - 1) * width // 12, y + (2 * row - 1) * width // 12, "click", 1)
    bot.until_clicks(2)
    assert [it["board"].replace("/", "") for it in bot.of("seen")[1:]] == ["".join(map(str, game.state()["cells"]))]


def test_a_new_game_is_asked_about_with_its_grid_drawn_and_no_means_no(desk):
    player, bot = Player(desk, WebGame(desk)), desk.bot("run", answer=None)
    bot.until(lambda: "[y/N]" in bot.errors)
    wait_until(lambda: ring_pixels(player) > 7 * 540, 10, "the grid")
    bot.process.stdin.write("n\n")
    bot.process.stdin.close()
    assert bot.finish(1)["ended"] == "declined" and not ring_pixels(player)
    assert not desk.presses and not (desk.home / "config" / "tenwater-bot").exists()


@pytest.mark.slow
@pytest.mark.parametrize("why", ["asked", "no library"])
def test_hints_go_on_without_an_overlay(desk, why):
    player = Player(desk, WebGame(desk))
    if why == "asked":
        bot = desk.bot("run", "--hint", "--no-overlay")
    else:
        bot = desk.bot("run", "--hint", prelude=WITHOUT_CURSOR_LIBRARY)
    bot.until_clicks(1)
    time.sleep(2)
    assert not ring_pixels(player) and bot.said("apt install libxcb-cursor0") == (why == "no library")
