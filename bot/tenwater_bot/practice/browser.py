"""Opening the practice game in a browser window of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import webbrowser
from collections.abc import Iterator, Sequence

from tenwater_bot.errors import DesktopError

CHROMIUMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--password-store=basic",
    "--test-type",  # no bar about flags, which would push the page down
)


@contextlib.contextmanager
def chromium(arguments: Sequence[str]) -> Iterator["subprocess.Popen[bytes] | None"]:
    """Run Chromium with a fresh profile, and close it afterwards. Yield None if it is not installed."""
    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not program:
        yield None
        return
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(prefix="tenwater-browser-", ignore_cleanup_errors=True) as folder:
        command = [program, f"--user-data-dir={folder}", *FLAGS, *as_root, *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()


@contextlib.contextmanager
def window(url: str) -> Iterator[None]:
    with chromium([f"--app={url}", "--window-size=920,700", "--window-position=30,30"]) as process:
        if not process and not webbrowser.open(url):
            raise DesktopError("no browser was found. Install Chromium, or open `tenwater-bot practice` yourself")
        yield
