import io
import sys

import pytest

from support.samples import FIXTURES
from tenwater_bot.errors import TenwaterError
from tenwater_bot.game.board import Board
from tenwater_bot.game.board_text import PRESETS
from tenwater_bot.storage.inputs import load_boards

BOARD = Board.parse(PRESETS["preset1"])


def grid(separator=",", cell="{}", end="\n"):
    return "".join(separator.join(cell.format(size) for size in row) + end for row in BOARD.rows)


CLEAN = grid()
FORMS = {
    "semicolons": grid(";"),
    "tabs": grid("\t"),
    "spaces": grid("   "),
    "no separator": grid(""),
    "quoted": grid(cell='"{}"'),
    "trailing commas": grid(end=",\n"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": grid("\t", end="\r\n").encode("utf-16"),
    "UTF-16 big-endian, unmarked": CLEAN.encode("utf-16-be"),
    "UTF-16 little-endian, unmarked": ("棋盘\n" + CLEAN).encode("utf-16-le"),
    "Windows-1252": ("Größe\n" + grid("\xa0")).encode("cp1252"),
    "GBK commas": grid("\uff0c").encode("gbk"),
    "GBK": ("十滴水 第1关\n" + CLEAN).encode("gbk"),
    "full-width": CLEAN.translate({ord(it): ord(it) + 0xFEE0 for it in "01234,"}),
    "code block": f"```csv\n{CLEAN}```\n",
    "CRLF": grid(end="\r\n"),
    "CR": grid(end="\r"),
    "blank rows": "\n,,,,,\n" + grid(end="\n\n"),
    "title": "Level 3 [2026], try 2\n" + CLEAN,
    "header": "A,B,C,D,E,F\n" + CLEAN,
    "numbered header": "1,2,3,4,5,6\n" + CLEAN,
    "data frame": ",0,1,2,3,4,5\n" + "".join(f"{n},{line}\n" for n, line in enumerate(CLEAN.split())),
    "decimals": grid(cell="{:.1f}"),
    "decimal commas": grid(";", cell="{},0"),
    "exponents": grid(" ", cell="{:.0e}"),
    "MATLAB": "A = [" + grid(" ", end="; ") + "];",
    "MATLAB over lines": "% a board\nA = [\n" + grid(" ", end="  % row\n") + "]",
    "MATLAB display": "A =\n\n" + grid("     "),
    "Python": repr([list(row) for row in BOARD.rows]),
    "NumPy": "array([[" + "],\n [".join(grid(", ", cell="{}.").splitlines()) + "]])",
    "notation": f"board\n{BOARD}\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_board_is_read_however_it_was_saved(form, tmp_path):
    content = FORMS[form]
    (tmp_path / "棋盘 é.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    assert load_boards("棋盘 é.txt") == [BOARD]


def test_other_sources(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    for given in ("-", "preset1", FORMS["Python"], str(FIXTURES / "boards" / "grid.csv")):
        assert load_boards(given) == [BOARD]
    assert list(map(str, load_boards(str(FIXTURES / "boards" / "presets.txt")))) == list(PRESETS.values())
    assert load_boards("random", 1) == load_boards("random", 1) != load_boards("random", 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("4,1,3", "4,5,3"), "line 2, column 2: '5'"),
        (CLEAN.replace("4,1,3", "4,1.5,3"), "line 2, column 2: '1.5'"),
        (CLEAN.replace("4,1,3", "4,x,3"), "line 2, column 2: 'x'"),
        (CLEAN.replace("4,1,3", "4,3"), "line 2: 5 values"),
        ("#DIV/0!" + CLEAN[1:], "line 1, column 1"),
        (CLEAN[:-5], "line 6: 4 values"),
        (CLEAN[:-12], "5 rows where 6 are expected; it may be cut off"),
        (CLEAN + CLEAN[:12], "7 rows"),
        (FORMS["MATLAB"][:40], "no closing bracket"),
        (f"{BOARD}\n{str(BOARD)[:20]}", "line 2"),
        ("", "holds no board"),
    ],
)
def test_a_bad_board_names_the_file_the_place_and_the_cause(content, message, tmp_path):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(TenwaterError, match=r"^bad\.csv") as error:
        load_boards("bad.csv")
    assert message in str(error.value)
