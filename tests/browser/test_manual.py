"""The examples in docs/api.md and docs/strategies.md, as they stand but for the game's address."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.desk import Log
from support.games import ServedGame, assert_clean
from support.samples import strategy_examples
from tenwater_bot import api

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
BOARDS, IMAGES, PLAYING, DEVICE = EXAMPLES


def printed(example, capsys):
    exec(example, {})
    return capsys.readouterr().out.splitlines()


def test_boards_and_images(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert printed(BOARDS, capsys)[0].startswith("4 (Cell(")
    truth = json.loads(Path("fixtures/screenshots/truth.json").read_text(encoding="utf-8"))
    (line,) = printed(IMAGES, capsys)
    assert line.startswith(truth["pond.png"]["board"] + ": click")


def test_playing(game, capsys):
    *moves, last = printed(PLAYING.replace("https://example.com/ten-drops", game.url), capsys)
    assert moves == ["{} {},{}".format(press["board"], *press["cell"]) for press in game.presses]
    assert last == f"levels 1 {game.state()['tank']}"


def test_the_ten_line_strategy_plays_a_level_and_its_recording_replays(game, cli):
    source = strategy_examples()[0]
    Path("mine.py").write_text(source, encoding="utf-8")
    options = "--headless", "--levels", 1, "--rules", "tick", "--strategy", "mine.py:choose", "--json"
    result = cli("run", "--url", game.url, *options)
    assert (result.status, assert_clean(game, Log(result.lines))["levels"]) == (0, 1)
    exec(source, names := {})
    own = api.solve(game.presses[0]["board"], strategy=names["choose"]).clicks
    assert [tuple(press["cell"]) for press in game.presses] == list(own)
    folder = Path(result.lines[-1]["recording"])
    assert "chosen by the strategy mine.py:choose" in (folder / "report.html").read_text(encoding="utf-8")
    frames = [line for line in cli("replay", folder, "--json").lines if line.get("click")]
    assert [(tuple(it["click"]), it["differs"]) for it in frames] == [(cell, "") for cell in own]


@pytest.mark.linux
def test_a_device_of_your_own(machine, visit, capsys, tmp_path, monkeypatch):
    """`adb` is a script that asks this test, which has the practice game on a touch screen."""
    game = ServedGame(machine, seed=2, speed=20, end="banner")
    page, adb = visit(game.url, (480, 900), touch=True), tmp_path / "adb"
    adb.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/order; cat {tmp_path}/answer\n')
    adb.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    for pipe in "order", "answer":
        os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        example = pool.submit(printed, DEVICE, capsys)
        example.add_done_callback(lambda _: Path("order").write_text(""))
        while order := Path("order").read_text(encoding="utf-8").split():
            is_tap = order[:3] == ["shell", "input", "tap"]
            Path("answer").write_bytes(
                page.touchscreen.tap(*map(int, order[3:])) or b"" if is_tap else page.screenshot()
            )
    assert example.result() == [f"levels 1 {game.state()['tank']}"] and len(DEVICE.splitlines()) < 30
    assert {press["on"] for press in game.presses} == {"cell"}


def test_the_examples_pass_a_type_checker_which_catches_a_slip():
    for number, example in enumerate([*EXAMPLES, BOARDS + "solve(board, budget='long').net.upper()"]):
        Path(f"example{number}.py").write_text(example, encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        f"--cache-dir={Path(__file__).parents[2] / '.mypy_cache'}",
        ".",
    ]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert re.findall(r"(example\d)\.py:\d+: error", report) == ["example4"] * 2, report
