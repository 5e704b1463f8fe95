"""What a decision asks for: one action, and the evidence that goes to the learners."""

from dataclasses import dataclass

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.play.events import Ending
from tenwater_bot.play.observation import Button, Observation
from tenwater_bot.play.timer import TICK_S
from tenwater_bot.profile import MarkName
from tenwater_bot.reading.reading import Relearnt, Sighting
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.geometry import Point
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.text.counters import Counters


@dataclass(frozen=True)
class Wait:
    """Take the next frame after a pause."""

    seconds: float = TICK_S


@dataclass(frozen=True)
class Relocate:
    """Take the next frame of the whole screen, and search it."""

    after_s: float = 0


@dataclass(frozen=True)
class Scroll:
    """Bring a point to the middle of the page, or with none, go to the next stop on its tour. Then search it."""

    to: Point | None = None


@dataclass(frozen=True)
class Start:
    """Take up the game that was found, if the user agrees."""

    found: Sighting


@dataclass(frozen=True)
class Leave:
    """Give up a board that has turned out to be a picture, and search on."""


@dataclass(frozen=True)
class AskTank:
    """Ask the user what the tank holds."""


@dataclass(frozen=True)
class ClickCell:
    """Click a cell, provided that the screen still shows `board`."""

    point: Point
    board: Board


@dataclass(frozen=True)
class Press:
    """Press a button, provided that it is still showing, and no board but a lost game's."""

    button: Button
    board: Board | None = None


@dataclass(frozen=True)
class Park:
    """Move the pointer to the first of these points that is on the screen."""

    points: tuple[Point, ...]


@dataclass(frozen=True)
class Finish:
    """End the run."""

    ending: Ending
    reason: str


Action = Wait | Relocate | Scroll | Start | Leave | AskTank | ClickCell | Press | Park | Finish


@dataclass(frozen=True)
class ConfirmedFrames:
    """The frames before and after a click that did exactly what was predicted."""

    before: Observation
    after: Observation
    cell: Cell
    cost_one_drop: bool

    @property
    def has_counted(self) -> bool | None:
        """Return whether the tank has fallen by one, or None if these frames cannot show that."""
        higher, lower = self.before.numbers.tank.value, self.after.numbers.tank.value
        return higher == lower + 1 if self.cost_one_drop and higher is not None and lower is not None else None


@dataclass(frozen=True)
class NamedMark:
    """A screen or a button whose press made the game go on."""

    name: MarkName
    mark: Mark


@dataclass(frozen=True)
class WayToClick:
    """How the game has taken its first click."""

    needs_taps: bool


# A move teaches rules; frames teach the skin and where the tank is. A skin or counters replace those in use.
Evidence = Move | ConfirmedFrames | NamedMark | WayToClick | Skin | Relearnt | Counters
