import io
import json
import sys
import zipfile

import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st

from support.samples import FIXTURES
from tenwater_bot.errors import TenwaterError
from tenwater_bot.game.board import Board
from tenwater_bot.game.board_text import PRESETS, parse_boards
from tenwater_bot.storage.inputs import load_boards

BOARD = Board.parse(PRESETS["preset1"])


def grid(separator=",", cell="{}", end="\n"):
    return "".join(separator.join(cell.format(size) for size in row) + end for row in BOARD.rows)


OTHER = Board.parse(PRESETS["preset2"])
CLEAN, BLANKS = grid(), grid().replace("0", "")
MATLAB, PYTHON = "[" + grid(" ", end=";").rstrip(";") + "]", repr([list(row) for row in BOARD.rows])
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
    "labelled notation": f"level 1: {BOARD}  (net 5, clicks 3,4 4,4 1,1)",
    "no slashes": str(BOARD).replace("/", ""),
    "spaces for slashes": str(BOARD).replace("/", " "),
    "blank cells": BLANKS,
    "blank cells under a header": "Level 3,,,,,\n,,,,,\n" + BLANKS,
    "dots": grid(" ").replace("0", "."),
    "in the middle of a sheet": ",,,,,,,,\n" + "".join(f",,{line},\n" for line in CLEAN.split()),
    "named rows and a remark": "".join(f"row {n},{line},ok\n" for n, line in enumerate(CLEAN.split())),
    "footer": CLEAN + "\nsaved 2026-01-05 10:30, tank 10\n",
    "Markdown": "|1|2|3|4|5|6|\n|-|-|-|-|-|-|\n" + "".join(f"|{line}|\n" for line in grid(" | ").splitlines()),
    "ruled": grid(" | ", end="\n---+---+---\n"),
    "R": "     [,1] [,2]\n" + "".join(f"[{n},] {line}\n" for n, line in enumerate(grid(" ").splitlines(), 1)),
    "C": "int board[6][6] = {\n" + "".join(f"  {{{line}}},  // a row\n" for line in CLEAN.split()) + "};",
    "indented JSON": json.dumps({"level": 2, "board": BOARD.rows, "clicks": [[1, 2]]}, indent=2),
    "MATLAB script": f"clear; A = {MATLAB}; [r, c] = size(A);\nif A(1, 1) == 0, B = A'; end\n",
    "MATLAB window": ">> A\n\nA =\n\n" + grid("     ") + "\n>> ",
    "Python script": f"import numpy as np\nboard = np.array({PYTHON}, dtype=np.uint8)\nprint(board[0])\n",
    "IPython": f"In [3]: board\nOut[3]:\n{np.array(BOARD.rows)!r}",
    "printed array": str(np.array(BOARD.rows, float)),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_board_is_read_however_it_was_saved(form, tmp_path):
    content = FORMS[form]
    (tmp_path / "棋盘 é.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    assert load_boards("棋盘 é.txt") == [BOARD]


def test_other_sources(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    for source in ("-", "preset1", FORMS["Python"], str(FIXTURES / "boards" / "grid.csv")):
        assert load_boards(source) == [BOARD]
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
        (CLEAN[:-12], "5 rows where 6 are expected. The text may be cut off"),
        (CLEAN + CLEAN[:12], "7 rows"),
        (FORMS["MATLAB"][:40], "no closing bracket"),
        (f"{BOARD}\n{str(BOARD)[:20]}", "line 2"),
        ("", "holds no board"),
        (f"O{str(BOARD)[1:]}\n{BOARD}", "line 1: 'O43003/"),
        (grid("").replace("043", "O43") + "\n" + grid(""), "line 1, column 1: 'O'"),
        (CLEAN.replace("4,1,3", "4,,3"), "line 2, column 2: a value is missing"),
        (CLEAN[:24] + "Level 2\n" + CLEAN, "2 rows"),
        (CLEAN + "\n0,3", "line 8: 2 values"),
        (CLEAN[:-12] + f"{BOARD}", "5 rows"),
        ("".join(f",{line[line.index(',') :]}\n" for line in BLANKS.split()).replace("\n", ",\n"), "8 values"),
        (f"A = {MATLAB}';", 'changed by "\';"'),
        (f"A = flipud({MATLAB});", "changed by 'flipud('"),
        (f"A = 4 - {MATLAB};", "changed by '4 -'"),
        (f"A = {MATLAB};\nA = A';", 'changed by "A = A\'"'),
        (f"A = {MATLAB};\nA(2, 3) = 1;", "changed by 'A(2, 3) = 1'"),
        (f"b = np.array({PYTHON}, dtype=int).T", "changed by '.T'"),
        (f"b = np.rot90(np.array(\n    {PYTHON}))", "changed by 'np.rot90('"),
        (f"b = {PYTHON}[::-1]", "changed by '[::-1]'"),
        ("2026-01-05 10:30:00 INFO nothing to do\n" * 8000, "too large for a board file"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_board_names_the_file_the_place_and_the_cause(content, message, tmp_path):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(TenwaterError, match=r"^bad\.csv") as error:
        load_boards("bad.csv")
    assert message in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD},{OTHER}",
        f"level 1\n{CLEAN}level 2: {OTHER}",
        CLEAN + "\n" + "".join(" ".join(map(str, row)) + "\n" for row in OTHER.rows),
        json.dumps([BOARD.rows, OTHER.rows]),
        f"A = {MATLAB};\nA = {json.dumps(OTHER.rows)};",
    ],
)
def test_no_board_is_left_out(text):
    assert parse_boards(text, "two") == [BOARD, OTHER]


def test_a_board_in_a_comment_is_left_out_with_a_warning(caplog):
    assert parse_boards(f"x = 1;\n% A = {MATLAB}\n{OTHER}", "old.m") == [OTHER]
    assert "old.m, line 2" in caplog.text


@pytest.mark.parametrize("row", [0, 2, 5])
def test_a_row_of_blanks_is_a_row_of_zeros_where_the_board_needs_it(row):
    lines = BLANKS.split()
    lines[row] = ",,,,,"
    assert parse_boards("\n".join(lines), "blank")[0].rows == [*BOARD.rows[:row], (0,) * 6, *BOARD.rows[row + 1 :]]


@given(st.sampled_from([CLEAN, grid(" "), grid(""), MATLAB, PYTHON, str(BOARD)]), st.data())
def test_a_typo_never_loses_a_board_in_silence(form, data):
    at = data.draw(st.sampled_from([at for at, character in enumerate(form) if character.isdigit()]))
    spoilt = form[:at] + data.draw(st.sampled_from(["", "O", "l", "7", "33", "?"])) + form[at + 1 :]
    with pytest.raises(TenwaterError):
        parse_boards(f"{spoilt}\n\n{form}", "typo")


def test_a_long_list_of_boards_is_read(tmp_path):
    (tmp_path / "many.txt").write_text(f"{BOARD} 5\n" * 7000, encoding="utf-16")
    assert load_boards("many.txt") == [BOARD] * 7000


def test_a_binary_file_is_named_with_what_to_save_it_as():
    np.save("board.npy", BOARD.rows)
    scipy.io.savemat("board.mat", {"A": BOARD.rows})
    with zipfile.ZipFile("board.xlsx", "w") as sheet:
        sheet.writestr("xl/workbook.xml", CLEAN)
    for name, advice in ("board.npy", "savetxt"), ("board.mat", "writematrix"), ("board.xlsx", "spreadsheet.*CSV"):
        with pytest.raises(TenwaterError, match=f"^{name}: .*{advice}"):
            load_boards(name)
