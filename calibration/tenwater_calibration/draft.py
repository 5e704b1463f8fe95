"""A profile in the making: a picture, a grid on it and each cell's size, any of which the user can correct."""

from dataclasses import replace

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import Cell
from tenwater_bot.play.reader import Reader
from tenwater_bot.play.reading import missing_sizes
from tenwater_bot.profile import MarkName, Profile
from tenwater_bot.vision.counters import Counter, Counters
from tenwater_bot.vision.geometry import CELLS, SIDE, SURROUNDINGS_CELLS, Array, Region, Sizes, view_of
from tenwater_bot.vision.lattice import lattices
from tenwater_bot.vision.marks import Mark
from tenwater_bot.vision.matcher import Matcher
from tenwater_calibration.discover.drops import drops_in
from tenwater_calibration.discover.grid import discover, snap, snap_labelled
from tenwater_calibration.discover.labels import guess, label
from tenwater_calibration.learn.skin import learn_skin
from tenwater_calibration.reader import CALIBRATOR


class Draft:
    """A profile being edited. What is not given is discovered; `discovery_error` says why, when that failed."""

    def __init__(self, picture: Array, region: Region | None = None, sizes: Sizes | None = None) -> None:
        self.picture = picture  # the one that the skin is learnt from
        self.sizes: Sizes = (0,) * CELLS
        self.tank: Counter | None = None
        self.marks: dict[MarkName, Mark] = {}
        self.discovery_error, self._is_located = "", False
        if region and sizes:
            self.region, self.sizes = snap_labelled(picture, region, sizes), sizes
        elif region:
            self.region = region
            self.place(region, snaps=True)
        else:
            self.retake(picture)
        if sizes and not region:
            self.sizes, self.discovery_error = sizes, "" if self._is_located else self.discovery_error

    def retake(self, picture: Array) -> None:
        """Start from another picture. Where no board is certain, the grid is only a proposal."""
        self.picture = picture
        found = Reader([], CALIBRATOR).find(picture)
        self._is_located = found.grid is not None and found.straightened is None and not found.others
        self.discovery_error = found.why
        if found.grid and found.straightened is None:
            self.region, self.sizes = found.grid.region, found.grid.match.sizes
            return
        height, width = picture.shape[:2]
        side, proposed = min(height, width) / 2, lattices(picture, 1)
        middle = Region((width - side) / 2, (height - side) / 2, side, side)
        self.region = snap(picture, proposed[0]) if proposed else middle
        self.sizes = guess(picture, self.region)
        self.discovery_error = found.why or "the board is turned or tilted: use a screenshot"

    def place(self, region: Region, snaps: bool = False) -> None:
        """Put the grid here, and read it again. Marks stay where they are on the picture."""
        if snaps:
            region = self._snapped(region)
        if self.tank:
            self.tank = replace(self.tank, area=region.in_cells(self.region.part(self.tank.area)))
        self.marks = {
            name: replace(mark, area=region.in_cells(self.region.part(mark.area))) for name, mark in self.marks.items()
        }
        self.region = region
        try:
            grid, skin = label(drops_in(self.picture, region))
            self.sizes, doubt = grid.match.sizes, grid.match.why or (missing_sizes(skin) if skin.alternatives else "")
        except CalibrationError as error:
            self.sizes, doubt = guess(self.picture, region), str(error)
        self.discovery_error = doubt and f"the grid cannot be read: {doubt}"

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
        area = self.region.in_cells(self._checked_near_board(box))
        options = (Counters(Counter(area, has_label), confirmed=True) for has_label in (False, True))
        found = next((it for it in options if value in it.read("tank", picture, self.region).values), None)
        if not found:
            raise CalibrationError(f"the number {value} was not found in that box: draw it round the number alone")
        self.tank = found.tank

    def mismatched_cells(self) -> dict[int, int]:
        """Return the cells that do not look like the others with their label, each with the size it looks like."""
        if not any(self.sizes):
            return {}
        view = view_of(self.picture, self.region)
        match = Matcher(learn_skin(view, self.sizes)).read(view)
        return {position: size for position, size in enumerate(match.sizes) if size != self.sizes[position]}

    def problem(self) -> str:
        """Return why this cannot be saved yet, or an empty string."""
        if self.discovery_error:
            return self.discovery_error
        if not any(self.sizes):
            return "the board has no drop to learn from: use one with a level dealt"
        if not (mismatched := self.mismatched_cells()):
            return ""
        (position, size), *others = mismatched.items()
        row, column = Cell.at(position)
        problem = f"row {row}, column {column} looks like a {size}, but the board you gave has a {self.sizes[position]}"
        return f"{problem} ({len(mismatched)} cells differ in all)" if others else problem

    def profile(self) -> Profile:
        """Build the profile. Marks that a moved grid has left too far behind are dropped."""
        counters = Counters(self.tank, confirmed=True) if self.tank and _is_near_board(self.tank.area) else Counters()
        marks = {name: mark for name, mark in self.marks.items() if _is_near_board(mark.area)}
        return Profile(learn_skin(view_of(self.picture, self.region), self.sizes), self.region, counters, marks)

    def _snapped(self, rough: Region) -> Region:
        """Return the grid that the drops suggest, if it is close to the one drawn by hand."""
        x, y, width, height = rough.grown(0.6).rounded
        x, y = max(0, x), max(0, y)
        for found in discover(self.picture[y : y + height, x : x + width]):
            if found.grid and (region := found.grid.region.moved(x, y)).near(rough, 0.5):
                return region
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
