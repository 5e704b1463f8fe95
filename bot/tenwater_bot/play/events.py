"""The events that the loop gives its listeners. They are also the lines of `--json` and of a recording."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, RootModel

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board
from tenwater_bot.game.moves import BoardField, CellField, Move, TankField
from tenwater_bot.game.rules import ASSUMED, Record, Rules
from tenwater_bot.learning.level import LevelSource
from tenwater_bot.learning.tank import Source
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.solver.plan import Plan
from tenwater_bot.vision.screens.table import PressName

Ending = Literal[
    "levels", "minutes", "score", "lost", "cleared", "planned", "declined", "no-board", "no-score", "unreadable",
    "unsettled", "unsure", "stuck", "fail-safe", "interrupted", "desktop", "browser", "navigated", "phone", "error",
]  # fmt: skip
PlayerName = Literal["bot", "person"]
Seconds = Annotated[float, Field(allow_inf_nan=False)]


class Event(Record):
    seconds: Seconds = 0  # since the start
    event: str


class NoteEvent(Event):
    """A message for the user."""

    event: Literal["note"] = "note"
    text: str
    is_waiting: bool = Field(default=False, exclude=True, repr=False)  # it says why the bot is not playing


class RulesEvent(Event):
    """The rules that plans are made with from now on."""

    event: Literal["rules"] = "rules"
    rules: Rules
    rivals: list[Rules] = Field(default_factory=list, max_length=16)
    is_probing: bool = False  # it is not yet known whether an empty cell takes a click
    is_named: bool = False  # the user has chosen these rules


class Suggestion(Record):
    """A click that is made or advised, and the plan that it begins."""

    count: TankField = 0  # the tank that was planned with
    tank_source: Source = "counted"  # of `count`
    click: CellField | None = None
    plan: tuple[CellField, ...] = ()
    clears: bool = False
    strategy: str = ""  # that chose the click, unless the search did. Its plan is that one click
    winnable: bool | None = None  # False only if that is proven, for a tank and payouts that are known
    net: int | None = None  # drops that a clearing plan is expected to gain, without the level's reward
    may_pay_more: bool = False  # `net` counts on no refund, since the game has had no occasion to show one
    rules_assumed: bool = False  # the plan is for any known game, and `net` is that of tick rules
    cost: int | None = None  # drops that a person's last move lost against the plan before this one
    followed: bool = False  # that move was the advised one
    predicted: BoardField | None = None
    waits: Mapping[str, float] = {}  # seconds from the board at rest to the click, by what they went on

    @classmethod
    def from_plan(cls, board: Board, plan: Plan, rules: Rules, tank: int, source: Source) -> Self:
        click = plan.clicks[0] if plan.clicks else None
        return cls(
            count=tank,
            tank_source=source,
            click=click,
            plan=plan.clicks,
            clears=plan.cleared,
            winnable=plan.winnable,
            net=plan.net if plan.cleared else None,
            rules_assumed=rules == ASSUMED,
            predicted=click and kernel.click(board, click, rules)[0],
        )

    @property
    def is_advice(self) -> bool:
        """Return whether the click was only advised. One that the bot made has its waits."""
        return not self.waits


class FrameEvent(Suggestion, Sighting, Event):
    """A frame that was decided on. It is the adapter that gives a sighting and a suggestion one flat set of keys."""

    event: Literal["seen"] = "seen"
    differs: str = ""  # in a replay, from what was recorded
    recorded: Any = Field(default=None, exclude=True, repr=False)  # in a replay, the log's own event

    @classmethod
    def joining(cls, sighting: Sighting, suggestion: Suggestion | None = None) -> Self:
        return cls(**dict(sighting), **dict(suggestion or ()))


class MoveResultEvent(Event):
    """What the last click did."""

    event: Literal["moved"] = "moved"
    move: Move
    surprise: bool
    disturbed: bool = False  # another click may have had a part in it, so nothing is learnt from it


class PressEvent(Event):
    """A button was pressed."""

    event: Literal["dismissed"] = "dismissed"
    what: PressName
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


class GameResult(Record):
    """One game of a run."""

    levels: int  # cleared
    level: int  # reached
    level_source: LevelSource
    score: int | None  # the last that was read
    score_is_final: bool = True  # no chain has run since
    clicks: int  # a person's are those that the boards have shown
    duration: Seconds | None = None
    player: PlayerName = "bot"
    ended: Ending


class GameEvent(Event):
    """A game has ended."""

    event: Literal["game"] = "game"
    game: GameResult
    is_confirmed: bool = Field(default=True, exclude=True, repr=False)  # a click has shown that it was a live game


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
