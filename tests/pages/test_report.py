"""The report of made-up runs, as a person reads it."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from support.fake import FakeDesktop
from support.pages import each_size, is_in_view, scrolls_sideways
from support.recordings import record
from support.samples import FORMATS, POND
from tenwater_bot.game import kernel
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.game.rules import RECURSIVE, TICK
from tenwater_bot.storage.images import png

MARKUP = '<img src=x onerror="window.hit=1"><!--<script>&amp;.png'


@pytest.fixture
def report(cli, visit):
    def replay(*paths, size=(1280, 800)):
        cli("replay", *paths, "--report", "report.html", "--budget", 0, "--json")
        return visit(Path("report.html").absolute().as_uri(), size)

    return replay


def totals(page):
    return dict(zip(*(page.locator(f"#totals {tag}").all_inner_texts() for tag in ("dt", "dd")), strict=True))


def rows(page, table):
    return [row.locator("td").all_inner_texts() for row in page.locator(f"{table} tbody tr").all()]


def marked(page, name):
    cells = page.locator("#figures .board").first.locator(".cell").evaluate_all("all => all.map(it => it.className)")
    return [CLASSIC.cell_at(at) for at, classes in enumerate(cells) if name in classes.split()]


@each_size
@pytest.mark.slow_after(2)
def test_it_opens_with_the_summary_and_steps_through_the_moves(report, size):
    shutil.copy(POND, MARKUP)
    shutil.copytree(FORMATS / "recording-1", "run")
    shutil.copy("run/frames/000001.png", "run/frames/000003.png")
    page = report(MARKUP, "run", size=size)
    frames = 1 + len(list(Path("run/frames").iterdir()))
    tops = [page.locator(part).bounding_box()["y"] for part in ("#totals", "#chart", ".levels", "#step")]
    assert tops == sorted(tops) and is_in_view(page, "#totals") and not scrolls_sideways(page)
    assert page.evaluate("[...document.querySelectorAll('.scroll')].every(it => it.scrollWidth <= it.clientWidth)")
    assert page.inner_text("#heading") == f"1 of {frames}: {MARKUP}" and not page.evaluate("window.hit")
    assert page.locator("#heading").bounding_box()["width"] > 250 and page.evaluate("document.images[0].naturalWidth")
    for key, number in ("ArrowRight", 2), ("s", 4), ("End", frames), ("ArrowLeft", frames - 1), ("Home", 1):
        page.keyboard.press(key)
        assert page.inner_text("#heading").startswith(f"{number} of") and not scrolls_sideways(page)
    page.click("#flagged")
    assert "Differs from the recording" in page.inner_text("#alarm") and totals(page)["Differences"] == "1"
    assert page.is_visible(".legend .wrong")
    page.click(".levels button")
    assert page.inner_text("#heading") == f"2 of {frames}: run/frames/000001.png" and is_in_view(page, "#heading")


@pytest.mark.slow
def test_two_recordings_are_added_up_and_each_has_its_tables(report):
    first, second = FakeDesktop(shows_tank=True), FakeDesktop(seed=2)
    page = report(record(first, "a", rules=TICK, levels=1), record(second, "b", rules=TICK, tank=10, levels=2))
    clicks = [desktop.of("ended")[0].clicks for desktop in (first, second)]
    assert (totals(page)["Levels cleared"], totals(page)["Clicks"]) == ("3", str(sum(clicks)))
    assert [int(row[3]) for row in rows(page, ".games")] == clicks
    levels = rows(page, ".levels")
    assert [row[0] for row in levels] == ["~1", "~1", "~2"] and sum(int(row[3]) for row in levels) == sum(clicks)
    assert (levels[0][1:3], levels[2][2]) == (["10", str(first.game.tank)], f"~{second.game.tank}")


def test_a_hint_run_shows_the_click_that_the_person_made(report):
    desktop = FakeDesktop()
    own = CLASSIC.cell_at(desktop.game.board.cells.index(1))
    desktop.at_time(2, lambda: desktop.game.press(own))
    page = report(record(desktop, "a", hints=True, rules=TICK, tank=10, minutes=0.07))
    advised = desktop.of("seen")[0].click
    assert (marked(page, "made"), marked(page, "advised")) == ([own], [advised]) and own != advised
    assert not page.locator(".board .wrong").count() and totals(page)["Clicks"] == "1"
    page.click("#next")
    assert not marked(page, "made") and marked(page, "advised")


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("why", ["swallowed", "on an empty cell"])
def test_an_ignored_click_is_explained_and_is_no_difference(report, why):
    if why == "swallowed":
        desktop, levels = FakeDesktop(swallows=1), 1
    else:
        desktop, levels = (
            FakeDesktop(rules=TICK.replace(empty_click=False), chain_s=0, tank=20, seed=6, shows_tank=True),
            2,
        )
    page = report(record(desktop, "a", levels=levels, tank=desktop.game.tank))
    ignored = 1 if why == "swallowed" else sum(not press.board[press.on] for press in desktop.presses)
    assert totals(page)["Clicks ignored"] == str(ignored) and "Differences" not in totals(page)
    page.keyboard.press("s")
    assert page.inner_text("#alarm") == "The game ignored this click: the board did not change."


def test_a_lost_frame_leaves_what_the_log_holds(report):
    desktop = FakeDesktop(shows_tank=True)
    folder = record(desktop, "a", rules=TICK, levels=1)
    (folder / "frames/000001.png").unlink()
    page = report(folder)
    assert "missing" in page.inner_text("#alarm") and "tank 10 (read)" in page.inner_text("#facts")
    assert marked(page, "made") == [desktop.of("seen")[0].click] and page.locator(".board").count() == 3
    assert totals(page)["Frames missing"] == "1" and "Without a board" not in totals(page)


def test_screenshots_show_only_what_was_read_in_them(report):
    games = [FakeDesktop(shows_tank=True, shows_level=True, tank=7, level=4), FakeDesktop(seed=2)]
    for number, desktop in enumerate(games):
        Path(f"{number}.png").write_bytes(png(desktop.capture(desktop.monitors()[0]).pixels))
    Path("2.png").write_bytes(png(np.zeros((600, 800, 3), np.uint8)))
    page = report("0.png", "1.png", "2.png")
    assert totals(page) == {"Screenshots": "3", "Without a board": "1"} and page.locator("#chart rect").count() == 1
    assert page.inner_text("#facts").startswith("level 4 (read) · tank 7 (read)")
    page.click("#next")
    assert page.inner_text("#facts").startswith("tank 10 (assumed, since none was read) · plan")
    page.click("#flagged")
    assert page.inner_text("#alarm").startswith("No board") and "shows no game" in page.inner_text("#facts")
    assert page.evaluate("[...document.images].map(it => it.naturalWidth)") == [640]


def test_a_lost_game_with_no_tank_says_how_it_ended_and_what_was_assumed(report):
    desktop = FakeDesktop(tank=1, game_over="notice")
    page = report(record(desktop, "a", rules=TICK, tank=1))
    assert page.inner_text("#outcome") == "The game was lost after this move." and "tank 1 (given)" in page.inner_text(
        "#facts"
    )
    page = report(record(FakeDesktop(), "b", rules=TICK, levels=1))
    assert "level 1 (estimated) · tank 10 (estimated: a new game's is assumed" in page.inner_text("#facts")
    assert "counted" not in page.inner_text("body") and page.is_hidden("#outcome")


def test_a_move_that_did_not_go_by_the_rules_of_a_replay_is_flagged(report):
    desktop = FakeDesktop(shows_tank=True, seed=2)
    folder = record(desktop, "a", rules=TICK, levels=1)
    moves = [event.move for event in desktop.of("moved")]
    unfit = sum(kernel.click(it.before, it.click, RECURSIVE)[0] != it.after for it in moves)
    assert "Unlike the rules" not in totals(report(folder, "--rules", "tick"))
    page = report(folder, "--rules", "recursive")
    assert totals(page)["Unlike the rules"] == str(unfit)
    alarms = [page.keyboard.press("ArrowRight") or page.text_content("#alarm") for _ in moves[1:]]
    page.keyboard.press("Home")
    assert sum("Under the rules recursive" in it for it in (*alarms, page.text_content("#alarm"))) == unfit


def test_a_failed_replay_leaves_a_good_report_alone(cli):
    assert cli("replay", POND, "--report", "report.html", "--budget", 0).status == 0
    good = Path("report.html").read_bytes()
    failed = cli("replay", "missing.png", "--report", "report.html")
    assert (failed.status, Path("report.html").read_bytes()) == (2, good) and "left as it was" in failed.err
