"""Profiles, rules files and recordings: every released format opens, and nothing else fails but cleanly."""

import contextlib
import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.generators import spoiled
from support.samples import FORMATS, POND, TRUTH
from tenwater_bot.errors import TenwaterError
from tenwater_bot.game.board_text import parse_boards
from tenwater_bot.play.events import FrameEvent
from tenwater_bot.storage import profiles, recording_folders, recordings
from tenwater_bot.storage.images import load_image
from tenwater_bot.storage.inputs import load_boards, load_moves, load_rules
from tenwater_bot.storage.profile_file import encode
from tenwater_bot.storage.recordings import Recorder, read_events
from tenwater_bot.vision.board.matcher import matcher_for
from tenwater_bot.vision.geometry import Grid

PROFILE, RULES, RECORDING = FORMATS / "profile-1.json", FORMATS / "rules-1.json", FORMATS / "recording-1"
EVENTS = [json.loads(line) for line in (RECORDING / "events.jsonl").read_text(encoding="utf-8").splitlines()]
MENUS = {"start", "instructions", "continue"}


def holds(now, then):
    """Whether a document has all that an older one had. Only its format number may differ."""
    if isinstance(then, dict):
        return all(key == "format" or holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return all(holds(*pair) for pair in zip(now, then, strict=True))
    return now == then


@pytest.mark.parametrize(("version", "marks"), [(1, {"notice", "restart"}), (2, MENUS), (3, MENUS)])
def test_a_profile_of_each_format_opens_whole(version, marks, cli):
    path = FORMATS / f"profile-{version}.json"
    profile, saved = profiles.load(path), json.loads(path.read_text(encoding="utf-8"))
    kept = {key: value for key, value in saved.items() if key not in ("meter", "look", "marks")}
    assert holds(json.loads(encode(profile)), kept)
    assert set(profile.marks) == marks and profile.play.moves and profile.counters.confirmed
    (seen,) = cli("read", POND, "--profile", path, "--json").lines
    assert (seen["board"], seen["tank"]) == (TRUTH["pond.png"]["board"], 10)


def test_the_tank_of_a_format_1_profile_is_read_in_its_saved_place():
    grid = Grid(*TRUTH["pond.png"]["region"])
    assert profiles.load(PROFILE).counters.read("tank", load_image(POND), grid).value == 10


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_rules_file_of_each_format_opens_whole(version):
    path = FORMATS / f"rules-{version}.json"
    assert holds(load_rules(path).model_dump(mode="json"), json.loads(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_recording_of_each_format_opens_whole(version, cli):
    folder = FORMATS / f"recording-{version}"
    _, *events = map(json.loads, (folder / "events.jsonl").read_text(encoding="utf-8").splitlines())
    assert len(list(read_events(folder))) == len(events)
    recorded = [event["board"] for event in events if event["event"] == "seen"]
    assert [line["board"] for line in cli("replay", folder, "--json").lines] == recorded


def survives(load, content, name="file"):
    """Anything but our own error, naming the file, fails the test."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        try:
            load(path)
        except TenwaterError as error:
            assert folder in str(error)


@given(st.binary(max_size=80) | st.text("012345,; \n[]./e-\t", max_size=120).map(str.encode))
def test_any_bytes_fail_only_with_our_own_error(content):
    for load in (
        lambda path: load_boards(str(path)),
        lambda path: list(load_moves(str(path))),
        load_rules,
        profiles.load,
    ):
        survives(load, content)
    survives(lambda path: list(read_events(path.parent)), b'{"format": 1}\n' + content, "events.jsonl")


@given(st.text(max_size=60))
def test_any_text_above_a_grid_leaves_its_board_as_it_is_or_is_our_own_error(text):
    with contextlib.suppress(TenwaterError):
        assert list(map(str, parse_boards(text + "\n" + "0,1,2,3,4,0\n" * 6, "text"))) == ["/".join(["012340"] * 6)]


@given(st.one_of([spoiled(json.loads(path.read_text(encoding="utf-8"))) for path in sorted(FORMATS.glob("profile-*"))]))
def test_a_spoiled_profile_fails_only_with_our_own_error(data):
    survives(lambda path: matcher_for(profiles.load(path).skin), data)


@given(spoiled(json.loads(RULES.read_text(encoding="utf-8"))))
def test_a_spoiled_rules_file_fails_only_with_our_own_error(data):
    survives(load_rules, data)


@given(spoiled(EVENTS))
def test_a_spoiled_recording_fails_only_with_our_own_error(data):
    lines = "".join(json.dumps(line) + "\n" for line in (data if isinstance(data, list) else [data]))
    survives(lambda path: list(read_events(path.parent)), lines.encode(), "events.jsonl")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'{"format": 4}', "needs a newer"), (PROFILE.read_bytes()[:5000], "cut off")],
    ids=["newer", "damaged"],
)
def test_a_damaged_or_newer_profile_is_explained_and_left_as_it_is(content, cause, cli):
    path = profiles.path_of("mine")
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    for arguments in (["read", POND], ["calibrate", "--image", POND, "--yes"], ["run"]):
        result = cli(*arguments, "--profile", "mine")
        assert result.status == 2 and cause in result.err and "mine.json" in result.err
    assert cli("read", POND).status == 0
    assert path.read_bytes() == content


def test_a_failed_write_leaves_the_old_profile_whole(monkeypatch, tmp_path):
    def full(_):
        raise OSError(28, "No space left on device")

    path = Path(shutil.copy(PROFILE, tmp_path))
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(TenwaterError, match="No space left"):
        profiles.save(path, profiles.load(path))
    assert path.read_bytes() == PROFILE.read_bytes() and list(tmp_path.iterdir()) == [path]


def test_a_recording_cut_off_anywhere_opens_up_to_its_last_whole_event(tmp_path):
    content = (RECORDING / "events.jsonl").read_bytes()
    for length in range(20, len(content), 397):
        (tmp_path / "events.jsonl").write_bytes(content[:length])
        assert len(list(read_events(tmp_path))) == content[:length].count(b"\n") - 1


def test_a_recording_cannot_name_a_file_outside_itself(tmp_path):
    event = next(event for event in EVENTS if event.get("event") == "seen")
    (tmp_path / "events.jsonl").write_text(
        '{"format": 1}\n' + json.dumps(event | {"file": str(RECORDING / event["file"])}) + "\n"
    )
    assert [seen.view for seen in read_events(tmp_path)] == [None]


def test_recordings_stay_within_their_cap(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "MAX_FRAME_BYTES", 500_000)
    monkeypatch.setattr(recording_folders, "MAX_EARLIER_BYTES", 1000)
    for name in ("20200101-000000", "kept by the user"):
        shutil.copytree(RECORDING, tmp_path / name)
    recorder = Recorder(tmp_path, pytest.fail)
    for _ in range(6):
        recorder(FrameEvent(view=np.random.default_rng(0).integers(0, 255, (280, 280, 3), np.uint8)))
    assert [seen.view is not None for seen in read_events(recorder.folder)] == [False] * 4 + [True] * 2
    assert {path.name for path in tmp_path.iterdir()} == {recorder.folder.name, "kept by the user"}


def test_blank_lines_in_a_recording_are_passed_over(tmp_path):
    content = (RECORDING / "events.jsonl").read_bytes()
    (tmp_path / "events.jsonl").write_bytes(content + b"\r\n\n")
    assert len(list(read_events(tmp_path))) == content.count(b"\n") - 1


def test_a_profile_name_with_signs_is_kept_in_the_config_folder(cli, tmp_path):
    assert cli("calibrate", "--image", POND, "--yes", "--profile", "my game (old)").status == 0
    assert [path.name for path in profiles.saved()] == ["my game (old).json"]
    assert [path.name for path in tmp_path.iterdir()] == ["config"]
    refused = cli("calibrate", "--image", POND, "--yes", "--profile", "what?")
    assert refused.status == 2 and "cannot be a profile's name" in refused.err
    shutil.copy(FORMATS / "profile-1.json", "as saved (before)")
    assert profiles.path_of("as saved (before)").parent == profiles.folder()
    assert cli("profiles", "show", "./as saved (before)").status == 0
