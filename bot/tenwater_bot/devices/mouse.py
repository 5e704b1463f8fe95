"""The real mouse, through pyautogui."""

import contextlib
import importlib
import io
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

from tenwater_bot.devices import macos, windows
from tenwater_bot.devices.base import HOLD_S
from tenwater_bot.devices.signals import signals_deferred
from tenwater_bot.errors import DesktopError
from tenwater_bot.translation import tr

TIMEOUT_S = 10.0  # python3-xlib spins for ever once the X server is gone
X11_BUTTONS = ("left", "middle", "right")


class RealMouse:
    """The mouse. Every call runs on one helper thread, so that a dead X server cannot hang the bot."""

    def __init__(self) -> None:
        if sys.platform == "darwin":
            macos.request_mouse()
        self._gui = _import_pyautogui()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._work, name="mouse", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._jobs.put(None)

    def position(self) -> tuple[int, int]:
        x, y = self._call(self._gui.position)
        if (x, y) == (0, 0):  # which must not pass for the corner that stops the bot
            windows.check_unlocked()
        return x, y

    def move(self, x: int, y: int) -> None:
        self._call(lambda: self._gui.moveTo(x, y))

    def click(self, x: int, y: int) -> None:
        """Press, hold and release the button. A signal that would stop the bot waits until the button is up."""
        with signals_deferred():
            self._call(lambda: self._click(x, y))

    def _click(self, x: int, y: int) -> None:
        button = self._primary_button()
        try:
            self._gui.mouseDown(x, y, button=button)  # with no place, it presses wherever the pointer is reported
            time.sleep(HOLD_S)
        finally:
            self._gui.mouseUp(button=button)

    def _primary_button(self) -> str:
        """Return pyautogui's name for the button that programs get as the primary one.

        On X11 pyautogui asks GNOME's setting, which does not apply to its clicks, and not the server's map, which does.
        """
        if sys.platform != "linux":
            return "primary"
        mapping = list(self._gui.platformModule._display.get_pointer_mapping())
        return next((name for name, sent in zip(X11_BUTTONS, mapping, strict=False) if sent == 1), "left")

    def _call(self, job: Callable[[], Any]) -> Any:
        result: Future[Any] = Future()
        self._jobs.put((job, result))
        try:
            return result.result(TIMEOUT_S)
        except Exception as error:
            raise DesktopError(
                tr(
                    "the mouse no longer answers ({cause}). Check that the display is still open",
                    cause=type(error).__name__,
                )
            ) from None

    def _work(self) -> None:
        for job, result in iter(self._jobs.get, None):
            try:
                result.set_result(job())
            except Exception as error:
                result.set_exception(error)


def _import_pyautogui() -> Any:
    """Import pyautogui without its side effects: it prints to standard output, and exits without tkinter."""
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]  # the part that wants tkinter
    if sys.platform == "linux" and not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            gui: Any = importlib.import_module("pyautogui")
    except Exception as error:
        raise DesktopError(
            tr("the mouse cannot be reached ({error}). Check DISPLAY and XAUTHORITY", error=error)
        ) from None
    gui.PAUSE = 0
    gui.FAILSAFE = False  # it knows one monitor, and trips between press and release; the guard has its own
    return gui
