"""The state of a run. It is a frozen value, and only `decide` makes the next one."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, Self

from tenwater_bot.game.board import EMPTY, FULL, Board, Cell
from tenwater_bot.game.moves import Move, can_follow
from tenwater_bot.game.rules import Payouts, Rules
from tenwater_bot.learning.level import LevelCount
from tenwater_bot.learning.tank import TankCount, TankEstimate
from tenwater_bot.play.events import Ending, FrameEvent, GameResult
from tenwater_bot.play.observation import Button, Candidate, Observation
from tenwater_bot.profile import MarkName
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.marks import Mark

MAX_SKIPPED_LEVELS = 2  # in which an empty cell was not filled, before empty cells are left alone for the run

Change = Literal["predicted", "possible", "new level", "none", "unexplained"]


@dataclass(frozen=True)
class Settings:
    """What the user asked for."""

    rules: Rules | None = None
    tank: int | None = None
    levels: int | None = None
    minutes: float | None = None
    games: int = 1
    patience_s: float = 60
    hints: bool = False  # advise a person, and click nothing
    once: bool = False  # plan one move and stop
    rivals: tuple[Rules, ...] | None = None  # in place of those derived from `rules`, to repeat a recorded plan
    score: int | None = None  # to stop at
    browser: Literal["visible", "headless"] | None = None  # the bot's own, if the game is in one


class Phase(Enum):
    """The states of the diagram in docs/architecture.md."""

    SEARCHING = auto()  # for a game, on the whole screen
    CONFIRMING = auto()  # that the board which was found holds still
    WAITING = auto()  # for a board at rest
    READY = auto()  # to click, once there is a plan
    LEVEL_END = auto()  # the board was seen cleared
    GAME_OVER = auto()  # the game is lost, and another may be started


@dataclass(frozen=True)
class PendingClick:
    """A click on a cell whose result has not been recorded yet."""

    before: Board
    cell: Cell
    predicted: Board
    tank: TankEstimate  # before the click
    observation: Observation  # just before the click
    event: FrameEvent
    time: float
    is_on_moving_drop: bool = False
    tries: int = 1
    alerts: int = 0  # tries that were answered by an alert
    alerted: bool = False  # since the latest try
    emptied: bool = False  # a frame since the click has shown no drops
    disturbed: bool = False  # another click may have had a part in the result
    is_inferred: bool = False  # from the board that a person has made, in place of the advised click
    earlier: tuple[Move, ...] = ()  # that person's moves up to `before`, which came too quickly to be seen at rest

    @property
    def is_chain(self) -> bool:
        return self.before[self.cell] == FULL

    @property
    def predicted_move(self) -> Move:
        return Move(before=self.before, click=self.cell, after=self.predicted)

    @property
    def may_have_cleared(self) -> bool:
        return self.is_chain and (self.emptied or self.predicted == EMPTY)

    def change_to(self, board: Board) -> Change:
        """Classify a board by how this click could have led to it."""
        if board == self.before:
            return "none"
        if board == self.predicted:
            return "predicted"
        if can_follow(self.before, self.cell, board):
            return "possible"
        drops_stayed = all(old in (0, new) for old, new in zip(self.before.cells, board.cells, strict=True))
        return "new level" if self.may_have_cleared and (self.emptied or not drops_stayed) else "unexplained"


@dataclass(frozen=True)
class Played:
    """What a person did after a hint."""

    advised: FrameEvent
    moves: tuple[Move, ...]
    surprise: bool
    payouts: Payouts | None  # that the hint was planned with

    @property
    def rest_of_plan(self) -> tuple[Cell, ...]:
        """Return the advised plan without the clicks that were made, in whatever order."""
        rest = list(self.advised.plan)
        for move in self.moves:
            if move.click in rest:
                rest.remove(move.click)
        return tuple(rest)


@dataclass(frozen=True)
class Notice:
    """The notice between this level and the next."""

    first_seen: float
    last_seen: float
    mark: tuple[MarkName, Mark] | None  # its picture or its button's, unless the profile knows it
    pressed_at: float | None = None


@dataclass(frozen=True)
class Pace:
    """What a game has shown about the waits that it needs."""

    restless_waits: int = 0  # in a row, that ended with the drops still moving
    is_careful: bool = False  # a click has gone unanswered, so no wait is left out any more
    unanimated: frozenset[int] = frozenset()  # the sizes whose top-up shows whole in its first frame
    top_up_s: float = 0  # the longest that the picture has moved on, once it showed a top-up's result
    takes_clicks_in_motion: bool = False
    hovers: int = 0  # the times that the pointer was rested on a drop, to find that out
    hovered_at: float | None = None  # if it rests there now
    last_click: Cell | None = None
    shown_at: float | None = None  # when its result first showed, if it was a top-up


@dataclass(frozen=True)
class State:
    """All that the decision remembers between frames."""

    settings: Settings
    phase: Phase = Phase.SEARCHING
    place: Region | None = None  # the grid on the screen
    board: Board | None = None  # the last one at rest
    pending: PendingClick | None = None
    played: Played | None = None  # since the last hint
    tank: TankCount = field(default_factory=TankCount)
    may_ask_tank: bool = False  # the game was under way when the run began, and the user has not been asked
    level: LevelCount = field(default_factory=LevelCount)
    score: int | None = None  # as read since the last chain
    last_score: int | None = None  # the last that was read in this game
    began_at: float | None = None  # of this game
    levels_cleared: int = 0  # these two are of the whole run
    clicks: int = 0
    games: tuple[GameResult, ...] = ()  # that are over
    deadline: float | None = None

    # The current wait. `progressed` resets these.
    progress_at: float = 0
    said: frozenset[str] = frozenset()
    parked_at: float | None = None  # when the pointer was moved off the board
    candidates: tuple[Candidate, ...] = ()  # of the last search

    searched_at: float = 0
    scrolled_at: float | None = None
    is_centred: bool = False  # the board that the search found has been scrolled to
    blocked_at: float = 0  # when something that the bot is to close was last in the way
    rested_at: float = 0  # when the board that is ready was found to be at rest
    settled_s: float = 0  # how long that took
    pace: Pace = Pace()
    pages: tuple[tuple[str, Button], ...] = ()  # the scenes and buttons pressed on the way to a game's first board
    was_asked: bool = False  # the user has been asked to click, and no board has shown since
    notice: Notice | None = None
    notice_stay_s: float = 0  # how long a notice has been seen to stay before it closed by itself
    probe: Move | None = None  # a click on an empty cell that changed nothing, until the game proves to be running
    skipped_levels: frozenset[int] = frozenset()  # by `levels_cleared`: an empty cell was tried or advised in vain
    deals: frozenset[Board] = frozenset()  # the first board of each level
    announced: tuple[Rules, tuple[Rules, ...]] | None = None  # rules and rivals

    @classmethod
    def initial(cls, settings: Settings) -> Self:
        return cls(settings, tank=TankCount() if settings.tank is None else TankCount(settings.tank, "given"))

    @property
    def has_all_levels(self) -> bool:
        return self.settings.levels is not None and self.levels_cleared >= self.settings.levels

    @property
    def may_probe(self) -> bool:
        """Return whether a plan may try an empty cell, where it is unknown if the game takes such a click."""
        return self.levels_cleared not in self.skipped_levels and len(self.skipped_levels) < MAX_SKIPPED_LEVELS

    @property
    def may_look_for_counters(self) -> bool:
        """Return whether a board may wait for a search. After a top-up the tank is found by what has changed."""
        return self.phase is Phase.CONFIRMING or self.board == EMPTY or bool(self.pending and self.pending.is_chain)

    @property
    def expects_no_animation(self) -> bool:
        return self.pending is not None and self.pending.before[self.pending.cell] in self.pace.unanimated

    @property
    def quick_result(self) -> Board | None:
        """Return the last top-up's result, if it may be clicked on before it is still."""
        click, pace = self.pending, self.pace
        if not (self.expects_no_animation or pace.takes_clicks_in_motion or pace.hovered_at is not None):
            return None
        if not click:
            return None if pace.shown_at is None else self.board
        return None if click.is_chain else click.predicted

    @property
    def expected(self) -> tuple[Board, ...]:
        """Return the boards that would be no surprise."""
        if not self.pending:
            return (self.board,) if self.board else ()
        if self.pending.emptied and self.pending.is_chain:
            return tuple(dict.fromkeys((self.pending.predicted, EMPTY)))
        return self.pending.predicted, self.pending.before

    def is_out_of_time(self, now: float) -> bool:
        return self.deadline is not None and now >= self.deadline

    def progressed(self, now: float) -> Self:
        """Return this state at the start of a new wait. That also resets the guard's watchdog and retries."""
        return replace(self, progress_at=now, said=frozenset(), parked_at=None, candidates=())

    def with_score(self, score: int | None) -> Self:
        """Take in a reading of the score, if there is one."""
        return self if score is None else replace(self, score=score, last_score=score)

    def with_game_ended(self, ending: Ending, now: float) -> Self:
        result = GameResult(
            levels=self.levels_cleared - sum(game.levels for game in self.games),
            level=self.level.value,
            level_source=self.level.source,
            score=self.last_score,
            score_is_final=self.score == self.last_score,
            clicks=self.clicks - sum(game.clicks for game in self.games),
            duration=0 if self.began_at is None else round(now - self.began_at, 1),
            player="person" if self.settings.hints else "bot",
            ended=ending,
        )
        return replace(self, games=(*self.games, result))

    def with_empty_cell_skipped(self) -> Self:
        return replace(self, skipped_levels=self.skipped_levels | {self.levels_cleared})
