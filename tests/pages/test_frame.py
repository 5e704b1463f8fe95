"""What is round the app's pages: the language, the solver's progress and the launcher."""

import contextlib
import queue
import sys

import platformdirs
from playwright.sync_api import expect

from support.chinese import english_in
from support.samples import FORMATS
from tenwater_bot.app import preparation
from tenwater_bot.app.site import serve_app
from tenwater_bot.translation import choice_path

ALL_WORDS = """() => [document.body.innerText, ...[...document.querySelectorAll("*")].flatMap(
  it => ["title", "alt", "aria-label", "placeholder"].map(name => it.getAttribute(name)))].join("\\n")"""


def test_the_switch_turns_every_page_to_chinese_and_is_remembered(app, visit):
    page = visit(app.url, size=(360, 700))
    page.click("#example")
    page.wait_for_selector("#plan li")
    page.click("#language")
    expect(page.locator("#next-tap")).to_contain_text("点第")  # with the same board
    assert choice_path().read_text() == "zh\n" and page.get_attribute("html", "lang") == "zh-CN"
    for link, shown in ("分析", "#choose"), ("复盘", ".empty"), ("开玩", "#profiles p:not(.quiet)"):
        assert english_in(page.evaluate(ALL_WORDS)) == []
        page.click(f"nav >> text={link}")
        page.wait_for_selector(shown)
    assert english_in(page.evaluate(ALL_WORDS)) == []
    page.click("#language")
    expect(page.locator("#order h1")).to_have_text("Where is the game?")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    if sys.platform == "linux":
        page.click("#launcher")
        expect(page.locator("#toast")).to_contain_text("tenwater-bot.desktop")
        assert "tenwater_bot.cli" in (platformdirs.user_data_path("applications") / "tenwater-bot.desktop").read_text()


def test_a_saved_report_is_chinese(chinese, cli, visit, tmp_path):
    cli("replay", FORMATS / "recording-2", "--report", "report.html")
    page = visit((tmp_path / "report.html").as_uri())
    expect(page.locator("#tank h2")).to_have_text("每一步的剩余水滴")
    page.evaluate("document.querySelectorAll('#notes, .run > p').forEach(it => it.remove())")  # as they were recorded
    assert english_in(page.evaluate(ALL_WORDS)) == []


def test_the_first_start_shows_how_far_the_solver_is(monkeypatch, visit):
    shares = queue.Queue()

    @contextlib.contextmanager
    def compiling(tell):
        tell(0)
        yield lambda: list(map(tell, iter(shares.get, None)))

    monkeypatch.setattr(preparation, "compiling_in_background", compiling)
    with serve_app() as (app, _):
        page = visit(app.url)
        page.click("#example")
        shares.put(0.4)
        expect(page.locator("#compiling progress")).to_have_js_property("value", 0.4)
        expect(page.locator("#compiling")).to_be_visible()
        shares.put(None)
        expect(page.locator("#compiling")).to_be_hidden()
        page.wait_for_selector("#plan li")
