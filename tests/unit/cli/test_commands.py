import json
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import cv2
import pytest
from PIL import Image

from support.desk import BOT
from support.samples import FIXTURES, FORMATS, POND, SCREENS, SCREENSHOTS, TRUTH
from support.skins import made_to_order
from tenwater_bot import api
from tenwater_bot.game.board_text import PRESETS
from tenwater_bot.practice.server import Server
from tenwater_bot.storage.images import load_image
from tenwater_bot.ui.drawing import RED

BOARD, RECORDING = PRESETS["preset1"], FORMATS / "recording-1"


def test_simulate(cli):
    (line,) = cli(
        "simulate", "340000/000000/000000/000000/000000/000000", "--click", "1,1", "1,2", "--tank", 4, "--json"
    ).lines
    assert line == {"board": "000000/" * 5 + "000000", "bursts": 2, "tank": 2}
    Path("moves").write_text(json.dumps({"before": BOARD, "click": [1, 3]}))
    assert cli("simulate", "--moves", "moves", "--json").lines == [{"board": "044" + BOARD[3:], "bursts": 0}]


def test_solve_gives_plans_that_simulate_confirms(cli):
    plans = cli("solve", FIXTURES / "boards" / "presets.txt", "--budget", 0.02, "--rules", "ten-drops", "--json").lines
    assert [plan["board"] for plan in plans] == list(PRESETS.values())
    for plan in plans:
        assert set(plan) > {"board", "clicks", "net", "cleared", "proven"}
        outcome = api.simulate(api.parse_board(plan["board"]), plan["clicks"], "ten-drops")
        assert (outcome.board.drops, outcome.tank) == (0, 10 + plan["net"])


def test_solve_plans_with_the_profiles_rules_and_the_tank_that_it_read_and_says_so(cli):
    shot = SCREENS / "inline.png"
    cli("calibrate", "--image", shot, "--profile", "mine", "--rules", "bupt", "--yes")
    (plan,) = cli("solve", shot, "--profile", "mine", "--budget", 0.05, "--json").lines
    assert [plan[key] for key in ("rules", "rules_source", "tank", "tank_source")] == ["bupt", "profile", 6, "read"]
    assert plan["cleared"] and plan["net"] == -len(plan["clicks"])
    assert "rules tick (assumed), tank 10 (assumed)" in cli("solve", "preset1", "--budget", 0.01).out


def test_solve_takes_a_screenshot_and_draws_its_plan(cli):
    result = cli(
        "solve",
        POND,
        "--budget",
        0.05,
        "--heatmap",
        "map.png",
        "--gif",
        "steps.gif",
        "--flight-gif",
        "fly.gif",
        "--json",
    )
    (plan,) = result.lines
    steps, flight = Image.open("steps.gif"), Image.open("fly.gif")
    assert plan["board"] == TRUTH["pond.png"]["board"] and Image.open("map.png").format == "PNG"
    assert (steps.n_frames, steps.info["duration"], steps.info["loop"]) == (len(plan["clicks"]) + 1, 500, 0)
    assert flight.n_frames > 20


def test_solve_steps_on_a_key_or_a_timer(cli, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    assert "Cleared" in cli("solve", "preset1", "--strategy", "heuristic", "--play").out and set(waits) == {0.5}
    Path("keys").write_text("\nq\n")
    with Path("keys").open() as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        shown = cli("solve", "preset1", "--strategy", "heuristic", "--step").out
    assert "Click 2 of" in shown and "Click 3 of" not in shown


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", "100000/000000/000000/000000/000000/000000", "--tank", 2], 1, "cannot be won"),
        (["solve", "missing.csv"], 2, "missing.csv: cannot be read"),
        (["solve", BOARD[:-1]], 2, "is not a board"),
        (["solve", BOARD, "--rules", "chess"], 2, "ten-drops"),
        (["solve", BOARD, "--budget", "inf"], 2, "must be a number"),
        (["simulate", BOARD, "--click", "7,1"], 2, "is not a cell"),
        (["read", SCREENSHOTS / "pond-notice.png"], 1, "no board"),
        (["read", POND, "--profile", "typo"], 2, "no profile called 'typo'"),
        (["calibrate", "--image", POND, "--region", "1,2,3", "--yes"], 2, "--region"),
        (
            ["calibrate", "--image", POND, "--board", BOARD, "--yes"],
            1,
            "but the board you gave has a",
        ),
        (["practice", "--skin", "fur"], 2, "garden"),
    ],
)
def test_exit_statuses_and_messages(arguments, status, words, cli):
    result = cli(*arguments)
    assert result.status == status and words in " ".join((result.out + result.err).split())


