"""An output replaces only an earlier output of its kind."""

import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support.desk import BOT
from support.samples import FORMATS, POND, TRUTH
from tenwater_bot.game.rules import TICK

CSV = "".join(",".join(row) + "\n" for row in TRUTH["pond.png"]["board"].split("/"))
ONE_DROP = "400000" + "/000000" * 5
COMMANDS = {  # each takes its output last
    "csv": ["read", POND, "--csv"],
    "heatmap": ["solve", ONE_DROP, "--heatmap"],
    "gif": ["solve", ONE_DROP, "--gif"],
    "flight": ["solve", ONE_DROP, "--flight-gif"],
    "report": ["replay", POND, "--report"],
    "plot": ["bench", "--boards", 1, "--games", 1, "--levels", 1, "--budget", 0, "--plot"],
    "results": ["bench", "--boards", 1, "--games", 1, "--levels", 1, "--strategy", "greedy", "--csv"],
    "rules": ["rules", "fit", FORMATS / "recording-1", "--out"],
    "demo": ["demo", "--headless", "--minutes", 0, "--picture"],
}


def users_files():
    shutil.copy(POND, "shot.png")
    shutil.copy(FORMATS / "profile-2.json", "profile.json")
    Image.open(POND).save("shot.gif")
    Path("page.html").write_text("<!doctype html><title>Mine</title>")
    Path("board.m").write_text(f"A = [\n{CSV}];\n")
    Path("marks.csv").write_text("1,2,3\n4,4,1\n")
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_file_of_another_kind_is_replaced_and_no_work_is_done_first(name, cli):
    for path, content in users_files().items():
        result = cli(*COMMANDS[name], path)
        assert (result.status, result.out, path.read_bytes() == content) == (2, "", True)
        assert f"{path}: exists and is not" in result.err


@pytest.mark.slow_after(4)
@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "demo"])
def test_an_empty_file_and_an_earlier_output_are_replaced(name, cli, monkeypatch):
    monkeypatch.setattr("tenwater_bot.learning.fit.fit_rules", lambda _: TICK)  # which takes long
    Path("out").touch()
    for _ in range(2):
        os.utime("out", (0, 0))
        assert cli(*COMMANDS[name], "out").status == 0 and Path("out").stat().st_mtime > 0


def test_a_report_of_the_last_release_is_replaced(cli):
    Path("old.html").write_text("<!doctype html>\n<title>Run 1 · tenwater-bot</title>", encoding="utf-8")
    assert cli(*COMMANDS["report"], "old.html").status == 0


def test_an_input_is_not_replaced_though_the_bot_drew_it(cli):
    cli("read", POND, "--debug")
    Image.open("pond.debug.png").verify()
    drawn = Path("pond.debug.png").read_bytes()
    for arguments in (
        ["solve", "pond.debug.png", "--heatmap", "./pond.debug.png"],
        ["read", "pond.debug.png", "--csv", Path("pond.debug.png").absolute()],
    ):
        result = cli(*arguments)
        assert result.status == 2 and "is an input" in result.err
    assert cli("read", POND, ".", "--debug", "--json").lines[0]["debug"] == "pond-2.debug.png"
    assert Path("pond.debug.png").read_bytes() == drawn


def test_a_picture_that_the_bot_names_steps_round_a_users_file(cli):
    for name in "pond.debug.png", "0001-pond.annotated.png":
        shutil.copy(POND, name)
    for _ in range(2):
        assert cli("read", POND, "--debug").status == cli("replay", POND, "--annotate", ".").status == 0
    assert {path.name: path.read_bytes() == POND.read_bytes() for path in Path().glob("*.png")} == {
        "pond.debug.png": True,
        "pond-2.debug.png": False,
        "0001-pond.annotated.png": True,
        "0001-pond-2.annotated.png": False,
    }


def test_two_outputs_cannot_share_a_name(cli):
    result = cli("solve", ONE_DROP, "--gif", "a.gif", "--flight-gif", "./a.gif")
    assert result.status == 2 and "two outputs" in result.err


@pytest.mark.linux
def test_a_pipe_is_written_to(cli):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDWR | os.O_NONBLOCK), "rb", 0) as pipe:
        assert cli(*COMMANDS["csv"], "pipe").status == 0
        assert Path("pipe").is_fifo() and pipe.read().decode() == CSV


@pytest.mark.linux
def test_a_device_is_written_to(cli):
    terminal, device = os.openpty()
    assert cli(*COMMANDS["csv"], os.ttyname(device)).status == 0
    assert os.read(terminal, 11).decode() == CSV[:11]


@pytest.mark.linux
def test_standard_output_that_the_shell_appends_to_a_file_is_written_to():
    Path("log").write_text("earlier\n")
    Path("stdout").symlink_to("/proc/self/fd/1")  # as /dev/stdout is
    with Path("log").open("a") as log:
        subprocess.run([*BOT, *COMMANDS["csv"], "stdout"], stdout=log, check=True)
    assert Path("log").read_text().startswith("earlier\n") and Path("log").read_text().endswith(CSV)


@pytest.mark.linux
def test_a_link_and_the_permissions_stay(cli):
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    assert cli(*COMMANDS["csv"], "link.csv").status == 0 and Path("link.csv").is_symlink()
    assert (Path("private.csv").read_text(), stat.S_IMODE(Path("private.csv").stat().st_mode)) == (CSV, 0o600)
