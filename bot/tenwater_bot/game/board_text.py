"""Finding the boards in a text, whatever wrote it.

There is one rule: whatever looks like a row of a board must belong to a whole board, or the text is refused. All else
is taken for titles, labels and code.
"""

import logging
import re
import unicodedata
from collections.abc import Iterator

from tenwater_bot.errors import InputError
from tenwater_bot.escaping import escaped
from tenwater_bot.game.board import CLASSIC, OTHER_SHAPES, Board, Shape
from tenwater_bot.game.grid_text import Row, grid_boards, rows_in_line
from tenwater_bot.game.matrix_text import INNERMOST, rows_in_brackets
from tenwater_bot.translation import sentences, tr

# The original program's five boards.
PRESETS = {
    "preset1": "043003/413323/312324/412442/021230/023220",
    "preset2": "033114/422114/320403/042334/120233/022102",
    "preset3": "142420/200223/032411/331040/303233/244221",
    "preset4": "342220/213012/303330/244100/132442/331041",
    "preset5": "303320/311442/230412/423431/102204/120030",
}
LOOKS_LIKE_NOTATION = re.compile(r"(?<!\d)(?:\d{5,}/\d|\d{3,4}/\d{3,4}/\d{3})")  # which a date does not
WORD = re.compile(r"[\w/]+", re.ASCII)
# A % after a digit is a percentage, and #N/A and #DIV/0! are a spreadsheet's errors.
COMMENT = re.compile(r"(?m)^%\{[^{]*?^%\}|(?:(?<!\d)%|#(?![A-Z/0]{1,9}[!?A])|(?<![\w:])//).*")

log = logging.getLogger(__name__)


def parse_boards(text: str, source: str, shape: Shape = CLASSIC) -> list[Board]:
    """Return every board in the text, in order."""
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())  # NFKC makes full-width digits plain
    boards = list(_boards(COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text), source, shape))
    if not boards:
        problem = tr(
            "{source}: holds no board: {rows} rows of {columns} values from 0 to {max_size} are expected",
            source=source,
            **shape._asdict(),
        )
        raise InputError(sentences(problem, tr(OTHER_SHAPES)))
    if comment := next((it for it in COMMENT.finditer(text) if _has_row(it[0], shape)), None):
        line = text.count("\n", 0, comment.start()) + 1
        log.warning(
            tr(
                "{source}, line {line}: what looks like a board is in a comment, and is left out",
                source=escaped(source),
                line=line,
            )
        )
    return boards


def to_csv(board: Board) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in board.rows)


def _has_row(comment: str, shape: Shape) -> bool:
    row = rf"\b[0-{shape.max_size}](?:[ ,\t]+[0-{shape.max_size}]\b){{{shape.columns - 1}}}"
    return bool(LOOKS_LIKE_NOTATION.search(comment) or re.search(row, comment))


def _boards(text: str, source: str, shape: Shape) -> Iterator[Board]:
    """Yield the boards of a text with no comments. A line with no row on it ends the grid before it."""
    grid: list[Row] = []
    for number, start, end in _statements(text, source):
        statement, rows = text[start:end], rows_in_brackets(text, start, end, number, source, shape)
        if LOOKS_LIKE_NOTATION.search(statement):  # numbers beside it are remarks, unless they are enough for a board
            yield from grid_boards(grid + rows if len(rows) >= shape.rows else grid, source, shape)
            yield from _notations(statement, tr("{source}, line {line}", source=source, line=number), shape)
            grid = []
            continue
        for index, line in enumerate([] if rows else statement.split("\n"), number):
            rows += rows_in_line(INNERMOST.sub(" ", line).strip("[]"), index, shape)
        if not rows:
            yield from grid_boards(grid, source, shape)
            grid = []
        grid += rows
    yield from grid_boards(grid, source, shape)


def _statements(text: str, source: str) -> Iterator[tuple[int, int, int]]:
    """Yield the number, start and end of each line. The lines between square brackets count as one."""
    first, start, end, depth = 1, 0, -1, 0
    for number, line in enumerate(text.split("\n"), 1):
        depth, end = max(0, depth + line.count("[") - line.count("]")), end + len(line) + 1
        if not depth:
            yield first, start, end
            first, start = number + 1, end + 1
    if depth:
        raise InputError(
            tr("{source}, line {line}: a [ has no closing bracket; the text may be cut off", source=source, line=first)
        )


def _notations(line: str, place: str, shape: Shape) -> Iterator[Board]:
    for word in filter(LOOKS_LIKE_NOTATION.search, WORD.findall(line)):
        try:
            yield Board.parse(word, shape)
        except InputError as error:
            raise InputError(tr("{subject}: {problem}", subject=place, problem=error)) from None
