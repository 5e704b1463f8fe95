"""Boards that are written out as rows: telling a row from other text, and putting rows together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import MIN_SIDE, OTHER_SHAPES, Board, Shape
from tenwater_bot.translation import sentences, tr

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
SEPARATORS = re.compile(r"[\s,;|\"'&\u3001\u2500-\u257f]+")  # the last are the Chinese list comma and box lines
DIGIT_ROW = re.compile(r"(?=\D?\d*\D?$|\d*\D\d*$)\w+", re.ASCII)  # 043003, or a typo of it
EMPTY_MARKS = ("", ".", "-", "_")


class Row(NamedTuple):
    """A row's values as they are written. One with none is a gap, at which a board may end."""

    line: int
    values: list[str]

    @property
    def is_blank(self) -> bool:
        return set(self.values) <= set(EMPTY_MARKS)


def split_values(text: str) -> list[str]:
    return [value for value in SEPARATORS.split(text) if value]


def looks_like_row(values: list[str], shape: Shape) -> bool:
    cells = sum(value in EMPTY_MARKS or bool(NUMBER.fullmatch(value)) for value in values)
    words = len(values) - cells
    return cells >= _min_numbers(shape) and cells - values.count("") > words * 2 - 1


def rows_in_line(line: str, number: int, shape: Shape) -> list[Row]:
    """Return the rows in a line with no brackets: a gap if it has no word or number, and none if it is other text."""
    line = re.split("[:=]", line)[-1]  # after a label
    parts = line.split(";")
    if len(parts) > 1 and len(split_values(parts[0])) >= _min_numbers(shape):
        return [Row(number, values) for values in map(split_values, parts) if values]
    values, columns = _fields(line, shape), shape.columns
    words = [value for value in values if value]
    if len(words) == 1 and len(words[0]) > shape.cell_count - columns and words[0].isdigit():
        return [Row(number, list(words[0][at : at + columns])) for at in range(0, len(words[0]), columns)]
    digit_rows = [word for word in words if abs(len(word) - columns) <= 1 and DIGIT_ROW.fullmatch(word)]
    if len(digit_rows) * 2 > len(words):
        return [Row(number, list(word)) for word in digit_rows]
    is_cut_off = len(words) > 1 and set(words) <= set(map(str, range(shape.max_size + 1)))
    if looks_like_row(values, shape) or is_cut_off:
        return [Row(number, values)]
    return [] if any(map(str.isalnum, line)) else [Row(number, [])]


def grid_boards(rows: list[Row], source: str, shape: Shape) -> Iterator[Board]:
    """Yield the boards of consecutive rows, or raise if any row is left over."""
    rows = [row for row in rows if not _is_heading(row, shape)]
    values = {value for row in rows if not row.is_blank for value in row.values[-shape.columns :]}
    grid: list[Row] = []
    for row in _without_padding(rows, shape, blank_is_zero=bool(values & set(EMPTY_MARKS)) and "0" not in values):
        if row.values:
            grid.append(row)
        elif len(grid) >= shape.rows:
            yield _board(grid, source, shape)
            grid = []
    if grid:
        yield _board(grid, source, shape)


def _min_numbers(shape: Shape) -> int:
    """Return how many numbers a spoilt row has at least. With fewer it passes for text."""
    return max(MIN_SIDE, shape.columns - 2)


def _is_counting(values: list[str], length: int, shape: Shape) -> bool:
    """Return whether values number so many rows or columns. Those that could be drops are taken for drops."""
    starts = (start for start in (0, 1) if start + length - 1 > shape.max_size)
    return any(values == [str(start + step) for step in range(length)] for start in starts)


def _is_heading(row: Row, shape: Shape) -> bool:
    written = [value for value in row.values if value]
    return len(written) <= shape.columns + 1 and _is_counting(written[-shape.columns :], shape.columns, shape)


