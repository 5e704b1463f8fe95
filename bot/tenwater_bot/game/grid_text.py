"""Boards that are written out as rows: telling a row from other text, and putting rows together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import CELLS, FULL, SIDE, Board

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
SEPARATORS = re.compile(r"[\s,;|\"'&\u3001\u2500-\u257f]+")  # the last are the Chinese list comma and box lines
DIGIT_ROW = re.compile(rf"(?=\D?\d*\D?$|\d*\D\d*$)\w{{{SIDE - 1},{SIDE + 1}}}", re.ASCII)  # 043003, or a typo of it
EMPTY_MARKS = ("", ".", "-", "_")
COUNTING = [[str(start + step) for step in range(SIDE)] for start in (0, 1)]
MIN_NUMBERS = SIDE - 2  # in a row that is spoilt; with fewer it passes for text


class Row(NamedTuple):
    """A row's values as they are written. One with none is a gap, at which a board may end."""

    line: int
    values: list[str]

    @property
    def is_blank(self) -> bool:
        return set(self.values) <= set(EMPTY_MARKS)


def split_values(text: str) -> list[str]:
    return [value for value in SEPARATORS.split(text) if value]


def looks_like_row(values: list[str]) -> bool:
    cells = sum(value in EMPTY_MARKS or bool(NUMBER.fullmatch(value)) for value in values)
    words = len(values) - cells
    return cells >= MIN_NUMBERS and cells - values.count("") > words * 2 - 1


def rows_in_line(line: str, number: int) -> list[Row]:
    """Return the rows in a line with no brackets: a gap if it has no word or number, and none if it is other text."""
    line = re.split("[:=]", line)[-1]  # after a label
    parts = line.split(";")
    if len(parts) > 1 and len(split_values(parts[0])) >= MIN_NUMBERS:
        return [Row(number, values) for values in map(split_values, parts) if values]
    values = _fields(line)
    words = [value for value in values if value]
    if len(words) == 1 and len(words[0]) > CELLS - SIDE and words[0].isdigit():
        return [Row(number, list(words[0][at : at + SIDE])) for at in range(0, len(words[0]), SIDE)]
    digit_rows = [word for word in words if DIGIT_ROW.fullmatch(word)]
    if len(digit_rows) * 2 > len(words):
        return [Row(number, list(word)) for word in digit_rows]
    is_cut_off = len(words) > 1 and set(words) <= set("01234")
    if looks_like_row(values) or is_cut_off:
        return [Row(number, values)]
    return [] if any(map(str.isalnum, line)) else [Row(number, [])]


def grid_boards(rows: list[Row], source: str) -> Iterator[Board]:
    """Yield the boards of consecutive rows, or raise if any row is left over."""
    rows = [row for row in rows if [value for value in row.values if value][-SIDE:] not in COUNTING or _is_long(row)]
    values = {value for row in rows if not row.is_blank for value in row.values[-SIDE:]}
    grid: list[Row] = []
    for row in _without_padding(rows, blank_is_zero=bool(values & set(EMPTY_MARKS)) and "0" not in values):
        if row.values:
            grid.append(row)
        elif len(grid) >= SIDE:
            yield _board(grid, source)
            grid = []
    if grid:
        yield _board(grid, source)


def _is_long(row: Row) -> bool:
    return sum(map(bool, row.values)) > SIDE + 1


def _fields(line: str) -> list[str]:
    """Split a line of a table at its delimiter, keeping blank fields. Any other line is split at every separator."""
    delimiter = next((it for it in ";\t," if line.count(it) >= SIDE - 1), None)
    if not delimiter:
        return split_values(line)
    fields = [field.strip().strip("\"'").strip() for field in line.split(delimiter)]
    return [re.sub(r"(?<=\d),(?=\d)", ".", field) for field in fields]  # decimal commas


def _without_padding(rows: list[Row], blank_is_zero: bool) -> list[Row]:
    """Turn blank rows into gaps, but for those that a grid with blanks for its zeros needs to have six."""
    written = [row for row in rows if row.values]
    filled = [index for index, row in enumerate(written) if not row.is_blank]
    for grid in (written, written[filled[0] : filled[-1] + 1]) if blank_is_zero and filled else ():
        if len(grid) == SIDE:
            return grid
    return [Row(row.line, []) if row.is_blank else row for row in rows]


def _board(rows: list[Row], source: str) -> Board:
    sizes = [size for row in _without_labels(rows) for size in _sizes(row, source)]
    if len(rows) != SIDE:
        cause = "it may be cut off" if len(rows) < SIDE else "put a blank line between two boards"
        raise InputError(f"{source}, line {rows[-1].line}: {len(rows)} rows where {SIDE} are expected; {cause}")
    if None in sizes and 0 in sizes:
        row, column = divmod(sizes.index(None), SIDE)
        raise InputError(
            f"{source}, line {rows[row].line}, column {column + 1}: a value is missing; other empty cells have a 0"
        )
    return Board.of(size or 0 for size in sizes)


def _without_labels(rows: list[Row]) -> list[Row]:
    """Take the columns that number, name or pad the rows off the sides of a grid that is too wide."""
    width = max(len(row.values) for row in rows)
    columns = [[row.values[at] if at < len(row.values) else "" for row in rows] for at in range(width)]
    holds_sizes = [column not in COUNTING and any(map(NUMBER.fullmatch, column)) for column in columns]
    # Of the places where six columns take in all the numbers, a grid with labels has one. Blank sides leave several.
    starts = [
        start
        for start in range(min(width, CELLS) - SIDE + 1)
        if not any(holds_sizes[:start] + holds_sizes[start + SIDE :])
        and all(holds_sizes[at] or set(columns[at]) <= set(EMPTY_MARKS) for at in range(start, start + SIDE))
    ]
    return [Row(row.line, row.values[starts[0] :][:SIDE]) for row in rows] if len(starts) == 1 else rows


def _sizes(row: Row, source: str) -> list[int | None]:
    """Return a row's sizes, with None for a blank."""
    for column, value in enumerate(row.values, 1):
        if value not in EMPTY_MARKS and not (NUMBER.fullmatch(value) and float(value) in range(FULL + 1)):
            raise InputError(
                f"{source}, line {row.line}, column {column}: {value[:20]!r} is not a whole number from 0 to 4"
            )
    if len(row.values) != SIDE:
        raise InputError(f"{source}, line {row.line}: {len(row.values)} values where {SIDE} are expected")
    return [None if value in EMPTY_MARKS else int(float(value)) for value in row.values]
