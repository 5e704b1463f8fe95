"""The real Screen and Mouse classes, over stand-ins that behave as mss and pyautogui do on other systems."""

import io
import os
import signal
import sys
import threading
import types
from unittest import mock

import mss
import pytest

from support.fake import FakeDesktop
from support.readers import reader
from support.runs import run_of
from support.system import DISPLAY, System
from tenwater_bot.devices import checks, mouse
from tenwater_bot.devices.desktop import DesktopDriver, mouse_lock
from tenwater_bot.devices.mouse import RealMouse
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError
from tenwater_bot.game.rules import TICK
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive.perceiver import Perceiver
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.storage.recordings import read_events
from tenwater_bot.vision.geometry import Region

PRIMARY, LEFT = Region(0, 0, 800, 600), Region(-900, -200, 900, 700)


@pytest.mark.slow_after(2)
@pytest.mark.parametrize(
    ("monitors", "at", "stretch"),
    [
        ([(PRIMARY, 1), (LEFT, 1)], (-700, -100), 1),
        ([(PRIMARY, 1), (LEFT, 1)], (-700, -100), 1.25),
        ([(PRIMARY, 1), (LEFT, 1)], (-180, 70), 2),
    ],
    ids=[
        "Retina to the left, which mss captures at a scale of 1",
        "Windows 125% to the left",
        "Windows 200%, across both",
    ],
)
def test_clicks_land_on_scaled_and_negative_monitors(monitors, at, stretch, monkeypatch, cli):
    desktop = FakeDesktop(monitors, at)
    system = System(desktop, monkeypatch, stretch)
    desktop.keep_time(monkeypatch)
    result = cli("run", "--yes", "--levels", 1, "--rules", "tick", "--json")
    assert result.status == 0 and result.lines[-1]["clicks"] == len(desktop.presses) > 0
    assert desktop.game.levels == 1 and system.opened == 1 and not system.held
    assert system.gui.PAUSE == 0 and not desktop.on("stray")


def test_a_tank_that_cannot_be_read_is_asked_for_until_the_answer_is_a_number(monkeypatch, cli):
    desktop = FakeDesktop(tank=23)
    System(desktop, monkeypatch)
    desktop.keep_time(monkeypatch)
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\nmany\n23\n"))
    result = cli("run", "--levels", 1, "--rules", "tick", "--no-overlay", "--json")
    first = next(line for line in result.lines if line["event"] == "seen")
    assert (first["count"], first["tank_source"]) == (23, "given") and "not a number" in result.err


def test_a_pointer_that_is_reported_late_passes_the_check_and_is_pressed_where_it_was_sent(monkeypatch):
    system, reports = System(FakeDesktop(), monkeypatch), []

    def move(x, y):
        reports[:] = [system.position()]
        system.move(x, y)

    system.gui.moveTo, system.gui.position = move, lambda: reports.pop() if reports else system.position()
    with RealScreen() as screen, RealMouse() as real:
        assert "it moves" in checks.check_mouse(real, screen)
        real.click(123, 145)
    assert system.desktop.at == (123, 145) and len(system.desktop.presses) == 1


def test_a_pointer_that_does_not_move_names_the_macos_setting(monkeypatch):
    system = System(FakeDesktop(), monkeypatch)
    system.gui.moveTo = lambda *_: None
    with RealScreen() as screen, RealMouse() as real:
        monkeypatch.setattr(checks, "sys", types.SimpleNamespace(platform="darwin"))
        with pytest.raises(DesktopError, match="Accessibility"):
            checks.check_mouse(real, screen)
        device, tracker = DesktopDriver(screen, real), Perceiver(reader(system.desktop.profile(), live=True))
        ended = Loop(device, system.desktop, tracker, Planner(0), run_of(rules=TICK), lambda _: None).run()
    assert ended.ended == "desktop" and not system.desktop.presses


@pytest.mark.parametrize(
    ("platform", "mapping", "button"),
    [("linux", [1, 2, 3], "left"), ("linux", [3, 2, 1, 4, 5], "right"), ("win32", [], "primary")],
)
def test_the_primary_button_is_sent(platform, mapping, button, monkeypatch):
    system = System(FakeDesktop(), monkeypatch)
    system.mapping = mapping
    monkeypatch.setattr(mouse, "sys", types.SimpleNamespace(platform=platform, modules={}))
    with RealMouse() as real:
        real.click(100, 100)
    assert system.buttons == [button, button]


