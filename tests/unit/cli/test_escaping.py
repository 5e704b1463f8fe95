"""Escape codes in other people's names and files never reach the terminal."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.desk import BOT
from support.samples import FORMATS, POND
from tenwater_bot import api
from tenwater_bot.storage import history, profiles

EVIL = "十\x1b]0;owned\x07\x9b2J\u202e\r\nx"
RAW = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
pytestmark = pytest.mark.linux  # Windows allows no such name


def assert_escaped(result):
    shown = result.out + result.err
    assert not RAW.search(shown) and r"十\x1b]0;owned" in shown, shown


@pytest.mark.parametrize(
    "arguments",
    [
        ["read", f"{EVIL}.png", "--debug"],
        ["read", f"missing{EVIL}.png"],
        ["solve", f"{EVIL}.m", "--budget", 0],
        ["solve", "preset1", EVIL.replace("\u202e", "")],  # Typer refuses this, and escapes only control codes
        ["calibrate", "--image", POND, "--yes", "--profile", f"new{EVIL}.json"],
        ["profiles", "show", f"{EVIL}.json"],
        ["profiles", "remove", f"{EVIL}.json"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_files_name(arguments, cli):
    shutil.copy(POND, f"{EVIL}.png")
    shutil.copy(FORMATS / "profile-2.json", f"{EVIL}.json")
    Path(f"{EVIL}.m").write_text("1,2,3\n")
    assert_escaped(cli(*arguments))


def test_the_name_of_a_saved_profile_also_in_the_log(cli):
    profiles.folder().mkdir(parents=True)
    shutil.copy(FORMATS / "profile-2.json", path := profiles.folder() / f"{EVIL}.json")
    assert_escaped(cli("profiles", "list"))
    assert cli("profiles", "list", "--json").lines[0]["profile"] == EVIL
    log = subprocess.run([*BOT, "read", POND, "--profile", path, "--verbose"], capture_output=True).stderr.decode()
    assert "owned" in log and not RAW.search(log)


def test_the_text_in_a_recording(cli):
    shutil.copytree(FORMATS / "recording-2", "run")
    Path("run/events.jsonl").write_text('{"format": 2}\n' + json.dumps({"event": "seen", "why": EVIL}) + "\n")
    assert_escaped(cli("replay", "run"))


def test_the_keys_and_names_in_a_file(cli):
    Path("bad.json").write_text(json.dumps({"format": 2, EVIL: 1}))
    Path("named.json").write_text(json.dumps({"format": 2, "name": EVIL}))
    for rules in "bad.json", "named.json":
        assert_escaped(cli("solve", "preset1", "--budget", 0, "--rules", rules))
    game = (FORMATS / "history-1.jsonl").read_text(encoding="utf-8").splitlines()[0]
    history.append(history.Entry.model_validate(json.loads(game) | {"profile": EVIL}))
    assert_escaped(cli("history"))


def test_an_error_that_a_program_prints():
    with pytest.raises(api.TenwaterError) as raised:
        api.read_image(EVIL)
    assert not RAW.search(str(raised.value))
