"""Parsing boards as people save them: CSV grids, pasted matrices, or one board per line."""

import re
import unicodedata

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import FULL, NOTATION, SIDE, Board

# The original program's five boards.
PRESETS = {
    "preset1": "043003/413323/312324/412442/021230/023220",
    "preset2": "033114/422114/320403/042334/120233/022102",
    "preset3": "142420/200223/032411/331040/303233/244221",
    "preset4": "342220/213012/303330/244100/132442/331041",
    "preset5": "303320/311442/230412/423431/102204/120030",
}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
SEPARATORS = re.compile(r"[\s,;|\"']+")
COMMENT = re.compile(r"\s*(%|#(?![A-Z/0]+[!?A]))")  # but not a spreadsheet's #N/A or #DIV/0!
LOOKS_LIKE_NOTATION = re.compile(r"\d{5,}/\d")

Row = tuple[int, list[str]]  # a line number and its values


def parse_boards(text: str, source: str) -> list[Board]:
    """Return every board in the text. Lines above the first that are not numbers count as a title."""
    text = re.sub(r"(?m)^```.*", "", unicodedata.normalize("NFKC", text))  # full-width digits, and a pasted code block
    lines = list(enumerate(text.splitlines(), 1))
    if any(LOOKS_LIKE_NOTATION.match(line.strip(" \t\"'")) for _, line in lines):
        return _listed(lines, source)
    rows = _matrix_rows(text, source) or _grid_rows(lines)
    if not rows:
        raise InputError(f"{source}: holds no board: six rows of six values from 0 to 4 are expected")
    sizes = [_sizes(row, source) for row in rows]
    if len(rows) != SIDE:
        cause = "it may be cut off" if len(rows) < SIDE else "a board has no more"
        raise InputError(f"{source}, line {rows[-1][0]}: {len(rows)} rows where {SIDE} are expected; {cause}")
    return [Board.of(size for row in sizes for size in row)]


def to_csv(board: Board) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in board.rows)


def _listed(lines: list[tuple[int, str]], source: str) -> list[Board]:
    """Parse one board at the start of each line. What follows it on the line is a remark."""
    boards: list[Board] = []
    for number, line in lines:
        words = _values(line)
        if words and not words[0].startswith("#") and (boards or LOOKS_LIKE_NOTATION.match(words[0])):
            if not NOTATION.fullmatch(words[0]):
                raise InputError(
                    f"{source}, line {number}: {words[0][:60]!r} is not six rows of six digits 0-4, joined by /"
                )
            boards.append(Board.parse(words[0]))
    return boards


def _values(line: str) -> list[str]:
    return [value for value in SEPARATORS.split(line) if value]


def _matrix_rows(text: str, source: str) -> list[Row]:
    """Return the rows between the outer brackets of a MATLAB or Python matrix."""
    opening = re.search(r"\[[\s\[]*[+-]?\d", text)
    if not opening or not re.search(r"\d\.?[\s,;]+\d.*\d", text[opening.start() :].partition("]")[0], re.DOTALL):
        return []
    end, first = text.rfind("]"), text.count("\n", 0, opening.start()) + 1
    if end < opening.start():
        raise InputError(f"{source}, line {first}: the matrix has no closing bracket; it may be cut off")
    body = re.sub(r"[%#].*|\.\.\.", "", text[opening.start() : end])
    rows = [
        (number, _values(part))
        for number, line in enumerate(body.split("\n"), first)
        for part in re.split(r"[\[\];]", line)
    ]
    return [row for row in rows if row[1]]


def _grid_rows(lines: list[tuple[int, str]]) -> list[Row]:
    rows = [(number, _row(line)) for number, line in lines if _values(line) and not COMMENT.match(line)]
    while rows and sum(bool(NUMBER.fullmatch(value)) for value in rows[0][1]) * 2 <= max(len(rows[0][1]), SIDE - 1):
        del rows[0]  # a title or a header
    counting = [[str(start + step) for step in range(SIDE)] for start in (0, 1)]
    if rows and rows[0][1] in counting:
        del rows[0]  # columns numbered by a spreadsheet or a data frame
    if all(len(values) == SIDE + 1 for _, values in rows) and [values[0] for _, values in rows] in counting:
        rows = [(number, values[1:]) for number, values in rows]  # and rows too
    return rows


def _row(line: str) -> list[str]:
    if re.search(r"[;\t]", line) and len(re.split(r"[;\t]", line)) >= SIDE:
        line = re.sub(r"(?<=\d),(?=\d)", ".", line)  # decimal commas
    values = _values(line)
    return list(values[0]) if len(values) == 1 and re.fullmatch(r"\d{6}", values[0]) else values


def _sizes(row: Row, source: str) -> list[int]:
    number, values = row
    for column, value in enumerate(values, 1):
        if not NUMBER.fullmatch(value) or float(value) not in range(FULL + 1):
            raise InputError(
                f"{source}, line {number}, column {column}: {value[:20]!r} is not a whole number from 0 to 4"
            )
    if len(values) != SIDE:
        raise InputError(f"{source}, line {number}: {len(values)} values where {SIDE} are expected")
    return [int(float(value)) for value in values]
