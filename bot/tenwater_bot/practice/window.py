"""Opening the practice game in a browser window on the desktop."""

import contextlib
import subprocess
import tempfile
import webbrowser
from collections.abc import Iterator, Sequence

from tenwater_bot.devices.browser.chromium import FLAGS, can_use_sandbox, find_chromium
from tenwater_bot.errors import BrowserError


@contextlib.contextmanager
def chromium(arguments: Sequence[str]) -> Iterator["subprocess.Popen[bytes]"]:
    """Run Chromium with a fresh profile, and close it afterwards."""
    program, as_root = find_chromium(), [] if can_use_sandbox() else ["--no-sandbox"]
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
    """Show a page in Chromium, or else in the user's default browser."""
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(chromium([f"--app={url}", "--window-size=920,700", "--window-position=30,30"]))
        except BrowserError:
            if not webbrowser.open(url):
                raise
        yield
