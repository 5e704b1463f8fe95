"""The bot on a headless GNOME, through its real portal and PipeWire. scripts/check-wayland installs what this needs."""

import contextlib
import signal
import subprocess
import time

import pytest
from jeepney import DBusErrorResponse

from support.desk import wait_until
from support.games import ServedGame, TenDrops, assert_clean
from support.gnome import ESCAPE, Gnome

SHARING_BUTTON = 1190, 16  # in the top bar
BRIGHTNESS = """
import sys
from tenwater_bot.devices.desktop import open_screen
from tenwater_bot.storage.consent import ConsentTokens
with open_screen(False, ConsentTokens()) as screen:
    for _ in sys.stdin:
        print(screen.capture(screen.monitors()[0]).pixels.mean(), flush=True)
"""


@pytest.fixture
def gnome(tmp_path):
    with Gnome(tmp_path) as started:
        yield started


def playing(gnome, *options, **consent):
    game = TenDrops(gnome, title=True)
    gnome.find("START")
    bot = gnome.bot("run", "--yes", *options)
    gnome.consent(**consent)
    return game, bot


def assert_clears(game, bot, levels):
    ended = bot.finish(seconds=300)
    print(verdict := assert_clean(game, bot), ended)
    assert (ended["levels"], verdict["level ends that differ"]) == (levels, 0)
    assert (ended["tank"], ended["tank_source"]) == (game.state()["tank"], "read")


def test_three_levels_from_the_title_screen(gnome):
    assert_clears(*playing(gnome, "--levels", 3), levels=3)


@pytest.mark.parametrize(("size", "scale"), [("1920x1200", 1.5), ("2400x1600", 2)])
def test_a_scaled_monitor(tmp_path, size, scale):
    with Gnome(tmp_path, size) as gnome:
        gnome.scale(scale)
        assert_clears(*playing(gnome, "--levels", 1), levels=1)


def test_doctor(gnome):
    doctor = gnome.bot("doctor")
    gnome.consent()
    doctor.finish()
    details = {line["check"]: line["detail"] for line in doctor.events}
    assert details["capture"] == "1280x900 at 0,0" and "it moves" in details["mouse"]
    assert "Allow remote interaction" in doctor.errors and not gnome.presses


def test_consent_with_the_pointer_is_restored(gnome):
    doctor = gnome.bot("doctor")
    gnome.consent()
    doctor.finish()
    if "will ask again" in str(doctor.events):
        pytest.skip("this portal gives no restore token for the pointer")
    TenDrops(gnome, title=True)
    assert gnome.bot("run", "--yes", "--levels", 1).finish()["levels"] == 1


def test_two_monitors_of_different_scales(tmp_path):
    with Gnome(tmp_path, "1920x1200", "1280x900") as gnome:
        gnome.scale(1.5, 1)
        game, bot = playing(gnome, "--levels", 1, monitors=[1])
        bot.until_clicks(2)
        gnome.move_by(1200, 0)
        assert_clears(game, bot, 1)


def test_refused_consent(gnome):
    bot = gnome.bot("run", "--yes")
    gnome.click(*gnome.find("Cancel")[0])
    bot.finish(2)
    assert "was refused" in bot.errors


def test_consent_without_the_pointer(gnome):
    bot = gnome.bot("run", "--yes")
    gnome.consent(pointer=False)
    bot.finish(2)
    assert "shared without the pointer" in bot.errors


def test_an_interruption_takes_the_dialog_down(gnome):
    empty, bot = gnome.screenshot(), gnome.bot("run", "--yes")
    gnome.find("Cancel")
    bot.process.terminate()  # as Ctrl-C, which a job in the background ignores
    bot.finish(130)
    wait_until(lambda: (gnome.screenshot() == empty).all(), 10, "the dialog to close")


