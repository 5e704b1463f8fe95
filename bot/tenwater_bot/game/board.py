"""A board, its shape, its cells and their text notation."""

import contextlib
import random
import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from tenwater_bot.errors import InputError
from tenwater_bot.translation import sentences, tr, translatable

MIN_SIDE, MAX_SIDE = 3, 12  # rows, or columns
MAX_CELLS = MAX_SIDE**2
LEAST_MAX_SIZE, MOST_MAX_SIZE = 2, 6  # of a game's biggest drop
SIDES = range(MIN_SIDE, MAX_SIDE + 1)
# The ways a droplet flies, by initial, as (rows, columns) per cell.
WAYS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}
NOTATION = re.compile(r"[0-6]{3,12}(?:/[0-6]{3,12}){2,11}")
OTHER_SHAPES = translatable("For a board of another shape, give --size ROWSxCOLUMNS")


class Cell(NamedTuple):
    """A place on the board, counted from 1 at the top left."""

    row: int
    column: int

    @classmethod
    def of(cls, given: Any) -> Self:
        """Check a (row, column) pair, or its text. `Shape.position` checks that a board has it."""
        with contextlib.suppress(TypeError, ValueError):
            row, column = map(int, given.split(",")) if isinstance(given, str) else given
            if row in range(1, MAX_SIDE + 1) and column in range(1, MAX_SIDE + 1):
                return cls(int(row), int(column))
        raise InputError(tr("{given} is not a cell: give its row,column, counted from 1", given=reprlib.repr(given)))

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


class Shape(NamedTuple):
    """A board's rows and columns, and its biggest drop, which one more unit of water bursts."""

    rows: int = 6
    columns: int = 6
    max_size: int = 4

    def resized(self, size: str) -> Self:
        """Return this shape with the rows and columns that a text such as 7x6 gives."""
        match = re.fullmatch(r"\s*(\d{1,9})\s*[xX*\u00d7]\s*(\d{1,9})\s*", size)
        if not match:
            raise InputError(tr("{size!r} is not a size: write ROWSxCOLUMNS, such as 7x6", size=size[:40]))
        resized = self._replace(rows=int(match[1]), columns=int(match[2]))
        if resized.refusal:
            raise InputError(resized.refusal)
        return resized

    @property
    def refusal(self) -> str:
        """Return why so many rows and columns are not played, or an empty string."""
        if self.rows in SIDES and self.columns in SIDES:
            return ""
        return tr(
            "a board of {dimensions} is not played: it must have {min_side} to {max_side} rows and columns",
            dimensions=self.dimensions,
            min_side=MIN_SIDE,
            max_side=MAX_SIDE,
        )

    @property
    def dimensions(self) -> str:
        """Return the rows and columns as a text such as 7x6."""
        return f"{self.rows}x{self.columns}"

    @property
    def cell_count(self) -> int:
        return self.rows * self.columns

    def position(self, cell: tuple[int, int]) -> int:
        """Return a cell's index into `Board.cells`."""
        row, column = cell
        if not (0 < row <= self.rows and 0 < column <= self.columns):
            raise InputError(
                tr(
                    "{row},{column} is not a cell: the board has {rows} rows and {columns} columns",
                    row=row,
                    column=column,
                    rows=self.rows,
                    columns=self.columns,
                )
            )
        return (row - 1) * self.columns + column - 1

    def cell_at(self, position: int) -> Cell:
        return Cell(position // self.columns + 1, position % self.columns + 1)

    def all_cells(self) -> list[Cell]:
        return [self.cell_at(position) for position in range(self.cell_count)]

    def ray(self, position: int, way: str) -> list[int]:
        """Return the positions that a droplet crosses from `position` to the edge, nearest first."""
        down, across = WAYS[way]
        row, column = divmod(position, self.columns)
        steps = {"L": column, "U": row, "R": self.columns - 1 - column, "D": self.rows - 1 - row}[way]
        return [position + step * (down * self.columns + across) for step in range(1, steps + 1)]


CLASSIC = Shape()


@dataclass(frozen=True, eq=False)
class Board:
    """The drops' sizes, row by row. 0 is an empty cell. Two boards are equal if they are written alike."""

    cells: tuple[int, ...]
    shape: Shape = CLASSIC

    def __post_init__(self) -> None:
        with contextlib.suppress(TypeError):
            if len(self.cells) == self.shape.cell_count and set(self.cells) <= set(range(self.shape.max_size + 1)):
                object.__setattr__(self, "cells", tuple(map(int, self.cells)))
                return
        raise InputError(
            tr(
                "a board is {cell_count} values from 0 to {max_size}",
                cell_count=self.shape.cell_count,
                max_size=self.shape.max_size,
            )
        )

    @classmethod
    def of(cls, sizes: Iterable[int], shape: Shape = CLASSIC) -> Self:
        return cls(tuple(sizes), shape)

    @classmethod
    def parse(cls, text: str, shape: Shape | None = None) -> Self:
        """Read the notation that `str` writes. With no shape, its biggest drop is the usual one or its own."""
        rows = text.split("/")
        if NOTATION.fullmatch(text) and len(set(map(len, rows))) == 1:
            cells = tuple(map(int, "".join(rows)))
            shape = shape or Shape(len(rows), len(rows[0]), max(CLASSIC.max_size, *cells))
            if shape[:2] == (len(rows), len(rows[0])) and max(cells) <= shape.max_size:
                return cls(cells, shape)
        rows_wanted, columns, max_size = shape or CLASSIC
        problem = tr(
            "{text!r} is not a board: write {rows} rows of {columns} digits 0-{max_size}, joined by /",
            text=text[:60],
            rows=rows_wanted,
            columns=columns,
            max_size=max_size,
        )
        raise InputError(sentences(problem, tr(OTHER_SHAPES)))

    @classmethod
    def random(cls, rng: random.Random, shape: Shape = CLASSIC) -> Self:
        """Return a board in which each cell is as likely to hold any size, or none."""
        return cls.of((rng.randrange(shape.max_size + 1) for _ in range(shape.cell_count)), shape)

    @property
    def rows(self) -> list[tuple[int, ...]]:
        columns = self.shape.columns
        return [self.cells[start : start + columns] for start in range(0, len(self.cells), columns)]

    @property
    def drops(self) -> int:
        return len(self.cells) - self.cells.count(0)

    def is_full(self, cell: Cell) -> bool:
        """Return whether a cell holds the biggest drop, so that a click bursts it."""
        return self[cell] == self.shape.max_size

    def with_cells(self, sizes: Iterable[int]) -> Self:
        return self.of(sizes, self.shape)

    def with_size(self, cell: Cell, size: int) -> Self:
        position = self.shape.position(cell)
        return self.with_cells((*self.cells[:position], size, *self.cells[position + 1 :]))

    def with_max_size(self, max_size: int) -> Self:
        return self.of(self.cells, self.shape._replace(max_size=max_size))

    def cleared(self) -> Self:
        return self.with_cells((0,) * len(self.cells))

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.cells[self.shape.position(Cell.of(cell))]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.cells, self.shape.columns) == (other.cells, other.shape.columns)

    def __hash__(self) -> int:
        return hash(self.cells)

    def __str__(self) -> str:
        return "/".join("".join(map(str, row)) for row in self.rows)


def is_cleared(board: Board | None) -> bool:
    """Return whether there is a board, and it has no drop."""
    return board is not None and not board.drops
