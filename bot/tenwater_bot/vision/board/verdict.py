"""What was concluded about each cell of a view, and how to say it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from tenwater_bot.game.board import Board, Shape
from tenwater_bot.translation import tr, translatable
from tenwater_bot.vision.geometry import Array, Layout, Sizes

MAX_NAMED_CELLS = 3


class Reason(StrEnum):
    """Why a cell can be read, or cannot."""

    CLEAR = "clear"
    HIGHLIGHTED = "highlighted"  # this and the next hide nothing that matters
    MARKED = "marked"
    POINTER = "pointer"
    COVERED = "covered"
    DROPLET = "droplet"
    PARTIAL = "partial"
    UNKNOWN = "unknown"
    AMBIGUOUS = "ambiguous"


READABLE = (Reason.CLEAR, Reason.HIGHLIGHTED, Reason.MARKED)
HIDDEN = (Reason.POINTER, Reason.COVERED, Reason.DROPLET)
SENTENCES = {
    Reason.POINTER: translatable("the pointer is on {cells}"),
    Reason.COVERED: translatable("something covers {cells}"),
    Reason.DROPLET: translatable("a droplet is in flight on {cells}"),
    Reason.PARTIAL: translatable("a faint or partly hidden drop may be on {cells}"),
    Reason.UNKNOWN: translatable("something that is no known drop is on {cells}"),
    Reason.AMBIGUOUS: translatable("two sizes fit about equally on {cells}"),
}


@dataclass(frozen=True, eq=False)
class Match:
    """What the templates read in one view."""

    sizes: Sizes  # the likeliest, even where a cell cannot be read
    scores: Array  # per cell: its size's lead over the next best, from 0 for a tie up to 1
    reasons: tuple[Reason, ...]
    unexplained: Array  # per field pixel of the grid: an edge or a colour that is no part of the game at rest
    painted: Array  # the same: the background should show there, and does not
    judged: Array  # the same: the background is known there, and no drop was read
    dimmed: bool
    new_backdrop: bool  # nearly all of the background differs from the skin's
    field: Array
    shape: Shape

    @property
    def board(self) -> Board:
        """Return the likeliest board, whether or not it can be read."""
        return Board(self.sizes, self.shape)

    @property
    def layout(self) -> Layout:
        return Layout.of(self.shape)

    def cells(self, *reasons: Reason) -> list[int]:
        """Return the positions that have one of these reasons."""
        return [position for position, reason in enumerate(self.reasons) if reason in reasons]

    def score(self, position: int) -> float:
        """Return how sure a cell's size is, from 0 to 1. A cell that is hidden scores 0."""
        return float(self.scores[position]) if self.reasons[position] in (*READABLE, Reason.AMBIGUOUS) else 0.0

    def with_reasons(self, reasons: Mapping[int, Reason]) -> Self:
        return replace(self, reasons=tuple(reasons.get(at, reason) for at, reason in enumerate(self.reasons)))

    @property
    def unclear_cells(self) -> int:
        return len(self.reasons) - len(self.cells(*READABLE))

    @property
    def sure(self) -> bool:
        return not self.dimmed and not self.unclear_cells

    @property
    def confidence(self) -> float:
        """Return the lowest score, or 0 if a cell is hidden."""
        return float(self.scores.min()) if self.sure else 0.0

    @property
    def why(self) -> str:
        """Return what keeps the board from being read, or an empty string."""
        if self.dimmed:
            return tr("the game is dimmed by a dialog")
        causes = ((sentence, self.cells(reason)) for reason, sentence in SENTENCES.items())
        found = [tr(sentence, cells=name_cells(cells, self.layout)) for sentence, cells in causes if cells]
        return tr("{first}; {second}", first="", second="").join(found)


def name_cells(positions: Sequence[int], layout: Layout) -> str:
    """Return cells in words: each by itself if they are few, or else the rows and columns that they span."""
    rows, columns = [at // layout.columns + 1 for at in positions], [at % layout.columns + 1 for at in positions]
    if len(positions) <= MAX_NAMED_CELLS:
        names = (
            tr("row {row}, column {column}", row=row, column=column) for row, column in zip(rows, columns, strict=True)
        )
        return tr("{first} and {second}", first="", second="").join(names)
    return tr(
        "{count} cells in {rows}, {columns}", count=len(positions), rows=name_rows(rows), columns=name_columns(columns)
    )


def name_rows(numbers: list[int]) -> str:
    first, last = min(numbers), max(numbers)
    return tr("row {row}", row=first) if first == last else tr("rows {first} to {last}", first=first, last=last)


def name_columns(numbers: list[int]) -> str:
    first, last = min(numbers), max(numbers)
    return (
        tr("column {column}", column=first)
        if first == last
        else tr("columns {first} to {last}", first=first, last=last)
    )
