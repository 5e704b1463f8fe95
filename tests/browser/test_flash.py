"""Flash files in Ruffle. The player is fetched from npm once, and a server on loopback then stands in for that."""

import io
import socket
import tarfile
import time
from pathlib import Path

import numpy as np
import pytest

from support import movies
from support.desk import wait_until
from tenwater_bot.api import Browser, TenwaterError
from tenwater_bot.devices.browser import flash, ruffle
from tenwater_bot.devices.browser.tab import AREA
from tenwater_bot.vision.geometry import Region

STAGE = Region(*AREA.centre, 0, 0).padded(530, 400)


@pytest.fixture(scope="module")
def archive(pytestconfig):
    kept = pytestconfig.cache.mkdir("ruffle") / "ruffle.tgz"
    if not (kept.exists() and ruffle.from_archive(kept.read_bytes())):
        ruffle.fetch(lambda _: True, kept.write_bytes)
    return kept.read_bytes()


@pytest.fixture
def registry(game, archive, monkeypatch):
    game.server.pages[f"/{ruffle.ARCHIVE}"] = archive
    monkeypatch.setenv(ruffle.REGISTRY_SETTING, game.server.url())
    Path("game.swf").write_bytes(movies.movie())
    return game.server.pages


def is_all(device, colour):
    return np.abs(device.capture(STAGE).pixels.astype(int) - colour[::-1]).max() < 12


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("player_forbids", [False, True], ids=["by the browser alone", "by the player too"])
def test_a_movie_shows_uncovered_takes_a_click_and_has_no_network(player_forbids, registry, monkeypatch):
    if not player_forbids:
        page = Path(flash.__file__).with_name("flash.html").read_text(encoding="utf-8")
        Path("flash.html").write_text(
            page.replace('allowNetworking: "none"', 'allowNetworking: "all"'), encoding="utf-8"
        )
        monkeypatch.setattr(flash, "files", lambda _: Path())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Path("game.swf").write_bytes(movies.movie(f"http://127.0.0.1:{listener.getsockname()[1]}/score"))
        with Browser("game.swf", True, ruffle=lambda _: True).open(True, 60) as device:
            wait_until(lambda: is_all(device, movies.RED), 60, "the movie")
            device.hover((600, 400))
            time.sleep(0.5)
            assert is_all(device, movies.RED) and not device.snapshot(AREA, 0).focus.cover
            device.click((640, 480))
            wait_until(lambda: is_all(device, movies.GREEN), 10, "the second frame")
            time.sleep(1)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def player_of(**options):
    return Browser("game.swf", **options)._flash_player()


def test_the_player_is_fetched_once_and_only_with_consent(registry, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    refused = cli("run", "--url", "game.swf")
    assert (
        refused.status == 2 and "Download it (11 MB) from http://127.0.0.1" in refused.err and "--ruffle" in refused.err
    )
    with pytest.raises(TenwaterError, match="Agree to its download"):
        player_of()
    assert player_of(ruffle=lambda _: True).keys() == ruffle.FILES.keys()
    registry.clear()
    assert player_of().keys() == ruffle.FILES.keys()


@pytest.mark.parametrize(("served", "cause"), [(b"<html>", "is not Ruffle"), (None, "cannot be downloaded")])
def test_a_download_that_is_wrong_or_missing_is_refused_and_not_kept(served, cause, registry):
    registry.clear()
    registry |= {f"/{ruffle.ARCHIVE}": served} if served else {}
    with pytest.raises(TenwaterError, match=cause):
        player_of(ruffle=lambda _: True)
    assert not list(Path().glob("cache/**/*.tgz"))


def test_a_named_folder_is_checked_against_the_hashes(archive):
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        opened.extractall("player", filter="data")
    assert player_of(ruffle="player") == player_of(ruffle=Path("player/package"))
    Path("player/package/ruffle.js").write_text("alert()")
    with pytest.raises(TenwaterError, match=r"ruffle\.js: is not the file of Ruffle"):
        player_of(ruffle="player")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("page.swf", "is not a Flash file"), ("gone.swf", "cannot be read"), ("http://127.0.0.1:1/a.swf", "Download it")],
)
def test_a_bad_file_is_named_before_anything_is_asked(name, cause, cli):
    Path("page.swf").write_text("<html>")
    result = cli("run", "--url", name)
    assert result.status == 2 and result.err.startswith(f"error: {name}: ") and cause in result.err
