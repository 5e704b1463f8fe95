"""The practice game as a person plays it."""

import pytest

from support.clones import questions
from support.pages import each_size, is_in_view, scrolls_sideways
from tenwater_bot.game import kernel
from tenwater_bot.game.board import CLASSIC, Shape
from tenwater_bot.practice.server import RULES, Server

ONE_CLICK_LEFT = "game.cells = game.cells.map((_, at) => at === 0 ? 4 : 0)"


@pytest.fixture(scope="module")
def server():
    with Server() as started:
        yield started


@pytest.fixture
def start(visit, server):
    def open_game(size=(1280, 800), touch=False, **options):
        page = visit(server.url(seed=1, speed=8, **options), size, touch)
        page.evaluate("import('./game.js').then(module => { window.game = module.game; })")
        return page if options.get("title") else at_rest(page)

    return open_game


def at_rest(page):
    page.wait_for_function("game.cells.length && !game.moving")
    page.wait_for_timeout(320)  # longer than a double tap
    return page


def centre(page, row, column):
    box = page.locator("#board").bounding_box()
    return box["x"] + box["width"] * (0.15 * column - 0.025), box["y"] + box["width"] * (0.15 * row - 0.025)


def clear_level(page):
    page.evaluate(ONE_CLICK_LEFT)
    page.mouse.click(*centre(page, 1, 1))
    page.wait_for_function("game.notice")


@pytest.mark.slow_after(2)
@each_size
def test_a_level_is_played_by_touch_with_no_scrolling(start, size):
    page = start(size, touch=size[0] < 1000, title=1)
    press = page.touchscreen.tap if size[0] < 1000 else page.mouse.click
    for text in "Start", "Play":
        assert page.inner_text("#start") == text and is_in_view(page, "#start") and not scrolls_sideways(page)
        page.click("#start")
    at_rest(page)
    assert all(is_in_view(page, part) for part in ("#board", "#tank", "#level")) and not scrolls_sideways(page)
    assert page.locator("#board").bounding_box()["width"] >= min(size) - 40
    assert size[1] == 640 or all(is_in_view(page, part) for part in ("#restart", "nav", "#payouts"))
    page.evaluate("game.cells = game.cells.map((_, at) => at === 35 ? 4 : 0)")
    press(*centre(page, 6, 6))
    page.wait_for_selector("#notice button")
    assert is_in_view(page, "#notice") and page.inner_text("#tank") == "11"


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_double_click_on_next_level_costs_nothing(start, touch):
    page = start((390, 844), touch)
    clear_level(page)
    box = page.locator("#notice button").bounding_box()
    point = box["x"] + 20, box["y"] + box["height"] / 2
    if touch:  # the page's clock stands still, so that a busy machine's taps are as quick as a finger's
        page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        page.touchscreen.tap(*point)
        page.touchscreen.tap(*point)
        page.evaluate("delete performance.now")
    else:  # so slowly that only the system can tell that it is one
        for count in 1, 2:
            page.mouse.move(*point)
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            page.wait_for_timeout(350)
    assert at_rest(page).evaluate("[game.level, game.tank, game.notice]") == [2, 11, None]
    page.evaluate("game.cells.fill(1)")
    page.mouse.dblclick(*point)
    assert page.evaluate("game.tank") == 9


def test_a_swipe_a_drag_and_a_right_click_cost_nothing(start):
    page = start((360, 640), touch=True)
    x, y = centre(page, 5, 3)
    swipe = page.context.new_cdp_session(page).send
    for kind, points in ("touchStart", [y]), ("touchMove", [y - 40]), ("touchMove", [y - 90]), ("touchEnd", []):
        swipe("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": it} for it in points]})
    at_rest(page).mouse.move(*centre(page, 3, 3))
    page.mouse.down()
    page.mouse.move(*centre(page, 3, 5))
    page.mouse.up()
    page.mouse.click(*centre(page, 3, 3), button="right")
    assert page.evaluate("game.tank") == 10


