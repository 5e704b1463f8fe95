"""The wizard without its window: the steps, the edits and their undoing. Nothing is written until Save."""

from dataclasses import dataclass, replace
from enum import IntEnum

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import Shape
from tenwater_bot.profile import MarkName
from tenwater_bot.reading.finder import find_anywhere
from tenwater_bot.translation import tr
from tenwater_bot.vision.board.matcher import Matcher
from tenwater_bot.vision.geometry import Array, Grid, Layout, Point, Region
from tenwater_bot.vision.locate.grid import GridMatch, locate, match_grid
from tenwater_bot.vision.text.survey import counters_in
from tenwater_calibration.draft import COUNTER_NAMES, ITEMS, CounterName, Draft, is_counter

Tool = CounterName | MarkName
GRIP_CELLS = 0.4  # from a corner, within which a drag resizes the grid


def corners(layout: Layout) -> list[Point]:
    """Return a grid's corners, in cells."""
    return [(across, down) for down in (0, layout.rows) for across in (0, layout.columns)]


class Step(IntEnum):
    GRID, DROPS, MARKS, TEST = range(4)


@dataclass(frozen=True)
class Drag:
    """A drag of the mouse, in the picture's pixels."""

    start: Point
    end: Point

    @property
    def box(self) -> Region:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(self.start, self.end, strict=True))
        return Region(left, top, right - left, bottom - top)


@dataclass(frozen=True, eq=False)
class ShownPicture:
    """A picture other than the draft's, such as a title screen, and where the grid is in it."""

    picture: Array
    grid: Grid


