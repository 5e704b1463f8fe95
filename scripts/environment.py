"""The set-up that the scripts share: a virtual environment in .venv, and system packages on Linux.

It uses the standard library alone, and loads under an older Python so that it can ask for a newer one.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "bot" / "tenwater_bot"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
X_PROGRAMS = {"Xvfb": "xvfb", "xauth": "xauth"}
DESK_PROGRAMS = {
    **X_PROGRAMS,
    "openbox": "openbox",
    "xdotool": "xdotool",
    "xinput": "xinput",
    "xwininfo": "x11-utils",
    "xrandr": "x11-xserver-utils",
}


def say(text: str) -> None:
    print(f"==> {text}", file=sys.stderr, flush=True)


def fail(text: str) -> NoReturn:
    say(text)
    sys.exit(2)


def run(*command: object, **options: object) -> subprocess.CompletedProcess:
    """Run a step, and end the script if it fails."""
    try:
        return subprocess.run([str(part) for part in command], check=True, **options)
    except subprocess.CalledProcessError as error:
        fail(f"This step failed with status {error.returncode}: {' '.join(error.cmd)}")
    except KeyboardInterrupt:
        sys.exit(130)


def install_packages(*packages: str) -> None:
    """Install those of some Debian packages that are missing, and say so first."""
    if not shutil.which("apt-get"):
        fail(f"Please install these, or your system's equivalents, and run this again: {' '.join(packages)}")
    listing = subprocess.run(["dpkg-query", "-Wf", "${Package}:${Status}\n", *packages], capture_output=True, text=True)
    if missing := [it for it in packages if f"{it}:install ok installed" not in listing.stdout.splitlines()]:
        sudo = ["sudo"] if os.geteuid() else []
        say(f"Installing system packages{' with sudo' if sudo else ''}: {' '.join(missing)}")
        run(*sudo, "apt-get", "update", "-qq")
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing]
        run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install, stdout=subprocess.DEVNULL)


def need(programs: dict[str, str], browser: bool = False) -> None:
    """On Linux, install the package of each program that is missing, venv, and the libraries of OpenCV and Qt."""
    if sys.platform != "linux":
        return
    missing = [package for program, package in programs.items() if not shutil.which(program)]
    if browser and not any(map(shutil.which, BROWSERS)):
        missing += ["chromium", "fontconfig", "fonts-dejavu-core"]
    if not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    for library, package in runpy.run_path(str(PACKAGE / "packages.py"))["QT_LIBRARIES"].items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package.debian)
    if missing:
        install_packages(*missing)


def install_project(extras: str) -> None:
    """Install the project into .venv, and again whenever pyproject.toml has changed."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # packages are installed uncompiled, which is quicker
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    stamp, project = VENV / f"installed-{extras}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == project:
        return
    python = os.environ.get("PYTHON")
    if not python and sys.version_info < OLDEST_PYTHON:
        fail("Python {}.{} or later is needed. Install one, and set PYTHON to its path.".format(*OLDEST_PYTHON))
    say("Installing tenwater-bot into .venv")
    run(python or sys.executable, "-m", "venv", VENV)
    options = ["-q", "--disable-pip-version-check", "--no-compile", "--prefer-binary"]
    run(PROGRAMS / "python", "-m", "pip", "install", *options, "-e", f".[{extras}]", cwd=ROOT)
    # Older Pythons on Windows read this file in the local code page, and do not start if it names a Chinese folder.
    for paths in VENV.glob("Lib/site-packages/*tenwater_bot.pth"):
        folders = paths.read_text(encoding="utf-8").splitlines()
        paths.write_text("\n".join(os.path.relpath(it, paths.parent) for it in folders), encoding="ascii")
    stamp.write_bytes(project)


def hand_over(program: str, *arguments: str) -> NoReturn:
    """Run a program of .venv in the project's folder, in place of this script."""
    os.chdir(ROOT)
    command = [str(PROGRAMS / program), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no exec. The program gets Ctrl-C too, and decides
    sys.exit(subprocess.call(command))
