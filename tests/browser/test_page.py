"""What real pages do to the browser device, each on loopback."""

import contextlib
import json
import os
import socket
import sys
import time

import pytest

from support import browsers
from support.desk import wait_until
from tenwater_bot.devices.base import NotClicked, PageDialog
from tenwater_bot.devices.browser import driver, launch, tab
from tenwater_bot.devices.browser.driver import BrowserDriver
from tenwater_bot.devices.browser.tab import AREA
from tenwater_bot.errors import BrowserError, NavigationError
from tenwater_bot.practice.server import TYPES

MIDDLE, RED, GREEN = (640, 480), [0, 0, 255], [0, 255, 0]
REPORT = (
    """<script>const say = what => fetch("/referee", { method: "POST", body: JSON.stringify({ on: what }) })</script>"""
)
SQUARE = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9H0" fill="#0f0"/></svg>'


@pytest.fixture
def show(game, machine, monkeypatch):
    """Opens a page in the bot's browser. Its script can `say` things, which `heard` returns."""
    monkeypatch.setattr(driver, "MIN_PATIENCE_S", 0)

    def open_page(html, patience_s=30):
        url = game.page("page.html", f'{REPORT}<body style="margin: 0; height: 100vh; background: red">{html}')
        return machine.enter_context(BrowserDriver(url, True, patience_s))

    return open_page


def heard(game, count):
    wait_until(lambda: len(game.presses) >= count, 10, "the page")
    return [press["on"] for press in game.presses]


def look(device):
    return device.snapshot(AREA, 0)


def shows(device, colour):
    return device.capture(AREA).pixels[MIDDLE[::-1]].tolist() == pytest.approx(colour, abs=3)


def click(device):
    device.capture(AREA)
    device.click(MIDDLE)


def keep_capturing(device):
    wait_until(lambda: not device.capture(AREA), 15, "a fault")


def test_a_page_is_not_captured_before_its_pictures_have_come(game, show, monkeypatch):
    monkeypatch.setitem(TYPES, ".svg", "image/svg+xml")
    game.server.pages["/late.svg"], game.server.delays["/late.svg"] = SQUARE, 1.5
    assert shows(
        show("""<script>onload = () => document.body.innerHTML = '<img src=late.svg width=1200>'</script>"""), GREEN
    )


def test_a_part_that_never_comes_is_given_up(game, show, monkeypatch):
    monkeypatch.setattr(tab, "LOAD_S", 0.5)
    game.server.delays["/advert.png"] = 60
    device = show("<img src=advert.png>")
    assert shows(device, RED) and shows(device, RED)
    assert look(device).notes == ["parts of the page have not loaded, so the bot is going on without them"]


