"""Games sites: what their layout gives away, and whole runs on them."""

import pytest

from support.desk import Log, wait_until
from support.games import ServedGame, assert_clean
from support.samples import POND
from support.sites import Site, advert, consent
from tenwater_bot.devices.base import NotClicked
from tenwater_bot.devices.browser.driver import BrowserDriver
from tenwater_bot.devices.browser.tab import AREA
from tenwater_bot.storage import profiles
from tenwater_bot.vision.geometry import Grid

SIZE = (900, 760)
COVER = (
    '<div data-is="start" class="middle" style="width: 600px; height: 500px; background: #123; color: white">{}</div>'
)
GO = '<button class="go">点击开始</button>'
TOUCH_ONLY = """let touched = -1e9; addEventListener("touchstart", () => touched = performance.now(), true);
    addEventListener("click", event => performance.now() - touched < 900 || event.stopPropagation(), true)"""


def play(cli, url, *options):
    return Log(cli("run", "--url", url, "--headless", "--yes", "--json", *options).lines)


@pytest.fixture
def site(machine):
    return Site(ServedGame(machine, seed=2, speed=20), "classic", SIZE, POND.read_bytes())


@pytest.fixture
def show(site, machine):
    return lambda html: machine.enter_context(BrowserDriver(site.page("page.html", html), True, 30))


def focus_of(device):
    return device.snapshot(AREA, 0).focus


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("layout", "pressed"),
    [("modal", ["decline", "start"]), ("nested", ["start"]), ("classic", ["decline", "start"]), ("new-tab", ["start"])],
)
def test_a_level_is_cleared_and_nothing_else_is_pressed(layout, pressed, machine, cli):
    site = Site(ServedGame(machine, seed=2, speed=20), layout, SIZE, POND.read_bytes())
    log = play(cli, site.url, "--levels", 1)
    assert assert_clean(site.game, log, site.pressed)["levels"] == 1 and len(profiles.saved()) == 1
    assert [it for it in site.pressed if it != "thumbnail"] == pressed
    assert layout == "modal" or "thumbnail" not in site.pressed  # only one on a canvas needs a trial


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("html", "reason"),
    [
        (f'<a href="http://localhost:1/">{COVER.format(GO)}</a>', "no game board"),
        (COVER.format(GO) + COVER.format('<button class="go">点击开始游戏</button>'), "not clear what to press"),
        (COVER.format(f"<p>VIP 会员 9 元</p>{GO}"), "no game board"),
        (advert(700, 500), "传奇霸业"),
        ('<canvas width="800" height="600"></canvas>' + advert(340, 400, ""), "开始游戏"),
        (COVER.format(GO) + consent("inset: 0; background: #eee", "本站使用 Cookie。", "同意"), "never agrees for you"),
    ],
    ids=["a link elsewhere", "two stages", "a price", "another game", "beside a blank stage", "no way to decline"],
)
def test_a_start_button_in_doubt_is_not_pressed(html, reason, site, cli):
    log = play(cli, site.page("page.html", html), "--patience", 8)
    assert not site.pressed and reason in log.events[-1]["reason"]


