"""Loading what a user names: boards, rules, moves or a folder of screenshots."""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import filetype

from tenwater_bot.errors import InputError, cannot_read
from tenwater_bot.game.board import CLASSIC, NOTATION, Board, Shape
from tenwater_bot.game.board_text import LOOKS_LIKE_NOTATION, PRESETS, parse_boards
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import FORMAT, NAMED, Rules
from tenwater_bot.storage.documents import parse_document, parse_json, validate
from tenwater_bot.storage.files import decode_text, read_bytes
from tenwater_bot.translation import listed, tr, translatable

MAX_TEXT_BYTES = 64 << 20  # bytes: over a million boards
MAX_FREE_FORM_BYTES = 256 << 10  # a larger file must be a list of boards, so that a log is refused at once
STARTS_WITH_BOARD = re.compile(rb"[\s\"']*" + NOTATION.pattern.encode())
SPREADSHEET = translatable(
    "{source}: is a spreadsheet or another packed file, which is not read. Save the board as CSV"
)
MAT_FILE = translatable(
    "{source}: is a MATLAB file, which is not read. Save the board as CSV: writematrix(A, 'board.csv')"
)
NOT_TEXT = {  # by a file's first bytes
    b"PK\3\4": SPREADSHEET,
    b"\xd0\xcf\x11\xe0": SPREADSHEET,
    b"MATLAB 5.0 MAT": MAT_FILE,
    b"MATLAB 7.3 MAT": MAT_FILE,
    b"\x93NUMPY": translatable(
        "{source}: is a NumPy file, which is not read. Save the board as CSV: numpy.savetxt('board.csv', board)"
    ),
}
STANDARD_INPUT = "-"
SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".avif"}


def read_boards(name: str, shape: Shape = CLASSIC) -> list[Board]:
    """Read the boards in a file, or in standard input."""
    content, source = _read(name), _source(name)
    if refusal := next((text for start, text in NOT_TEXT.items() if content.startswith(start)), None):
        raise InputError(tr(refusal, source=source))
    if len(content) > MAX_FREE_FORM_BYTES:
        lines = content[:MAX_FREE_FORM_BYTES].replace(b"\0", b"").splitlines()  # UTF-16 has a 0 beside each digit
        if sum(bool(STARTS_WITH_BOARD.match(line)) for line in lines) * 2 < sum(map(bool, lines)) + 1:
            raise InputError(
                tr(
                    "{source}: is too large for a board file. Past {limit} kB, each line must begin with a board such "
                    "as {example}",
                    source=source,
                    limit=MAX_FREE_FORM_BYTES >> 10,
                    example=PRESETS["preset1"],
                )
            )
    return parse_boards(decode_text(content, source), source, shape)


def _source(name: str) -> str:
    return tr("standard input") if name == STANDARD_INPUT else name


def _read(name: str) -> bytes:
    if name != STANDARD_INPUT:
        return read_bytes(Path(name), MAX_TEXT_BYTES)
    content = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    if len(content) > MAX_TEXT_BYTES:
        raise InputError(
            tr("{source}: is larger than the limit of {limit} MB", source=_source(name), limit=MAX_TEXT_BYTES >> 20)
        )
    return content


def load_boards(given: str, seed: int | None = None, shape: Shape = CLASSIC) -> list[Board]:
    """Load boards from the notation, a preset's name, `random`, a matrix, a file, or `-` for standard input."""
    if given == "random":
        return [Board.random(random.Random(seed), shape)]
    if NOTATION.fullmatch(text := PRESETS.get(given, given)):
        return [Board.parse(text, shape)]
    if not is_file(given):
        if LOOKS_LIKE_NOTATION.match(given):
            return [Board.parse(given, shape)]
        if "[" in given or "\n" in given:
            return parse_boards(given, tr("the board"), shape)
    return read_boards(given, shape)


def load_board(given: str, shape: Shape = CLASSIC) -> Board:
    boards = load_boards(given, shape=shape)
    if len(boards) != 1:
        raise InputError(tr("{source}: holds {count} boards where one is expected", source=given, count=len(boards)))
    return boards[0]


def load_rules(given: str | Path) -> Rules:
    """Load named rules, or a rules file."""
    if given in NAMED:
        return NAMED[str(given)]
    if not is_file(str(given)):
        raise InputError(tr("{given}: is neither a rules file nor one of {names}", given=given, names=listed(NAMED)))
    return parse_rules(read_bytes(Path(given), 1 << 20), str(given))


def parse_rules(content: bytes, source: str) -> Rules:
    return parse_document(content, Rules, source, "rules file", FORMAT)


def load_moves(name: str) -> Iterator[Move]:
    """Load a file with one JSON move per line."""
    content = _read(name)
    if b"{" not in content[:MAX_FREE_FORM_BYTES] and len(content) > MAX_FREE_FORM_BYTES:
        raise InputError(tr("{name}: is not a file of moves: a JSON object is expected on each line", name=name))
    for number, line in enumerate(decode_text(content, _source(name)).splitlines(), 1):
        if line.strip():
            source = tr("{source}, line {line}", source=name, line=number)
            yield validate(parse_json(line, source, "move"), Move, source, "move")


def is_file(name: str) -> bool:
    try:
        return Path(name).exists()
    except (OSError, ValueError):  # too long to be a name
        return False


def is_image(path: Path) -> bool:
    """Return whether a file is an image by its name or first bytes, so that a damaged one is not skipped."""
    try:
        if not path.is_file():
            return False
        if path.suffix.lower() in SUFFIXES:
            return True
        with path.open("rb") as file:
            head = file.read(64)
        return b"\0" in head and bool(filetype.is_image(head))  # text may begin like a BMP
    except (OSError, ValueError):
        return False


def images_in(folder: Path) -> list[Path]:
    """Return a folder's images in natural order: 2.png comes before 10.png."""

    def natural(path: Path) -> list[str | int]:
        return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"([0-9]+)", path.name.casefold()))]

    try:
        return sorted((path for path in folder.iterdir() if is_image(path) and path.name[0] != "."), key=natural)
    except OSError as error:
        raise cannot_read(folder, error) from None
