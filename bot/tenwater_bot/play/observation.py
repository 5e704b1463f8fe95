"""What perception tells the decision about one frame. Places are in the device's click units."""

from dataclasses import dataclass, field
from typing import Literal

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import Board
from tenwater_bot.play.reading import Reading, Relearnt
from tenwater_bot.vision.geometry import Point, Region
from tenwater_bot.vision.marks import Mark

SAME_PLACE_CELLS = 0.3  # a grid that is found this near the game's place is the same grid

ButtonKind = Literal["notice", "alert", "restart"]


@dataclass(frozen=True)
class Button:
    """Something other than a cell that can be pressed."""

    kind: ButtonKind
    point: Point


@dataclass(frozen=True)
class Playing:
    """A board with drops, every cell beyond doubt."""

    board: Board


@dataclass(frozen=True)
class Moving:
    """The board cannot be read because something on it moves."""

    why: str = "the board keeps moving"


@dataclass(frozen=True)
class LevelEnd:
    """The game's empty board, or a notice or continue button that the profile knows."""

    board_empty: bool = False
    button: Button | None = None
    why: str = "the level has ended, and no new one is dealt"


@dataclass(frozen=True)
class GameOver:
    """A board with drops, beside a tank that reads 0."""

    board: Board


@dataclass(frozen=True)
class Dialog:
    """A browser's alert, or an unknown card that lies within the board. It has no `button` if that is in doubt."""

    button: Button | None = None
    card: Mark | None = field(default=None, compare=False)
    why: str = "a notice covers the board"


@dataclass(frozen=True)
class Covered:
    """The game is in its place, but its board cannot be read."""

    why: str


@dataclass(frozen=True)
class NotFound:
    """Nothing shows that the game is in its place."""

    why: str


Scene = Playing | Moving | LevelEnd | GameOver | Dialog | Covered | NotFound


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
    tank: int | None = None  # as read from the screen
    looks_empty: bool = False  # no cell reads as a drop
    shows_drops: bool = True  # a drop shows in a cell that nothing covers
    restart: Button | None = None  # the marked restart button, if it is showing
    candidates: tuple[Candidate, ...] | None = None  # None unless the whole screen was searched
    relearnt: Relearnt | None = field(default=None, repr=False)  # a skin that reads the board, where this one cannot
    frame: Frame | None = field(default=None, repr=False)  # this and `reading` are for learners and the recording
    reading: Reading = field(default_factory=Reading, repr=False)


def button_of(scene: Scene) -> Button | None:
    """Return the button that would close a scene."""
    return scene.button if isinstance(scene, LevelEnd | Dialog) else None


def describe(scene: Scene) -> str:
    """Return a scene in one line, for the log."""
    return f"{type(scene).__name__}: {scene.board if isinstance(scene, Playing | GameOver) else scene.why}"


def same_scene(first: Scene, second: Scene, slack: float) -> bool:
    """Return whether two scenes are of one kind, with the same board, or the same button within `slack`."""
    if type(first) is not type(second) or isinstance(first, Playing | GameOver):
        return first == second
    return same_button(button_of(first), button_of(second), slack)


def same_button(first: Button | None, second: Button | None, slack: float) -> bool:
    if not (first and second):
        return first == second
    return first.kind == second.kind and all(
        abs(a - b) <= slack for a, b in zip(first.point, second.point, strict=True)
    )
