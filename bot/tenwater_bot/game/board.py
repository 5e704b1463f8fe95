"""The 6x6 board, its cells and their text notation."""

import contextlib
import random
import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from tenwater_bot.errors import InputError

SIDE = 6
CELLS = SIDE * SIDE
FULL = 4  # the biggest drop; one more bursts it
SIZES, NUMBERS = frozenset(range(FULL + 1)), range(1, SIDE + 1)  # of a drop; of a row or a column

# The ways a droplet flies, by initial, as (rows, columns) per cell.
WAYS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}

NOTATION = re.compile(r"[0-4]{6}(?:/[0-4]{6}){5}")


class Cell(NamedTuple):
    """A place on the board, counted from 1 at the top left."""

    row: int
    column: int

    @classmethod
    def at(cls, position: int) -> Self:
        return cls(position // SIDE + 1, position % SIDE + 1)

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"\s*([1-6])\s*,\s*([1-6])\s*", text)
        if not match:
            raise InputError(f"{text!r} is not a cell: write row,column with both from 1 to 6")
        return cls(int(match[1]), int(match[2]))

    @classmethod
    def of(cls, given: Any) -> Self:
        """Check a (row, column) pair, or its text."""
        if isinstance(given, str):
            return cls.parse(given)
        with contextlib.suppress(TypeError, ValueError):
            row, column = given
            if row in NUMBERS and column in NUMBERS:
                return cls(int(row), int(column))
        raise InputError(f"{reprlib.repr(given)} is not a cell: give (row, column) with both from 1 to 6")

    @property
    def position(self) -> int:
        """Return the index into `Board.cells`."""
        return (self.row - 1) * SIDE + self.column - 1

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


@dataclass(frozen=True)
class Board:
    """Thirty-six drop sizes, row by row. 0 is an empty cell."""

    cells: tuple[int, ...]

    def __post_init__(self) -> None:
        with contextlib.suppress(TypeError):
            if len(self.cells) == CELLS and SIZES.issuperset(self.cells):
                object.__setattr__(self, "cells", tuple(map(int, self.cells)))
                return
        raise InputError("a board is 36 values from 0 to 4")

    @classmethod
    def of(cls, sizes: Iterable[int]) -> Self:
        return cls(tuple(sizes))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the notation that `str` writes."""
        if not NOTATION.fullmatch(text):
            raise InputError(f"{text[:60]!r} is not a board: write six rows of six digits 0-4, joined by /")
        return cls.of(map(int, text.replace("/", "")))

    @classmethod
    def random(cls, rng: random.Random) -> Self:
        """Return a board with every cell uniform in 0-4."""
        return cls.of(rng.randrange(FULL + 1) for _ in range(CELLS))

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return [self.cells[start : start + SIDE] for start in range(0, CELLS, SIDE)]

    @property
    def drops(self) -> int:
        return CELLS - self.cells.count(0)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.cells[Cell.of(cell).position]

    def __str__(self) -> str:
        return "/".join("".join(map(str, row)) for row in self.rows)


EMPTY = Board((0,) * CELLS)


def ray(position: int, way: str) -> list[int]:
    """Return the positions that a droplet crosses from `position` to the edge, nearest first."""
    down, across = WAYS[way]
    row, column = divmod(position, SIDE)
    steps = ((row + down * step, column + across * step) for step in range(1, SIDE))
    return [r * SIDE + c for r, c in steps if 0 <= r < SIDE and 0 <= c < SIDE]
