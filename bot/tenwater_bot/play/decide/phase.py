"""The phases of a run. Each holds only its own fields, which go when it is left. `steps/` has what each does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from tenwater_bot.play.actions import NamedMark
from tenwater_bot.play.decide.click import PendingClick
from tenwater_bot.play.observation import Button
from tenwater_bot.play.timer import Timer
from tenwater_bot.vision.screens.table import SceneRule

Pages = tuple[tuple[SceneRule, Button], ...]  # the screens and buttons pressed on the way to a game's first board


@dataclass(frozen=True)
class Notice:
    """The notice between this level and the next."""

    first_seen: float
    last_seen: float
    mark: NamedMark | None  # its picture or its button's, unless the profile knows it
    pressed_at: float | None = None
    presses: int = 0


class Lead(IntEnum):
    """What a stop on the tour of a page may show, from the least to the most likely way into the game."""

    NONE = 0
    SCREEN = 1  # that is not understood
    NAMED_SCREEN = 2  # the same on a stage that names the game
    PAINTED_BUTTON = 3  # a Start button that is part of a big image, such as a thumbnail
    OTHER_BUTTON = 4  # one on no stage
    STAGE = 5  # with a Start button
    NAMED_STAGE = 6


@dataclass(frozen=True)
class Survey:
    """What the tour of a page has shown so far."""

    tour: int = 0
    looks: int = 0  # at stops, in all tours
    leads: Mapping[int, Lead] = field(default_factory=dict)  # by stop
    ignored: frozenset[int] = frozenset()  # the stops whose button has done nothing
    at: tuple[int, int] | None = None  # the lap and the stop that are being looked at
    since: float = 0

    @property
    def best(self) -> Lead:
        return max(self.leads.values(), default=Lead.NONE)


@dataclass(frozen=True)
class Searching:
    """Looking for a game, on the whole screen."""

    pages: Pages = ()
    is_centred: bool = False  # the board that the search found has been scrolled to
    survey: Survey = field(default_factory=Survey)


@dataclass(frozen=True)
class Confirming:
    """Waiting for the board that was found to hold still."""

    pages: Pages = ()
    survey: Survey = field(default_factory=Survey)  # to go on with, if the board does not hold


@dataclass(frozen=True)
class Ready:
    """A board is at rest, and is clicked once there is a plan."""

    since: float = 0
    settled_s: float = 0  # how long it took to come to rest


@dataclass(frozen=True)
class AwaitingResult:
    """Waiting for a board at rest, after a click or an interruption."""

    click: PendingClick | None = None
    notice: Notice | None = None
    was_asked: bool = False  # the user has been asked to click


@dataclass(frozen=True)
class LevelEnding(AwaitingResult):
    """Awaiting the next deal, since the board was seen cleared."""

    deal: Timer = Timer()  # from the last moment at which the game was waiting for the bot


@dataclass(frozen=True)
class GameLost:
    """The game is lost, and another may be started."""

    pages: Pages = ()
    was_asked: bool = False  # the user has been asked to click


Phase = Searching | Confirming | Ready | AwaitingResult | LevelEnding | GameLost
