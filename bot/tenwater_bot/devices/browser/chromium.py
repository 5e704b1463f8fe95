"""Finding the Chrome, Edge or Chromium that is installed, and the flags that it is started with."""

import os
import shutil

from tenwater_bot.errors import BrowserError

SETTING = "TENWATER_BROWSER"
PROGRAMS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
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


def find_chromium() -> str:
    """Return the path of the browser that the setting names, or else of the first one that is installed."""
    if named := os.environ.get(SETTING):
        if not (program := shutil.which(named)):
            raise BrowserError(f"{named}: is not a program. Set {SETTING} to Chrome, Edge or Chromium, or unset it")
        return program
    if not (program := next(filter(None, map(shutil.which, map(os.path.expandvars, PROGRAMS))), None)):
        raise BrowserError(
            "no Chrome, Edge or Chromium was found. Install one (on Debian: sudo apt install chromium), "
            f"or set {SETTING} to its path"
        )
    return program


def can_use_sandbox() -> bool:
    """Return whether Chromium can start with its sandbox, which it refuses to do as root."""
    return not (hasattr(os, "geteuid") and os.geteuid() == 0)
