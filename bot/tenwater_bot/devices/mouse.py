"""The real mouse, through pyautogui."""

import contextlib
import getpass
import importlib
import io
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

import filelock

from tenwater_bot.devices.base import HOLD_S
from tenwater_bot.errors import DesktopError

TIMEOUT_S = 10.0  # python3-xlib spins for ever once the X server is gone
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")


class RealMouse:
    """The mouse. Every call runs on one helper thread, so that a dead X server cannot hang the bot."""

    def __init__(self) -> None:
        self._gui = _import_pyautogui()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._work, name="mouse", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._jobs.put(None)

    def position(self) -> tuple[int, int]:
        x, y = self._call(self._gui.position)
        return x, y

    def move(self, x: int, y: int) -> None:
        self._call(lambda: self._gui.moveTo(x, y))

    def click(self, x: int, y: int) -> None:
        """Press, hold and release the button. A signal that would stop the bot waits until the button is up."""
        with _signals_deferred():
            self._call(lambda: self._click(x, y))

    def _click(self, x: int, y: int) -> None:
        self._gui.moveTo(x, y)
        try:
            self._gui.mouseDown()
            time.sleep(HOLD_S)
        finally:
            self._gui.mouseUp()

    def _call(self, job: Callable[[], Any]) -> Any:
        result: Future[Any] = Future()
        self._jobs.put((job, result))
        try:
            return result.result(TIMEOUT_S)
        except Exception as error:
            raise DesktopError(
                f"the mouse no longer answers ({type(error).__name__}); the display may have closed"
            ) from None

    def _work(self) -> None:
        for job, result in iter(self._jobs.get, None):
            try:
                result.set_result(job())
            except Exception as error:
                result.set_exception(error)


@contextlib.contextmanager
def mouse_lock() -> Iterator[None]:
    """Refuse a second bot on this display. The system drops the lock when its holder dies."""
    display = re.sub(r"^unix(?=:)|\.\d+$", "", os.environ.get("DISPLAY", "desktop"))
    name = re.sub(r"\W", "_", f"{getpass.getuser()}-{display}")
    lock = filelock.FileLock(Path(tempfile.gettempdir()) / f"tenwater-bot-{name}.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise DesktopError("another tenwater-bot is using the mouse on this display. Stop it first") from None
    except OSError as error:
        raise DesktopError(
            f"{lock.lock_file}: cannot be locked: {error.strerror}. Set TMPDIR to a writable folder"
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def _signals_deferred() -> Iterator[None]:
    """Hold back the signals that end or suspend the process, and deliver them on leaving."""
    on_main_thread = threading.current_thread() is threading.main_thread()  # no other may set handlers
    numbers = [getattr(signal, name) for name in STOP_SIGNALS if on_main_thread and hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) is not None]  # None cannot be put back
    received: list[int] = []
    handlers = {number: signal.signal(number, lambda number, _: received.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(received):
            signal.raise_signal(number)


def _import_pyautogui() -> Any:
    """Import pyautogui without its side effects: it prints to standard output, and exits without tkinter."""
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]  # the part that wants tkinter
    if sys.platform == "linux" and not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            gui: Any = importlib.import_module("pyautogui")
    except Exception as error:
        raise DesktopError(f"the mouse cannot be reached ({error}). Check DISPLAY and XAUTHORITY") from None
    gui.PAUSE = 0
    gui.FAILSAFE = False  # it knows one monitor, and trips between press and release; the guard has its own
    return gui
