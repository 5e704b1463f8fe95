"""Parsing and simulating boards."""

import contextlib
import reprlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tenwater_bot.errors import InputError
from tenwater_bot.game import simulator
from tenwater_bot.game.board import CELLS, SIDE, Board, Cell
from tenwater_bot.game.board_text import PRESETS, parse_boards
from tenwater_bot.game.simulator import Outcome
from tenwater_bot.operations.arguments import AS_GIVEN, RulesLike, Tank, as_rules, checked
from tenwater_bot.storage.inputs import read_boards

BoardLike = Annotated[Board | str | Path | Sequence[Sequence[int]] | Sequence[int] | NDArray[Any], AS_GIVEN]


@checked
def parse_board(text: BoardLike) -> Board:
    """Return the board in a text, a file, six rows of six numbers, or 36 numbers."""
    return _as_board(text)


@checked
def simulate(
    board: BoardLike,
    clicks: Annotated[Iterable[Sequence[int] | str], AS_GIVEN],
    rules: RulesLike = "tick",
    tank: Tank | None = 10,
) -> Outcome:
    """Apply clicks, each a (row, column) from 1. With no tank, it is the one that the rules start with."""
    if isinstance(clicks, str) or not np.iterable(clicks):
        raise InputError(f"simulate: clicks cannot be {reprlib.repr(clicks)}: give a list of (row, column)")
    loaded, cells = as_rules(rules), [Cell.of(click) for click in clicks]
    return simulator.play(_as_board(board), cells, loaded, loaded.payouts.start if tank is None else tank)


def _as_board(given: object) -> Board:
    if isinstance(given, Board):
        return given
    if isinstance(given, str | Path):
        source = str(given) if isinstance(given, Path) else "the board"
        if isinstance(given, Path):
            boards = read_boards(str(given.absolute()))
        else:
            boards = parse_boards(PRESETS.get(given, given), source)
        if len(boards) != 1:
            raise InputError(f"{source}: holds {len(boards)} boards where one is expected")
        return boards[0]
    with contextlib.suppress(TypeError, ValueError):
        sizes = np.asarray(given)
        if sizes.shape in ((SIDE, SIDE), (CELLS,)):
            return Board.of(sizes.ravel().tolist())
    raise InputError(f"{reprlib.repr(given)} is not a board: give its notation, or six rows of six numbers from 0 to 4")
