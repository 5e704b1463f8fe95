"""What Windows and macOS do otherwise, over stand-ins for their calls."""

import inspect
import os
import socket
import subprocess
import sys
import threading
import types
from pathlib import Path
from unittest import mock

import mss.darwin
import pytest

from support.desk import BOT
from support.fake import FakeDesktop
from support.system import System
from tenwater_bot.cli.output import describe_import_error
from tenwater_bot.devices import checks, macos, mouse, windows
from tenwater_bot.devices.browser import chromium
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError, InputError
from tenwater_bot.packages import QT_LIBRARIES, how_to_install
from tenwater_bot.practice.server import Server
from tenwater_bot.storage import files

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it uses Windows's own calls")
WINDOWS, MACOS = types.SimpleNamespace(platform="win32"), types.SimpleNamespace(platform="darwin")


@pytest.fixture
def locking(monkeypatch):
    """A desktop on which GetCursorPos fails while `locked` is set, and pyautogui then reports the corner."""
    desktop = FakeDesktop()
    system, desktop.locked = System(desktop, monkeypatch), False
    user32 = types.SimpleNamespace(GetCursorPos=lambda _: not desktop.locked)
    monkeypatch.setattr(windows, "ctypes", mock.MagicMock(windll=types.SimpleNamespace(user32=user32)))
    monkeypatch.setattr(windows, "sys", WINDOWS)
    monkeypatch.setattr(windows, "capture_without_flicker", lambda: None)
    desktop.keep_time(monkeypatch)
    system.gui.position = lambda: (0, 0) if desktop.locked else system.position()
    return desktop


def test_the_lock_screen_is_waited_out(locking, cli):
    locking.after_clicks(1, locking.set(locked=True), 0.1)
    locking.at_time(40, locking.set(locked=False))
    result = cli("run", "--yes", "--levels", 1, "--rules", "tick", "--patience", 5, "--json")
    assert result.status == 0 and result.out.count("lock screen") == 1
    assert locking.game.levels == 1 and locking.presses[1].time > 41


def test_the_minutes_run_out_on_the_lock_screen(locking, cli):
    locking.after_clicks(1, locking.set(locked=True), 0.1)
    assert cli("run", "--yes", "--minutes", 0.5, "--json").lines[-1]["ended"] == "minutes"


def test_a_real_corner_still_stops_the_bot_on_windows(locking, cli):
    locking.after_clicks(1, locking.set(at=(0, 0)), 0.1)
    assert cli("run", "--yes", "--json").lines[-1]["ended"] == "fail-safe"


@on_windows
def test_windows_captures_without_the_flag_that_makes_the_cursor_flicker():
    with RealScreen() as screen, mock.patch.object(screen._mss._impl.gdi32, "BitBlt") as copy:
        screen.capture(screen.monitors()[0])
    assert copy.call_args.args[-1] == 0x00CC0020  # SRCCOPY alone


@pytest.mark.parametrize(("denials", "content"), [(3, b"new"), (99, b"old")])
def test_a_file_that_is_denied_for_a_moment_is_replaced(denials, content, tmp_path, monkeypatch):
    path, replace, tries = tmp_path / "profile.json", Path.replace, iter(range(100))
    path.write_bytes(b"old")

    def deny(*paths):
        if next(tries) < denials:
            raise PermissionError(13, "Access is denied")
        return replace(*paths)

    monkeypatch.setattr(files, "sys", WINDOWS)
    monkeypatch.setattr(files, "time", mock.Mock())
    monkeypatch.setattr(Path, "replace", deny)
    try:
        files.write_atomically(path, b"new")
    except InputError as error:
        assert content == b"old" and "Access is denied" in str(error)
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [content]


@on_windows
def test_a_file_that_a_scanner_holds_open_is_replaced_once_it_lets_go(tmp_path):
    path = tmp_path / "profile.json"
    path.write_bytes(b"old")
    with path.open("rb") as scanner:
        threading.Timer(0.3, scanner.close).start()
        files.write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_name_survives_a_pipe():
    name = str(Path("图") / "没有.png")
    env = {key: value for key, value in os.environ.items() if key not in ("PYTHONUTF8", "PYTHONIOENCODING")}
    result = subprocess.run([*BOT, "read", name], capture_output=True, env=env, check=False)
    assert name.encode() in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("variable", "program"),
    [
        ("LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
        ("HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
        ("HOME", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
    ],
)
def test_a_browser_is_found_where_its_installer_puts_it(variable, program, tmp_path, monkeypatch):
    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr("shutil.which", lambda path: path if Path(path) == tmp_path / program else None)
    assert Path(chromium.find_chromium()) == tmp_path / program


@pytest.fixture
def graphics(monkeypatch):
    """macOS, with no permission given yet."""
    library = mock.Mock()
    for permission in "ScreenCapture", "PostEvent":
        for verb in "Preflight", "Request":
            getattr(library, f"CG{verb}{permission}Access").return_value = False
    monkeypatch.setattr(macos, "ctypes", mock.Mock(CDLL=lambda _: library))
    monkeypatch.setattr(checks, "sys", MACOS)
    return library


def test_macos_is_asked_for_screen_recording_only_if_it_is_missing(graphics):
    with pytest.raises(DesktopError, match="Screen Recording"):
        checks.check_permission()
    graphics.CGPreflightScreenCaptureAccess.return_value = True
    checks.check_permission()
    assert graphics.CGRequestScreenCaptureAccess.call_count == 1


def test_macos_is_asked_for_the_mouse(graphics, monkeypatch):
    monkeypatch.setattr(mouse, "_import_pyautogui", lambda: None)
    monkeypatch.setattr(mouse, "sys", MACOS)
    with mouse.RealMouse():
        assert graphics.CGRequestPostEventAccess.call_count == 1


def test_mss_captures_a_retina_display_at_a_scale_of_one():
    assert mss.darwin.IMAGE_OPTIONS & mss.darwin.kCGWindowImageNominalResolution
    assert "rect, 1, 0, IMAGE_OPTIONS" in inspect.getsource(mss.darwin)


def test_the_server_does_not_look_up_the_host(monkeypatch):
    look_up = mock.Mock(return_value="host")
    for name in "getfqdn", "gethostbyaddr":
        monkeypatch.setattr(socket, name, look_up)
    with Server():
        assert not look_up.called


@pytest.mark.parametrize(
    ("release", "fix"),
    [
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "sudo apt install libgl1"),
        ({"ID": "fedora"}, "sudo dnf install mesa-libGL"),
        ({"ID": "manjaro", "ID_LIKE": "arch"}, "sudo pacman -S libglvnd"),
        ({"ID": "nixos"}, "what Debian calls libgl1"),
    ],
)
def test_a_fix_names_the_package_of_this_distribution(release, fix, monkeypatch):
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: release)
    assert how_to_install([QT_LIBRARIES["libGL.so.1"]]).endswith(fix)
    assert fix in describe_import_error(ImportError("libGL.so.1: cannot open shared object file"))


def test_a_missing_dll_names_what_windows_lacks():
    assert "Visual C++" in describe_import_error(ImportError("DLL load failed while importing cv2"))
