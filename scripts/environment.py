"""The set-up that the scripts share: a virtual environment in .venv, and system packages on Linux.

It uses the standard library alone, and loads under an older Python so that it can find a newer one.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import pythons

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "bot" / "tenwater_bot"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
SHOWN_LINES = 15  # of a failed step's output
WINDOWS_PYTHON = "3.11"  # 3.12 copies files with CopyFile2, which Wine 8 lacks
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


def run_quietly(*command: object, watch: Callable[[str], None] = lambda _: None, advice: str = "") -> None:
    """Run a step, and give each line of its output to `watch`. If it fails, show the last lines and end the script."""
    words, lines = [str(part) for part in command], []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "errors": "replace"}
    try:
        with subprocess.Popen(words, cwd=ROOT, **pipes) as process:
            for line in process.stdout:
                lines.append(line)
                watch(line)
    except KeyboardInterrupt:
        sys.exit(130)
    if process.returncode:
        sys.stderr.writelines(lines[-SHOWN_LINES:])
        fail(f"This step failed with status {process.returncode}: {' '.join(words)}{advice}")


def install_packages(*packages: str) -> None:
    """Install those of some Debian packages that are missing, and say so first."""
    if not shutil.which("apt-get"):
        fail(f"Please install these, or your system's equivalents, and run this again: {' '.join(packages)}")
    listing = subprocess.run(["dpkg-query", "-Wf", "${Package}:${Status}\n", *packages], capture_output=True, text=True)
    if missing := [it for it in packages if f"{it}:install ok installed" not in listing.stdout.splitlines()]:
        sudo = ["sudo"] if os.geteuid() else []
        say(f"Installing system packages{' with sudo' if sudo else ''}: {' '.join(missing)}")
        run_quietly(*sudo, "apt-get", "update", "-qq")
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing]
        run_quietly(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install)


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
    stamp, project = VENV / f"installed-{extras}", (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == project):
        make_venv()
        install_libraries(extras)
        stamp.write_bytes(project)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"


def install_libraries(extras: str) -> None:
    say("Downloading tenwater-bot's libraries into .venv. This takes a few minutes, once")
    options = ["--disable-pip-version-check", "--no-input", "--no-compile", "--prefer-binary"]
    run_quietly(PROGRAMS / "python", "-m", "pip", "install", *options, "-e", f".[{extras}]", watch=show_progress)
    # Older Pythons on Windows read this file in the local code page, and do not start if it names a Chinese folder.
    for paths in VENV.glob("Lib/site-packages/*tenwater_bot.pth"):
        folders = paths.read_text(encoding="utf-8").splitlines()
        paths.write_text("\n".join(os.path.relpath(it, paths.parent) for it in folders), encoding="ascii")
    say("Installed")


def install_windows_python(folder: Path, *options: object) -> None:
    """Put conda-forge's Python for Windows in a folder. `options` go to micromamba."""
    if not shutil.which("micromamba"):
        fail("Windows Python comes from conda-forge. Install micromamba, and run this again.")
    target = "-p", folder, "--platform", "win-64", "-c", "conda-forge"
    run("micromamba", "create", "-qy", *target, *options, f"python={WINDOWS_PYTHON}")
    shutil.rmtree(folder / "lib", ignore_errors=True)  # Windows would take it for Lib


def make_venv() -> None:
    """Make .venv with a Python that works: the one that PYTHON names, or this one, or else one that uv finds."""
    named = os.environ.get("PYTHON")
    if not named and works(PROGRAMS / "python") and shutil.which("pip", path=str(PROGRAMS)):
        return
    if works(named) if named else pythons.this_one_works():
        run_quietly(named or sys.executable, "-m", "venv", *["--clear"] * (not works(PROGRAMS / "python")), VENV)
        return
    say(f"{named or 'This Python'} cannot install all the libraries. Finding one that can, or downloading it")
    advice = "\nInstall Python 3.12 (on Windows, the one for x64), set PYTHON to its path, and run this again."
    with tempfile.TemporaryDirectory() as folder:
        if not (uv := shutil.which("uv")):
            programs = Path(folder, PROGRAMS.name)
            run_quietly(sys.executable, "-m", "venv", folder, advice=advice)
            run_quietly(programs / "python", "-m", "pip", "install", "--only-binary", ":all:", "uv", advice=advice)
            uv = programs / "uv"
        run_quietly(uv, "venv", "--clear", "--seed", "--python", pythons.request(), VENV, advice=advice)


def works(python: Path | str) -> bool:
    try:
        return not subprocess.run([str(python), pythons.__file__], capture_output=True).returncode
    except OSError:
        return False


def show_progress(line: str) -> None:
    """Turn pip's output into a few lines. A terminal also gets the library in hand, on a line that is overwritten."""
    if sys.stderr.isatty() and line.startswith(("Collecting ", "Installing collected")):
        name = re.match(r"[\w.-]*", line.split()[1])[0] if line.startswith("Collecting") else ""
        print(f"    {name:40}", end="\r", file=sys.stderr, flush=True)
    if line.startswith("Installing collected packages"):
        say(f"Unpacking {line.count(',') + 1} packages")


def hand_over(program: str, *arguments: str) -> NoReturn:
    """Run a program of .venv in the project's folder, in place of this script."""
    os.chdir(ROOT)
    command = [str(PROGRAMS / program), *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no exec. The program gets Ctrl-C too, and decides
    sys.exit(subprocess.call(command))
