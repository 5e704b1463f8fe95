"""What perception tells the decision about one frame. Places are in the device's click units."""

import math
from dataclasses import dataclass, field

from tenwater_bot.devices.base import Frame
from tenwater_bot.devices.focus import Focus
from tenwater_bot.game.board import Board
from tenwater_bot.play.timer import LONGEST_CHAIN_S
from tenwater_bot.reading.reading import Reading, Relearnt
from tenwater_bot.reading.shot import Shot
from tenwater_bot.translation import sentences, tr
from tenwater_bot.vision.geometry import Grid, Point, Region
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.table import ALERT, MOVING, SceneRule, Stage
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.numbers import Number
from tenwater_bot.vision.text.sentences import quote

SAME_PLACE_CELLS = 0.3  # a grid that is found this near the game's place is the same grid
RESTLESS_HOLD_S = 1.0  # that a scene must last to be believed, while its pixels move


@dataclass(frozen=True)
class Button:
    """Something other than a cell that can be pressed."""

    rule: SceneRule  # of the scene that it closes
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
class Scene:
    """What shows in the game's place. It has no `button` if that is in doubt."""

    rule: SceneRule
    board: Board | None = None  # a playable one
    button: Button | None = None
    detail: str = ""  # said in place of the rule's `why`
    board_empty: bool = False
    is_announced: bool = False  # its words say that the level is cleared
    is_known: bool = False  # a profile has a mark that looks like it, though its words may differ
    names_game: bool = True  # False for a screen before the game that may be an advert
    is_painted: bool = False  # its button is part of a big image on a page
    has_buttons: bool = False  # that may lead on, though none is known to
    card: Mark | None = None  # an unknown notice's picture

    @property
    def why(self) -> str:
        return self.detail or tr(self.rule.why)

    def is_like(self, other: "Scene", slack: float) -> bool:
        """Return whether another scene is of this kind, with the same board, and the same button within `slack`."""
        return (self.rule, self.board) == (other.rule, other.board) and same_button(self.button, other.button, slack)

    def __str__(self) -> str:
        return f"{self.rule.name}: {self.board or self.why}"


@dataclass(frozen=True)
class Candidate:
    """A grid that a search of the whole screen found. It may be the game, or only a picture of it."""

    place: Grid
    board: Board | None
    shows_drops: bool = True
    fits_profile: bool = True  # False if a profile that was named for it was made for another look or game


@dataclass(frozen=True)
class Picture:
    """A board that has ignored its trial click. It is known again by its drops and its size, wherever it shows."""

    board: Board
    width: float
    why: str

    def is_as_wide_as(self, place: Region) -> bool:
        return abs(place.width - self.width) <= SAME_PLACE_CELLS * self.width / self.board.shape.columns


@dataclass(frozen=True)
class Observation:
    """All that one frame shows."""

    time: float
    scene: Scene
    still_s: float = 0  # for how long the grid's pixels have not changed
    scene_s: float = 0  # for how long the scene has been the same, though its pixels may move
    hidden_s: float = 0  # for how long no board with drops has been readable
    numbers: Numbers = field(default_factory=Numbers)
    found_counters: tuple[Counters, ...] = ()  # the result of a search, where the profile has others
    is_unchanged: bool = False  # the grid is as in the frame before
    is_reading: bool = False  # the text is still being searched for
    words: tuple[str, ...] = ()  # the game's own, on a scene with no board
    is_understood: bool = True  # all of them are
    user_clicks: tuple[Shot, ...] = field(default=(), repr=False)  # on the game's screens, since the last board
    looks_empty: bool = False  # no cell reads as a drop
    shows_drops: bool = True  # a drop shows in a cell that nothing covers
    restart: Button | None = None  # the restart button, if it is showing and was asked for
    candidates: tuple[Candidate, ...] | None = None  # None unless the whole screen was searched
    focus: Focus | None = field(default=None, repr=False)
    relearnt: Relearnt | None = field(default=None, repr=False)  # a skin that reads the board, where this one cannot
    frame: Frame | None = field(default=None, repr=False)  # this and `reading` are for learners and the recording
    reading: Reading = field(default_factory=Reading, repr=False)

    @property
    def why(self) -> str:
        """Return what is in the way, with the words of a card that is."""
        is_card = self.words and self.scene.rule.outcome
        return sentences(self.scene.why, tr("It says {words}", words=quote(self.words)) if is_card else "")

    @property
    def lacks_tank(self) -> bool:
        """Return whether no tank is read here, and no place has been seen to count."""
        profile = self.reading.profile
        return profile is not None and not profile.counters.confirmed and self.numbers.tank.value is None

    @property
    def may_be_chain(self) -> bool:
        """Return whether this may be part of a running chain, one moment of which can look like any scene."""
        if self.hidden_s >= LONGEST_CHAIN_S or (self.scene.button and self.scene.button.rule is ALERT):
            return False
        return self.scene.rule is MOVING or not (self.still_s or self.scene_s >= RESTLESS_HOLD_S)

    def has_held(self, button: Button, stage: Stage) -> bool:
        """Return whether a button may be pressed at this stage of a run, has shown for long enough, and is read."""
        return not self.is_reading and self.scene_s >= button.rule.hold_s.get(stage, math.inf)


def same_button(first: Button | None, second: Button | None, slack: float) -> bool:
    if not (first and second):
        return first == second
    is_near = all(abs(a - b) <= slack for a, b in zip(first.point, second.point, strict=True))
    return is_near and (first.rule.press, first.accepts) == (second.rule.press, second.accepts)
