import contextlib
import http.client
import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tenwater_bot.devices.browser.address import served
from tenwater_bot.errors import InputError

PAGE = "十 #1.html" if os.name == "nt" else "十 #1?.html"


def get(url, path=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc)
    connection.request("GET", path or parts.path, headers=headers)
    with connection.getresponse() as response:
        if response.status == 301:  # Windows drops a name with a backslash, which leaves a folder without its slash
            return get(url, response.headers["Location"], **headers)
        return response.status, response.read(), response.headers["Content-Type"]


@pytest.fixture
def folder(tmp_path):
    for name in f"game/{PAGE}", "game/js/main.mjs", "game/.git/config", "secret.txt":
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(name.encode())
    return tmp_path / "game"


def test_a_folder_is_served_by_its_name_or_its_address(folder):
    for given in "game", folder.as_uri() + "?level=3":
        with served(given) as url:
            assert url.startswith("http://127.0.0.1:") and get(url)[1] == (folder / PAGE).read_bytes()
            assert get(url, "/js/main.mjs")[2] == "text/javascript"
    assert url.endswith("?level=3")
    with pytest.raises(ConnectionError):
        get(url)


def test_a_file_is_not_served(folder):
    address = (folder / PAGE).resolve().as_uri()
    with served(f"game/{PAGE}") as plain, served(address + "?level=3#top") as with_query:
        assert (plain, with_query) == (address, address + "?level=3#top")


@pytest.mark.linux
def test_a_linked_page_does_not_bring_its_own_folder(folder):
    Path("elsewhere.html").touch()
    (folder / "index.html").symlink_to(folder.parent / "elsewhere.html")
    with served("game") as url:
        assert get(url, "/secret.txt")[0] == 404


def test_a_page_gets_no_listing_no_hidden_file_and_nothing_outside(folder):
    with contextlib.suppress(OSError):  # Windows lets only some users make a link
        (folder / "link.txt").symlink_to(folder.parent / "secret.txt")
    with served("game") as url:
        paths = "/", "/js/", "/.git/config", "/%2Egit/config", "/../secret.txt", "/..%5Csecret.txt", "/link.txt"
        assert [get(url, path)[0] for path in paths] == [404] * len(paths)
        assert get(url, Host="game.example")[0] == 404


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("game.example/play", "begins with https://"),
        ("javascript:alert(1)", "no such file"),
        ("http://[", "is not a web address"),
        ("secret.txt", "is not an HTML or Flash file"),
        ("game/js", "has no index.html"),
    ],
)
def test_anything_else_is_refused_with_the_cause(given, cause, folder):
    with pytest.raises(InputError, match=cause), served(given):
        pass
