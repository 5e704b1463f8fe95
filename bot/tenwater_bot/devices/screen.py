"""The real screen, through mss."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Self

import cv2
import mss
import numpy as np

from tenwater_bot.devices import windows
from tenwater_bot.devices.base import Frame, bounds
from tenwater_bot.devices.mouse import RealMouse
from tenwater_bot.errors import DesktopError
from tenwater_bot.translation import tr, translatable
from tenwater_bot.vision.geometry import Region

NO_DISPLAY = translatable(
    "there is no display: DISPLAY is not set. Run this in a desktop session. `run --url ADDRESS` needs none"
)


def check_display() -> None:
    """Raise DesktopError unless a window can be opened. Qt would abort the whole process."""
    compositor = os.getenv("WAYLAND_DISPLAY")
    if not (compositor and Path(os.getenv("XDG_RUNTIME_DIR", ""), compositor).is_socket()):
        _connect()[0].close()


def can_open_window() -> bool:
    if sys.platform != "linux":
        return True
    try:
        check_display()
    except DesktopError:
        return False
    return True


def _connect() -> tuple[mss.MSS, list[Region]]:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise DesktopError(tr(NO_DISPLAY))
    try:
        handle = mss.MSS()
        return handle, [
            Region(it["left"], it["top"], it["width"], it["height"]) for it in handle.monitors[1:] or handle.monitors
        ]
    except Exception as error:
        raise DesktopError(
            tr("the display cannot be opened ({error}). Check that it is running, with 24-bit colour", error=error)
        ) from None


class RealScreen:
    """One mss instance, used from one thread.

    It is opened before the mouse. On Windows the first library to declare its DPI awareness wins, and only that of
    mss is right on mixed monitors. On macOS mss captures at the nominal resolution, so Retina too has a scale of 1.
    """

    def __init__(self) -> None:
        windows.capture_without_flicker()
        self._closer = contextlib.ExitStack()  # closes each instance once: mss aborts the process on a second close
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(Exception):  # closing fails too, once the X server is gone
            self._closer.close()

    def monitors(self) -> list[Region]:
        return self._monitors

    def open_mouse(self) -> RealMouse:
        return RealMouse()

    def capture(self, area: Region) -> Frame:
        windows.check_unlocked()
        try:
            return self._grab(area)
        except Exception:  # mss raises a bare AssertionError when the X server dies
            windows.check_unlocked()
            self.__exit__()
            self._open()  # mss caches the monitors, and one may have been unplugged
        try:
            return self._grab(area)
        except Exception as error:
            raise DesktopError(
                tr("the screen cannot be captured ({error!r}). Set it to 24-bit colour", error=error)
            ) from None

    def _open(self) -> None:
        self._mss, self._monitors = _connect()
        self._closer.callback(self._mss.close)

    def _grab(self, area: Region) -> Frame:
        area = area.within(bounds(self._monitors))
        frame = self._mss.grab(dict(zip(("left", "top", "width", "height"), area.rounded, strict=True)))
        pixels = np.frombuffer(frame.raw, np.uint8).reshape(frame.height, frame.width, 4)
        return Frame(cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR), area)  # the alpha bytes can be 0
