"""A user's strategy in `solve`, `bench` and the API, the simulated game, and the Gymnasium environment."""

import csv
import random
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from scipy import stats

from support.brute_force import PAYOUTS
from support.samples import strategy_examples
from tenwater_bot import api
from tenwater_bot.game import simulator
from tenwater_bot.game.deals import deal
from tenwater_bot.game.rules import NAMED, TICK, Payouts
from tenwater_bot.operations.comparison import difference

MINE, GAME, GYMNASIUM = strategy_examples()
BUILT_IN = ["heuristic", "greedy", "rollouts", "search"]
FAULTY = """
import json

def raises(position):
    print("thinking")
    return json.loads("")

def exits(position):
    raise SystemExit

def from_zero(position):
    return 0, 0

def past_the_edge(position):
    return 7, 1

def nothing(position):
    pass

def corner(position):
    return 1, 1
"""
SMALL = "--boards", 3, "--games", 2, "--levels", 2, "--budget", 0


@pytest.fixture(autouse=True)
def files(own_folders, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("mine.py").write_text(MINE, encoding="utf-8")
    Path("faulty.py").write_text(FAULTY, encoding="utf-8")


def example():
    exec(MINE, names := {})
    return names["choose"]


@pytest.mark.parametrize("rules", ["ten-drops", "sds"])
def test_the_pages_strategy_has_ten_lines_and_plays_alike_from_a_file_and_as_a_function(cli, rules):
    board = api.Game(rules, 1).board
    (line,) = cli("solve", board, "--rules", rules, "--strategy", "mine.py:choose", "--json").lines
    plan = api.solve(board, rules, None, strategy=example())
    assert len(MINE.splitlines()) == 10 and plan.cleared and plan.net <= plan.bound
    assert (line["clicks"], line["net"]) == ([list(cell) for cell in plan.clicks], plan.net)
    assert api.simulate(board, plan.clicks, rules).tank == 10 + plan.net


def test_the_pages_other_examples_run(capsys):
    exec(GAME, {})
    exec(GYMNASIUM, {})
    game, episode = capsys.readouterr().out.splitlines()
    assert game.split()[::2] == ["2", "3"] and episode.endswith("[0.]")


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_name_is_taken_everywhere(cli, name):
    assert cli("solve", "preset1", "--strategy", name, "--budget", 0, "--json").lines[0]["cleared"]
    assert api.solve("preset1", tank=50, budget=0, strategy=name).cleared
    assert api.Game(seed=1).play(name, levels=1, budget=0) == 1
    assert [line["strategy"] for line in cli("bench", *SMALL, "--strategy", name, "--json").lines] == [name]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("faulty.py:raises", "JSONDecodeError: Expecting value: line 1 column 1 (char 0) (faulty.py, line 6)"),
        ("faulty.py:exits", "with a tank of 10: SystemExit (faulty.py, line 9)"),
        ("faulty.py:from_zero", "returned (0, 0) on the board 043003/"),
        ("faulty.py:past_the_edge", "the board has 6 rows"),
        ("faulty.py:nothing", "None is not a cell"),
        ("faulty.py:corner", "1,1 is empty"),
        ("faulty.py:json", "faulty.py: has no function json"),
        ("faulty.py", "give FILE.py:FUNCTION, or one of heuristic, greedy"),
        ("gone.py:choose", "gone.py: cannot be read"),
        ("broken.py:choose", "broken.py: cannot be run: SyntaxError"),
    ],
)
def test_a_faulty_strategy_gets_a_clear_error_and_spoils_no_json(cli, given, message):
    Path("broken.py").write_text("def choose(:")
    result = cli("solve", "preset1", "--rules", "bupt", "--strategy", given, "--json")
    assert (result.status, result.out) == (2, "") and message in result.err


def test_the_api_keeps_a_strategys_exception_as_the_cause():
    with pytest.raises(api.TenwaterError, match="<lambda> failed") as raised:
        api.solve("preset1", strategy=lambda position: 1 / 0)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_a_strategy_that_never_clears_ends_with_the_tank(cli):
    result = cli("solve", "preset1", "--strategy", "faulty.py:corner")
    assert result.status == 1 and "does not clear the board" in result.out and "net -10" in result.out
    generous = TICK.replace(payouts=Payouts(every=1))
    assert api.Game(generous, 1).play(lambda position: (1, 1)) == 0


def test_a_file_may_have_a_mark_a_colon_a_dataclass_and_a_neighbour_and_is_seeded(cli):
    folder = Path("我的 a" + ":" * (sys.platform != "win32"))
    folder.mkdir()
    (folder / "neighbour_of_a_strategy.py").write_text("from random import choice")
    source = (
        "from __future__ import annotations\nimport dataclasses, neighbour_of_a_strategy as n  # 随机\n"
        "@dataclasses.dataclass\nclass Dice:\n    sides: int\n"
        "    def __call__(self, position): return n.choice(position.legal_cells)\nroll = Dice(6)\n"
    )
    (folder / "dice.py").write_text(source, encoding="utf-8-sig", newline="\r\n")
    command = "solve", "preset1", "--strategy", f"{folder / 'dice.py'}:roll", "--json", "--seed"
    first, again, other = (cli(*command, seed).lines[0]["clicks"] for seed in (1, 1, 2))
    assert first == again != other


