"""The real mouse, through pyautogui."""

import contextlib
import getpass
import importlib
import io
import os
import re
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

from tenwater_bot.errors import DesktopError

HOLD_S = 0.06  # seconds: games that poll the button miss a shorter click
TIMEOUT_S = 10.0  # seconds: python3-xlib spins for ever once the X server is gone


class RealMouse:
    """Every call runs on one helper thread, so Ctrl-C cannot split a click and a dead server cannot hang us."""

    def __init__(self) -> None:
        self._gui = _import_pyautogui()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._broken = False
        self._thread = threading.Thread(target=self._work, name="mouse", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Waits for a click that is under way, through any number of Ctrl-Cs."""
        self._jobs.put(None)
        deadline = time.monotonic() + (0 if self._broken else TIMEOUT_S)
        while self._thread.is_alive() and time.monotonic() < deadline:
            with contextlib.suppress(KeyboardInterrupt):
                time.sleep(0.005)

    def position(self) -> tuple[int, int]:
        x, y = self._call(self._gui.position)
        return x, y

    def move(self, x: int, y: int) -> None:
        self._call(lambda: self._gui.moveTo(x, y))

    def click(self) -> None:
        self._call(self._click)

    def _click(self) -> None:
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
            self._broken = True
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
    gui.FAILSAFE = False  # it knows one monitor, and trips between press and release; `play.hands` has our own
    return gui
