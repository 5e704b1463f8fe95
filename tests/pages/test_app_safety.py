"""What the app's server refuses."""

import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support.app import ask, shown_plan, token_of
from support.desk import wait_until
from support.samples import FORMATS
from tenwater_bot.app.site import serve_app
from tenwater_bot.game.rules import TICK
from tenwater_bot.practice.server import Server

PATHS = ("/?token=TOKEN", "/TOKEN/web/app.js", "/TOKEN/api/games", "/TOKEN/api/profiles")
OPEN_SOCKET = """url => new Promise(end =>
  Object.assign(new WebSocket(url), { onopen: () => end(true), onerror: () => end(false) }))"""


def live_address(url):
    return f"ws://{urlsplit(url).netloc}/{token_of(url)}/api/live"


def test_a_page_needs_this_starts_token_and_the_apps_own_host_name(app, visit):
    with serve_app() as (other, _):
        stale = token_of(other.url)
    port = urlsplit(app.url).port
    for address in (
        f"http://{app.host}/",
        f"http://{app.host}/?token={stale}",
        app.url.replace("127.0.0.1", "localhost"),
    ):
        assert "This address is refused" in visit(address).inner_text("body")
    for path in PATHS:
        assert ask(app.url, path)[0] == 200
        for wrong in stale, "", "%C3%A9":
            assert ask(app.url, path.replace("TOKEN", wrong))[0] == 403
        assert ask(app.url, path, Host=f"game.example:{port}")[0] == 403
    with pytest.raises(InvalidStatus):
        connect(f"ws://{app.host}/{stale}/api/live", proxy=None)
    assert app.host == f"127.0.0.1:{port}"


def test_another_sites_page_is_refused_even_with_the_token(app, visit):
    assert visit(app.url).evaluate(OPEN_SOCKET, live_address(app.url))
    with Server() as site:
        assert not visit(site.url()).evaluate(OPEN_SOCKET, live_address(app.url))
        for origin, status in (f"http://{site.host}", 403), ("null", 403), (f"http://{app.host}", 200):
            assert ask(app.url, "/TOKEN/api/board", '{"text": "preset1"}', Origin=origin)[0] == status


def test_the_browser_is_started_with_a_ticket_that_works_once(app, monkeypatch):
    opened = []
    monkeypatch.setattr("tenwater_bot.app.server.can_open_window", lambda: True)
    monkeypatch.setattr("webbrowser.open", lambda address, *_: opened.append(address))
    app.open_page()
    (address,) = wait_until(lambda: opened)
    path = address.removeprefix(f"http://{app.host}")
    assert token_of(app.url) not in address and ask(app.url, path) == (307, f"/?token={token_of(app.url)}")
    assert ask(app.url, path)[0] == ask(app.url, "/?ticket=")[0] == 403


@pytest.mark.parametrize(
    ("path", "limit"), [("screenshots", 40 << 20), ("profiles/import", 8 << 20), ("board", 1 << 18)]
)
def test_a_body_past_its_limit_is_refused_before_it_is_sent(app, path, limit):
    assert ask(app.url, f"/TOKEN/api/{path}", b"", Content_Length=str(limit + 1))[0] == 413
    assert ask(app.url, f"/TOKEN/api/{path}", bytes(limit))[0] == 400


@pytest.mark.linux
def test_a_phone_gets_analyse_and_nothing_else(visit, monkeypatch):
    monkeypatch.setattr("tenwater_bot.app.site.lan_address", lambda: "127.0.0.2")
    with serve_app(lan=True) as (app, phone):
        expect(visit(app.url).locator("#phone img")).to_be_visible()
        page = visit(phone.url + "#play", (390, 844), touch=True)
        page.tap("#example")
        assert shown_plan(page) and page.locator("nav a").all_inner_texts() == ["Analyse"]
        assert not page.evaluate(OPEN_SOCKET, live_address(phone.url))
        for path in "games", "profiles", "profiles/export", "profiles/remove", "wizard", "folder":
            assert ask(phone.url, f"/TOKEN/api/{path}")[0] == ask(phone.url, f"/TOKEN/api/{path}", "{}")[0] == 404
        assert ask(app.url, f"/{token_of(phone.url)}/api/games")[0] == 403
        assert token_of(app.url) not in ask(phone.url, "/TOKEN/api/about")[1]
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", urlsplit(app.url).port))


def test_no_text_in_a_request_is_taken_for_a_file(app):
    Path("rules.json").write_text(TICK.model_dump_json())
    Path("board.txt").write_text("400000" + "/000000" * 5)
    Path("mine.json").write_bytes((FORMATS / "recording-2" / "profile.json").read_bytes())
    requests = {
        "position": {"board": Path("board.txt").read_text(), "rules": "rules.json"},
        "board": {"text": "board.txt"},
        "profiles/remove": {"name": "mine.json"},
        "profiles/rename": {"name": "./mine.json", "new_name": "game"},
    }
    for path, data in requests.items():
        assert ask(app.url, f"/TOKEN/api/{path}", json.dumps(data))[0] == 400
    assert ask(app.url, "/TOKEN/api/profiles/export?name=mine.json")[0] == 400 and Path("mine.json").exists()
