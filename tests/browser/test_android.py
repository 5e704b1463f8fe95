"""Real adbutils against the stand-in adb server."""

import contextlib
import io
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.adb import SERIAL, AdbServer, PageScreen
from support.app import click_in_game
from support.desk import Log, wait_until
from support.games import ServedGame, assert_clean
from support.samples import POND, TRUTH
from tenwater_bot import api
from tenwater_bot.devices import android
from tenwater_bot.devices.base import NotClicked
from tenwater_bot.errors import PhoneError, UnavailableError
from tenwater_bot.storage import profiles
from tenwater_bot.vision.geometry import Region

WHOLE = Region(0, 0, 9999, 9999)


class StillScreen:
    def __init__(self, picture):
        self.picture = picture

    @property
    def pixels(self):
        return self.picture.size

    def png(self):
        self.picture.save(file := io.BytesIO(), "png", compress_level=1)
        return file.getvalue()

    def tap(self, x, y):
        """Take no notice."""

    def turn(self):
        self.picture = self.picture.rotate(90, expand=True)


@pytest.fixture
def connect(monkeypatch):
    with contextlib.ExitStack() as stack:

        def serve(screen):
            server = stack.enter_context(AdbServer(screen))
            for name, value in server.env.items():
                monkeypatch.setenv(name, value)
            return server

        monkeypatch.setenv("ADBUTILS_ADB_PATH", "no-such-adb")  # so that no real server is ever started
        yield serve


@pytest.fixture
def server(connect):
    return connect(StillScreen(Image.open(POND).convert("RGBA")))


@pytest.mark.parametrize(
    ("states", "given", "cause"),
    [
        ({}, (), "no Android device is connected"),
        ({SERIAL: "unauthorized"}, (), f"{SERIAL}: has not allowed this computer"),
        ({SERIAL: "offline"}, (), f"{SERIAL}: is offline"),
        ({SERIAL: "no permissions (missing udev rules?)"}, (), "plugdev"),
        ({SERIAL: "device", "emulator-5554": "offline"}, (), f"{SERIAL} (Stand_In), emulator-5554 (offline). Name one"),
        ({SERIAL: "device"}, ("127.0.0.1:7555",), f"127.0.0.1:7555: is not connected. Connected devices: {SERIAL}"),
    ],
)
def test_a_device_that_cannot_be_used_is_named_with_the_fix(states, given, cause, server, cli):
    server.states = states
    result = cli("run", "--adb", *given)
    assert result.status == 2 and cause in result.err and not server.taps


def test_doctor_checks_the_named_one_of_several_and_connects_to_an_emulator(server, cli):
    server.emulators.add("127.0.0.1:7555")
    result = cli("doctor", "--adb", "127.0.0.1:7555", "--json")
    assert result.status == 0 and "{}x{}".format(*server.screen.pixels) in result.lines[-1]["detail"]
    assert "several devices" in cli("doctor", "--adb").out


def test_without_adbutils_or_adb_it_says_how_to_get_them(server, cli, monkeypatch):
    server.shutdown()
    server.server_close()
    assert "platform tools" in cli("run", "--adb").err
    monkeypatch.setitem(sys.modules, "adbutils", None)
    assert "`android` extra" in cli("run", "--adb").err


def test_a_failed_screenshot_is_tried_again_and_is_never_a_black_picture(server):
    driver, server.failures = android.AndroidDriver(None), 2
    assert driver.capture(WHOLE).pixels.mean() > 100
    server.failures = 3
    with pytest.raises(PhoneError, match="gives no screenshot"):
        driver.capture(WHOLE)


def test_a_device_that_hangs_is_given_up(server, monkeypatch):
    monkeypatch.setattr(android, "ANSWER_S", 0.5)
    driver, server.capture_s = android.AndroidDriver(None), 2
    with pytest.raises(PhoneError, match="does not answer"):
        driver.capture(WHOLE)


@pytest.mark.parametrize("change", ["is_locked", "is_on", "turn"])
def test_no_tap_is_made_on_a_screen_that_has_locked_or_turned_since_the_last_look(change, server):
    driver = android.AndroidDriver(None)
    driver.capture(WHOLE)
    server.screen.turn() if change == "turn" else setattr(server, change, not getattr(server, change))
    with pytest.raises(NotClicked):
        driver.click((5, 5))
    with contextlib.nullcontext() if change == "turn" else pytest.raises(UnavailableError, match="Unlock it"):
        assert driver.capture(WHOLE).area[2:] == server.screen.pixels
    assert not server.taps


def test_a_phone_that_forbids_taps_says_which_setting_allows_them(server):
    driver, server.takes_taps = android.AndroidDriver(None), False
    driver.capture(WHOLE)
    with pytest.raises(PhoneError, match="Security settings"):
        driver.click((5, 5))


def test_it_asks_before_the_first_tap_and_keeps_no_picture_of_the_phone(server, cli, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    result = cli("run", "--adb", "--json")
    assert result.lines[-1]["ended"] == "declined" and "may the bot tap the screen?" in result.err and not server.taps
    server.screen.picture = Image.new("RGB", (300, 500), "teal")
    assert cli("run", "--adb", "--patience", 1, "--json").lines[-1]["ended"] == "no-board"
    assert not list(tmp_path.rglob("page.png"))


def test_calibrate_takes_and_gives_places_in_the_phones_own_pixels(server, cli):
    picture = server.screen.picture
    server.screen.picture, region = picture.resize((2 * picture.width, 2 * picture.height)), TRUTH["pond.png"]["region"]
    given = ",".join(str(2 * it) for it in region)
    (saved,) = cli("calibrate", "--adb", "--yes", "--json", "--region", given).lines
    assert saved["board"] == TRUTH["pond.png"]["board"] and profiles.saved()
    assert saved["region"] == pytest.approx([2 * it for it in region], abs=8)


def test_play_waits_on_a_locked_screen_follows_a_rotation_and_ends_when_unplugged(machine, connect):
    game, log = ServedGame(machine, seed=2, speed=20), Log()
    screen = machine.enter_context(contextlib.closing(PageScreen(game.url)))
    server = connect(screen)
    for event in api.play(api.Android()):
        log.events.append(event.model_dump(mode="json"))
        if event.event == "moved" and len(log.of("moved")) == 1:
            server.is_locked = True
        elif event.event == "note" and "locked" in event.text:
            screen.turn()
            server.is_locked = False
        elif event.event == "cleared":
            server.states.clear()
    assert (event.ended, event.levels) == ("phone", 1) and "was unplugged" in event.reason
    assert log.said("Unlock it") and log.said("has moved") and not any(locked for *_, locked in server.taps)
    assert assert_clean(game, log)["clicks"] > 1


def test_the_app_asks_on_the_phones_picture_and_passes_a_tap_on(connect, app, visit):
    screen = StillScreen(Image.open(POND).convert("RGB"))
    screen.tap = lambda *at: taps.append(at)
    taps, page = [], visit(app.url + "#play")
    connect(screen)
    page.check("[value=phone]")
    page.click("#start")
    expect(page.locator("#question")).to_contain_text("may the bot tap the screen?")
    expect(page.locator("#stage .asked")).to_be_visible()
    page.click("#no")
    expect(page.locator("#status")).to_contain_text("nothing was clicked")
    assert not taps
    page.click("#hints")
    page.wait_for_selector("#stage .tap")
    click_in_game(page, (300, 400))
    assert wait_until(lambda: taps) == [pytest.approx((300, 400), abs=3)]
