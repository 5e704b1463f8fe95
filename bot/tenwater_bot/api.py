"""The public Python API. docs/api.md describes it; every other module may change."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tenwater_bot.errors import InputError, TenwaterError
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.board_text import PRESETS, parse_boards
from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.game.simulator import Outcome, play
from tenwater_bot.play.pictures import read_picture
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search
from tenwater_bot.storage.images import load_image
from tenwater_bot.storage.inputs import load_rules
from tenwater_calibration.reader import open_reader

__all__ = [
    "Board",
    "Cell",
    "Outcome",
    "Plan",
    "Screenshot",
    "TenwaterError",
    "parse_board",
    "read_image",
    "simulate",
    "solve",
]


@dataclass(frozen=True)
class Screenshot:
    """The reading of an image. `board` and `region` are None when no board can be read for sure."""

    board: Board | None
    region: tuple[int, int, int, int] | None
    tank: int | None
    confidence: float


def parse_board(text: str) -> Board:
    """Parse a board from the notation, a preset's name, or the text of a grid or a matrix."""
    boards = parse_boards(PRESETS.get(text, text), "the board")
    if len(boards) != 1:
        raise InputError(f"the text holds {len(boards)} boards where one is expected")
    return boards[0]


def simulate(board: Board, clicks: Iterable[tuple[int, int]], rules: str | Path = "tick", tank: int = 10) -> Outcome:
    """Apply clicks, each a (row, column) from 1."""
    return play(board, [Cell.parse(f"{row},{column}") for row, column in clicks], load_rules(rules), _checked(tank))


def solve(board: Board, rules: str | Path = "tick", tank: int = 10, budget: float = 1.0) -> Plan:
    """Return the best plan found in `budget` seconds."""
    return search(board, load_rules(rules), _checked(tank), budget)


def read_image(path: str | Path, profile: str | None = None) -> Screenshot:
    """Read a screenshot with a profile, or else with a saved one that fits, or else with none."""
    seen = read_picture(open_reader(profile, warn=lambda _: None), load_image(Path(path)))
    return Screenshot(seen.board, seen.region, seen.tank, seen.confidence)


def _checked(tank: int) -> int:
    if not 0 <= tank <= MAX_TANK:
        raise InputError(f"a tank of {tank} is outside 0 to {MAX_TANK}")
    return tank
