"""`doctor --bundle`, after runs on a fake desktop."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from support.fake import FakeDesktop
from support.samples import POND
from support.system import System
from tenwater_bot.errors import BrowserError

WITHOUT_OPENCV = "import sys; sys.modules['cv2'] = None; from tenwater_bot.cli.main import main; main()"


@pytest.fixture
def desktop(monkeypatch):
    desktop = FakeDesktop()
    System(desktop, monkeypatch)
    desktop.keep_time(monkeypatch)
    monkeypatch.setattr("tenwater_bot.cli.doctor._check_browser", lambda: "not tried")
    return desktop


def unpacked():
    with zipfile.ZipFile("report.zip") as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def test_a_run_that_finds_no_game_can_be_reported_without_a_picture_of_the_desktop(desktop, cli):
    desktop.hidden = True
    desktop.cover(0, 0, 300, 200)
    run = cli("run", "--patience", 1, "--json")
    assert run.lines[-1]["ended"] == "no-board" and "doctor --bundle" in run.err
    listing, files = cli("doctor", "--bundle", "report.zip").out, unpacked()
    assert set(files) == {"contents.txt", "system.txt", "versions.txt", "checks.txt", "run/events.jsonl"}
    assert all(name in listing for name in files) and not list(Path("state").rglob("*.png"))
    assert json.loads(files["run/events.jsonl"].splitlines()[-1])["ended"] == "no-board"
    assert b"tenwater-bot 0." in files["versions.txt"] and b"ok   capture" in files["checks.txt"]
    replayed = cli("replay", run.lines[-1]["recording"])
    assert replayed.status == 0 and "played no board" in replayed.err

    assert "desktop.png" in cli("doctor", "--bundle", "report.zip", "--screenshot", "--json").lines[-1]["holds"]
    picture = cv2.imdecode(np.frombuffer(unpacked()["desktop.png"], np.uint8), cv2.IMREAD_COLOR)
    assert np.array_equal(picture, desktop.capture(desktop.monitors()[0]).pixels)


def test_the_last_run_in_a_bundle_can_be_replayed(desktop, cli):
    cli("run", "--dry-run", "--yes")
    seen = [line for line in cli("run", "--yes", "--levels", 1, "--json").lines if line["event"] == "seen"]
    cli("doctor", "--bundle", "report.zip")
    shutil.unpack_archive("report.zip")
    replayed = cli("replay", "tenwater-bot-bundle/run", "--json").lines
    assert len(seen) > 1 and [line["board"] for line in replayed] == [line["board"] for line in seen]


def test_a_run_that_cannot_start_is_the_last_run_and_the_home_folder_is_left_out(cli, monkeypatch, tmp_path):
    def refuse(_):
        raise BrowserError(f"{tmp_path / 'browser'} does not start")

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("TENWATER_BROWSER", str(tmp_path / "browser"))
    monkeypatch.setattr("tenwater_bot.devices.browser.driver.BrowserDriver.__enter__", refuse)
    assert cli("run", "--url", "http://127.0.0.1:9").status == 2
    assert cli("doctor", "--browser", "--bundle", "report.zip").status == 2
    files = unpacked()
    assert b"could not start: ~" in files["run/events.jsonl"] and tmp_path.name.encode() not in b"".join(files.values())


def test_a_broken_install_can_be_reported():
    done = subprocess.run([sys.executable, "-c", WITHOUT_OPENCV, "doctor", "--bundle", "report.zip"])
    assert done.returncode == 2 and unpacked()["checks.txt"].startswith(b"FAIL libraries")


def test_a_bundle_replaces_no_other_archive(cli):
    with zipfile.ZipFile("report.zip", "w") as archive:
        archive.write(POND, "photos/pond.png")
    assert cli("doctor", "--bundle", "report.zip").status == 2 and list(unpacked()) == ["pond.png"]
