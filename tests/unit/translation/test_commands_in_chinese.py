import io
import re
import shutil

import numpy as np
import pytest
import typer
from PIL import Image

from support.chinese import english_in
from support.samples import FORMATS, POND
from tenwater_bot.cli.main import app
from tenwater_bot.cli.output import agrees
from tenwater_bot.storage.history import history_path
from tenwater_bot.ui import fonts
from tenwater_bot.ui.wrapping import width

COMMANDS = [[], *([name] for name in typer.main.get_command(app).commands), ["rules", "fit"], ["profiles", "show"]]
pytestmark = pytest.mark.usefixtures("chinese")


def test_every_help_page_is_chinese_and_fits_the_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for command in COMMANDS:
        page = cli(*command, "--help").out
        assert page.startswith("用法：") and english_in(page) == [] and max(map(width, page.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--levels", "x"], "--levels 需要一个整数"),
        (["run", "--minutes", "x"], "--minutes 需要一个数"),
        (["run", "--levels", "0"], "不小于 1"),
        (["run", "--level"], "--levels，"),
        (["run", "--url"], "--url 后面需要一个值"),
        (["run", "--hint=1"], "--hint 不需要值"),
        (["solve"], "缺少 BOARD"),
        (["solve", "a", "b"], "多了一个参数 'b'"),
        (["solve", "preset1", "--strategy", "x"], "'x' 不是策略"),
        (["slove"], "没有 'slove' 这个命令。你要的可能是 solve"),
        (["solve", "board.txt"], "board.txt：无法读取（没有这个文件或文件夹）"),
        (["demo", "--skin", "x"], "'x' 不是 pond"),
    ],
)
def test_a_bad_command_line_is_explained_in_chinese(cli, arguments, message):
    result = cli(*arguments)
    assert result.status == 2 and message in result.err and english_in(result.err) == []


@pytest.mark.parametrize(
    "command", [["solve", "preset1", "--values", "--budget", 0.1], ["replay", FORMATS / "recording-2"]]
)
def test_answers_are_chinese_and_their_json_does_not_change(cli, monkeypatch, command):
    assert english_in(cli(*command).out) == []
    command = [it for it in command if it != "--values"]  # whose search runs against the clock
    in_chinese = cli(*command, "--json").lines
    monkeypatch.setenv("TENWATER_LANGUAGE", "en")
    assert in_chinese and in_chinese == cli(*command, "--json").lines


def test_the_columns_of_a_table_line_up(cli):
    history_path().parent.mkdir(parents=True)
    shutil.copy(FORMATS / "history-1.jsonl", history_path())
    table = cli("history").out.split("\n\n")[0].splitlines()[1:]
    rows = [line for line in table if line[0] not in "~+"]
    starts = {tuple(width(row[: gap.end()]) for gap in re.finditer("  +", row)) for row in rows}
    assert len(rows) > 1 and rows[0].startswith("时间") and len(starts) == 1


@pytest.mark.parametrize(("answer", "is_yes"), [("是\n", True), ("\uff59\n", True), ("否\n", False), ("\n", False)])
def test_a_question_is_answered_with_a_chinese_keyboard(monkeypatch, answer, is_yes):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert agrees("?") is is_yes


def test_the_font_has_the_characters_of_the_catalogue():
    def glyph(letter):
        return bytes(fonts.font(20).getmask(letter))

    assert len({glyph(letter) for letter in "水滴关，\U0010ffff"}) == 5


def test_pictures_are_drawn_with_a_chinese_font_or_say_which_to_install(cli, monkeypatch):
    assert cli("solve", "preset1", "--heatmap", "map.png", "--budget", 0).status == 0
    assert np.asarray(Image.open("map.png").convert("L"))[:40].min() < 100  # the title
    monkeypatch.setattr(fonts, "chinese_font", lambda: None)
    result = cli("read", POND, "--debug")
    assert result.status == 2 and "no Chinese font" in result.err and "cjk" in result.err.lower()
