"""Observed moves: the evidence that rules are fitted to."""

import itertools
from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator

from tenwater_bot.game.board import CELLS, FULL, NOTATION, SIDE, Board, Cell
from tenwater_bot.game.rules import MAX_TANK, Record


def _board(value: object) -> Board:
    if isinstance(value, str) and NOTATION.fullmatch(value):
        return Board.parse(value)
    if isinstance(value, Board):
        return value
    raise ValueError("a board is six rows of six digits 0-4, joined by /")


def _cell(value: object) -> Cell:
    if isinstance(value, list | tuple) and len(value) == 2 and all(type(n) is int and 1 <= n <= SIDE for n in value):
        return Cell(*value)
    raise ValueError("a cell is [row, column], both from 1 to 6")


# These types as they stand in JSON.
BoardField = Annotated[Board, PlainValidator(_board), PlainSerializer(str, return_type=str)]
CellField = Annotated[Cell, PlainValidator(_cell), PlainSerializer(list, return_type=list[int])]
TankField = Annotated[int, Field(ge=0, le=MAX_TANK)]


class Move(Record):
    """One click as it was seen. `tank_after` leaves out the level reward, which `next_tank` includes."""

    before: BoardField
    click: CellField
    after: BoardField | None = None
    tank_before: TankField | None = None
    tank_after: TankField | None = None
    next_tank: TankField | None = None  # at the start of the next level, when this move cleared one
    lost: bool = False  # the game ended as the last drop was spent, before a chain that would have saved it ran out

    @property
    def is_chain(self) -> bool:
        return self.before[self.click] == FULL

    @property
    def bursts(self) -> int:
        """Return the number of bursts. No cell fills during a chain, so these are the drops that are gone."""
        return max(0, self.before.drops - self.after.drops) if self.after else 0


def can_follow(before: Board, click: Cell, after: Board) -> bool:
    """Return whether any version of the game could turn `before` into `after` with this click."""
    if before[click] < FULL:
        grown = list(before.cells)
        grown[click.position] += 1
        return after == Board.of(grown)
    return not after[click] and droplets_can_make(before, after)


def is_one_click_apart(before: Board, after: Board) -> bool:
    return any(can_follow(before, Cell.at(position), after) for position in range(CELLS))


def drops_stayed(before: Board, after: Board) -> bool:
    """Return whether every drop of one board is in another, at the same size."""
    return all(old in (0, new) for old, new in zip(before.cells, after.cells, strict=True))


def has_lost_drops(before: Board, after: Board) -> bool:
    """Return whether drops have gone, as behind a window of the page's colour, in a way that no click explains."""
    is_part = after != before and drops_stayed(after, before)
    return is_part and (is_unfinished(before, after) or not is_one_click_apart(before, after))


def can_clear(board: Board, click: Cell) -> bool:
    """Return whether a click could clear the board if each droplet reached every drop in its way."""
    cells, waiting = list(board.cells), [click.position] if board[click] == FULL else []
    burst = set(waiting)
    while waiting:
        source = waiting.pop()
        for at, size in enumerate(cells):
            if size and at not in burst and (at // SIDE == source // SIDE or at % SIDE == source % SIDE):
                cells[at] += 1
                if size == FULL:
                    burst.add(at)
                    waiting.append(at)
    return len(burst) == board.drops


def is_unfinished(before: Board, after: Board) -> bool:
    """Return whether a droplet has yet to land: a drop has not grown, though the next one in its line has burst."""
    lines = [range(SIDE * n, SIDE * n + SIDE) for n in range(SIDE)] + [range(n, SIDE**2, SIDE) for n in range(SIDE)]
    neighbours = (pair for line in lines for pair in itertools.pairwise(at for at in line if before.cells[at]))
    return any(
        not after.cells[burst] and after.cells[other] == before.cells[other]
        for pair in neighbours
        for burst, other in (pair, pair[::-1])
    )


def droplets_can_make(before: Board, after: Board) -> bool:
    """Return whether every drop has only stayed, grown or burst, and none has appeared."""
    return all(new == 0 or 0 < old <= new for old, new in zip(before.cells, after.cells, strict=True))