def test_a_game_is_played_by_keyboard_from_its_title(start):
    page = start(title=1)
    for _ in range(2):
        page.keyboard.press("Enter")
    at_rest(page).evaluate(ONE_CLICK_LEFT)
    assert page.is_hidden("#cursor")
    for key in ["ArrowUp"] * 4 + ["ArrowLeft"] * 2:
        page.keyboard.press(key)
    box = page.locator("#cursor").bounding_box()
    assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx(centre(page, 1, 1), abs=1)
    assert page.text_content("#status") == "Row 1, column 1: size 4. Drops left: 10."
    page.keyboard.press("Space")
    page.wait_for_selector("#notice")
    for _ in range(2):  # a key that is held down
        page.keyboard.down("Enter")
        at_rest(page)
    assert page.evaluate("[game.level, game.tank, game.notice]") == [2, 11, None]


def test_another_skin_keeps_the_game(start):
    page = start()
    clear_level(page)
    page.click("#notice button")
    before, picture = at_rest(page).evaluate("game"), page.locator("#board").screenshot()
    page.click("text=neon")
    assert at_rest(page).evaluate("game") == before and before["level"] == 2
    assert page.locator("#board").screenshot() != picture and "skin=neon" in page.url


@pytest.mark.slow_after(2)
@pytest.mark.parametrize(
    ("pays", "tank", "stated", "paid", "after"),
    [
        ("usual", 10, "A chain pays a drop for every 3 bursts. A cleared board pays 2.", "You earn 2 more.", 11),
        ("nothing", 10, "Chains pay nothing. A cleared board pays nothing.", "You earn nothing.", 9),
        ("cap", 12, "You can hold 12 at most.", "You earn 1 more. Your tank is full.", 12),
        ("reset", 15, "Each board begins with 10 drops.", "Your tank now holds 10.", 10),
    ],
)
def test_the_payouts_are_stated_and_the_notice_gives_what_was_paid(start, pays, tank, stated, paid, after):
    page = start(pays=pays, tank=tank)
    clear_level(page)
    assert stated in page.inner_text("#payouts")
    assert (page.inner_text("#notice p"), page.evaluate("game.tank")) == (paid, after)


def test_its_chains_are_those_of_the_named_rules_on_any_shape(start):
    page = start()
    play = """async ([cells, at, rules]) => {
        Array.from((await import("./chains.js")).chain(cells, at, rules));
        return cells;
    }"""
    for named in RULES.values():
        for rules in named, named.with_shape(Shape(4, 9, named.max_size)):
            for board, click in questions(15, rules.shape):
                shown = page.evaluate(play, [board.cells, rules.shape.position(click), rules.model_dump(mode="json")])
                assert tuple(shown) == kernel.click(board, click, rules)[0].cells, (rules.name, board, click)


def test_a_reload_keeps_the_game_and_the_deals_to_come(start):
    def play(reloads):
        page = start(title=1)
        for _ in range(2):
            page.click("#start")
        at_rest(page).mouse.click(*centre(page, *CLASSIC.cell_at(page.evaluate("game.cells.indexOf(1)"))))
        states = []
        for step in lambda: None, lambda: clear_level(page), lambda: page.click("#notice button"):
            step()
            if reloads:
                page.reload()
                page.evaluate("import('./game.js').then(module => { window.game = module.game; })")
            states.append(at_rest(page).evaluate("game"))
        return states

    assert play(reloads=True) == play(reloads=False)


def test_the_loss_card_has_a_button_in_view_on_a_short_phone(start):
    page = start((360, 480), touch=True, tank=1, counter="words")
    assert page.inner_text("#tank") == "One drop" and not is_in_view(page, "#restart")
    page.evaluate("game.cells.fill(1)")
    page.touchscreen.tap(*centre(page, 1, 1))
    page.wait_for_selector("#notice.lost")
    assert is_in_view(page, "#notice button") and page.inner_text("#notice button") == "Play again"
    page.tap("#notice button")
    assert at_rest(page).evaluate("[game.tank, game.notice]") == [1, None]


def test_a_banner_deals_nothing_over_a_new_game_in_chinese(start):
    page = start(end="banner", language="zh")
    clear_level(page)
    page.click("#restart")
    cells = page.evaluate("game.cells")
    page.wait_for_timeout(1700)
    assert page.evaluate("game.cells") == cells and page.get_attribute("html", "lang") == "zh-CN"
