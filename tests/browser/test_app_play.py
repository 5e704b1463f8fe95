"""The app's Play page, with real runs in the bot's own browser."""

import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.app import click_in_game, shown_plan
from support.desk import wait_until
from support.games import ServedGame
from support.pages import scrolls_sideways
from support.samples import FORMATS
from tenwater_bot.app.site import serve_app
from tenwater_bot.storage import history, profiles


def start(page, address, button="#start"):
    page.check("[value=address]")
    page.fill("#place", address)
    page.click(button)


def holds_still(page, game, ms=1500):
    page.wait_for_timeout(500)  # for a click that was under way
    count = len(game.presses)
    page.wait_for_timeout(ms)
    return len(game.presses) == count


def test_a_run_is_started_paused_stopped_and_reviewed(machine, visit):
    game = ServedGame(machine, seed=2, speed=8)
    with serve_app() as (app, _):
        page = visit(app.url + "#play")
        start(page, "http://127.0.0.1:1/")
        expect(page.locator("#status")).to_contain_text("cannot be loaded")
        start(page, game.url)
        assert shown_plan(page)
        expect(page.locator("#log")).to_contain_text("levels cleared: 1")
        page.reload()
        page.wait_for_selector("#stage .tap")
        page.click("#pause")
        expect(page.locator("#status")).to_contain_text("Paused")
        assert holds_still(page, game)
        count = len(game.presses)
        page.click("#pause")
        wait_until(lambda: len(game.presses) > count)
        page.click("#stop")
        expect(page.locator("#status")).to_contain_text("you stopped it")
        expect(page.locator(".profile b")).to_have_text("game-1")
        assert all(press["on"] != "stray" and not press["busy"] for press in game.presses if press["on"] != "notice")
        page.click("#review")
        expect(page.locator("#grades dd")).to_have_text(["0", "100%", "0"])
        assert history.load(pytest.fail)[0].clicks == sum(press["on"] == "cell" for press in game.presses)


def test_hints_are_followed_on_the_picture_and_closing_the_page_ends_the_run(machine, visit):
    game = ServedGame(machine, seed=2, speed=20, end="alert", counter="none")
    with serve_app() as (app, _):
        page = visit(app.url + "#play", (360, 640), touch=True)
        page.check("[value=address]")
        page.select_option("#known-rules", "tick")
        start(page, game.url, "#hints")
        said = []
        while page.wait_for_selector("#stage .tap.first, #dialog button, #drops") and page.is_hidden("#dialog button"):
            if page.is_visible("#drops"):
                page.fill("#drops", "9")
                page.tap("#yes")
                expect(page.locator("#plan-facts")).to_contain_text("tank 9 (given)")
                continue
            said.append(page.inner_text("#plan-facts"))
            count = len(game.presses)
            advised = page.get_attribute("#stage .tap.first", "data-cell")
            page.locator("#stage .tap.first").tap(force=True)
            assert "{},{}".format(*wait_until(lambda count=count: game.presses[count:])[0]["cell"]) == advised
            expect(page.locator("#plan-facts")).not_to_have_text(said[-1], use_inner_text=True)
        assert (
            "Level cleared!" in page.inner_text("#dialog") and not scrolls_sideways(page) and page.is_hidden("#pause")
        )
        assert "given" in "".join(said)
        page.tap("#dialog button")
        expect(page.locator("#log")).to_contain_text("levels cleared: 1")
        page.close()
        (played,) = wait_until(lambda: history.load(pytest.fail))
        assert (played.player, played.clicks, played.ended) == ("person", len(game.presses), "interrupted")


@pytest.mark.slow
def test_the_user_points_at_the_game_where_the_bot_would_try_a_bigger_one(machine, visit):
    game = ServedGame(machine, seed=2, speed=20)
    frames = (f'<iframe src="{game.url}" width="{size}" height="{size}"></iframe>' for size in (640, 560))
    url = game.page("two.html", f"<script>onclick = () => document.body.innerHTML = `{''.join(frames)}`</script><body>")
    with serve_app() as (app, _):
        page = visit(app.url + "#play")
        start(page, url)
        page.wait_for_selector("#stage canvas")
        for step in "#pause", (950, 300), "#point", (950, 300), "#pause":  # the first click brings the two games
            page.click(step) if isinstance(step, str) else click_in_game(page, step)
            page.wait_for_timeout(700)
        assert wait_until(lambda: game.presses) and "where you have pointed" in page.inner_text("#log")
        assert game.presses[0]["region"][0] > 640


def test_profiles_are_renamed_exported_imported_and_removed(app, visit):
    profiles.folder().mkdir(parents=True)
    shutil.copy(FORMATS / "recording-2" / "profile.json", profiles.path_of("game-1"))
    profiles.path_of("broken").write_text("{")
    game = {"levels": 1, "level": 2, "level_source": "read", "score": None, "clicks": 3, "ended": "lost"}
    history.append(history.Entry(**game, time=datetime.now(UTC), profile="game-1"))
    page, name = visit(app.url + "#play"), "十滴水 &amp; co"
    for new_name, toast in ("broken", "already a profile"), ("../up", "cannot be a profile's name"), (name, None):
        if new_name == "broken":
            page.get_by_label("Rename game-1").click()
        page.get_by_label("The new name").fill(new_name)
        page.keyboard.press("Enter")
        if toast:
            expect(page.locator("#toast")).to_contain_text(toast)
    with page.expect_download() as download:
        page.get_by_label(f"Export {name}").click()
    download.value.save_as(exported := Path(download.value.suggested_filename))
    assert exported.read_bytes() == profiles.path_of(name).read_bytes() and history.load(print)[0].profile == name
    page.set_input_files("#import-file", exported)
    expect(page.locator(".profile b")).to_have_text(["broken", "game-1", name])
    assert (
        profiles.load(profiles.path_of(name)).is_approved and not profiles.load(profiles.path_of("game-1")).is_approved
    )
    page.get_by_label("Remove broken").click()
    page.click(".profile .danger")
    expect(page.locator(".profile b")).to_have_text(["game-1", name])


def test_a_file_is_chosen_in_its_folder_and_the_wizard_says_why_it_cannot_open(app, visit, tmp_path):
    Path("games").mkdir()
    for name in "games/drops.swf", "games/notes.txt":
        Path(name).write_text("a page")
    page = visit(app.url + "#play")
    page.check("[value=file]")
    page.fill("#place", str(tmp_path))
    page.click("#browse")
    page.get_by_role("button", name="games/").click()
    expect(page.locator(".entries button")).to_have_text(["../", "drops.swf"])
    page.get_by_role("button", name="drops.swf").click()
    page.click("#start")
    expect(page.locator("#status")).to_contain_text(f"{Path('games/drops.swf').absolute()}: is not a Flash file")
    page.click("#wizard")
    expect(page.locator("#toast.error")).to_contain_text(re.compile("display|is not a Flash file"))
