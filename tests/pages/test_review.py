"""The app's Review page, and the saved report of the same game."""

from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from support.app import cell, shown_board
from support.fake import FakeDesktop
from support.pages import is_in_view, scrolls_sideways
from support.recordings import record
from tenwater_bot import api
from tenwater_bot.game.rules import BUPT, RECURSIVE
from tenwater_bot.storage import history

MARKUP = "<i>game</i>"


def add_to_history(game, folder, profile=MARKUP):
    recording = folder and str(Path(folder).absolute())
    history.append(history.Entry(**dict(game), time=datetime.now(UTC), profile=profile, recording=recording))


def test_a_mistake_is_shown_beside_the_better_move_and_tried_again(app, visit, cli):
    desktop = FakeDesktop(rules=RECURSIVE, shows_tank=True)
    board = desktop.game.board
    worth = api.values(board, RECURSIVE, 10, 30)
    cost, mistake = max((cost, at) for cost, at in zip(worth.costs, board.shape.all_cells(), strict=True) if cost)
    desktop.at_time(2, lambda: desktop.game.press(mistake))
    desktop.at_time(6, lambda: desktop.game.press(desktop.of("seen")[-1].click))
    folder = record(desktop, "a", hints=True, rules=RECURSIVE, minutes=0.17)
    add_to_history(desktop.of("game")[0].game.replace(level=9), None)
    add_to_history(desktop.of("game")[0].game, folder)

    page = visit(app.url + "#review", (360, 640), touch=True)
    assert page.locator(".records td").first.inner_text() == MARKUP and "~9" in page.inner_text(".records")
    assert page.locator(".past tbody tr").count() == 2 and not scrolls_sideways(page)
    page.tap(".past a")
    expect(page.locator("#grades dd")).to_have_text([str(cost), "50%", "1"])
    expect(page.locator("#chart .mistake text")).to_have_text(f"\N{MINUS SIGN}{cost}")
    assert is_in_view(page, "#grades") and not scrolls_sideways(page) and not page.locator("main i").count()
    assert str(mistake) in page.inner_text("#mistake .verdict") and page.is_visible(".made-line .made")
    assert f"the tank ends at {10 + worth.plan.net}." in page.inner_text(".better-line")
    page.tap(".better-line button")
    page.wait_for_selector(".better-line .droplets i")

    cli("replay", folder, "--report", "report.html", "--budget", 0)
    saved = visit(Path("report.html").absolute().as_uri())
    for part in "#grades", "#mistake .verdict", ".levels":
        assert saved.text_content(part) == page.text_content(part)

    page.emulate_media(reduced_motion="reduce")
    page.tap("#again")
    page.wait_for_selector("#puzzle")
    assert shown_board(page) == board
    for click, verdict in (mistake, f"That costs {cost} drop"), (worth.plan.clicks[0], "A best move"):
        cell(page, click).tap()
        expect(page.locator("#puzzle")).to_contain_text(verdict)
        assert not "".join(page.locator("#table .cell :is(.badge, .order), #plan").all_text_contents())
        page.tap("#undo")
        expect(page.locator("#puzzle")).to_contain_text("Clear the board")
    page.tap("#answer")
    page.wait_for_selector("#plan li")


def test_each_game_of_a_run_is_reviewed_alone(app, visit):
    desktop = FakeDesktop(rules=BUPT, tank=1, shows_tank=True, seed=2)
    folder = record(desktop, "a", games=2, levels=1)
    games = [event.game for event in desktop.of("game")]
    for game in games:
        add_to_history(game, folder)
    page = visit(app.url + "#review")
    for row, game in enumerate(reversed(games)):
        page.locator(".past a").nth(row).click()
        expect(page.locator("#heading")).to_contain_text(f"1 of {game.clicks}:")
        assert page.locator(".games tbody tr").count() == 1 and len({it.clicks for it in games}) == 2
        page.go_back()
