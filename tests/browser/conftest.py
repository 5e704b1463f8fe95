import sys

import pytest

from support.desk import Machine
from support.games import ServedGame


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    """Windows and macOS always have a display."""
    if sys.platform != "linux":
        monkeypatch.setattr("tenwater_bot.devices.screen.can_open_window", lambda: False)


@pytest.fixture
def machine(browser_folder, tmp_path):
    with Machine(tmp_path) as started:
        yield started


@pytest.fixture
def game(machine):
    return ServedGame(machine, seed=2, speed=20, end="alert")
