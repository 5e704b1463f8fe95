"""Running the overlay's window in a process of its own.

Qt aborts its process when the display fails, wants the main thread, and must repaint while the bot plans or asks.
"""

import base64
import contextlib
import json
import subprocess
import sys
import tempfile
import threading

from tenwater_bot.devices.base import Frame
from tenwater_bot.devices.desktop import is_wayland
from tenwater_bot.errors import DesktopError
from tenwater_bot.storage.images import png
from tenwater_bot.translation import tr
from tenwater_bot.ui.qt import check_libraries

START_S = 30


class WindowProcess:
    """The window. It is started for its first picture. A failure raises DesktopError."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def show(self, drawing: Frame, expires: bool) -> None:
        """Show a BGRA picture. One that `expires` goes unless `keep` is called every few seconds."""
        content = base64.b64encode(png(drawing.pixels)).decode()
        self._send({"area": drawing.area.rounded, "png": content, "expires": expires})

    def keep(self) -> None:
        self._send("keep")

    def clear(self) -> None:
        self._send("clear")

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        if is_wayland():
            raise DesktopError(tr("Wayland lets no program place a window over another"))
        check_libraries()
        with tempfile.TemporaryFile() as errors:
            command, pipe = [sys.executable, "-P", "-m", "tenwater_bot.ui.overlay"], subprocess.PIPE
            # In a session of its own it gets no Ctrl-Z, so it can take a stale hint down.
            process = self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=errors, start_new_session=True
            )
            assert process.stdout
            timer = threading.Timer(START_S, process.kill)
            timer.daemon = True
            timer.start()
            is_ready = process.stdout.readline()
            timer.cancel()
            if not is_ready:
                errors.seek(0)
                lines = errors.read().decode(errors="replace").strip().splitlines()
                raise DesktopError(tr("Qt could not open its window ({cause})", cause=lines[-1] if lines else "?"))
        return process

    def _send(self, order: object) -> None:
        try:
            pipe = (self._process or self._start()).stdin
            assert pipe
            pipe.write(json.dumps(order).encode() + b"\n")
            pipe.flush()
        except OSError:
            raise DesktopError(tr("its window has closed")) from None
