"""Several runs, and the wizard, on the same profile and the same folder of recordings."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from support.samples import FORMATS, real_chains
from tenwater_bot.game.rules import BUPT, FLASH
from tenwater_bot.play.events import NoteEvent
from tenwater_bot.profile import MAX_MOVES, PlayRecord
from tenwater_bot.storage import profiles
from tenwater_bot.storage.recordings import Recorder, read_events

RECORD_UNTIL_KILLED = """
import sys, pathlib
from tenwater_bot.play.events import NoteEvent
from tenwater_bot.storage.recordings import Recorder
recorder = Recorder(pathlib.Path(sys.argv[1]), print)
recorder(NoteEvent(text="playing"))
print(recorder.folder.name, flush=True)
input()
"""


@pytest.fixture
def path():
    return Path(shutil.copy(FORMATS / "profile-2.json", "game.json"))


def with_moves(profile, *moves):
    return replace(profile, play=profile.play.model_copy(update={"moves": (*profile.play.moves, *moves)}))


def test_runs_that_save_at_the_same_moment_lose_no_move(path):
    old, new = profiles.load(path).play.moves, real_chains("bupt")[:24]

    def run(loaded, moves):
        writer = profiles.ProfileWriter([loaded], pytest.fail)
        for count in range(1, len(moves) + 1):
            writer.save(with_moves(loaded, *moves[:count]))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, [profiles.load(path) for _ in range(3)], [new[:8], new[8:16], new[16:]]))
    assert sorted(map(str, profiles.load(path).play.moves)) == sorted(map(str, (*old, *new)))


def test_past_the_limit_the_oldest_moves_go(path):
    first, second, moves = profiles.load(path), profiles.load(path), real_chains("bupt")[:500]
    profiles.save_changes(path, first, with_moves(first, *moves[:250]))
    profiles.save_changes(path, second, with_moves(second, *moves[250:]))
    assert profiles.load(path).play.moves == tuple(moves[-MAX_MOVES:])


def test_a_run_does_not_undo_what_the_wizard_saved_meanwhile(path):
    playing, edited = profiles.load(path), profiles.load(path)
    marks, counters = {"restart": edited.marks["continue"]}, replace(edited.counters, level=None)
    named = PlayRecord(rules=BUPT, named=True, moves=edited.play.moves)
    profiles.save_changes(path, edited, replace(edited, marks=marks, counters=counters, play=named))
    learnt = PlayRecord(rules=FLASH, moves=(*playing.play.moves, *real_chains("bupt")[:1]))
    marks = {**playing.marks, "notice": playing.marks["start"]}
    profiles.save_changes(path, playing, replace(playing, marks=marks, play=learnt))
    saved = profiles.load(path)
    assert set(saved.marks) == {"restart", "notice"} and saved.counters == counters != playing.counters
    assert (saved.play.rules, saved.play.named, saved.play.moves) == (BUPT, True, learnt.moves)


def test_a_recording_is_pruned_only_once_its_run_has_ended(tmp_path):
    def start_a_run():
        Recorder(tmp_path, pytest.fail)(NoteEvent(text="starting"))

    command, pipe = [sys.executable, "-c", RECORD_UNTIL_KILLED, tmp_path], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as other:
        folder = tmp_path / other.stdout.readline().strip()
        with (folder / "report.html").open("wb") as large:
            large.truncate(130 << 20)
        start_a_run()
        assert [event.text for event in read_events(folder)] == ["playing"]
        other.kill()
    start_a_run()
    assert not (folder / "report.html").exists()
