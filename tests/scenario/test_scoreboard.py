"""Each game's result, the score limit and the history."""

import shutil
from dataclasses import replace

import pytest

from support.fake import FakeDesktop, InlineExecutor
from support.samples import EMPTY
from support.system import System
from tenwater_bot.game.board import Board
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import TICK
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.profile import PlayRecord
from tenwater_bot.storage import profiles
from tenwater_bot.storage.recording_folders import recordings_folder
from tenwater_bot.storage.recordings import read_events

STINGY = TICK.replace(payouts=TICK.payouts.model_copy(update={"every": 0, "level": 0, "start": 2}))


def test_a_run_stops_at_the_first_board_with_the_score():
    desktop = FakeDesktop(shows_tank=True, shows_score=True)
    ended = desktop.play(rules=TICK, score=400)
    (game,) = ended.games
    assert (ended.ended, game.score, game.score_is_final) == ("score", desktop.game.score, True)
    assert max(move.score or 0 for move in desktop.of("seen")) < 400 <= game.score


def test_a_score_limit_stops_a_game_that_shows_no_score():
    ended = FakeDesktop(shows_tank=True).play(rules=TICK, score=400)
    assert (ended.ended, ended.levels) == ("no-score", 2) and "--levels" in ended.reason


def test_a_score_from_before_the_last_chain_is_marked():
    def interrupt():
        raise KeyboardInterrupt

    desktop = FakeDesktop(shows_tank=True, shows_score=True)
    desktop.when(lambda: desktop.game.levels and desktop.game.flight, interrupt)
    (game,) = desktop.play(rules=TICK).games
    assert 0 < game.score < desktop.game.score and not game.score_is_final


def test_games_are_summed_up_and_outlive_their_recordings(cli, monkeypatch, tmp_path):
    desktop = FakeDesktop(rules=STINGY, tank=2, shows_tank=True, shows_level=True, shows_score=True, game_over="notice")
    burst = Move(before=Board((4,) + (0,) * 35), click=(1, 1), after=EMPTY)  # these games end before one of their own
    profiles.save(profiles.path_of("game-1"), replace(desktop.profile(), play=PlayRecord(moves=(burst,))))
    System(desktop, monkeypatch)
    monkeypatch.setattr("tenwater_bot.operations.runs.time", desktop)
    monkeypatch.setattr("tenwater_bot.operations.runs.ThreadPoolExecutor", lambda *_: InlineExecutor())
    monkeypatch.setattr("tenwater_bot.operations.runs.Planner", lambda: Planner(0, 0, InlineExecutor()))
    summary = cli("run", "--yes", "--games", 2).out.splitlines()[-3:]
    (recording,) = recordings_folder().iterdir()
    games = list(read_events(recording))[-1].games
    restart = desktop.on("restart")[0].time
    assert summary[0].split() == ["Game", "Level", "Score", "Clicks", "Time", "Ended"]
    assert [line.split()[3::2] for line in summary[1:]] == [[str(game.clicks), "lost"] for game in games]
    assert [game.clicks for game in games] == [
        sum((it.time > restart) == late for it in desktop.cell_presses) for late in (0, 1)
    ]
    assert 0 < games[0].duration < restart and games[1].duration == pytest.approx(desktop.now - restart, abs=1.5)

    shutil.rmtree(recording)
    *listed, best = cli("history", "--json").lines
    assert [(it["profile"], it["clicks"], it["level"]) for it in listed] == [
        ("game-1", it.clicks, it.level) for it in games
    ]
    assert (best["kind"], best["games"], best["level"]) == ("best", 2, max(game.level for game in games))