class Editor:
    """What the wizard shows and does. An edit that cannot be made raises CalibrationError."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.step, self._cell = draft, Step.GRID, 0
        self.tool: Tool = "tank"
        self.tested: GridMatch | None = None
        self.undo_stack, self.redo_stack = list[Draft](), list[Draft]()
        self._shown: ShownPicture | None = None
        self._has_searched = False

    @property
    def cell(self) -> int:
        """Return the position of the chosen cell."""
        return self._cell % len(self.draft.sizes)

    @property
    def shown(self) -> ShownPicture:
        return self._shown or ShownPicture(self.draft.picture, self.draft.region)

    def why_not_next(self) -> str:
        if self.step is Step.TEST:
            return tr("this is the last step")
        return self.draft.problem if self.step is not Step.GRID else ""

    def why_not_save(self) -> str:
        if self.draft.doubt and self.step < Step.MARKS and not self.draft.problem:
            return tr("the grid and the drops are only a proposal: check them, and press Next")
        return self.draft.problem

    def go_to(self, step: Step) -> None:
        """Show a step. To pass the drops is to vouch for them."""
        self.step, self._shown, self.tested = step, None, None
        if step is Step.MARKS:
            self.draft = replace(self.draft, doubt="")
            self._find_counters()

    def undo(self) -> None:
        self.redo_stack.append(self.draft)
        self.draft = self.undo_stack.pop()

    def redo(self) -> None:
        self.undo_stack.append(self.draft)
        self.draft = self.redo_stack.pop()

    def take_picture(self, picture: Array) -> None:
        """Use a new picture: to learn from in the first two steps, to mark on in the third, and to test on."""
        if self.step < Step.MARKS:
            self._edit(self.draft.retaken(picture))
            return
        profile = self.draft.profile()
        if self.step is Step.MARKS:
            found = find_anywhere(picture, profile)
            self._shown = ShownPicture(picture, found.grid.region if found.grid and found.board else profile.region)
            return
        matcher = Matcher(profile.skin)
        seen = locate(matcher, picture, profile.region) or match_grid(matcher, picture, profile.region)
        self.tested = seen if seen.match.sure and any(seen.match.sizes) else None
        self._shown = ShownPicture(picture, seen.region if self.tested else profile.region)

    def drag(self, drag: Drag) -> None:
        shown = self.shown
        if self.step is Step.GRID:
            self._place(self.dragged_grid(drag), snaps=True)
        elif self.step is Step.MARKS:
            if is_counter(self.tool):
                self._edit(self.draft.with_counter(self.tool, shown.picture, shown.grid, drag.box))
            else:
                self._edit(self.draft.with_mark(self.tool, shown.picture, shown.grid, drag.box))

    def click(self, point: Point, is_right: bool) -> None:
        """Step a cell's size up, or down with the right button. On a box, choose it, or remove it."""
        if self.step is Step.DROPS:
            for position in range(len(self.draft.sizes)):
                if self.draft.region.cell(position).contains(*point):
                    self._cell, size = position, self.draft.sizes[position] + (-1 if is_right else 1)
                    self._edit(self.draft.with_size(position, size % (self.draft.max_size + 1)))
                    return
        if self.step is Step.MARKS and (under := [name for name, box in self.boxes().items() if box.contains(*point)]):
            self.tool = self.tool if self.tool in under else under[0]
            if is_right:
                self.remove()

    def type_size(self, size: int) -> None:
        """Give the chosen cell a size and go on to the next, so that a whole board can be typed."""
        if self.step is Step.DROPS:
            if size > self.draft.max_size:
                raise CalibrationError(
                    tr("the biggest drop is set to {max_size}: raise that first", max_size=self.draft.max_size)
                )
            self._edit(self.draft.with_size(self.cell, size))
            self._cell = self.cell + 1

    def arrow(self, across: int, down: int) -> None:
        """Move the grid by a pixel, or the choice of cell or of tool by one."""
        if self.step is Step.GRID:
            self._place(self.draft.region.moved(across, down), snaps=False)
        elif self.step is Step.DROPS:
            self._cell = self.cell + across + self.draft.shape.columns * down
        elif self.step is Step.MARKS:
            self.tool = list(ITEMS)[(list(ITEMS).index(self.tool) + down) % len(ITEMS)]

    def reshape(self, shape: Shape) -> None:
        """Change the rows, the columns or the biggest size."""
        if shape != self.draft.shape:
            self._edit(self.draft.with_shape(shape))

    def remove(self) -> None:
        if self.step is Step.MARKS and self.tool in self.draft.areas:
            self._edit(self.draft.without(self.tool))

    def dragged_grid(self, drag: Drag) -> Grid:
        """Return the grid resized by a corner, moved from inside, or drawn anew from outside."""
        grid, (rows, columns) = self.draft.region, self.draft.region.layout
        for across, down in corners(grid.layout):
            if grid.part(Region(across, down, 0, 0).padded(GRIP_CELLS, GRIP_CELLS)).contains(*drag.start):
                return Grid(*Drag(grid.point(columns - across, rows - down), drag.end).box, grid.layout)
        if grid.contains(*drag.start):
            return grid.moved(drag.end[0] - drag.start[0], drag.end[1] - drag.start[1])
        return Grid(*drag.box, grid.layout)

    def boxes(self) -> dict[Tool, Region]:
        """Return the boxes on the picture: the counters, the marks that are showing in it, and the chosen one."""
        shown, marks, areas = self.shown, self.draft.marks, self.draft.areas
        hidden = {name for name, mark in marks.items() if not mark.find(shown.picture, shown.grid)} - {self.tool}
        return {name: shown.grid.part(areas[name]) for name in ITEMS if name in areas and name not in hidden}

    def describe(self, tool: Tool) -> str:
        """Say what the profile holds for a tool, and what that finds in the picture."""
        shown = self.shown
        if tool not in self.draft.areas:
            return tr("not marked")
        if is_counter(tool):
            values = self.draft.counters.read(tool, shown.picture, shown.grid).values
            return tr("reads {numbers}", numbers=" / ".join(map(str, values))) if values else tr("no number read here")
        return (
            tr("marked, showing")
            if self.draft.marks[tool].find(shown.picture, shown.grid)
            else tr("marked, not showing")
        )

    def _place(self, region: Grid, snaps: bool) -> None:
        if not region.is_plausible(self.draft.picture):
            raise CalibrationError(
                tr("the grid must be inside the picture, with cells that are roughly square and not tiny")
            )
        self._edit(self.draft.placed(region, snaps))

    def _find_counters(self) -> None:
        """Propose places for the counters, once, if the profile has none."""
        draft = self.draft
        if not self._has_searched and any(draft.sizes) and not set(COUNTER_NAMES) & set(draft.areas):
            self.draft = replace(draft, counters=counters_in(draft.picture, draft.region, draft.counters))
        self._has_searched = True

    def _edit(self, draft: Draft) -> None:
        self.undo_stack.append(self.draft)
        self.draft, self.redo_stack = draft, []
