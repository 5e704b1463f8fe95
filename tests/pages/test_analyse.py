"""The app's Analyse page, as a player uses it."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from support.app import cell, send_file, shown_board, shown_plan
from support.pages import scrolls_sideways
from support.samples import POND, TRUTH
from tenwater_bot import api
from tenwater_bot.game.board import CLASSIC, Board, Cell
from tenwater_bot.storage.images import load_image, png
from tenwater_bot.vision.geometry import Grid

BOARD, GRID = Board.parse(TRUTH["pond.png"]["board"]), Grid(*TRUTH["pond.png"]["region"])
SMALL = "400000/030000/403100/000020/000000/002004"


def until_board(page, board):
    sizes = "sizes => [...document.querySelectorAll('#table .cell')].map(it => it.dataset.size).join('') === sizes"
    page.wait_for_function(sizes, arg=str(board).replace("/", ""))


def test_a_pasted_screenshot_gets_numbered_taps_and_its_plan_is_stepped_through(app, visit):
    page = visit(app.url)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.wait_for_selector("#choose")
    send_file(page, POND.read_bytes())
    expect(page.locator("#tank-source")).to_have_text("read from the screenshot")
    assert shown_board(page) == BOARD and page.inner_text("#rules-source").startswith("assumed")
    page.select_option("#rules", "tick")
    expect(page.locator("#verdict")).to_contain_text("proven best")
    plan = shown_plan(page)
    taps = page.locator("#picture .tap").evaluate_all(
        "all => all.map(it => [it.textContent, it.transform.baseVal[0].matrix.e, it.transform.baseVal[0].matrix.f])"
    )
    for numbers, *corner in taps:
        for number in numbers.split("·"):
            assert corner == pytest.approx(GRID.cell(CLASSIC.position(plan[int(number) - 1]))[:2], abs=4)
    assert sum(len(numbers.split("·")) for numbers, *_ in taps) == len(plan)
    for count in range(1, len(plan) + 1):
        assert shown_plan(page) == plan[count - 1 :]
        page.keyboard.press("n") if count > 1 else page.locator("#best").click()
        expect(page.locator("#now")).to_contain_text(f"after move {count}")
    page.wait_for_selector(".droplets i")
    expect(page.locator("#cleared")).to_have_text(f"Cleared, with {10 + api.solve(BOARD).net} in the tank")
    page.reload()
    page.wait_for_selector("#cleared")
    page.click("#restart")
    until_board(page, BOARD)
    assert page.is_visible("#picture image") and all(it.startswith((f"http://{app.host}/", "data:")) for it in asked)


def test_a_typed_board_shows_every_cost_and_moves_are_undone_on_a_small_touch_screen(app, visit):
    page = visit(app.url, (360, 640), touch=True, color_scheme="dark", reduced_motion="reduce")
    page.fill("#typed", "4003")
    page.tap("#open")
    expect(page.locator("#toast")).to_contain_text("6 rows of 6")
    page.fill("#typed", SMALL)
    page.tap("#open")
    page.select_option("#rules", "recursive")
    page.fill("#tank", "12")
    page.keyboard.press("Tab")
    expect(page.locator("#now")).to_have_text("Tank 12")
    page.wait_for_selector("#depth[data-done]")
    worth = api.values(SMALL, "recursive", 12)
    costs = ["" if cost is None else f"\N{MINUS SIGN}{cost}" if cost else "0" for cost in worth.costs]
    assert page.locator("#table .cell .badge").all_text_contents() == costs and len(set(costs)) > 2
    assert page.locator("#table .cell.proven").count() == 8 and not scrolls_sideways(page)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(11, 22, 32)"
    after = api.simulate(SMALL, [(3, 1)], "recursive").board
    for control, board in (cell(page, (3, 1)), after), (page.locator("#undo"), SMALL):
        control.tap()
        until_board(page, board)
    page.reload()
    page.tap("#redo")
    until_board(page, after)
    assert (page.input_value("#tank"), page.input_value("#rules")) == ("12", "recursive")


def test_a_board_is_drawn_and_played_by_keyboard(app, visit):
    page = visit(app.url, reduced_motion="reduce")
    page.press("#draw", "Enter")
    cell(page, (1, 1)).focus()
    for keys, start in (["4"], "400000"), (["ArrowRight", "Enter"], "410000"), (["3"], "430000"):
        for key in keys:
            page.keyboard.press(key)
        until_board(page, start + "/000000" * 5)
    page.keyboard.press("e")
    page.wait_for_selector("#edit[aria-pressed=false]")
    shown_plan(page)
    for key, start in ("Enter", "440000"), ("u", "430000"), ("r", "440000"):
        page.keyboard.press(key)
        until_board(page, start + "/000000" * 5)


def test_a_hidden_cell_is_marked_and_one_click_corrects_it(app, visit):
    picture, hidden = load_image(POND), Cell(6, 1)
    x, y, width, height = GRID.cell(CLASSIC.position(hidden)).rounded
    picture[y : y + height + 60, x - 60 : x + width] = 40
    page = visit(app.url)
    page.wait_for_selector("#choose")
    send_file(page, png(picture), "drop")
    expect(cell(page, hidden)).to_contain_class("doubt")
    assert page.locator(".cell.doubt").count() == page.locator("rect.doubt").count() == 1
    assert not page.locator("#plan").count()
    page.get_by_label(f"Row 6, column 1: {BOARD[hidden]}", exact=True).click()
    assert shown_plan(page) and shown_board(page) == BOARD


def test_a_file_that_is_no_use_is_named_as_text(app, visit):
    page, name = visit(app.url), "<img src=x onerror=alert(1)>.png"
    page.set_input_files("#file", {"name": name, "mimeType": "image/png", "buffer": b"no picture"})
    expect(page.locator("#toast")).to_contain_text(f"{name}: is not an image")
    Path("big.png").write_bytes(bytes(41 << 20))
    page.set_input_files("#file", "big.png")
    expect(page.locator("#toast")).to_contain_text("big.png: is larger than the limit of 40 MB")
    send_file(page, png(np.zeros((300, 400, 3), np.uint8)))
    expect(page.locator("#unread")).to_contain_text("shows no game")
