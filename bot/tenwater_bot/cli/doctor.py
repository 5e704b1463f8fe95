"""The `doctor` command."""

import contextlib
import importlib
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.devices import check_serial
from tenwater_bot.cli.help import OUTPUT
from tenwater_bot.cli.output import BAD_INPUT, describe_import_error, print_json, say
from tenwater_bot.errors import InputError, TenwaterError, describe_failure
from tenwater_bot.translation import tr, translatable
from tenwater_bot.ui.wrapping import pad

if TYPE_CHECKING:
    from tenwater_bot.devices.base import DesktopScreen
    from tenwater_bot.storage.outputs import Output

LIBRARIES = ("numpy", "cv2", "numba", "skimage", "mss", "PIL", "onnxruntime")
SESSIONS = {"win32": "Windows", "darwin": "macOS"}
PAGE_S = 30
RESULTS = {"ok": translatable("ok"), "FAIL": translatable("FAIL"), "warn": translatable("warn")}
CHECKS = (  # each is also its fixed name in JSON
    translatable("libraries"),
    translatable("session"),
    translatable("display"),
    translatable("windows"),
    translatable("permission"),
    translatable("capture"),
    translatable("scaling"),
    translatable("mouse"),
    translatable("screenshot"),
    translatable("android"),
    translatable("browser"),
)


