"""The desktop as a device: the real screen and the real mouse, through the portal under Wayland."""

import contextlib
import getpass
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import filelock

from tenwater_bot.devices import checks
from tenwater_bot.devices.base import CaptureSource, ConsentStore, DesktopScreen, Driver, Frame, Mouse, Pixel
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError, os_cause
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Region


@dataclass
class DesktopDriver(Driver):
    """The user's desktop. For hints it is opened without the mouse."""

    screen: CaptureSource
    pointer: Mouse | None

    def monitors(self) -> list[Region]:
        return self.screen.monitors()

    def capture(self, area: Region) -> Frame:
        return self.screen.capture(area)

    def check(self) -> None:
        checks.check_capture(self)

    def click(self, position: Pixel) -> None:
        if not self.pointer:
            raise DesktopError(tr("this run was started without the mouse, so it cannot click"))
        self.pointer.click(*position)


def is_wayland() -> bool:
    """Return whether this is a Wayland session. Its X server, if any, shows only the X11 windows."""
    return sys.platform == "linux" and bool(os.getenv("WAYLAND_DISPLAY") or os.getenv("XDG_SESSION_TYPE") == "wayland")


@contextlib.contextmanager
def open_desktop(with_mouse: bool, consent: ConsentStore) -> Iterator[DesktopDriver]:
    """Open and check the screen, and the mouse if it is wanted."""
    with contextlib.ExitStack() as stack:
        if with_mouse:
            stack.enter_context(mouse_lock())
        screen, mouse = stack.enter_context(open_screen(with_mouse, consent)), None
        checks.check_permission()
        checks.check_scaling(screen)
        if with_mouse:
            mouse = stack.enter_context(screen.open_mouse())
            checks.check_mouse(mouse, screen)
        yield DesktopDriver(screen, mouse)


def open_screen(with_mouse: bool, consent: ConsentStore) -> AbstractContextManager[DesktopScreen]:
    """Open the screen. Wayland must be told at once whether the mouse will be wanted too."""
    if not is_wayland():
        return RealScreen()
    from tenwater_bot.devices.wayland.screen import WaylandScreen  # jeepney is installed on Linux alone

    return WaylandScreen(with_mouse, consent)


@contextlib.contextmanager
def mouse_lock() -> Iterator[None]:
    """Refuse a second bot on this display. The system drops the lock when its holder dies."""
    display = os.getenv("WAYLAND_DISPLAY") or re.sub(r"^unix(?=:)|\.\d+$", "", os.getenv("DISPLAY", "desktop"))
    name = re.sub(r"\W", "_", f"{getpass.getuser()}-{display}")
    lock = filelock.FileLock(Path(tempfile.gettempdir()) / f"tenwater-bot-{name}.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise DesktopError(tr("another tenwater-bot is using the mouse on this display. Stop it first")) from None
    except OSError as error:
        raise DesktopError(
            tr(
                "{path}: cannot be locked: {cause}. Set TMPDIR to a writable folder",
                path=lock.lock_file,
                cause=os_cause(error),
            )
        ) from None
    try:
        yield
    finally:
        lock.release()
