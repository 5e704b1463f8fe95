"""Adding the app to the desktop's list of programs, on Linux and macOS.

It is started in a terminal. That window shows that the app runs, closing it ends the app, and on macOS the terminal
holds the permissions for the screen and the mouse.
"""

import plistlib
import re
import shlex
import sys
from pathlib import Path

import platformdirs

from tenwater_bot.storage.files import write_atomically, write_errors_named
from tenwater_bot.translation import tr

NAME = "tenwater-bot"
COMMAND = (sys.executable, "-P", "-m", "tenwater_bot.cli", "app")


def has_launcher() -> bool:
    return sys.platform in ("linux", "darwin")


def add_to_launcher(icon: Path) -> Path:
    """Write the launcher's entry, and return where it is."""
    return _add_mac_application() if sys.platform == "darwin" else _add_desktop_entry(icon)


def _add_desktop_entry(icon: Path) -> Path:
    entry = {
        "Type": "Application",
        "Name": NAME,
        "Comment": tr("Plays Ten Drops, or helps you play it"),
        "Keywords": "Ten Drops;Splash Back;十滴水;",
        "Exec": " ".join(map(_quoted, COMMAND)),
        "Icon": str(icon),
        "Terminal": "true",
        "Categories": "Game;",
    }
    lines = (f"{key}={value}".replace("\\", "\\\\").replace("\n", "\\n") for key, value in entry.items())
    path = platformdirs.user_data_path("applications") / f"{NAME}.desktop"
    write_atomically(path, "\n".join(["[Desktop Entry]", *lines, ""]).encode(errors="surrogateescape"))
    return path


def _quoted(argument: str) -> str:
    """Quote an argument as the Desktop Entry Specification asks for the key Exec."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _add_mac_application() -> Path:
    bundle = Path.home() / "Applications" / f"{NAME}.app"
    script, opener = bundle / "Contents/Resources" / f"{NAME}.command", bundle / "Contents/MacOS" / NAME
    facts = {"CFBundleName": NAME, "CFBundleExecutable": NAME, "CFBundlePackageType": "APPL"}
    write_atomically(bundle / "Contents/Info.plist", plistlib.dumps(facts))
    for path, command in (script, COMMAND), (opener, ("open", "-a", "Terminal", str(script))):
        write_atomically(path, f"#!/bin/sh\nexec {shlex.join(command)}\n".encode())
        with write_errors_named(path):
            path.chmod(0o755)
    return bundle