def _fields(line: str, shape: Shape) -> list[str]:
    """Split a line of a table at its delimiter, keeping blank fields. Any other line is split at every separator."""
    delimiter = next((it for it in ";\t," if line.count(it) >= shape.columns - 1), None)
    if not delimiter:
        return split_values(line)
    fields = [field.strip().strip("\"'").strip() for field in line.split(delimiter)]
    return [re.sub(r"(?<=\d),(?=\d)", ".", field) for field in fields]  # decimal commas


def _without_padding(rows: list[Row], shape: Shape, blank_is_zero: bool) -> list[Row]:
    """Turn blank rows into gaps, but for those that a grid with blanks for its zeros needs to be whole."""
    written = [row for row in rows if row.values]
    filled = [index for index, row in enumerate(written) if not row.is_blank]
    for grid in (written, written[filled[0] : filled[-1] + 1]) if blank_is_zero and filled else ():
        if len(grid) == shape.rows:
            return grid
    return [Row(row.line, []) if row.is_blank else row for row in rows]


def _board(rows: list[Row], source: str, shape: Shape) -> Board:
    sizes = [size for row in _without_labels(rows, shape) for size in _sizes(row, source, shape)]
    if len(rows) != shape.rows:
        problem = tr(
            "{source}, line {line}: {count} rows where {rows} are expected",
            source=source,
            line=rows[-1].line,
            count=len(rows),
            rows=shape.rows,
        )
        fix = tr("The text may be cut off") if len(rows) < shape.rows else tr("Put a blank line between two boards")
        raise InputError(sentences(problem, fix, tr(OTHER_SHAPES)))
    if None in sizes and 0 in sizes:
        row, column = divmod(sizes.index(None), shape.columns)
        raise InputError(
            tr(
                "{source}, line {line}, column {column}: a value is missing; other empty cells have a 0. "
                "Write a 0 there too",
                source=source,
                line=rows[row].line,
                column=column + 1,
            )
        )
    return Board.of((size or 0 for size in sizes), shape)


def _without_labels(rows: list[Row], shape: Shape) -> list[Row]:
    """Take the columns that number, name or pad the rows off the sides of a grid that is too wide."""
    width, needed = max(len(row.values) for row in rows), shape.columns
    columns = [[row.values[at] if at < len(row.values) else "" for row in rows] for at in range(width)]
    holds_sizes = [not _is_counting(it, shape.rows, shape) and any(map(NUMBER.fullmatch, it)) for it in columns]
    # Of the places where the board takes in all the numbers, a grid with labels has one. Blank sides leave several.
    starts = [
        start
        for start in range(min(width, shape.cell_count) - needed + 1)
        if not any(holds_sizes[:start] + holds_sizes[start + needed :])
        and all(holds_sizes[at] or set(columns[at]) <= set(EMPTY_MARKS) for at in range(start, start + needed))
    ]
    return [Row(row.line, row.values[starts[0] :][:needed]) for row in rows] if len(starts) == 1 else rows


def _sizes(row: Row, source: str, shape: Shape) -> list[int | None]:
    """Return a row's sizes, with None for a blank."""
    for column, value in enumerate(row.values, 1):
        if value not in EMPTY_MARKS and not (NUMBER.fullmatch(value) and float(value) in range(shape.max_size + 1)):
            raise InputError(
                tr(
                    "{source}, line {line}, column {column}: {value!r} is not a whole number from 0 to {max_size}",
                    source=source,
                    line=row.line,
                    column=column,
                    value=value[:20],
                    max_size=shape.max_size,
                )
            )
    if len(row.values) != shape.columns:
        raise InputError(
            sentences(
                tr(
                    "{source}, line {line}: {count} values where {columns} are expected",
                    source=source,
                    line=row.line,
                    count=len(row.values),
                    columns=shape.columns,
                ),
                tr(OTHER_SHAPES),
            )
        )
    return [None if value in EMPTY_MARKS else int(float(value)) for value in row.values]
