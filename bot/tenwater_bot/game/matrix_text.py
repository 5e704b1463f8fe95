"""Boards that are written as matrices in code: the rows between brackets, and what the code does to them."""

import re

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import Shape
from tenwater_bot.game.grid_text import Row, looks_like_row, split_values
from tenwater_bot.translation import tr

INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
CONSTRUCTOR = r"(?<![\w.])(?:\w+\.)?(?:array|asarray|matrix|tensor|DataFrame|u?int\d*|double|single)"
# Next to a row: brackets and constructors, which leave it as it is, and beyond them an operator, a call or an index.
OPENERS = re.compile(rf"(?:{CONSTRUCTOR} *\(|(?<!\w)\(|[\s\[{{])*\Z")
CLOSERS = re.compile(r"(?:,?\s*[)\]}]|,\s*dtype *=[\w.'\" ]+)* *")
CHANGE_BEFORE = re.compile(r"[\w.]*[\w)\]] *[-+*/@(]\Z")
CHANGE_AFTER = re.compile(r"(?:['*+/@^-]|\.[\w'*/^]|\[(?!\s*[\[\d.]+[\s,])).*")
ASSIGNED_NAME = re.compile(r"(\w+)\s*=\Z")
CONTEXT_CHARS = 100  # on either side of a row


def rows_in_brackets(text: str, start: int, end: int, line: int, source: str, shape: Shape) -> list[Row]:
    """Return the rows between brackets in a part of the text that begins on `line`. A gap follows each matrix."""
    rows, counted_to = list[Row](), start
    for group in INNERMOST.finditer(text, start, end):
        line, counted_to = line + text.count("\n", counted_to, group.start()), group.start()
        found = _rows(group[1].replace("...", ""), line, shape)
        if any(looks_like_row(row.values, shape) for row in found):
            if change := _change(text, group):
                raise InputError(
                    tr(
                        "{source}, line {line}: the matrix is changed by {code!r}, and no code is run here. "
                        "Print the result, or save it as CSV",
                        source=source,
                        line=line,
                        code=change.strip()[:40],
                    )
                )
            is_last = len(found) > 1 or re.compile(r",?\s*[\])}]").match(text, group.end())
            rows += [*found, Row(line, [])] if is_last else found
    return rows


def _rows(body: str, line: int, shape: Shape) -> list[Row]:
    values = split_values(body)
    if ";" not in body and len(values) <= shape.columns + 1:  # however many lines it takes
        return [Row(line, values)]
    parts = [(number, part) for number, text in enumerate(body.split("\n"), line) for part in text.split(";")]
    return [Row(number, split_values(part)) for number, part in parts if split_values(part)]


def _change(text: str, group: re.Match[str]) -> str | None:
    """Return the code that transposes, flips or otherwise changes a matrix, so that its numbers are not the board."""
    before = OPENERS.sub("", text[max(0, group.start() - CONTEXT_CHARS) : group.start()], count=1)
    after = CLOSERS.sub("", text[group.end() : group.end() + CONTEXT_CHARS], count=1)
    change = CHANGE_BEFORE.search(before) or CHANGE_AFTER.match(after)
    if not change and (name := ASSIGNED_NAME.search(before)):
        # The next assignment to it, if that is to a part of it or is worked out from it.
        later = re.compile(rf"\b{name[1]} *([(\[][^=\n]{{0,40}}|[-+*])?=(?!=)([^;\n]*)").search(text, group.end())
        if later and (later[1] or name[1] in re.findall(r"\w+", later[2])):
            change = later
    return change[0] if change else None
