"""Marks: a button or a notice, remembered by its place beside the grid and its picture."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import difference
from tenwater_bot.vision.edges import field_of
from tenwater_bot.vision.geometry import Array, Grid, Point, Region, crop

PATCH = (64, 32)  # width and height of the stored picture
CONTRAST = 8.0
MIN_BUTTON_CORRELATION = 0.6  # with a marked button's edges: allows a hover colour, or another level's number
MAX_CHANGED_SHARE = 0.05  # of its picture, as a counter or a spinner changes
MIN_BUTTON_ENERGY = 3.0  # of those edges: a mark with less would match any blank window


@dataclass(frozen=True, eq=False)
class Mark:
    area: Region  # in cells
    patch: Array
    button: Point | None = None  # in cells, where it is not the middle of the area
    words: frozenset[str] = frozenset()  # that its screen may show though they are not understood, without numbers

    @classmethod
    def of(cls, picture: Array, grid: Grid, box: Region, button: Point | None = None) -> Self:
        return cls(
            grid.in_cells(box), crop(picture, box, PATCH), button and grid.in_cells(Region(*button, 0, 0)).centre
        )

    @property
    def is_plain(self) -> bool:
        return float((field_of(self.patch, CONTRAST) ** 2).sum()) < MIN_BUTTON_ENERGY

    def looks_same(self, picture: Array, grid: Grid) -> bool:
        """Return whether the mark's colours are unchanged. Another picture in the same frame has its edges."""
        return self.changed_share(picture, grid) <= MAX_CHANGED_SHARE

    def changed_share(self, picture: Array, grid: Grid) -> float:
        gaps = difference(crop(picture, grid.part(self.area), PATCH), self.patch, np.eye(3, 4))
        return float(np.mean(gaps > limits.OFF_COLOUR))

    def find(self, picture: Array, grid: Grid) -> Point | None:
        """Return the point to press if the mark is showing, else None."""
        box = grid.part(self.area)
        then, now = (field_of(patch, CONTRAST).ravel() for patch in (self.patch, crop(picture, box, PATCH)))
        showing = then @ now > MIN_BUTTON_CORRELATION * np.linalg.norm(then) * np.linalg.norm(now)
        point = grid.point(*self.button) if self.button else box.centre
        return point if showing and not self.is_plain and box.inside(picture) else None
