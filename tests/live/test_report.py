"""The report of a real run against the game's own numbers."""

from pathlib import Path

import pytest

from support.games import WebGame, assert_clean

pytestmark = pytest.mark.live


@pytest.mark.slow
def test_the_reports_tanks_are_the_games(desk, visit):
    game = WebGame(desk, seed=3, speed=3)
    bot = desk.bot("run", "--yes", "--levels", 2)
    page = visit((Path(bot.finish()["recording"]) / "report.html").as_uri())
    assert_clean(game, bot)
    presses, last = [press for press in game.presses if press["on"] == "cell"], game.state()["tank"]
    charted = page.locator("#chart circle title").all_text_contents()
    assert list(map(int, charted)) == [*(press["tank"] for press in presses), last]
    first, second = ([press for press in presses if press["level"] == level] for level in (1, 2))
    rows = [row.locator("td").all_inner_texts()[:4] for row in page.locator(".levels tbody tr").all()]
    assert [[int(cell) for cell in row] for row in rows] == [
        [1, first[0]["tank"], second[0]["tank"], len(first)],
        [2, second[0]["tank"], last, len(second)],
    ]
