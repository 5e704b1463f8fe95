"""What perception tells the decision about one frame. Places are in the device's click units."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tenwater_bot.devices.base import Frame, PageState, Position
from tenwater_bot.game.board import Board
from tenwater_bot.reading.reading import Reading, Relearnt
from tenwater_bot.vision.geometry import SIDE, SURROUNDINGS_CELLS, Point, Region
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.numbers import Number

SAME_PLACE_CELLS = 0.3  # a grid that is found this near the game's place is the same grid

BUTTON_CELLS = (1.6, 0.6)  # the least that is remembered around a button

ButtonKind = Literal["notice", "alert", "restart", "start"]


class DeviceSnapshot(NamedTuple):
    """What the device shows at one moment."""

    frame: Frame
    time: float
    monitors: Sequence[Region]
    pointer: Position | None = None
    page: PageState | None = None


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame, and the box in it that was pressed."""

    frame: Frame
    box: Region

    def button_mark(self, place: Region) -> Mark | None:
        """Return the button's picture, or the whole scene's if there is nothing to see at the button."""
        around = Region(*self.box.centre, 0, 0).padded(*(cells * place.width / SIDE / 2 for cells in BUTTON_CELLS))
        return self._mark(place, self.box.around(around)) or self.scene_mark(place)

    def scene_mark(self, place: Region) -> Mark | None:
        return self._mark(place, place.around(self.box))

    def _mark(self, place: Region, area: Region) -> Mark | None:
        grid, box, area = map(self.frame.in_pixels, (place, self.box, area.within(self.frame.area)))
        mark = Mark.of(self.frame.pixels, grid, area, box.centre)
        is_near = place.grown(SURROUNDINGS_CELLS - 0.1).encloses(self.frame.on_screen(area))
        return mark if is_near and area.contains(*box.centre) and not mark.is_plain else None


@dataclass(frozen=True)
class Button:
    """Something other than a cell that can be pressed."""

    kind: ButtonKind
    point: Point
    label: str = ""
    shot: Shot | None = field(default=None, compare=False, repr=False)  # of one that was found by its label
    accepts: bool | None = None  # for a dialog that is answered through the browser: whether this is its OK


@dataclass(frozen=True)
class Numbers:
    """What the counters show."""

    tank: Number = field(default_factory=Number)
    level: Number = field(default_factory=Number)
    score: Number = field(default_factory=Number)


@dataclass(frozen=True)
class Playing:
    """A board with drops, every cell beyond doubt."""

    board: Board


@dataclass(frozen=True)
class Moving:
    """The board cannot be read because something on it moves."""

    why: str = "the board keeps moving"


@dataclass(frozen=True)
class Menu:
    """A title screen or a page of instructions."""

    button: Button | None = None
    is_known: bool = False  # to a profile
    why: str = "the game has not started"


@dataclass(frozen=True)
class LevelEnd:
    """The game's empty board, or a notice or continue button that the profile knows."""

    board_empty: bool = False
    button: Button | None = None
    why: str = "the level has ended, and no new one is dealt"
    is_announced: bool = False  # in words


@dataclass(frozen=True)
class GameOver:
    """The game says that it is lost. The button is an alert's, or in the search for a game, the one that restarts."""

    button: Button | None = None
    why: str = "the game says that it is over"


@dataclass(frozen=True)
class Dialog:
    """A browser's alert, or an unknown notice over the board. It has no `button` if that is in doubt."""

    button: Button | None = None
    card: Mark | None = field(default=None, compare=False)
    why: str = "a notice covers the board"
    is_announced: bool = False  # its words say that the level is cleared


@dataclass(frozen=True)
class Covered:
    """The game is in its place, but its board cannot be read."""

    why: str


@dataclass(frozen=True)
class NotFound:
    """Nothing shows that the game is in its place."""

    why: str


Scene = Playing | Moving | Menu | LevelEnd | GameOver | Dialog | Covered | NotFound


@dataclass(frozen=True)
class Candidate:
    """A grid that a search of the whole screen found. It may be the game, or only a picture of it."""

    place: Region
    board: Board | None
    shows_drops: bool = True


@dataclass(frozen=True)
class Observation:
    """All that one frame shows."""

    time: float
    scene: Scene
    still_s: float = 0  # for how long the grid's pixels have not changed
    scene_s: float = 0  # for how long the scene has been the same, though its pixels may move
    hidden_s: float = 0  # for how long no board with drops has been readable
    numbers: Numbers = field(default_factory=Numbers)
    counters: Counters | None = None  # that a search has found, where the profile has others
    is_reading: bool = False  # the text is still being searched for
    words: tuple[str, ...] = ()  # the game's own, on a scene with no board
    user_clicks: tuple[Shot, ...] = field(default=(), repr=False)  # on the game's screens, since the last board
    looks_empty: bool = False  # no cell reads as a drop
    shows_drops: bool = True  # a drop shows in a cell that nothing covers
    restart: Button | None = None  # the restart button, if it is showing and was asked for
    candidates: tuple[Candidate, ...] | None = None  # None unless the whole screen was searched
    relearnt: Relearnt | None = field(default=None, repr=False)  # a skin that reads the board, where this one cannot
    frame: Frame | None = field(default=None, repr=False)  # this and `reading` are for learners and the recording
    reading: Reading = field(default_factory=Reading, repr=False)


def button_of(scene: Scene) -> Button | None:
    """Return the button that would close a scene."""
    return scene.button if isinstance(scene, Menu | LevelEnd | GameOver | Dialog) else None


def describe(scene: Scene) -> str:
    """Return a scene in one line, for the log."""
    return f"{type(scene).__name__}: {scene.board if isinstance(scene, Playing) else scene.why}"


def same_scene(first: Scene, second: Scene, slack: float) -> bool:
    """Return whether two scenes are of one kind, with the same board, or the same button within `slack`."""
    if type(first) is not type(second) or isinstance(first, Playing):
        return first == second
    return same_button(button_of(first), button_of(second), slack)


def same_button(first: Button | None, second: Button | None, slack: float) -> bool:
    if not (first and second):
        return first == second
    return (first.kind, first.accepts) == (second.kind, second.accepts) and all(
        abs(a - b) <= slack for a, b in zip(first.point, second.point, strict=True)
    )
