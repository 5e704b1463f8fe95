"""Whole runs by pixels and mouse, with each game's own state as the referee."""

import json
import signal
from pathlib import Path

import pytest

from support.desk import Desk
from support.games import TenDrops, WebGame, assert_clean

pytestmark = pytest.mark.live


def test_the_practice_game_is_played_from_its_chinese_title_and_leaves_a_recording_a_report_and_a_profile(desk, visit):
    game = WebGame(desk, skin="garden", seed=2, speed=4, title=1, language="zh", counter="inline")
    bot = desk.bot("run", "--levels", 2, answer="y\n")
    ended, verdict = bot.finish(), assert_clean(game, bot)
    assert (ended["ended"], verdict["level ends read"], verdict["level ends that differ"]) == ("levels", 2, 0)
    replayed = desk.bot("replay", ended["recording"])
    replayed.finish()
    assert [line["board"] for line in replayed.events] == [seen["board"] for seen in bot.of("seen")]

    page = visit((Path(ended["recording"]) / "report.html").as_uri())
    presses, last = [press for press in game.presses if press["on"] == "cell"], game.state()["tank"]
    charted = page.locator("#chart circle title").all_text_contents()
    assert list(map(int, charted)) == [*(press["tank"] for press in presses), last]
    first, second = ([press for press in presses if press["level"] == level] for level in (1, 2))
    rows = [row.locator("td").all_inner_texts()[:4] for row in page.locator(".levels tbody tr").all()]
    assert [[int(cell.lstrip("~")) for cell in row] for row in rows] == [
        [1, first[0]["tank"], second[0]["tank"], len(first)],
        [2, second[0]["tank"], last, len(second)],
    ]

    again = desk.bot("run", "--dry-run", "--no-record")
    assert again.finish()["recording"] is None and again.said("using the profile game-1")
    assert_clean(game, bot)  # so the dry run pressed nothing


def test_two_levels_of_ten_drops_from_its_title_screen(desk):
    game, bot = TenDrops(desk, title=True), desk.bot("run", "--yes", "--levels", 2)
    assert bot.finish()["levels"] == 2 and game.presses[-1]["level"] == 3
    verdict = assert_clean(game, bot)
    assert (verdict["level ends read"], verdict["level ends that differ"]) == (2, 0)


@pytest.mark.slow
def test_ten_drops_is_rescued_from_three_drops_with_no_profile(desk):
    game = TenDrops(desk, 1, "000000/020000/000000/030400/000000/000000")
    bot = desk.bot("run", "--yes", "--levels", 2)
    assert bot.finish()["levels"] == 2 and bot.said("learnt another size")
    assert_clean(game, bot)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["tick", "recursive", "ten-drops", "bupt"])
def test_the_practice_game_follows_named_rules_and_its_alerts_are_dismissed(desk, rules):
    game = WebGame(desk, skin="paper", rules=rules, seed=3, speed=4, alerts=1)
    bot = desk.bot("run", "--yes", "--levels", 2, "--rules", rules)
    assert bot.finish()["levels"] == 2 and assert_clean(game, bot)["surprises"] == 0
    assert [seen["count"] for seen in bot.of("seen")] == [press["tank"] for press in game.presses]


@pytest.mark.slow
def test_a_second_monitor_at_device_scale_2(tmp_path):
    with Desk(tmp_path, "3000x1800x24") as desk:
        desk.run("xrandr", "--setmonitor", "first", "900/240x700/190+0+0", "screen")
        desk.run("xrandr", "--setmonitor", "second", "2100/280x1800/240+900+0", "none")
        game = WebGame(desk, skin="neon", seed=2, speed=3, flags=["--force-device-scale-factor=2"])
        desk.xdotool("windowsize", game.window, 1900, 1650, "windowmove", game.window, 1000, 60, "sleep", 1.5)
        doctor = desk.bot("doctor")
        doctor.finish()
        bot = desk.bot("run", "--yes", "--levels", 1)
        assert bot.finish()["levels"] == 1 and "at 900,0" in json.dumps(doctor.events)
        assert bot.of("seen")[0]["region"][0] > 900 and bot.of("seen")[0]["region"][2] > 1000
        assert_clean(game, bot)


def test_it_works_without_an_xauthority_file_or_tkinter(desk):
    desk.env |= {"HOME": str(desk.home), "XAUTHORITY": ""}
    desk.cover(10, 10, 300, 200)
    doctor = desk.bot("doctor", prelude="import sys; sys.modules['tkinter'] = None")
    doctor.finish()
    assert "mouse" in [line["check"] for line in doctor.events if line["ok"]]


@pytest.mark.slow
def test_left_handed_buttons_still_click_the_game(desk):
    desk.run("xmodmap", "-e", "pointer = 3 2 1")
    game = WebGame(desk, seed=2, speed=5)
    bot = desk.bot("run", "--yes", "--levels", 1)
    assert bot.finish()["levels"] == 1
    assert_clean(game, bot)


def test_a_16_bit_display_is_refused(tmp_path):
    with Desk(tmp_path, "800x600x16") as desk:
        bot = desk.bot("run")
        bot.finish(2)
    assert "24-bit" in bot.errors


@pytest.mark.slow
def test_a_second_bot_is_refused_and_a_killed_one_leaves_a_recording(desk):
    WebGame(desk, seed=2)
    first = desk.bot("run", "--yes")
    first.until_clicks(2)
    second = desk.bot("run", "--yes")
    second.finish(2)
    assert "another tenwater-bot" in second.errors
    first.process.send_signal(signal.SIGKILL)
    first.process.wait()
    replayed = desk.bot("replay", *(desk.home / "state").glob("*/recordings/*"))
    replayed.finish()
    assert [line["board"] for line in replayed.events[:2]] == [seen["board"] for seen in first.of("seen")[:2]]
