"""The events that the loop gives its listeners. They are also the lines of `--json` and of a recording."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, RootModel

from tenwater_bot.game.moves import BoardField, CellField, Move, TankField
from tenwater_bot.game.rules import Rules
from tenwater_bot.learning.level import LevelSource
from tenwater_bot.learning.tank import Source
from tenwater_bot.play.observation import ButtonKind
from tenwater_bot.reading.reading import Reading
from tenwater_bot.vision.geometry import Region

Ending = Literal[
    "levels", "minutes", "score", "lost", "cleared", "planned", "declined", "no-board", "no-score", "unreadable",
    "unsettled", "stuck", "fail-safe", "interrupted", "desktop", "browser", "navigated", "error",
]  # fmt: skip
SceneName = Literal["playing", "menu", "level-end", "game-over", "dialog", "covered", "none"]
Player = Literal["bot", "person"]
Seconds = Annotated[float, Field(allow_inf_nan=False)]


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    seconds: Seconds = 0  # since the start


class NoteEvent(Event):
    """A message for the user."""

    event: Literal["note"] = "note"
    text: str


class RulesEvent(Event):
    """The rules that plans are made with from now on."""

    event: Literal["rules"] = "rules"
    rules: Rules
    rivals: Annotated[list[Rules], Field(max_length=16)] = []


class FrameEvent(Event):
    """One frame that was decided on: what was read, and the click that was made or advised."""

    event: Literal["seen"] = "seen"
    file: str | None = None
    board: BoardField | None = None
    region: tuple[int, int, int, int] | None = None
    tank: TankField | None = None  # as read from the screen
    confidence: Annotated[float, Field(allow_inf_nan=False)] = 0
    why: str = ""  # there is no board
    others: tuple[tuple[int, int, int, int], ...] = ()  # the grids of more games in the same picture
    scene: SceneName = "playing"
    button: tuple[int, int] | None = None  # that would be pressed to go on
    level: int | None = None
    level_source: LevelSource = "counted"
    score: int | None = None  # as read from the screen
    count: TankField = 0  # the tank that was planned with
    tank_source: Source = "counted"  # of `count`
    click: CellField | None = None
    plan: tuple[CellField, ...] = ()
    clears: bool = False
    winnable: bool | None = None  # False only if that is proven, for a tank and payouts that are known
    net: int | None = None  # drops that a clearing plan is expected to gain, without the level's reward
    may_pay_more: bool = False  # `net` counts on no refund, since the game has had no occasion to show one
    rules_assumed: bool = False  # the plan is for any known game, and `net` is that of tick rules
    cost: int | None = None  # drops that a person's last move lost against the plan before this one
    followed: bool = False  # that move was the advised one
    predicted: BoardField | None = None
    waits: dict[str, float] = {}  # seconds from the board at rest to the click, by what they went on
    differs: str = ""  # in a replay, from what was recorded
    view: Any = Field(default=None, exclude=True, repr=False)  # the game's part of the frame
    reading: InstanceOf[Reading] = Field(default=Reading(), exclude=True, repr=False)  # of a still picture
    recorded: Any = Field(default=None, exclude=True, repr=False)  # in a replay, the log's own event

    @property
    def is_advice(self) -> bool:
        """Return whether the click was only advised. One that the bot made has its waits."""
        return not self.waits

    def scaled(self, factor: int) -> "FrameEvent":
        """Return this event with its places in a picture that is so many times larger than the one that was read."""

        def times(place: tuple[int, ...] | None) -> tuple[int, ...] | None:
            return place and tuple(factor * value for value in place)

        places = {"region": times(self.region), "button": times(self.button), "others": tuple(map(times, self.others))}
        return self.model_copy(update=places)

    @classmethod
    def of(cls, reading: Reading, place: Region | None, tank: int | None) -> "FrameEvent":
        """Describe a reading, with no click yet."""
        return cls(
            board=reading.board,
            region=place.rounded if place and reading.board else None,
            tank=tank,
            scene="playing" if reading.board else "covered" if reading.grid else "none",
            confidence=reading.confidence,
            why=reading.why,
            others=tuple(other.rounded for other in reading.others),
            view=reading.grid.view if reading.grid else None,
        )


class MoveResultEvent(Event):
    """What the last click did."""

    event: Literal["moved"] = "moved"
    move: Move
    surprise: bool
    disturbed: bool = False  # another click may have had a part in it, so nothing is learnt from it


class PressEvent(Event):
    """A button was pressed."""

    event: Literal["dismissed"] = "dismissed"
    what: ButtonKind
    label: str = ""


class ClearedEvent(Event):
    """A level was cleared."""

    event: Literal["cleared"] = "cleared"
    levels: int
    tank: TankField
    tank_source: Source = "counted"
    level: int | None = None  # the one that was cleared
    level_source: LevelSource = "counted"
    score: int | None = None


class GameResult(BaseModel):
    """One game of a run."""

    model_config = ConfigDict(frozen=True)

    levels: int  # cleared
    level: int  # reached
    level_source: LevelSource
    score: int | None  # the last that was read
    score_is_final: bool = True  # no chain has run since
    clicks: int  # a person's are those that the boards have shown
    duration: Seconds | None = None
    player: Player = "bot"
    ended: Ending


class GameEvent(Event):
    """A game has ended."""

    event: Literal["game"] = "game"
    game: GameResult


class EndedEvent(Event):
    """The run has ended."""

    event: Literal["ended"] = "ended"
    levels: int
    clicks: int
    tank: TankField
    tank_source: Source = "counted"
    ended: Ending
    reason: str
    games: tuple[GameResult, ...] = ()
    views: Any = Field(default=(), exclude=True, repr=False)  # the last frames, when something went wrong


AnyEvent = NoteEvent | RulesEvent | FrameEvent | MoveResultEvent | PressEvent | ClearedEvent | GameEvent | EndedEvent
Listener = Callable[[AnyEvent], None]


class Line(RootModel[Annotated[AnyEvent, Field(discriminator="event")]]):
    """Any event, for parsing."""
