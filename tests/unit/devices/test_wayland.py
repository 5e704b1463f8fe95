"""The Wayland device, on a real bus with stand-ins for the portal and PipeWire."""

import contextlib
import os
import signal
import stat
import sys

import pytest

if sys.platform != "linux":
    pytest.skip("Wayland is Linux's", allow_module_level=True)

from support.fake import FakeDesktop
from support.portal import FakePortal, PlasmaPortal
from support.samples import POND
from tenwater_bot.devices.desktop import open_desktop
from tenwater_bot.devices.wayland import pipewire, screen
from tenwater_bot.storage.consent import ConsentTokens
from tenwater_bot.vision.geometry import Region

FIRST, SECOND = Region(0, 0, 800, 600), Region(800, 0, 860, 600)
PLAY = ("run", "--yes", "--levels", 1, "--rules", "tick", "--json")


@pytest.fixture
def portal_of(monkeypatch):
    monkeypatch.setattr("tenwater_bot.cli.doctor._check_browser", lambda: "not tried")
    with contextlib.ExitStack() as stack:
        yield lambda *desktop, kind=FakePortal: stack.enter_context(kind(FakeDesktop(*desktop), monkeypatch))


@pytest.fixture
def portal(portal_of):
    return portal_of()


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("monitors", "at"),
    [([(FIRST, 1)], (40, 100)), ([(FIRST, 1), (SECOND, 1.5)], (1100, 150)), ([(FIRST, 2), (SECOND, 1)], (620, 70))],
    ids=["plain", "150% to the right", "across 200% and plain"],
)
def test_a_level_is_cleared_with_no_stray_click(monitors, at, portal_of, cli):
    portal = portal_of(monitors, at)
    portal.desktop.at = 20, 20
    result = cli(*PLAY)
    assert result.status == 0 and result.lines[-1]["clicks"] == len(portal.desktop.presses) > 0
    assert portal.desktop.game.levels == 1 and not portal.desktop.on("stray") and not portal.held
    assert all(stream.is_closed for stream in portal.streams)


@pytest.mark.parametrize(("gives_tokens", "asked", "said"), [(True, 1, "is kept"), (False, 3, "will ask again")])
def test_consent_is_asked_once_where_the_portal_gives_a_token(gives_tokens, asked, said, portal, cli):
    portal.gives_tokens = gives_tokens
    results = [cli("doctor") for _ in range(3)]
    assert [it.status for it in results] == [0, 0, 0] and portal.asked == asked and said in results[-1].out
    assert not gives_tokens or stat.S_IMODE(ConsentTokens().folder.stat().st_mode) == 0o700


@pytest.mark.parametrize("content", [b"half a tok", b"\xff\xfe", b"a\0b", b""])
def test_a_damaged_token_only_means_another_question(content, portal, cli):
    cli("doctor")
    (file,) = ConsentTokens().folder.iterdir()
    file.write_bytes(content)
    assert (cli("doctor").status, cli("doctor").status, portal.asked) == (0, 0, 2)


@pytest.mark.parametrize(
    ("answer", "message"),
    [("refuse", "was refused"), ("fail", "could not meet it"), ("no pointer", "Allow remote interaction")],
)
def test_less_than_full_consent_is_explained_and_asked_for_again(answer, message, portal, cli):
    portal.answer = answer
    result = cli(*PLAY)
    assert result.status == 2 and message in result.err and not portal.desktop.presses
    portal.answer = "all"
    assert cli("doctor").status == 0 and portal.asked == 2


