"""A profile in the making: a picture, a grid on it, each cell's size, and the places of counters and buttons."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from typing_extensions import TypeIs

from tenwater_bot.devices.base import Frame
from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.profile import START_MARKS, MarkName, PlayRecord, Profile
from tenwater_bot.reading.finder import BoardFinder, read_at
from tenwater_bot.reading.reading import missing_sizes
from tenwater_bot.reading.shot import Shot
from tenwater_bot.translation import sentences, tr, translatable
from tenwater_bot.vision.board.matcher import MIN_CONFIDENCE, Matcher
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.board.verdict import Reason
from tenwater_bot.vision.geometry import CLASSIC_LAYOUT, SURROUNDINGS_CELLS, Array, Grid, Layout, Region, Sizes, view_of
from tenwater_bot.vision.screens.cards import read_closely, unknown_lines
from tenwater_bot.vision.screens.dialogs import NEAR_CELLS
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.text import ScreenText
from tenwater_bot.vision.text.counters import Counter, Counters
from tenwater_bot.vision.text.sentences import PICTURE, without_numbers
from tenwater_bot.vision.text.survey import counters_fit
from tenwater_bot.vision.thresholds import MAX_SNAP_CELLS, MIN_UNFRAMED_DROPS
from tenwater_calibration.discover.drops import Drops, drops_in
from tenwater_calibration.discover.grid import discover, snap, snap_labelled
from tenwater_calibration.discover.labels import guess, label, likely_max_size
from tenwater_calibration.discover.proposal import propose_grid
from tenwater_calibration.finder import CALIBRATOR
from tenwater_calibration.learn.skin import learn_skin

CounterName = Literal["tank", "level", "score"]
COUNTER_NAMES: tuple[CounterName, ...] = ("tank", "level", "score")
ITEMS: dict[CounterName | MarkName, str] = {  # that the user can draw a box round
    "tank": translatable("Tank"),
    "level": translatable("Level"),
    "score": translatable("Score"),
    "start": translatable("Start button"),
    "instructions": translatable("Button after Start"),
    "continue": translatable("Next level button"),
    "notice": translatable("Notice to click away"),
    "restart": translatable("Restart button"),
}
TOO_FAR = translatable("that box is too small or too far away. Draw a bigger box, within {cells} cells of the board")


@dataclass(frozen=True, eq=False)
class Draft:
    """A profile being edited. Each edit returns a new draft."""

    picture: Array  # the one that the skin is learnt from
    region: Grid
    sizes: Sizes
    max_size: int = CLASSIC.max_size
    doubt: str = ""  # why the grid or the sizes are only a proposal
    counters: Counters = field(default_factory=Counters)
    marks: Mapping[MarkName, Mark] = field(default_factory=dict)
    drawn: frozenset[str] = frozenset()  # the counters and marks that were boxed here, and not loaded
    saved: Profile | None = None  # whose skin is kept, unless it disagrees with `sizes`
    play: PlayRecord = field(default_factory=PlayRecord)

    @classmethod
    def of(
        cls,
        picture: Array,
        region: Region | None = None,
        sizes: Sizes | None = None,
        saved: Profile | None = None,
        layout: Layout | None = None,
    ) -> Self:
        """Start from a picture, and from all that a `saved` profile holds. What is not given is discovered."""
        layout = layout or (saved.skin.layout if saved and not sizes else None)
        shown, (height, width) = layout or CLASSIC_LAYOUT, picture.shape[:2]
        size = shown.size_at(min(height / shown.rows, width / shown.columns) / 2)
        draft = cls(picture, Grid((width - size[0]) / 2, (height - size[1]) / 2, *size, shown), (0,) * shown.cell_count)
        if saved and saved.skin.layout == shown:
            draft = replace(draft, region=saved.region, max_size=saved.skin.max_size, saved=saved)
            draft = replace(draft, counters=saved.counters, marks=saved.marks, play=saved.play)
        if region and sizes:
            return draft._labelled(snap_labelled(picture, Grid(*region, shown), sizes), sizes, "")
        if region:
            return draft.placed(Grid(*region, shown), snaps=True)
        return draft.retaken(picture, sizes, keeps_layout=bool(layout or sizes))

    @property
    def shape(self) -> Shape:
        return Shape(*self.region.layout, self.max_size)

    @property
    def board(self) -> Board:
        return Board(self.sizes, self.shape)

    def retaken(self, picture: Array, sizes: Sizes | None = None, keeps_layout: bool = False) -> Self:
        """Find the grid in another picture. Counters and marks keep their places beside it."""
        found = BoardFinder([self.saved] if self.saved else [], CALIBRATOR).find(picture)
        draft, grid = replace(self, picture=picture, drawn=frozenset()), found.grid
        layout, doubt = self.region.layout, found.why or tr("the board is turned or tilted: use a screenshot")
        if grid and grid.region.layout != layout and (keeps_layout or self.areas):
            doubt = tr("the board that was found is {found}, and not {layout}", found=grid.region.layout, layout=layout)
            grid = None
        if grid and found.straightened is None and (found.board or sizes or grid.match.sure):
            draft = replace(draft, max_size=grid.match.shape.max_size)
            return draft._labelled(
                grid.region, sizes or grid.match.sizes, "" if sizes and not found.others else found.why
            )
        if self.saved and not sizes and (not grid or grid.match.cells(Reason.COVERED) or not any(grid.match.sizes)):
            return replace(
                draft, region=grid.region if grid else self.region, sizes=self.board.cleared().cells, doubt=""
            )
        region = propose_grid(picture, layout, grid.region if grid and found.straightened is None else None)
        sizes = sizes or (guess(picture, region) if region else self.board.cleared().cells)
        return draft._labelled(region or self.region, sizes, doubt)

    def with_shape(self, shape: Shape) -> Self:
        """Change the rows, the columns or the biggest size. The cells keep their size on the screen."""
        layout = Layout.of(shape)
        if layout == self.region.layout:
            sizes = tuple(min(size, shape.max_size) for size in self.sizes)
            return replace(self, max_size=shape.max_size, sizes=sizes)
        draft = replace(self, region=self.region.block(0, 0, layout), sizes=(0,) * layout.cell_count, saved=None)
        return draft.placed(draft.region)

    def placed(self, region: Grid, snaps: bool = False) -> Self:
        """Put the grid here, and read it again. What was boxed on this picture stays where it is."""
        draft = self._moved_to(self._snapped(region) if snaps else region)
        if self.saved and (board := read_at(self.picture, draft.region, self.saved).board):
            return replace(draft, sizes=board.cells, max_size=board.shape.max_size, doubt="")
        try:
            grid, skin = label(drops_in(self.picture, draft.region))
            sizes, doubt = grid.match.sizes, grid.match.why or (missing_sizes(skin) if skin.alternatives else "")
        except CalibrationError as error:
            sizes, doubt = guess(self.picture, draft.region), str(error)
        if doubt and self.is_without_board:
            return draft
        return draft._labelled(draft.region, sizes, doubt and tr("the grid cannot be read: {doubt}", doubt=doubt))

    def with_size(self, position: int, size: int) -> Self:
        return replace(self, sizes=(*self.sizes[:position], size, *self.sizes[position + 1 :]))

    def with_counter(self, name: CounterName, picture: Array, grid: Grid, box: Region) -> Self:
        """Take a box as a counter's place. `grid` is where the board is in `picture`."""
        if not _is_near_board(area := grid.in_cells(box), grid.layout):
            raise CalibrationError(tr(TOO_FAR, cells=SURROUNDINGS_CELLS))
        for has_label in (False, True):
            draft = self._with_counter(name, Counter(area, has_label))
            if draft.counters.read(name, picture, grid).values:
                return replace(draft, drawn=self.drawn | {name})
        raise CalibrationError(tr("no number can be read in that box: draw it round the number alone"))

    def with_mark(self, name: MarkName, picture: Array, grid: Grid, box: Region) -> Self:
        """Take a box as a button or a notice. A start button is known by the whole screen round it."""
        mark: Mark | None = Mark.of(picture, grid, box)
        if mark and mark.is_plain:
            raise CalibrationError(tr("that box is blank: draw it round the button while it is showing"))
        if name in START_MARKS:
            mark = Shot(Frame(picture, Region(0, 0, *picture.shape[1::-1])), box).menu_mark(grid)
        elif mark:
            lines = read_closely(picture, grid.grown(NEAR_CELLS).around(box), ())
            words = ScreenText(unknown=tuple(line.text for line in unknown_lines(lines))).remembered
            if words is None:
                raise CalibrationError(tr("that picture shows a price, so its buttons are never pressed by the bot"))
            mark = replace(mark, words=words | {without_numbers(PICTURE)})
        if not (mark and _is_near_board(grid.in_cells(box), grid.layout)):
            raise CalibrationError(tr(TOO_FAR, cells=SURROUNDINGS_CELLS))
        if name in (*START_MARKS, "notice") and any(self.sizes) and mark.find(self.picture, self.region):
            raise CalibrationError(
                tr("that also shows during play, and would be clicked then: use a picture of its screen")
            )
        return replace(self, marks={**self.marks, name: mark}, drawn=self.drawn | {name})

    def with_rest_of(self, saved: Profile) -> Self:
        """Take all but the skin from a profile. Its counters are left out if they do not fit this picture."""
        counters = saved.counters if counters_fit(self.picture, self.region, saved.counters) else Counters()
        return replace(self, counters=counters, marks=saved.marks, play=saved.play)

    def without(self, name: CounterName | MarkName) -> Self:
        if is_counter(name):
            return self._with_counter(name, None)
        return replace(self, marks={other: mark for other, mark in self.marks.items() if other != name})

    @property
    def is_without_board(self) -> bool:
        """Return whether a saved profile is being edited on a picture with no drop, such as a title screen."""
        return self.saved is not None and not any(self.sizes)

    @cached_property
    def skin(self) -> Skin:
        """Return the saved skin while it agrees with the sizes, since it has seen more boards. Else learn one."""
        if self.saved and self.is_without_board:
            return self.saved.skin
        board = self.saved and read_at(self.picture, self.region, self.saved).board
        if self.saved and board == self.board and self.saved.skin.shape == self.shape:
            return self.saved.skin
        return learn_skin(view_of(self.picture, self.region), self.sizes, self.max_size)

    @cached_property
    def mismatched_cells(self) -> dict[int, int]:
        """Return the cells that do not look like the others with their label, each with the size it looks like."""
        if not any(self.sizes):
            return {}
        match = Matcher(self.skin).read(view_of(self.picture, self.region))
        return {position: size for position, size in enumerate(match.sizes) if size != self.sizes[position]}

    @cached_property
    def untaught_cells(self) -> list[int]:
        """Return the drops that templates made from the other drops cannot read. A skin always reads its own drops."""
        if self.saved and self.skin is self.saved.skin:
            return []
        view, sizes, failed = view_of(self.picture, self.region), np.array(self.sizes), list[int]()
        ranks = np.array([np.count_nonzero(sizes[:at] == size) for at, size in enumerate(sizes)])
        repeats = (sizes > 0) & (np.bincount(sizes)[sizes] > 1)
        for half in (repeats & (ranks % 2 == parity) for parity in (0, 1)):
            match = Matcher(learn_skin(view, self.sizes, self.max_size, left_out=half)).read(view)
            is_read = (np.array(match.sizes) == sizes) & (match.scores >= MIN_CONFIDENCE)
            failed += np.flatnonzero(half & ~is_read).tolist()
        return sorted(failed)

    @property
    def problem(self) -> str:
        """Return why this cannot be saved, even if a person has checked it, or an empty string."""
        if not (any(self.sizes) or self.saved):
            return tr("the board has no drop to learn from: use one with a level dealt")
        drawn = {name: area for name, area in self.areas.items() if name in self.drawn}
        if far := [name for name in ITEMS if name in drawn and not _is_near_board(drawn[name], self.region.layout)]:
            return tr(
                "the box for {item} is now too far from the grid: remove it, or draw it again", item=tr(ITEMS[far[0]])
            )
        if not self.mismatched_cells:
            return ""
        (position, size), *others = self.mismatched_cells.items()
        row, column = self.shape.cell_at(position)
        problem = tr(
            "row {row}, column {column} looks like a {size}, but the board you gave has a {given}",
            row=row,
            column=column,
            size=size,
            given=self.sizes[position],
        )
        return sentences(problem, tr("{count} cells differ in all", count=1 + len(others)) if others else "")

    @property
    def areas(self) -> dict[str, Region]:
        """Return the place of each counter and mark, in cells."""
        parts = {name: getattr(self.counters, name) for name in COUNTER_NAMES} | dict(self.marks)
        return {name: part.area for name, part in parts.items() if part}

    def profile(self) -> Profile:
        return Profile(self.skin, self.region, self.counters, self.marks, self.play)

    def _labelled(self, region: Grid, sizes: Sizes, doubt: str) -> Self:
        max_size = max(self.max_size, *sizes) if self.saved else likely_max_size(sizes, region.layout)
        return replace(self, region=region, sizes=sizes, max_size=max_size, doubt=doubt)

    def _with_counter(self, name: CounterName, counter: Counter | None) -> Self:
        tank, level, score = (counter if it == name else getattr(self.counters, it) for it in COUNTER_NAMES)
        confirmed = counter is not None if name == "tank" else self.counters.confirmed
        return replace(self, counters=Counters(tank, level, score, confirmed))

    def _moved_to(self, region: Grid) -> Self:
        def moved(area: Region) -> Region:
            return region.in_cells(self.region.part(area))

        counters, marks = self.counters, dict(self.marks)
        for name in COUNTER_NAMES:
            if name in self.drawn and (counter := getattr(counters, name)):
                counters = replace(counters, **{name: replace(counter, area=moved(counter.area))})
        for key, mark in self.marks.items():
            if key in self.drawn:
                button = mark.button and moved(Region(*mark.button, 0, 0)).centre
                marks[key] = replace(mark, area=moved(mark.area), button=button)
        return replace(self, region=region, counters=counters, marks=marks)

    def _snapped(self, rough: Grid) -> Grid:
        """Return the grid that the drops suggest, if it is close to the one drawn by hand."""
        x, y, width, height = rough.grown(0.6).rounded
        x, y = max(0, x), max(0, y)
        for found in discover(self.picture[y : y + height, x : x + width]):
            if found.grid and (region := found.grid.region.moved(x, y)).near(rough, 0.5):
                if region.layout != rough.layout:
                    continue
                return region if found.grid.match.sure else propose_grid(self.picture, region.layout, region) or region
        if Drops.at(self.picture, rough).count >= MIN_UNFRAMED_DROPS and (snapped := snap(self.picture, rough)).near(
            rough, MAX_SNAP_CELLS
        ):
            return snapped
        return propose_grid(self.picture, rough.layout, rough) or rough


def is_counter(name: CounterName | MarkName) -> TypeIs[CounterName]:
    return name in COUNTER_NAMES


def _is_near_board(area: Region, layout: Layout) -> bool:
    near = Region(0, 0, layout.columns, layout.rows).padded(SURROUNDINGS_CELLS, SURROUNDINGS_CELLS)
    return near.encloses(area) and min(area.width, area.height) > 0.05
