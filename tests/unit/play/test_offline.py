"""Plans for a game whose rules are unknown or in doubt. The readable simulator is the referee."""

import json
import random
import shutil
from pathlib import Path

import pytest

from support.samples import FORMATS, POND, SCREENSHOTS
from tenwater_bot import api
from tenwater_bot.game import simulator
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import NAMED
from tenwater_bot.storage.recordings import Recorder

GAMES = ["tick", "ten-drops", "bupt", "flash"]
DISPUTED = "423230/344342/004040/033030/401404/031022"  # 3,3 clears it under tick rules, and not in ten-drops


def holds(board, clicks, rules, tank=99):
    """Whether the clicks clear the board, each paid for and on a drop."""
    for cell in map(Cell.of, clicks):
        if not (board[cell] and tank):
            return False
        board, bursts = simulator.click(board, cell, rules)
        tank = rules.payouts.after_click(tank, bursts)
    return not board.drops


def games_held(plan, tank=99):
    return [game for game in GAMES if holds(Board.parse(plan["board"]), plan["clicks"], NAMED[game], tank)]


def test_with_no_rules_every_plan_clears_every_known_game_and_clicks_no_empty_cell(cli):
    rng = random.Random(26)
    Path("boards").write_text("\n".join([DISPUTED, *(str(Board.random(rng)) for _ in range(12))]))
    plans = cli("solve", "boards", "--tank", 20, "--budget", 0.05, "--json").lines
    assert [games_held(plan, 20) for plan in plans] == [GAMES] * 13
    assert all(plan["cleared"] and plan["clears_in"] == GAMES for plan in plans)


def test_a_cautious_plan_is_not_called_the_best(cli):
    (plan,), (named,) = (cli("solve", DISPUTED, *rules, "--json").lines for rules in ([], ["--rules", "tick"]))
    assert plan["net"] < named["net"] <= plan["bound"] and not plan["proven"]
    shown = cli("solve", DISPUTED).out
    assert "every known game" in shown and "--rules may gain more" in shown and "proven" not in shown


def test_a_plan_counts_on_refunds_only_if_it_must_and_then_says_so(cli):
    board = "444000/000000/000000/000000/000000/000003"
    (ample,), (tight,) = (cli("solve", board, "--tank", tank, "--json").lines for tank in (3, 2))
    assert games_held(ample, 3) == GAMES
    assert games_held(tight, 2) == tight["clears_in"] == ["tick", "ten-drops", "flash"]
    assert "ten-drops, flash, but not in" in cli("solve", board, "--tank", 2).out


def test_a_shorter_plan_is_taken_where_the_best_one_needs_refunds(cli):
    board = "101011/032103/410400/012034/412321/422242"
    (ample,), (tight,) = (cli("solve", board, "--tank", tank, "--json").lines for tank in (20, 10))
    assert games_held(tight, 10) == GAMES and tight["net"] < ample["net"]


def test_a_deal_that_only_some_games_can_win_is_neither_cleared_nor_called_lost(cli):
    result = cli("solve", "014122/433231/230434/414244/134431/444311", "--tank", 1, "--json")
    (plan,) = result.lines
    assert (result.status, plan["cleared"], plan["winnable"]) == (1, False, None)
    assert "tick" in plan["clears_in"] and plan["clears_in"] == games_held(plan, 1) != GAMES


class Still:
    def __init__(self, shot):
        self.capture, self.click = lambda: shot, lambda x, y: pytest.fail("a dry run clicked")


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("name", ["pond.png", "garden.png", "neon.png", "paper.png"])
def test_solve_replay_a_dry_run_and_the_api_give_the_same_advice(name, cli):
    shot = SCREENSHOTS / name
    (solved,), (replayed,) = (cli(command, shot, "--json").lines for command in ("solve", "replay"))
    assert replayed["click"] == solved["clicks"][0] and replayed["plan"] == solved["clicks"]
    assert replayed["net"] == solved["net"] and "The rules are assumed" in cli("replay", shot).out
    seen = api.read_image(shot)
    plan = api.solve(seen.board, seen.rules, seen.tank)
    (dry,) = (it for it in api.play(Still(shot), dry_run=True, remember=False) if it.event == "seen")
    assert (plan.clicks, plan.net) == (dry.plan, dry.net) == (tuple(map(Cell.of, solved["clicks"])), solved["net"])


def test_a_dry_runs_recording_replays_with_the_same_plan(cli, tmp_path):
    recorder = Recorder(tmp_path, pytest.fail)
    for event in api.play(Still(POND), dry_run=True, remember=False):
        recorder(event)
    shutil.copy(FORMATS / "profile-2.json", recorder.folder / "profile.json")
    (line,) = cli("replay", recorder.folder, "--json").lines
    assert line["rules_assumed"] and line["click"] and not line["differs"]


def test_a_profile_that_has_seen_no_chain_knows_no_rules(cli):
    profile = json.loads((FORMATS / "profile-2.json").read_text(encoding="utf-8"))
    shutil.copy(FORMATS / "profile-2.json", "played.json")
    Path("new.json").write_text(json.dumps(profile | {"play": profile["play"] | {"moves": [], "named": False}}))
    plans = [cli("solve", POND, "--profile", name, "--json").lines[0] for name in ("played.json", "new.json")]
    assert [plan["rules_source"] for plan in plans] == ["profile", "assumed"]