def test_calibrate_takes_a_sparse_board_and_snaps_a_region_that_is_off(cli):
    sparse = "000000/020000/000000/030300/000000/000000"
    cv2.imwrite("sparse.png", made_to_order(None).draw(api.parse_board(sparse).cells))
    (made,) = cli(
        "calibrate", "--image", "sparse.png", "--region", "35,26,360,360", "--board", sparse, "-y", "--json"
    ).lines
    assert max(abs(a - b) for a, b in zip(made["region"], (30, 30, 360, 360), strict=True)) <= 1
    full = "403334/420422/134043/321040/401423/302320"
    cv2.imwrite("full.png", made_to_order(None).draw(api.parse_board(full).cells))
    assert cli("read", "full.png", "--profile", made["profile"], "--json").lines[0]["board"] == full


def test_read_debug_gives_each_cell_a_score_and_a_reason_and_draws_them(cli):
    picture, (x, y, width, _) = load_image(POND), TRUTH["pond.png"]["region"]
    cv2.imwrite("shot.png", cv2.rectangle(picture, (x - 50, y, 50 + width // 6, width // 6), (40, 40, 40), cv2.FILLED))
    first, second = cli("read", "shot.png", "shot.png", "--debug", "--json").lines
    assert first["why"] == "something covers row 1, column 1"
    assert first["cells"][0] == {"cell": [1, 1], "size": 0, "score": 0, "reason": "covered"}
    assert [it["reason"] for it in first["cells"][1:]] == ["clear"] * 35 and first["cells"][2]["score"] > 0.5
    assert (first["debug"], second["debug"]) == ("shot.debug.png", "shot-2.debug.png")
    assert (cv2.imread("shot.debug.png") == RED).all(axis=2).any()


def test_calibrate_read_and_manage_a_profile(cli):
    truth = TRUTH["garden.png"]
    labels = ["--region", ",".join(map(str, truth["region"])), "--board", truth["board"], "--rules", "bupt"]
    (made,) = cli(
        "calibrate", "--image", SCREENSHOTS / "garden.png", "--profile", "leaves", *labels, "--yes", "--json"
    ).lines
    assert (made["profile"], made["region"], made["board"]) == ("leaves", truth["region"], truth["board"])
    assert cli("read", SCREENSHOTS / "garden.png", "--profile", "leaves", "--csv", "out.csv").status == 0
    assert str(api.parse_board(Path("out.csv").read_text(encoding="utf-8"))) == truth["board"]
    other_game = cli("read", SCREENSHOTS / "paper.png", "--profile", "leaves", "--json")
    assert (other_game.status, other_game.lines[0]["board"]) == (1, None)
    assert cli("profiles", "show", "leaves", "--json").lines[0]["rules"] == "bupt"
    assert [line["profile"] for line in cli("profiles", "list", "--json").lines] == ["leaves"]
    assert cli("profiles", "remove", "./out.csv").status == 2 and Path("out.csv").exists()
    assert cli("profiles", "remove", "leaves").status == 0 and not cli("profiles", "list", "--json").lines


def test_replay_goes_on_past_a_bad_file_and_advises_no_click_on_a_dialog(cli):
    shutil.copytree(SCREENSHOTS, "shots")
    Path("shots/broken.png").write_bytes(POND.read_bytes()[:500])
    result = cli("replay", "shots", "--annotate", "drawn", "--budget", 0, "--json")
    lines = {Path(line["file"]).name: line for line in result.lines}
    assert result.status == 2 and "broken.png" in result.err and lines.pop("broken.png")["board"] is None
    assert {name: line["board"] for name, line in lines.items()} == {name: it["board"] for name, it in TRUTH.items()}
    assert all(bool(line["click"]) == bool(line["board"]) for line in lines.values())
    assert len(list(Path("drawn").iterdir())) == len(TRUTH)


def test_replay_shows_where_a_recording_differs(cli):
    shutil.copytree(RECORDING, "run")
    shutil.copy("run/frames/000002.png", "run/frames/000001.png")
    differences = [line["differs"] for line in cli("replay", "run", "--json").lines]
    assert differences[0].startswith("it was read as") and "read as" not in "".join(differences[1:])


def test_rules_fit_takes_a_recording(cli):
    (fitted,) = cli("rules", "fit", RECORDING, "--out", "rules.json", "--json").lines
    assert fitted["agreement"] == 1 and api.solve(api.parse_board("preset2"), "rules.json", budget=0).cleared


def test_rules_fit_leaves_out_disturbed_moves(cli):
    shutil.copytree(RECORDING, "run")
    events = [json.loads(line) for line in Path("run/events.jsonl").read_text(encoding="utf-8").splitlines()]
    results = [event for event in events if event.get("event") == "moved"]
    for result in results:
        result["disturbed"] = True
    Path("run/events.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))
    refused = cli("rules", "fit", "run", "--out", "rules.json")
    assert results and refused.status == 2 and "holds no move" in refused.err


def test_verbose_logs_to_standard_error_and_leaves_the_json_alone():
    command = [*BOT, "read", POND, "--profile", FORMATS / "profile-1.json", "--json"]
    quiet, verbose = (subprocess.run(command + more, capture_output=True) for more in ([], ["--verbose"]))
    assert (quiet.stderr, quiet.stdout) == (b"", verbose.stdout)
    assert b"tenwater_bot.reading.finder: profile" in verbose.stderr


def test_bench_puts_the_search_ahead(cli):
    lines = cli(
        "bench", "--boards", 6, "--games", 1, "--levels", 2, "--budget", 0, "--plot", "plot.png", "--json"
    ).lines
    nets = {line["strategy"]: line["net"] for line in lines}
    assert list(nets) == ["heuristic", "greedy", "rollouts", "search"] and max(nets, key=nets.get) == "search"
    assert Image.open("plot.png").format == "PNG"


def test_the_practice_game_is_served_on_loopback_and_nothing_else_is():
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with Server() as server:
        assert server.server_address[0] == "127.0.0.1" and b"<canvas" in fetch(server.url(seed=1)).read()
        with pytest.raises(urllib.error.HTTPError, match="404"):
            fetch(server.url() + "../server.py")


def test_help_loads_no_heavy_library():
    code = (
        "import sys; from tenwater_bot.cli.main import app; app(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "--install-completion" in loaded and not {"numpy", "cv2", "numba", "pydantic", "rich", "pyautogui"} & set(
        loaded
    )


def test_version(cli):
    assert cli("--version").out.startswith("tenwater-bot 0.")


def test_solve_says_how_far_a_plan_can_be_from_the_best_or_that_there_is_none(cli):
    hard, lost = "112021/201102/121210/012021/210112/121201", "100000/" + "000000/" * 4 + "000001"
    command = "solve", hard, "--strategy", "heuristic", "--seed", 1, "--rules", "tick"
    (plan,), shown = cli(*command, "--json").lines, cli(*command).out
    assert f"at most {plan['bound'] - plan['net']} below the best" in shown
    result = cli("solve", lost, "--tank", 5)
    assert result.status == 1 and "cannot be won" in result.out
    assert cli("solve", lost, "--tank", 5, "--json").lines[0]["winnable"] is False


@pytest.mark.linux
@pytest.mark.parametrize("arguments", [["--version"], ["simulate", "preset1", "--json"]])
def test_a_full_disk_under_the_output_is_named(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*BOT, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.splitlines() == [
        "error: the output cannot be written: No space left on device. Free some space, or send it elsewhere"
    ]
