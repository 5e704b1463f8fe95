"""What the loop tells its listeners. These are also the lines of `--json` and of a recording."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, RootModel

from tenwater_bot.game.moves import BoardField, CellField, Move, TankField
from tenwater_bot.game.rules import Rules

Ending = Literal[
    "levels", "minutes", "lost", "planned", "declined", "no-board", "unreadable", "unsettled", "stuck",
    "fail-safe", "interrupted", "desktop",
]  # fmt: skip


class Event(BaseModel):
    seconds: Annotated[float, Field(allow_inf_nan=False)] = 0  # since the start


class NoteEvent(Event):
    event: Literal["note"] = "note"
    text: str


class RulesEvent(Event):
    event: Literal["rules"] = "rules"
    rules: Rules
    rivals: Annotated[list[Rules], Field(max_length=16)] = []


class MoveEvent(Event):
    """One frame that was decided on: what was read, and the click that was made or advised."""

    event: Literal["seen"] = "seen"
    file: str | None = None
    board: BoardField | None = None
    region: tuple[int, int, int, int] | None = None
    tank: TankField | None = None  # as read from the screen
    confidence: Annotated[float, Field(allow_inf_nan=False)] = 0
    why: str = ""  # there is no board
    level: int = 1
    count: TankField = 0  # the tank that was planned with: read, or else counted
    click: CellField | None = None
    plan: tuple[CellField, ...] = ()
    clears: bool = False
    predicted: BoardField | None = None
    waits: dict[str, float] = {}  # seconds from the board at rest to the click, by what they went on
    differs: str = ""  # in a replay, from what was recorded
    view: Any = Field(default=None, exclude=True)  # the game's part of the frame


class ResultEvent(Event):
    """What the last click did."""

    event: Literal["moved"] = "moved"
    move: Move
    surprise: bool


class PressEvent(Event):
    event: Literal["dismissed"] = "dismissed"
    what: Literal["notice", "alert", "restart"]


class ClearedEvent(Event):
    event: Literal["cleared"] = "cleared"
    levels: int
    tank: TankField


class EndedEvent(Event):
    event: Literal["ended"] = "ended"
    levels: int
    clicks: int
    tank: TankField
    ended: Ending
    reason: str
    views: Any = Field(default=(), exclude=True)  # the last frames, when something went wrong


AnyEvent = NoteEvent | RulesEvent | MoveEvent | ResultEvent | PressEvent | ClearedEvent | EndedEvent
Listener = Callable[[AnyEvent], None]


class Line(RootModel[Annotated[AnyEvent, Field(discriminator="event")]]):
    """Any event, for parsing."""