def test_the_layout_tells_pictures_and_adverts_from_the_game(site, show):
    painted = "width: 330px; height: 330px; background: url(thumbnail.png)"
    parts = {
        '<img src="thumbnail.png" width="330" height="330">': True,
        f'<div style="{painted}"></div>': True,
        '<a href="other.html"><canvas width="330" height="330"></canvas></a>': True,
        f'<iframe src="{site.page("in.html", "<img src=thumbnail.png>")}" width="330" height="330"></iframe>': True,
        '<canvas width="330" height="330"></canvas>': False,
        f'<div style="{painted}; display: grid; grid-template-columns: repeat(6, 1fr)">{"<i></i>" * 36}</div>': False,
    }
    cells = "".join(f"<div>{part}</div>" for part in (*parts, site.framed_advert(300, 250)))
    focus = focus_of(show(f'<div style="display: grid; grid: 400px 400px / repeat(4, 340px); height: 0">{cells}</div>'))
    grids = [Grid(340 * (at % 4), 400 * (at // 4), 240, 240) for at in range(len(parts) + 1)]
    assert [focus.hit(list(map(it.centre_of, range(36)))).is_picture for it in grids] == [*parts.values(), False]
    assert [focus.hit([it.centre]).is_advert for it in grids] == [False] * len(parts) + [True]


def test_the_tour_shows_the_biggest_stage_first_and_whole_and_then_all_of_the_page(show):
    device = show(
        '<canvas width="400" height="400"></canvas><p style="height: 900px"></p><canvas width="700" height="1400">'
    )
    stops = [(focus_of(device), *device.monitors(), device.scroll(None)) for _ in range(14)]
    assert [focus.stage[2:] for focus, *_ in stops[:2]] == [(700, 1400), (400, 400)]
    assert all(view.encloses(focus.stage) for focus, view, _ in stops[:2])
    steps = [(focus.lap, view.height) for focus, view, _ in stops if not focus.stage]
    assert steps == [(0, 960)] * 7 + [(1, 1920)] * 3


def test_the_tour_comes_back_to_a_tall_stage_on_a_page_that_does_not_scroll(show):
    device = show('<canvas width="700" height="1400" style="position: fixed"></canvas>')
    stops = [(focus_of(device).stage, device.scroll(None))[0] for _ in range(3)]
    assert [stage and stage.height for stage in stops] == [1400, None, 1400]


def test_a_capture_from_before_a_resize_keeps_its_own_height(show):
    device = show("")
    device._tab.area = AREA._replace(height=1200)
    assert device.capture(device._tab.area).area == AREA


def test_a_link_that_has_come_over_the_game_is_not_clicked(site, show):
    device = show('<a href="http://localhost:1/" data-is="advert" style="position: fixed; inset: 0 50% 0 0"></a>')
    device.stay()
    device.capture(AREA)
    with pytest.raises(NotClicked):
        device.click((300, 300))
    device.click((900, 300))
    assert wait_until(lambda: site.pressed, 10) == ["page"]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(("script", "note"), [("", "has led on to"), ("this.remove()", "which was closed")])
def test_a_new_tab_is_followed_only_if_the_button_has_done_nothing_else(script, note, show):
    device = show(f"<button style='width: 99px; height: 99px' onclick='window.open(`other.html`); {script}'></button>")
    device.capture(AREA)
    device.click((50, 50))
    assert note in wait_until(lambda: device.snapshot(AREA, 0).notes, 10)[0]


@pytest.mark.slow
def test_a_board_of_elements_that_is_taller_than_the_view_is_found(site, cli):
    site.game.add_script("""document.body.style.zoom = 1.9; document.querySelector("canvas").style.width = "600px" """)
    log = play(cli, site.game.url, "--dry-run")
    assert log.events[-1]["ended"] == "planned" and log.of("seen")[0]["region"][3] > AREA.height


@pytest.mark.slow
def test_a_region_chooses_the_smaller_of_two_games(site, cli):
    small = f'<iframe src="{site.game.url.replace("seed=2", "seed=3")}" width="600" height="560"></iframe>'
    url = site.page("page.html", f'{site.frame()}<p style="height: 900px"></p>{small}')
    (seen,) = play(cli, url, "--dry-run", "--region", "0,1690,600,560").of("seen")
    assert seen["region"][2] < 450
    refused = cli("run", "--url", url, "--headless", "--region", "0,9000,600,560")
    assert refused.status == 2 and "0,9000,600,560 is not on the page" in refused.err


def test_a_game_that_takes_only_touches_is_tapped_and_that_is_remembered(game, cli):
    game.add_script(TOUCH_ONLY)
    log = play(cli, game.url, "--levels", 1)
    assert log.events[-1]["levels"] == 1 and [it["text"] for it in log.of("note") if "changed nothing" in it["text"]]
    assert len(log.of("seen")) == len(log.of("moved")) + 1 and profiles.load(profiles.saved()[0]).needs_taps


def test_a_phone_has_a_touch_screen_and_its_taps_land_on_a_page_that_it_has_zoomed_out(site, machine):
    page = """<body style="width: 980px; height: 999px"><p data-is="far" style="margin: 0 0 0 900px; height: 80px"></p>
        <script>document.querySelector("p").dataset.is +=
          `${"ontouchstart" in window} ${/Android/.test(navigator.userAgent)}`</script>"""
    device = machine.enter_context(BrowserDriver(site.page("page.html", page), True, 30, is_phone=True))
    assert device.capture(AREA).pixels.shape == (1688, 780, 3)
    device.click((375, 15))
    assert wait_until(lambda: site.pressed, 10) == ["fartrue true"]


@pytest.mark.slow
def test_a_phone_sized_page_is_played(machine, cli):
    game = ServedGame(machine, seed=2, speed=20)
    game.add_script(TOUCH_ONLY)
    assert assert_clean(game, play(cli, game.url, "--phone", "--levels", 2))["levels"] == 2


@pytest.mark.slow
def test_calibrate_makes_no_profile_of_a_thumbnail(site, cli):
    result = cli("calibrate", "--url", site.page("page.html", '<img src="thumbnail.png">'), "--yes")
    assert result.status == 1 and not profiles.saved()


def test_calibrate_gets_past_click_to_play_and_clicks_no_cell(site, cli):
    cover = COVER.format(f"<h1>Ten Drops</h1>{GO}").replace("<div", f"<div onclick='this.outerHTML = `{site.frame()}`'")
    (saved,) = cli("calibrate", "--url", site.page("page.html", cover), "--yes", "--json").lines
    assert saved["board"].replace("/", "") == "".join(map(str, site.game.state()["cells"]))
    assert site.pressed == ["start"] and not site.game.presses