def test_bench_pairs_the_deals_counts_failures_as_losses_and_writes_every_row(cli):
    Path("=x.py").write_text(FAULTY)
    names = "greedy", "mine.py:choose", "=x.py:raises"
    result = cli("bench", *SMALL, "--seed", 5, *(f"--strategy={name}" for name in names), "--csv", "out.csv", "--json")
    greedy, mine, faulty = result.lines
    rows = list(csv.DictReader(Path("out.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["strategy"] for row in rows] == [name for name in (*names[:2], "'=x.py:raises") for _ in range(5)]
    assert [(row["kind"], row["board"]) for row in rows] == [(row["kind"], row["board"]) for row in rows[:5]] * 3
    for row in rows[5:8]:
        assert int(row["net"]) == api.solve(row["board"], "ten-drops", 99, strategy=example()).net
    for row in rows[8:10]:
        game = api.Game("ten-drops", int(row["seed"]))
        assert (row["board"], row["levels"]) == (str(game.board), str(game.play(example(), 2)))
    gaps = [int(own["net"]) - int(other["net"]) for own, other in zip(rows[5:8], rows[:3], strict=True)]
    (lead,) = mine["differences"]
    assert (lead["against"], lead["net"]) == ("greedy", pytest.approx(sum(gaps) / 3, abs=0.001))
    assert greedy["differences"] == [] and [it["against"] for it in faulty["differences"]] == list(names[:2])
    assert (faulty["net"], faulty["levels"], faulty["failures"], mine["failures"]) == (-99, 0, 5, 0)
    assert result.status == 0 and "counted as a loss: 5" in result.err and "JSONDecodeError" in rows[-1]["error"]


def test_bench_shows_each_difference_with_its_interval(cli, monkeypatch):
    Path("[b].py").write_text(MINE, encoding="utf-8")
    command = "bench", *SMALL, "--strategy", "heuristic", "--strategy", "[b].py:choose"
    (lead,), shown = cli(*command, "--json").lines[1]["differences"], cli(*command).out
    assert "{:+.2f} ({:+.2f} to".format(lead["net"], *lead["net_interval"]) in shown and "[b].py:choose" in shown


def test_the_interval_is_that_of_a_paired_t_test():
    first, second = [3, 5, -1, 8, 2, 2], [1, 5, -4, 9, 0, -1]
    assert difference(first, second).interval == pytest.approx(stats.ttest_rel(first, second).confidence_interval())
    assert difference([3], [1]) == (2, None)


ALL_RULES = [*NAMED.values(), *(TICK.replace(payouts=it) for it in (*PAYOUTS, Payouts(reset=True, start=20)))]


@pytest.mark.parametrize("rules", ALL_RULES, ids=range(len(ALL_RULES)))
def test_a_game_deals_and_pays_as_the_readable_simulator_says(rules):
    rules = rules.replace(payouts=rules.payouts.replace(start=25))
    game, deals, choose = api.Game(rules, seed=3), random.Random(3), example()
    board, water, level = deal(1, deals, rules.shape), 25, 1
    while level < 4 and water >= 1 + rules.payouts.ends_at_zero:
        assert (game.board, game.water, game.level, game.is_over) == (board, water, level, False)
        cell = choose(game.position)
        outcome = simulator.play(board, [cell], rules, water)
        assert game.click(cell) == outcome.bursts
        board, water = outcome.board, outcome.tank + outcome.fraction
        if not board.drops:
            board, water, level = deal(level + 1, deals, rules.shape), rules.payouts.after_level(water), level + 1
    assert game.levels_cleared == level - 1 > 0 and game.is_over == (water < 1 + rules.payouts.ends_at_zero)


def test_a_game_refuses_a_click_that_it_cannot_take():
    game = api.Game("bupt", seed=1)
    before = game.position
    for cell in game.board.shape.cell_at(game.board.cells.index(0)), (7, 1), None:
        with pytest.raises(api.TenwaterError):
            game.click(cell)
    assert game.position == before
    game.resign()
    with pytest.raises(api.TenwaterError, match="the game is over"):
        game.click(before.legal_cells[0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"rules": "sds"}, {"rules": "bupt", "size": "4x9"}], ids=str)
def test_the_environment_passes_gymnasiums_check(options):
    check_env(gymnasium.make("tenwater_bot.gym:TenDrops-v0", **options).unwrapped)


def test_an_episode_is_the_game_of_its_seed_and_a_forbidden_action_loses():
    env, game = gymnasium.make("tenwater_bot.gym:TenDrops-v0", rules="bupt", levels=2), api.Game("bupt", 4)
    (observation, info), rewards, is_cut_off = env.reset(seed=4), 0, False
    while not is_cut_off:
        assert (api.parse_board(observation["board"]), observation["tank"][0]) == (game.board, game.tank)
        assert info["action_mask"].tolist() == [size > 0 for size in game.board.cells]
        cell = api.solve(game.board, "bupt", game.tank, 0).clicks[0]
        game.click(cell)
        observation, reward, is_lost, is_cut_off, info = env.step(game.board.shape.position(cell))
        rewards += reward
        assert not is_lost
    assert rewards == game.levels_cleared == 2
    _, info = env.reset()
    assert env.step(info["action_mask"].argmin())[1:4] == (0, True, False)
    env.reset()
    with pytest.raises(api.TenwaterError, match="from 0 to 35"):
        env.step(-1)
