"""What a player reads in the terminal, and what works with no display."""

import re
import subprocess
import sys

import pytest
import typer.main

from support.samples import POND
from tenwater_bot.cli.main import app

LIST_QT = """
import atexit, sys
atexit.register(lambda: print("Qt:", [name for name in sys.modules if name.startswith(("PySide", "shiboken"))]))
from tenwater_bot.cli.main import main
main()"""


def commands(command, path=()):
    yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, (*path, name))


@pytest.mark.parametrize("path", list(commands(typer.main.get_command(app))), ids=" ".join)
def test_every_help_has_an_example_and_no_type_names(cli, path):
    text = cli(*path, "--help").out
    assert re.search(rf"Examples?:\n +{' '.join(('tenwater-bot', *path))}", text)
    assert not re.search(r"<(int|float|str|path)|<=|>=|INTEGER|TEXT", text)


def test_confidence_and_pixels_are_behind_verbose(cli):
    plain, verbose = cli("read", POND).out, cli("read", POND, "--verbose").out
    assert [word in text for text in (plain, verbose) for word in ("confidence", "540,540")] == [
        False,
        False,
        True,
        True,
    ]


def test_a_long_path_stays_on_one_line(cli, tmp_path):
    path = tmp_path / ("a long name " * 8).strip() / "game.json"
    assert str(path) in cli("calibrate", "--image", POND, "--profile", path, "--yes").out
    assert str(path) in cli("profiles", "show", path).out


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["solve", "preset1", "--budget", "0"], ["read", POND], ["replay", POND, "--report", "report.html"]],
    ids=lambda arguments: arguments[0],
)
def test_it_works_with_no_display_and_loads_no_qt(arguments):
    output = subprocess.check_output([sys.executable, "-c", LIST_QT, *arguments], encoding="utf-8")
    assert output.endswith("Qt: []\n")


@pytest.mark.skipif(sys.platform != "linux", reason="Qt's wheels bring all that other systems need")
def test_the_wizard_names_the_package_of_a_missing_library(cli, monkeypatch):
    def load(name):
        if "xcb-cursor" in name:
            raise OSError(name)

    monkeypatch.setattr("tenwater_bot.ui.qt.ctypes", type("Libraries", (), {"CDLL": load}))
    monkeypatch.setattr("tenwater_bot.devices.screen.check_display", lambda: None)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": "debian"})
    result = cli("calibrate", "--image", POND)
    assert result.status == 2 and result.err.rstrip(".\n").endswith("sudo apt install libxcb-cursor0")
