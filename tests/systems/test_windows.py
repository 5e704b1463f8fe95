"""The last commit on Windows Python under Wine. scripts/check-windows sets Wine up."""

import pytest

from support.desk import wait_until
from support.games import TenDrops, assert_clean
from support.player import Player
from support.samples import POND, TRUTH
from support.wine import Wine, update_clone
from support.wizard import Driver


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    update_clone()
    with Wine(tmp_path_factory.mktemp("home")) as wine:
        status, output = wine.shell(r"scripts\test", "--version")
    assert status == 0, output


@pytest.fixture
def wine(tmp_path):
    with Wine(tmp_path) as started:
        yield started


def test_the_tests_that_need_no_display(wine):
    """tests/browser and tests/pages need Playwright's Node.js, which cannot start under Wine 8."""
    status, output = wine.shell(r"scripts\test", "-q", "-rs", "--tb=short", "tests/unit", "tests/scenario")
    print(output)
    assert status == 0 and wine.shell(r"scripts\test", "--collect-only")[0] == 0


def test_doctor(wine):
    TenDrops(wine, title=True)
    doctor = wine.bot("doctor")
    doctor.finish()
    print(*doctor.events, sep="\n")
    details = {line["check"]: line["detail"] for line in doctor.events}
    assert details["session"] == "Windows" and "it moves" in details["mouse"]


def test_the_wizard_saves_a_profile(wine):
    wizard = Driver(wine, "--image", POND, "--profile", "十滴水")
    assert "十滴水" in wizard["labels"]["heading"]
    wine.screenshot(wine.home / "wizard.png")
    wizard.press("Next", "Save")
    assert wizard.bot.finish()["board"] == TRUTH["pond.png"]["board"]
    assert (wine.home / "config" / "tenwater-bot" / "profiles" / "十滴水.json").exists()


def test_a_hint_is_drawn_on_the_game_and_lets_a_click_through(wine):
    game = TenDrops(wine, title=True)
    wine.bot("run", "--yes", "--minutes", 0.01).finish()  # it presses START
    bot, player = wine.bot("run", "--hint"), Player(wine, game)
    wait_until(player.ring)
    wine.screenshot(wine.home / "hint.png")
    player.play(bot, until=lambda: bot.of("moved"), seconds=60)
    assert game.presses[-1]["cell"] == bot.of("seen")[0]["click"] and not bot.said("no overlay")


def test_three_levels_from_the_title_screen(wine):
    wine.count_presses()
    game = TenDrops(wine, title=True)
    bot = wine.bot("run", "--levels", 3, answer="y\n")
    ended = bot.finish(seconds=400)
    print(verdict := assert_clean(game, bot), ended)
    assert (ended["levels"], verdict["level ends that differ"]) == (3, 0) and not bot.said("no overlay")
    assert (ended["tank"], ended["tank_source"]) == (game.state()["tank"], "read")
