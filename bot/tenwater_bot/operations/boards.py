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
from tenwater_bot.game.board import Board, Cell, Shape
from tenwater_bot.game.board_text import PRESETS, parse_boards
from tenwater_bot.game.rules import Rules
from tenwater_bot.game.simulator import Outcome
from tenwater_bot.operations.arguments import AS_GIVEN, RulesLike, Tank, as_rules, checked
from tenwater_bot.storage.inputs import read_boards
from tenwater_bot.translation import tr

BoardLike = Annotated[Board | str | Path | Sequence[Sequence[int]] | Sequence[int] | NDArray[Any], AS_GIVEN]


@checked
def parse_board(text: BoardLike, size: str | None = None, rules: RulesLike = "tick") -> Board:
    """Return the board in a text, a file, or rows of numbers. It has the rules' shape, or a `size` such as "7x6"."""
    loaded = as_rules(rules)
    return _as_board(text, loaded.shape.resized(size)) if size else board_for(text, loaded)


@checked
def simulate(
    board: BoardLike,
    clicks: Annotated[Iterable[Sequence[int] | str], AS_GIVEN],
    rules: RulesLike = "tick",
    tank: Tank | None = 10,
) -> Outcome:
    """Apply clicks, each a (row, column) from 1. With no tank, it is the one that the rules start with."""
    if isinstance(clicks, str) or not np.iterable(clicks):
        raise InputError(
            tr("simulate: clicks cannot be {clicks}: give a list of (row, column)", clicks=reprlib.repr(clicks))
        )
    loaded, cells = as_rules(rules), [Cell.of(click) for click in clicks]
    return simulator.play(board_for(board, loaded), cells, loaded, loaded.payouts.start if tank is None else tank)


def board_for(given: object, rules: Rules) -> Board:
    """Return a board as these rules play it."""
    return rules.applied_to(_as_board(given, rules.shape))


def _as_board(given: object, shape: Shape) -> Board:
    if isinstance(given, Board):
        return given
    if isinstance(given, str | Path):
        source = str(given) if isinstance(given, Path) else tr("the board")
        if isinstance(given, Path):
            boards = read_boards(str(given.absolute()), shape)
        else:
            boards = parse_boards(PRESETS.get(given, given), source, shape)
        if len(boards) != 1:
            raise InputError(
                tr("{source}: holds {count} boards where one is expected", source=source, count=len(boards))
            )
        return boards[0]
    with contextlib.suppress(TypeError, ValueError):
        sizes = np.asarray(given)
        if sizes.shape in (shape[:2], (shape.cell_count,)):
            return Board.of(sizes.ravel().tolist(), shape)
    raise InputError(
        tr(
            "{given} is not a board: give its notation, or {rows} rows of {columns} numbers from 0 to {max_size}",
            given=reprlib.repr(given),
            **shape._asdict(),
        )
    )