@pytest.mark.parametrize(
    ("lacking", "desktop", "message"),
    [
        ({"AvailableCursorModes": 0}, "ubuntu:GNOME", "xdg-desktop-portal-gnome"),
        ({"AvailableSourceTypes": 0}, "weston", "no portal that shares the screen"),
        ({"AvailableDeviceTypes": 0}, "sway", "no portal that moves the pointer"),
        ({"AvailableCursorModes": 3}, "other", "could not stop the bot"),
    ],
)
def test_a_desktop_without_the_portal_is_pointed_to_the_browser(lacking, desktop, message, portal, cli, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    portal.properties |= lacking
    result = cli(*PLAY)
    assert result.status == 2 and message in result.err and "run --url" in result.err and not portal.asked


def test_hints_need_only_the_picture(portal, cli):
    del portal.properties["AvailableDeviceTypes"]
    result = cli("run", "--dry-run", "--yes", "--json")
    assert (result.status, result.lines[-1]["ended"], portal.is_remote) == (0, "planned", False)
    assert cli("run", "--dry-run", "--yes").status == 0 and portal.asked == 1


def test_the_wizard_is_not_opened_on_a_compositor_that_has_gone(cli, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-gone")
    result = cli("calibrate", "--image", POND)
    assert result.status == 2 and "no display" in result.err


def test_a_missing_library_names_its_package_before_anyone_is_asked(portal, cli, monkeypatch):
    monkeypatch.setattr(screen, "load_library", pipewire.load_library.__wrapped__)
    monkeypatch.setattr(pipewire, "LIBRARY", "libpipewire-absent.so")
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": "fedora"})
    result = cli(*PLAY)
    assert result.status == 2 and "sudo dnf install pipewire" in result.err and not portal.asked


@pytest.mark.parametrize("how", ["end_sharing", "vanish"])
def test_ended_sharing_ends_the_run_and_the_consent(how, portal, cli):
    portal.desktop.after_clicks(1, getattr(portal, how), 0.1)
    result = cli(*PLAY)
    assert (result.status, result.lines[-1]["ended"], len(portal.desktop.presses)) == (2, "desktop", 1)
    assert "sharing of the screen was ended" in result.err and not ConsentTokens().load(True)


def test_no_click_is_made_on_a_picture_that_has_stopped(portal, cli):
    portal.desktop.after_clicks(1, lambda: setattr(portal.streams[0], "has_ended", True), 0.1)
    result = cli(*PLAY)
    assert result.status == 2 and "has stopped" in result.err and len(portal.desktop.presses) == 1


def test_the_bot_waits_while_its_picture_may_be_out_of_date(portal, cli):
    def stall():
        vars(portal.streams[0]).update(may_be_stale=True, renew=lambda _: portal.desktop.now > 30)

    portal.desktop.after_clicks(1, stall, 0.1)
    result = cli(*PLAY)
    assert result.status == 0 and "no new picture" in result.out and portal.desktop.presses[1].time > 30


@pytest.mark.parametrize("scale", [1, 1.5])
def test_a_corner_stops_the_bot(scale, portal_of, cli):
    desktop = portal_of([(FIRST, scale)]).desktop
    desktop.after_clicks(1, desktop.set(at=(799.9, 599.9)), 0.1)
    result = cli(*PLAY)
    assert (result.status, result.lines[-1]["ended"], len(desktop.presses)) == (130, "fail-safe", 1)


def test_the_bot_waits_while_the_pointer_is_on_a_monitor_that_is_not_shared(portal_of, cli):
    portal = portal_of([(FIRST, 1), (SECOND, 1)])
    portal.shared, desktop = [FIRST], portal.desktop
    desktop.at = 900, 300  # at the start it is fetched
    desktop.after_clicks(1, desktop.set(at=(900, 300)), 0.1)
    desktop.at_time(30, desktop.set(at=(700, 300)))
    result = cli(*PLAY, "--patience", 5)
    assert result.status == 0 and "not on a monitor that is shared" in result.out and desktop.presses[1].time > 31


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("monitors", "is_5_27_5"),
    [
        ([(FIRST, 1.5)], True),
        ([(FIRST, 2), (SECOND, 1)], True),
        ([(FIRST, 1)], True),
        ([(FIRST, 1.25)], True),
        ([(FIRST, 3)], True),
        ([(FIRST, 1.5)], False),
        ([(FIRST, 1), (SECOND, 1)], False),
    ],
)
def test_a_level_is_cleared_on_plasma_whatever_the_unit_of_its_sizes(monitors, is_5_27_5, portal_of, cli):
    portal = portal_of(monitors, kind=PlasmaPortal)
    portal.is_5_27_5 = is_5_27_5
    result = cli(*PLAY)
    assert result.status == 0 and "paused" not in result.out, result.err
    assert portal.desktop.game.levels == 1 and not portal.desktop.on("stray")


def test_a_pointer_that_kwin_hides_at_rest_does_not_hold_the_bot_up(portal_of, cli):
    portal = portal_of(kind=PlasmaPortal)
    for clicks in 1, 2:
        portal.desktop.after_clicks(clicks, lambda: setattr(portal, "hides_pointer", True), 0.1)
    result = cli(*PLAY, "--minutes", 1)
    assert (result.lines[-1]["ended"], portal.desktop.game.levels) == ("levels", 1) and "paused" not in result.out


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGTSTP"])
def test_a_signal_in_mid_click_is_delivered_once_the_button_is_up(name, portal, monkeypatch):
    number, held = getattr(signal, name), []
    monkeypatch.setattr(portal.desktop, "click", lambda _: os.kill(os.getpid(), number))  # as the button goes down
    before = signal.signal(number, lambda *_: held.append(portal.held))
    try:
        with open_desktop(True, ConsentTokens()) as driver:
            driver.click((100, 100))
    finally:
        signal.signal(number, before)
    assert held == [False]