def test_a_blank_capture_is_refused():
    desktop = FakeDesktop()
    desktop.hidden = True
    with pytest.raises(DesktopError, match="blank"):
        checks.check_capture(desktop)


def test_the_button_is_released_when_the_press_fails(monkeypatch):
    system = System(FakeDesktop(), monkeypatch)
    system.on_press = lambda: 1 / 0
    with RealMouse() as real, pytest.raises(DesktopError):
        real.click(100, 100)
    assert not system.held


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has none of these signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGTSTP"])
def test_a_signal_in_mid_click_is_delivered_once_the_button_is_up(name, monkeypatch):
    system, number, held = System(FakeDesktop(), monkeypatch), getattr(signal, name), []
    system.on_press = lambda: os.kill(os.getpid(), number)
    before = signal.signal(number, lambda *_: held.append(system.held))
    try:
        with RealMouse() as real:
            real.click(100, 100)
    finally:
        signal.signal(number, before)
    assert held == [False]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
@pytest.mark.parametrize(
    ("fault", "status", "ending"), [("hang-up", 130, "interrupted"), ("error", 1, "error"), ("output", 1, "error")]
)
def test_a_run_that_is_cut_short_leaves_an_ended_event_and_a_report(fault, status, ending, monkeypatch, cli, tmp_path):
    desktop = FakeDesktop()
    system = System(desktop, monkeypatch)
    desktop.keep_time(monkeypatch)
    monkeypatch.delenv("TENWATER_DEBUG")

    def fail(*_, **__):
        raise OSError(5, "Input/output error")

    system.on_press = {
        "hang-up": lambda: os.kill(os.getpid(), signal.SIGHUP),
        "error": lambda: monkeypatch.setattr("tenwater_bot.play.loop.decide", fail),
        "output": lambda: monkeypatch.setattr("tenwater_bot.cli.session.print_json", fail),
    }[fault]
    assert cli("run", "--yes", "--json").status == status and not system.held
    (recording,) = tmp_path.glob("state/*/recordings/*")
    assert list(read_events(recording))[-1].ended == ending and (recording / "report.html").exists()


def test_a_lost_display_is_closed_only_once(monkeypatch):
    System(FakeDesktop(), monkeypatch)
    handle = mock.Mock(monitors=mss.MSS().monitors, grab=mock.Mock(side_effect=AssertionError))
    monkeypatch.setattr(mss, "MSS", mock.Mock(side_effect=[handle, OSError("connection lost")]))
    with pytest.raises(DesktopError, match="connection lost"), RealScreen() as screen:
        screen.capture(PRIMARY)
    assert handle.close.call_count == 1


def test_a_mouse_call_that_hangs_becomes_an_error(monkeypatch):
    system, never = System(FakeDesktop(), monkeypatch), threading.Event()
    system.gui.position = never.wait
    monkeypatch.setattr(mouse, "TIMEOUT_S", 0.05)
    with RealMouse() as real, pytest.raises(DesktopError, match="no longer answers"):
        real.position()
    never.set()


def test_a_second_bot_on_the_display_is_refused(monkeypatch):
    monkeypatch.setenv("DISPLAY", DISPLAY)
    with mouse_lock():
        monkeypatch.setenv("DISPLAY", DISPLAY + ".0")
        with pytest.raises(DesktopError, match="another tenwater-bot"), mouse_lock():
            pass


@pytest.mark.skipif(sys.platform != "linux", reason="these are faults of Linux")
@pytest.mark.parametrize("command", ["run", "doctor", "calibrate"])
@pytest.mark.parametrize(
    ("variables", "fix"), [({"WAYLAND_DISPLAY": "wayland-0"}, "run --url"), ({}, "DISPLAY is not set")]
)
def test_an_unusable_desktop_is_refused_with_its_fix(command, variables, fix, cli, monkeypatch):
    for name in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setenv("TENWATER_BROWSER", "none")  # or doctor would take seconds to try it
    result = cli(command)
    assert result.status == 2 and fix in result.out + result.err
