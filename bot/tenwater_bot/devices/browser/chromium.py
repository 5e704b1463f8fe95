"""Finding the Chrome, Edge or Chromium that is installed, and the flags that it is started with."""

import importlib.util
import os
import shutil
import sys

from tenwater_bot.errors import BrowserError
from tenwater_bot.packages import CHROMIUM, how_to_install
from tenwater_bot.translation import sentences, tr

SETTING = "TENWATER_BROWSER"
PROGRAMS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for name in ("Google Chrome", "Microsoft Edge", "Chromium")
        for folder in ("/Applications", "${HOME}/Applications")
    ),
    *(
        f"${{{folder}}}/{program}"
        for program in ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
)
FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--component-updater=url-source=about:blank",  # or it asks Google for components in spite of the flag above
    "--disable-sync",
    "--disable-quic",
    "--password-store=basic",
    "--test-type",  # no bar about flags, which would push the page down
)


def find_chromium() -> str:
    """Return the path of the browser that the setting names, or else of the first one that is installed."""
    if named := os.environ.get(SETTING):
        if not (program := shutil.which(named)):
            raise BrowserError(
                tr(
                    "{name}: is not a program. Set {setting} to Chrome, Edge or Chromium, or unset it",
                    name=named,
                    setting=SETTING,
                )
            )
        return program
    if not (program := next(filter(None, map(shutil.which, map(os.path.expandvars, PROGRAMS))), None)):
        problem = tr(
            "no Chrome, Edge or Chromium was found. Install one, or set {setting} to its path", setting=SETTING
        )
        raise BrowserError(sentences(problem, how_to_install([CHROMIUM]) if sys.platform == "linux" else ""))
    return program


def check_playwright() -> None:
    if not importlib.util.find_spec("playwright"):
        raise BrowserError(
            tr(
                "the bot's own browser needs Playwright. Install tenwater-bot again with its `browser` extra, as by "
                'the README\'s install line or `pip install ".[browser]"` in its clone'
            )
        )


def can_use_sandbox() -> bool:
    """Return whether Chromium can start with its sandbox, which it refuses to do as root."""
    return not (hasattr(os, "geteuid") and os.geteuid() == 0)