@pytest.mark.slow_after(2)
@pytest.mark.parametrize("fault", ["refused", "missing", "silent"])
def test_a_page_that_fails_to_load_is_named_with_the_cause(fault, game, cli, monkeypatch):
    monkeypatch.setattr(driver, "MIN_PATIENCE_S", 0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = (
            game.server.url() + "gone.html" if fault == "missing" else f"http://127.0.0.1:{listener.getsockname()[1]}/"
        )
        if fault == "refused":
            listener.close()
        result = cli("run", "--url", url, "--patience", 2 if fault == "silent" else 30)
    cause = {"refused": "ERR_CONNECTION_REFUSED", "missing": "error 404", "silent": "no answer in 2 s"}[fault]
    assert result.status == 2 and result.err.startswith(f"error: {url}: ") and cause in result.err


def test_dialogs_are_reported_and_answered_and_take_no_click(game, show):
    device = show("""<script>
        alert("hello");
        onpointerdown = () => say("press");
        onclick = () => { say(confirm("sure?")); say(prompt("name?", "me")); setTimeout(alert, 1000, "late"); };
    </script>""")

    def dialog():
        return wait_until(lambda: look(device).dialog, 10)

    assert dialog() == PageDialog("hello", False)
    device.answer(True)
    click(device)
    assert dialog() == PageDialog("sure?", True)
    device.answer(False)
    assert dialog() == PageDialog("name?", True)
    device.answer(True)
    assert shows(device, RED) and not look(device).dialog
    time.sleep(1.5)
    with pytest.raises(NotClicked):
        device.click(MIDDLE)
    assert sorted(map(str, heard(game, 3))) == ["False", "me", "press"]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("script", ["alert()", "for (;;);"], ids=["a dialog", "a fault"])
def test_a_click_that_is_cut_off_between_its_move_and_its_press_is_reported_as_not_made(script, show):
    device = show(f"<script>onpointermove = () => {{ {script} }}</script>", patience_s=3)
    with pytest.raises(NotClicked):
        click(device)


def test_pop_ups_downloads_and_permissions_are_refused(game, show, browser_folder):
    game.page("advert.html", "Buy")
    device = show("""<a download="file.txt" href="data:,virus"></a><script>onclick = async event => {
        if (!event.isTrusted) return;
        const advert = open("advert.html");
        setInterval(() => advert.closed && document.body.style.setProperty("background", "lime"), 50);
        document.querySelector("a").click();
        say(await Notification.requestPermission());
        navigator.geolocation.getCurrentPosition(() => say("located"), error => say(error.code));
    }</script>""")
    click(device)
    assert heard(game, 2) == ["denied", 1] and wait_until(lambda: shows(device, GREEN), 10)
    notes = " ".join(look(device).notes)
    assert "download, which was refused" in notes and "another tab, which was closed" in notes
    assert not [file for file in browser_folder.rglob("*") if file.is_file() and file.stat().st_size == len("virus")]


def test_only_redirects_links_before_play_and_reloads_are_followed(game, show):
    game.page("title.html", """<body style="height: 100vh; background: red" onclick="location = 'game.html'">""")
    game.page(
        "game.html",
        """<body style="height: 100vh; background: lime"><script>
            onclick = () => location = location.search ? "shop.html" : "?again";
        </script>""",
    )
    shop, device = game.page("shop.html", "Buy"), show("<script>location = 'title.html'</script>")
    click(device)
    wait_until(lambda: shows(device, GREEN), 10)
    assert look(device).notes[-1] == f"the page has led on to {game.server.url()}game.html"
    device.stay()
    click(device)
    wait_until(lambda: look(device).notes == ["the page has loaded again"], 10)
    with pytest.raises(NavigationError, match=f"has gone to {shop}"):
        click(device)
        keep_capturing(device)


def test_a_link_to_another_site_is_not_followed_even_before_play(game, show):
    other = game.page("other.html", "Buy").replace("127.0.0.1", "localhost")
    device = show(f"<script>onclick = () => location = {json.dumps(other)}</script>")
    with pytest.raises(NavigationError, match=other):
        click(device)
        keep_capturing(device)


@pytest.mark.linux
@pytest.mark.parametrize(("kind", "cause"), [("renderer", "the page has crashed"), (None, "crashed or was closed")])
def test_a_crash_is_named(kind, cause, show, browser_folder):
    device = show("")
    assert shows(device, RED)
    for process in browsers.of_type(browser_folder, kind):
        process.kill()
    with pytest.raises(BrowserError, match=cause):
        keep_capturing(device)


@pytest.mark.linux
def test_closing_just_after_a_crash_leaves_no_profile(show, browser_folder):
    device = show("")
    (profile,) = browser_folder.glob("playwright*profile*")
    (ballast := profile / "ballast").mkdir()
    for number in range(3000):  # so that the removal takes a while
        (ballast / str(number)).mkdir()
    browsers.of_type(browser_folder, None)[0].kill()
    wait_until(lambda: not (ballast / "0").exists(), 10, "the removal to begin")
    device.__exit__()
    assert not profile.exists()


@pytest.mark.linux
def test_a_profile_that_the_users_launcher_names_is_not_removed(show, tmp_path, monkeypatch):
    (own := tmp_path / "own").mkdir()
    program = tmp_path / "browser"
    program.write_text(f'#!/bin/sh\nexec {launch.find_chromium()} "$@" --user-data-dir={own}\n')
    program.chmod(0o755)
    monkeypatch.setenv(launch.SETTING, str(program))
    show("").__exit__()
    assert any(own.iterdir())


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("onclick = () => { for (;;); }", "has not answered in 3 s"),
        ("onload = () => location.reload()", "keep loading"),
    ],
)
def test_a_page_that_hangs_is_given_up(script, cause, show):
    device = show(f"<script>{script}</script>", patience_s=3)
    with pytest.raises(BrowserError, match=cause):
        with contextlib.suppress(NotClicked):  # a page that reloads may do so before the click
            click(device)
        keep_capturing(device)


def test_scrolling_reaches_into_a_frame_past_a_game_that_takes_the_wheel_and_turns_round(game, show):
    stripes = '<div style="height: 600px; background: red"></div><div style="height: 600px; background: lime"></div>'
    game.page(
        "inner.html",
        f"{stripes}<script>addEventListener('wheel', it => it.preventDefault(), {{ passive: false }})</script>",
    )
    device, seen = show('<iframe src="inner.html" style="width: 99%; height: 99%"></iframe>'), []
    for _ in range(3):
        seen.append(shows(device, GREEN))
        device.scroll(None)
    assert seen == [False, True, True] and shows(device, RED) and look(device).scrolls == 2


@pytest.mark.linux
@pytest.mark.parametrize("user", [0, 1000])
def test_the_sandbox_is_off_only_for_root(user, tmp_path, cli, game, monkeypatch):
    program = tmp_path / "browser"
    program.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/flags; echo "it is broken" >&2; exit 1\n')
    program.chmod(0o755)
    monkeypatch.setenv(launch.SETTING, str(program))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    result, flags = cli("run", "--url", game.url), (tmp_path / "flags").read_text(encoding="utf-8")
    assert ("--no-sandbox" in flags) == (user == 0) and f"--user-data-dir={os.environ['TMPDIR']}" in flags
    assert result.status == 2 and f"{program}: did not start" in result.err


def test_a_helper_that_does_not_start_is_named(cli, game, monkeypatch):
    monkeypatch.setenv("PLAYWRIGHT_NODEJS_PATH", sys.executable)
    result = cli("run", "--url", game.url)
    assert result.status == 2 and "helper, a Node.js program, does not start" in result.err


def test_without_playwright_or_a_browser_it_says_how_to_get_them(cli, game, monkeypatch):
    monkeypatch.setattr("tenwater_bot.devices.browser.chromium.PROGRAMS", ("no-such-browser",))
    assert "no Chrome, Edge or Chromium" in cli("run", "--url", game.url).err
    monkeypatch.setitem(sys.modules, "playwright", None)
    result = cli("run", "--url", game.url)
    assert result.status == 2 and 'pip install ".[browser]"' in result.err