def doctor(
    serial: options.Serial = None,
    browser: Annotated[bool, typer.Option("--browser", help="Check only what `run --url` needs.")] = False,
    adb: Annotated[
        bool, typer.Option("--adb", help="Check only what `run --adb` needs. A device's SERIAL may follow.")
    ] = False,
    bundle: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.zip", help="Also save what a bug report needs. Nothing is sent.", rich_help_panel=OUTPUT
        ),
    ] = None,
    screenshot: Annotated[
        bool,
        typer.Option("--screenshot", help="Add a picture of your whole desktop to the bundle.", rich_help_panel=OUTPUT),
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Check that the bot can see and click here.

    It tries the libraries, the desktop's capture, scaling, mouse and permissions, and the bot's own browser, and says
    how to fix each fault. It moves the pointer a little, and clicks nothing.

    A bundle holds the versions, the system, these checks, and the last run's events and pictures of the board.

    \b
      tenwater-bot doctor
      tenwater-bot doctor --bundle report.zip
    """
    from tenwater_bot.storage.outputs import BUNDLE, Outputs

    check_serial(adb, serial)
    if screenshot and (browser or adb or not bundle):
        raise InputError(tr("--screenshot needs --bundle FILE.zip, and does not go with --browser or --adb"))
    output, report, picture = Outputs().add_optional(bundle, BUNDLE), _Report(as_json), None
    if report.check("libraries", _library_versions):
        if not (browser or adb):
            picture = _check_desktop(report, screenshot)
        if adb:
            report.check("android", lambda: _check_android(serial))
        if browser or not adb:
            report.check("browser", _check_browser, is_needed=browser)
    if output:
        _save_bundle(output, report.lines, picture, as_json)
    raise typer.Exit(BAD_INPUT if report.has_failed else 0)


class _Report:
    """Runs checks, and prints a line for each."""

    def __init__(self, as_json: bool) -> None:
        self._as_json, self.has_failed = as_json, False
        self.lines: list[str] = []

    def check(self, name: str, examine: Callable[[], str], is_needed: bool = True) -> bool:
        """Return whether a check passes. If it is not needed, its fault is only a warning."""
        try:
            detail, result = examine(), "ok"
        except Exception as error:  # whatever fails is a finding, and the other checks go on
            detail, result = _describe(error), "FAIL" if is_needed else "warn"
        self.lines.append(pad(tr(RESULTS[result]), 5) + pad(tr(name), 12) + detail)
        self.has_failed |= result == "FAIL"
        if self._as_json:
            print_json(check=name, ok=result != "FAIL", warning=result == "warn", detail=detail)
        else:
            say(self.lines[-1])
        return result == "ok"


def _describe(error: Exception) -> str:
    if isinstance(error, ImportError):
        return describe_import_error(error)
    return str(error) if isinstance(error, TenwaterError) else describe_failure(error)


def _save_bundle(output: "Output", checks: list[str], picture: bytes | None, as_json: bool) -> None:
    from tenwater_bot.storage.bundle import write_bundle

    items = write_bundle(output, checks, picture)
    if as_json:
        print_json(bundle=str(output.path), holds={item.name: item.what for item in items})
        return
    say(tr("Saved {path}. Nothing was sent. It holds:", path=output.path))
    for item in items:
        say(f"  {item.name:18}{item.what}")
    if not picture:
        say(tr("It has no picture of your desktop. If no game was found there, open the game and add --screenshot."))


def _library_versions() -> str:
    from tenwater_bot.vision.text.ocr import load_models

    load_models()
    return ", ".join(f"{name} {importlib.import_module(name).__version__}" for name in LIBRARIES)


def _check_desktop(report: _Report, wants_picture: bool) -> bytes | None:
    """Check the desktop. Return it as a PNG, if that is wanted and can be had."""
    from tenwater_bot.devices import checks
    from tenwater_bot.devices.base import bounds
    from tenwater_bot.devices.desktop import is_wayland, mouse_lock, open_screen
    from tenwater_bot.storage.consent import ConsentTokens
    from tenwater_bot.storage.images import png
    from tenwater_bot.ui.qt import check_libraries

    screens: list[DesktopScreen] = []
    pictures: list[bytes] = []

    def session() -> str:
        return tr("Wayland, through the desktop portal") if is_wayland() else SESSIONS.get(sys.platform, "X11")

    def display() -> str:
        screens.append(stack.enter_context(open_screen(True, ConsentTokens())))
        return tr("monitors: {count}", count=len(screens[0].monitors()))

    def permission() -> str:
        if not is_wayland():
            return checks.check_permission()
        return (
            tr("the consent is kept")
            if ConsentTokens().load(True)
            else tr("the desktop will ask again at the next run")
        )

    def mouse() -> str:
        with mouse_lock(), screens[0].open_mouse() as opened:
            return checks.check_mouse(opened, screens[0])

    def screenshot() -> str:
        pictures.append(png(screens[0].capture(bounds(screens[0].monitors())).pixels))
        return tr("taken for the bundle")

    with contextlib.ExitStack() as stack:
        if report.check("session", session) and report.check("display", display):
            report.check("windows", check_libraries)
            report.check("permission", permission)
            report.check("capture", lambda: checks.check_capture(screens[0]))
            report.check("scaling", lambda: checks.check_scaling(screens[0]))
            report.check("mouse", mouse)
            if wants_picture:
                report.check("screenshot", screenshot)
    return pictures[0] if pictures else None


def _check_android(serial: str | None) -> str:
    """Capture the phone as `run --adb` would. Nothing is tapped."""
    from tenwater_bot.devices import checks
    from tenwater_bot.operations.devices import Android

    with Android(serial).open(False, PAGE_S) as driver:
        began = time.monotonic()
        screen = checks.check_capture(driver)
    return tr(
        "the screen is {screen}, and a capture takes {seconds:.1f} s", screen=screen, seconds=time.monotonic() - began
    )


def _check_browser() -> str:
    """Open the practice game as `run --url` would, out of sight."""
    from tenwater_bot.devices import checks
    from tenwater_bot.devices.browser.chromium import find_chromium
    from tenwater_bot.operations.devices import Browser
    from tenwater_bot.practice.server import Server

    with Server() as server, Browser(server.url(), headless=True).open(True, PAGE_S) as driver:
        server.shown.wait(PAGE_S)
        checks.check_capture(driver)
    return tr("`run --url` can use {program}", program=find_chromium())
