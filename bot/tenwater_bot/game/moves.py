"""Observed moves: the evidence that rules are fitted to."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import CLASSIC, LEAST_MAX_SIZE, MAX_SIDE, MIN_SIDE, MOST_MAX_SIZE, Board, Cell, Shape
from tenwater_bot.game.rules import MAX_TANK, Record
from tenwater_bot.translation import tr


def _board(value: object) -> Board:
    if isinstance(value, Board):
        return value
    with contextlib.suppress(InputError):
        if isinstance(value, str):
            return Board.parse(value)
    raise ValueError(
        tr(
            "a board is {least} to {most} equal rows of {least} to {most} digits 0-{max_size}, joined by /",
            least=MIN_SIDE,
            most=MAX_SIDE,
            max_size=MOST_MAX_SIZE,
        )
    )


def _cell(value: object) -> Cell:
    if isinstance(value, list | tuple) and len(value) == 2 and all(type(n) is int and 0 < n <= MAX_SIDE for n in value):
        return Cell(*value)
    raise ValueError(tr("a cell is [row, column], both from 1 to {max_side}", max_side=MAX_SIDE))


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

    @model_validator(mode="after")
    def _settle_shape(self) -> Self:
        """Check that the boards have the clicked cell. Notation lacks the biggest size, which the move may show."""
        rows, columns, max_size = self.before.shape
        if self.click.row > rows or self.click.column > columns:
            raise ValueError(tr("the click is outside the {dimensions} board", dimensions=self.before.shape.dimensions))
        if self.after and self.after.shape[:2] != (rows, columns):
            raise ValueError(
                tr(
                    "the board is {before} before, and {after} after",
                    before=self.before.shape.dimensions,
                    after=self.after.shape.dimensions,
                )
            )
        if self.after:
            biggest = max(*self.before.cells, *self.after.cells)
            has_burst = self.before[self.click] == biggest >= LEAST_MAX_SIZE and not self.after[self.click]
            settled = self.with_max_size(biggest if has_burst else max(biggest, max_size))
            self.__dict__.update(before=settled.before, after=settled.after)  # a frozen model has no setter
        return self

    def with_max_size(self, max_size: int) -> Self:
        after = self.after and self.after.with_max_size(max_size)
        return self.replace(before=self.before.with_max_size(max_size), after=after)

    def fits(self, shape: Shape) -> bool:
        """Return whether this move could be made in a game of this shape."""
        biggest = max(self.before.cells + (self.after.cells if self.after else ()))
        return (
            self.before.shape[:2] == shape[:2]
            and biggest <= shape.max_size
            and (not self.bursts or self.before[self.click] == shape.max_size)
        )

    @property
    def is_chain(self) -> bool:
        return self.before.is_full(self.click)

    @property
    def bursts(self) -> int:
        """Return the number of bursts. No cell fills during a chain, so these are the drops that are gone."""
        return max(0, self.before.drops - self.after.drops) if self.after else 0


def shape_of(moves: Sequence[Move]) -> Shape:
    """Return the shape that most of these moves have. Only a burst shows the biggest size."""
    shapes = Counter(move.before.shape for move in moves if move.bursts) or Counter(it.before.shape for it in moves)
    return max(shapes, key=shapes.__getitem__, default=CLASSIC)


def in_shape(moves: Iterable[Move], shape: Shape) -> list[Move]:
    """Return the moves that a game of this shape could have made, with its biggest size."""
    fitting = (move for move in moves if move.fits(shape))
    return [move if move.before.shape == shape else move.with_max_size(shape.max_size) for move in fitting]


def can_follow(before: Board, click: Cell, after: Board) -> bool:
    """Return whether any version of the game could turn `before` into `after` with this click."""
    if not before.is_full(click):
        return after == before.with_size(click, before[click] + 1)
    return not after[click] and droplets_can_make(before, after)


def is_one_click_apart(before: Board, after: Board) -> bool:
    return any(can_follow(before, cell, after) for cell in before.shape.all_cells())


def drops_stayed(before: Board, after: Board) -> bool:
    """Return whether every drop of one board is in another, at the same size."""
    return all(old in (0, new) for old, new in zip(before.cells, after.cells, strict=True))


def has_lost_drops(before: Board, after: Board) -> bool:
    """Return whether drops have gone, as behind a window of the page's colour, in a way that no click explains."""
    is_part = after != before and drops_stayed(after, before)
    return is_part and (is_unfinished(before, after) or not is_one_click_apart(before, after))


def can_clear(board: Board, click: Cell) -> bool:
    """Return whether a click could clear the board if each droplet reached every drop in its way."""
    _, columns, max_size = board.shape
    cells, waiting = list(board.cells), [board.shape.position(click)] if board.is_full(click) else []
    burst = set(waiting)
    while waiting:
        source = waiting.pop()
        for at, size in enumerate(cells):
            if size and at not in burst and (at // columns == source // columns or at % columns == source % columns):
                cells[at] += 1
                if size == max_size:
                    burst.add(at)
                    waiting.append(at)
    return len(burst) == board.drops


def is_unfinished(before: Board, after: Board) -> bool:
    """Return whether a droplet has yet to land: a drop has not grown, though the next one in its line has burst."""
    columns, positions = before.shape.columns, range(len(before.cells))
    lines = [positions[at : at + columns] for at in positions[::columns]]
    lines += [positions[at::columns] for at in range(columns)]
    neighbours = (pair for line in lines for pair in itertools.pairwise(at for at in line if before.cells[at]))
    return any(
        not after.cells[burst] and after.cells[other] == before.cells[other]
        for pair in neighbours
        for burst, other in (pair, pair[::-1])
    )


def droplets_can_make(before: Board, after: Board) -> bool:
    """Return whether every drop has only stayed, grown or burst, and none has appeared."""
    return all(new == 0 or 0 < old <= new for old, new in zip(before.cells, after.cells, strict=True))
