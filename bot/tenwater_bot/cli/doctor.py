"""The `doctor` command."""

import contextlib
import importlib
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import BAD_INPUT, describe_import_error, print_json, say
from tenwater_bot.errors import TenwaterError

if TYPE_CHECKING:
    from tenwater_bot.devices.base import DesktopScreen

LIBRARIES = ("numpy", "cv2", "numba", "skimage", "mss", "PIL", "onnxruntime")
SESSIONS = {"win32": "Windows", "darwin": "macOS"}
PAGE_S = 30


def doctor(
    browser: Annotated[bool, typer.Option("--browser", help="Check only what `run --url` needs.")] = False,
    as_json: options.Json = False,
) -> None:
    """Check that the bot can see and click here.

    It tries the libraries, the desktop's capture, scaling, mouse and permissions, and the bot's own browser, and says
    how to fix each fault. It moves the pointer a little, and clicks nothing.

    \b
    Example:
      tenwater-bot doctor
    """
    report = _Report(as_json)
    if report.check("libraries", _library_versions):
        if not browser:
            _check_desktop(report)
        report.check("browser", _check_browser, is_needed=browser)
    raise typer.Exit(BAD_INPUT if report.has_failed else 0)


class _Report:
    """Runs checks, and prints a line for each."""

    def __init__(self, as_json: bool) -> None:
        self._as_json, self.has_failed = as_json, False

    def check(self, name: str, examine: Callable[[], str], is_needed: bool = True) -> bool:
        """Return whether a check passes. If it is not needed, its fault is only a warning."""
        try:
            detail, result = examine(), "ok"
        except (TenwaterError, ImportError) as error:
            detail = describe_import_error(error) if isinstance(error, ImportError) else str(error)
            result = "FAIL" if is_needed else "warn"
        self.has_failed |= result == "FAIL"
        if self._as_json:
            print_json(check=name, ok=result != "FAIL", warning=result == "warn", detail=detail)
        else:
            say(f"{result:5}{name:12}{detail}")
        return result == "ok"


def _library_versions() -> str:
    return ", ".join(f"{name} {importlib.import_module(name).__version__}" for name in LIBRARIES)


def _check_desktop(report: _Report) -> None:
    from tenwater_bot.devices import checks
    from tenwater_bot.devices.desktop import is_wayland, mouse_lock, open_screen
    from tenwater_bot.storage.consent import ConsentTokens
    from tenwater_bot.ui.qt import check_libraries

    screens: list[DesktopScreen] = []

    def session() -> str:
        return "Wayland, through the desktop portal" if is_wayland() else SESSIONS.get(sys.platform, "X11")

    def display() -> str:
        screens.append(stack.enter_context(open_screen(True, ConsentTokens())))
        return f"monitors: {len(screens[0].monitors())}"

    def permission() -> str:
        if not is_wayland():
            return checks.check_permission()
        return "the consent is kept" if ConsentTokens().load(True) else "the desktop will ask again at the next run"

    def mouse() -> str:
        with mouse_lock(), screens[0].open_mouse() as opened:
            return checks.check_mouse(opened, screens[0])

    with contextlib.ExitStack() as stack:
        if report.check("session", session) and report.check("display", display):
            report.check("windows", check_libraries)
            report.check("permission", permission)
            report.check("capture", lambda: checks.check_capture(screens[0]))
            report.check("scaling", lambda: checks.check_scaling(screens[0]))
            report.check("mouse", mouse)


def _check_browser() -> str:
    """Open the practice game as `run --url` would, out of sight."""
    from tenwater_bot.devices import checks
    from tenwater_bot.devices.browser.chromium import find_chromium
    from tenwater_bot.library.devices import Browser, opened
    from tenwater_bot.play.state import Settings
    from tenwater_bot.practice.server import Server

    with Server() as server, opened(Browser(server.url(), headless=True), Settings(patience_s=PAGE_S)) as device:
        server.shown.wait(PAGE_S)
        checks.check_capture(device)
    return f"`run --url` can use {find_chromium()}"