def test_sharing_that_is_ended_in_the_top_bar(tmp_path):
    with Gnome(tmp_path, compositor="gnome-shell") as gnome:
        gnome.find("Activities")
        time.sleep(3)
        gnome.press_key(ESCAPE)
        game, bot = playing(gnome)
        bot.until_a_chain()
        with contextlib.suppress(DBusErrorResponse):  # the button ends the test's own remote control too
            gnome.click(*SHARING_BUTTON)
        assert bot.finish(2, seconds=20)["ended"] == "desktop" and "sharing of the screen was ended" in bot.errors
        assert_clean(game, bot)


def test_the_users_hand_pauses_it_and_a_corner_stops_it(gnome):
    game, bot = playing(gnome)
    bot.until_a_chain()
    presses = gnome.presses
    for step in range(100):
        gnome.move_by(0, 8 if step % 20 < 10 else -8)
        time.sleep(0.1)
    assert gnome.presses == presses and bot.said("you have the mouse")
    bot.until(lambda: gnome.presses > presses and not gnome.button_is_held)
    gnome.move_by(9000, 9000)
    began, presses = time.monotonic(), gnome.presses
    bot.until(lambda: bot.of("ended"))
    print(f"stopped after {time.monotonic() - began:.2f} s")
    assert bot.finish(130)["ended"] == "fail-safe" and gnome.presses == presses
    assert_clean(game, bot)


def test_an_interruption_in_mid_click_leaves_the_button_up(gnome):
    _, bot = playing(gnome)
    bot.until(lambda: gnome.presses > 1 and gnome.button_is_held)
    bot.process.terminate()
    assert bot.finish(130)["ended"] == "interrupted" and not gnome.button_is_held


def test_the_end_of_pipewire_ends_the_run(gnome):
    _, bot = playing(gnome)
    bot.until_a_chain()
    gnome.pipewire.kill()
    assert bot.finish(2, seconds=20)["ended"] == "desktop"


def test_a_missing_portal_names_its_package(gnome):
    gnome.portal.terminate()
    gnome.portal.wait()
    bot = gnome.bot("run")
    bot.finish(2)
    assert "xdg-desktop-portal-gnome" in bot.errors and "run --url" in bot.errors


def test_a_change_made_while_the_bot_was_suspended_is_seen(gnome):
    process = gnome.start([*gnome.python, "-c", BRIGHTNESS], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def brightness():
        print(file=process.stdin, flush=True)
        return float(process.stdout.readline())

    gnome.consent(pointer=False)
    time.sleep(2)
    empty, game = brightness(), TenDrops(gnome, title=True)
    wait_until(lambda: brightness() != empty, what="the game")
    process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    game.process.kill()
    time.sleep(2)
    process.send_signal(signal.SIGCONT)
    assert brightness() == empty


def test_hints_go_to_the_terminal_and_their_consent_is_restored(gnome):
    TenDrops(gnome, title=True)
    gnome.click(*gnome.find("START")[0])
    bot = gnome.bot("run", "--hint", "--yes")
    gnome.consent(pointer=False)
    bot.until(lambda: bot.of("seen") and bot.said("there is no overlay"))
    assert bot.of("seen")[0]["click"] and not gnome.presses
    bot.process.terminate()
    bot.finish(130)
    for _ in range(2):  # each token serves once
        again = gnome.bot("run", "--dry-run", "--yes")
        assert again.finish(seconds=60)["ended"] == "planned"


def test_the_wizard_opens_on_the_shared_screen(gnome):
    TenDrops(gnome, title=True)
    gnome.click(*gnome.find("START")[0])
    bot = gnome.bot("calibrate", "--profile", "mine")
    gnome.consent()
    gnome.click(*gnome.find("Save")[0])
    assert bot.finish()["region"][2:] == pytest.approx([540, 540], abs=8)


def test_the_demo_plays_in_chromium(gnome):
    bot = gnome.bot("demo", "--levels", 1, "--seed", 2)
    gnome.consent()
    assert bot.finish()["levels"] == 1 and gnome.presses and "browser of its own" not in bot.errors


def test_its_own_browser_shows_a_window_and_needs_no_consent(gnome):
    bot = gnome.bot("run", "--url", ServedGame(gnome, seed=2).url, "--levels", 1)
    gnome.find("Pause")
    assert bot.finish()["levels"] == 1 and not gnome.presses
