"""The bot on a headless GNOME, through its real portal and PipeWire. scripts/check-wayland installs what this needs."""

import pytest

from support.games import TenDrops, assert_clean
from support.gnome import Gnome


@pytest.fixture
def gnome(tmp_path):
    with Gnome(tmp_path) as started:
        yield started


def playing(gnome, *options, **consent):
    game = TenDrops(gnome, title=True)
    gnome.find("START")
    bot = gnome.bot("run", "--yes", *options)
    gnome.consent(**consent)
    return game, bot


def assert_clears(game, bot, levels):
    ended = bot.finish(seconds=600)
    print(verdict := assert_clean(game, bot), ended)
    assert (ended["levels"], verdict["level ends that differ"]) == (levels, 0)
    assert (ended["tank"], ended["tank_source"]) == (game.state()["tank"], "read")


def test_three_levels_from_the_title_screen(gnome):
    assert_clears(*playing(gnome, "--levels", 3), levels=3)


@pytest.mark.parametrize(("size", "scale"), [("1920x1200", 1.5), ("2400x1600", 2)])
def test_a_scaled_monitor(tmp_path, size, scale):
    with Gnome(tmp_path, size) as gnome:
        gnome.scale(scale)
        assert_clears(*playing(gnome, "--levels", 1), levels=1)
