"""Real games from their first screen to their last, with each kind of level end, counter and payout."""

import pytest

from support.games import TenDrops, WebGame, assert_clean

pytestmark = pytest.mark.live
SPARSE = "102030/030401/401020/020304/304010/010203"  # two drops cannot clear it


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        {"skin": "garden", "title": 1, "language": "zh", "counter": "inline", "pays": "reset"},
        {"skin": "neon", "end": "picture", "counter": "words", "pays": "cap"},
        {"title": 1, "end": "sign", "counter": "flask", "pays": "sudden"},
        {"skin": "paper", "end": "banner", "rules": "flash", "pays": "nothing"},
    ],
    ids=lambda page: " ".join(map(str, page.values())),
)
def test_the_practice_game_is_played_with_its_true_numbers(desk, page):
    game = WebGame(desk, seed=2, speed=3, **page)
    bot = desk.bot("run", "--levels", 2, answer="y\n")
    if page.get("end") == "picture":  # it has no words, so it must be shown once
        bot.until(lambda: bot.said("Please click"))
        desk.xdotool("mousemove", *game.notice_button(), "sleep", 0.5, "click", 1)
    ended, verdict = bot.finish(), assert_clean(game, bot)
    assert (verdict["level ends read"], verdict["level ends that differ"]) == (2, 0)
    assert (ended["tank"], ended["tank_source"]) == (game.state()["tank"], "read")


@pytest.mark.slow
def test_a_tank_that_does_not_show_is_asked_for(desk):
    game = WebGame(desk, seed=2, speed=3, counter="none", tank=23)
    bot = desk.bot("run", "--levels", 1, answer="y\nmany\n23\n")
    assert bot.finish()["tank_source"] == "counted" and "not a number" in bot.errors
    assert (bot.of("seen")[1]["count"], bot.of("seen")[1]["tank_source"]) == (23, "given")  # the title got one click
    assert_clean(game, bot)


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("name", ["practice", "ten-drops"])
def test_two_games_are_lost_and_reported(desk, name):
    if name == "ten-drops":
        game = TenDrops(desk, 1, SPARSE, 2, title=True)
    else:
        game = WebGame(desk, seed=3, speed=3, tank=2, pays="nothing")
    bot = desk.bot("run", "--yes", "--games", 2)
    ended = bot.finish()
    levels = [1, 1] if name == "ten-drops" else [2, 1]  # the practice game's first deal is cleared by the last drop
    assert [(it["ended"], it["level"]) for it in ended["games"]] == [("lost", level) for level in levels]
    assert ended["games"][1]["level_source"] == "read" and not bot.said("Please click")
    assert [(it["tank"], it["tank_source"]) for it in bot.of("cleared")] == [(0, "read")] * (levels[0] - 1)
    assert all(it["clicks"] for it in ended["games"]) and (name == "practice" or ended["games"][1]["score"])
    assert (ended["ended"], ended["tank"]) == ("lost", 0)
    assert_clean(game, bot)
