"""A profile in the making: a picture, a grid on it and each cell's size, any of which the user can correct."""

import contextlib
from dataclasses import replace

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import Cell
from tenwater_bot.profile import MarkName, Profile
from tenwater_bot.vision.geometry import CELLS, SIDE, SURROUNDINGS_CELLS, Array, Region, Sizes, view_of
from tenwater_bot.vision.lattice import lattices
from tenwater_bot.vision.marks import Mark
from tenwater_bot.vision.matcher import Matcher
from tenwater_bot.vision.meter import Meter
from tenwater_calibration.discover.grid import discover, label, snap
from tenwater_calibration.discover.grouping import guess
from tenwater_calibration.learn.skin import learn_skin


class Draft:
    """A profile being edited. What is not given is discovered; `discovery_error` says why, when that failed."""

    def __init__(self, picture: Array, region: Region | None = None, sizes: Sizes | None = None) -> None:
        self.picture = picture  # the one that the skin is learnt from
        self.sizes: Sizes = (0,) * CELLS
        self.meter: Meter | None = None
        self.marks: dict[MarkName, Mark] = {}
        self.discovery_error = ""
        if region:
            self.place(region)
        else:
            self.retake(picture)
        if sizes:
            self.sizes, self.discovery_error = sizes, ""

    def retake(self, picture: Array) -> None:
        """Start from another picture. Where no board is certain, the grid is only a proposal."""
        self.picture = picture
        try:
            found = discover(picture)
            self.region, self.sizes, self.discovery_error = found.region, found.sizes, ""
        except CalibrationError as error:
            height, width = picture.shape[:2]
            side, proposed = min(height, width) / 2, lattices(picture, 1)
            self.region = (
                snap(picture, proposed[0]) if proposed else Region((width - side) / 2, (height - side) / 2, side, side)
            )
            self.sizes, self.discovery_error = guess(view_of(self.picture, self.region)), str(error)

    def place(self, region: Region, snaps: bool = False) -> None:
        """Put the grid here, and read it again. Marks stay where they are on the picture."""
        if snaps:
            region = self._snapped(region)
        if self.meter:
            self.meter = replace(self.meter, area=region.in_cells(self.region.part(self.meter.area)))
        self.marks = {
            name: replace(mark, area=region.in_cells(self.region.part(mark.area))) for name, mark in self.marks.items()
        }
        self.region = region
        try:
            self.sizes, self.discovery_error = label(self.picture, region), ""
        except CalibrationError as error:
            self.sizes, self.discovery_error = guess(view_of(self.picture, self.region)), str(error)

    def correct(self, position: int) -> None:
        """Step one cell on to the next size."""
        self.sizes = tuple((size + (at == position)) % 5 for at, size in enumerate(self.sizes))
        self.discovery_error = ""

    def mark(self, name: MarkName, picture: Array, box: Region) -> None:
        mark = Mark.of(picture, self.region, self._checked_near_board(box))
        if mark.is_plain:
            raise CalibrationError("that box is blank: draw it round the button while it is showing")
        self.marks[name] = mark

    def mark_tank(self, picture: Array, box: Region, value: int) -> None:
        meter = Meter.around(picture, self.region, self._checked_near_board(box))
        meter = meter and meter.with_number(meter.glyphs_in(picture, self.region), value)
        if not meter:
            raise CalibrationError(f"the number {value} was not found in that box: draw it round the digits alone")
        self.meter = meter

    def mismatched_cells(self) -> dict[int, int]:
        """Return the cells that do not look like the others with their label, each with the size it looks like."""
        if not set(self.sizes) >= {1, 2, 3, 4}:
            return {}
        view = view_of(self.picture, self.region)
        match = Matcher(learn_skin(view, self.sizes)).read(view)
        return {position: size for position, size in enumerate(match.sizes) if size != self.sizes[position]}

    def problem(self) -> str:
        """Return why this cannot be saved yet, or an empty string."""
        if self.discovery_error:
            return self.discovery_error
        if missing := [str(size) for size in range(1, 5) if size not in self.sizes]:
            return f"the board has no drop of size {' or '.join(missing)}: use one with all four sizes"
        if not (mismatched := self.mismatched_cells()):
            return ""
        (position, size), *others = mismatched.items()
        row, column = Cell.at(position)
        problem = f"row {row}, column {column} looks like a {size}, but the board you gave has a {self.sizes[position]}"
        return f"{problem} ({len(mismatched)} cells differ in all)" if others else problem

    def profile(self) -> Profile:
        """Build the profile. Marks that a moved grid has left too far behind are dropped."""
        meter = self.meter if self.meter and _is_near_board(self.meter.area) else None
        marks = {name: mark for name, mark in self.marks.items() if _is_near_board(mark.area)}
        return Profile(learn_skin(view_of(self.picture, self.region), self.sizes), self.region, meter, marks)

    def _snapped(self, rough: Region) -> Region:
        """Return the grid that the drops suggest, if it is close to the one drawn by hand."""
        with contextlib.suppress(CalibrationError):
            x, y, width, height = rough.grown(0.6).rounded
            x, y = max(0, x), max(0, y)
            found = discover(self.picture[y : y + height, x : x + width]).region.moved(x, y)
            if found.near(rough, 0.5):
                return found
        return rough

    def _checked_near_board(self, box: Region) -> Region:
        if not _is_near_board(self.region.in_cells(box)):
            raise CalibrationError(f"draw a bigger box, within {SURROUNDINGS_CELLS} cells of the board")
        return box


def _is_near_board(area: Region) -> bool:
    x, y, width, height = area
    return (
        min(x, y) >= -SURROUNDINGS_CELLS
        and max(x + width, y + height) <= SIDE + SURROUNDINGS_CELLS
        and min(width, height) > 0.05
    )
