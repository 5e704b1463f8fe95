"""The state of a run, and the decision that makes the next one. Both are frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, Self

from typing_extensions import TypeVar

from tenwater_bot.devices.base import Capabilities
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import Rules
from tenwater_bot.learning.level import LevelCount
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import Action, Evidence, Wait
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.click import Change, PendingClick
from tenwater_bot.play.decide.hypotheses import Hypotheses, Status
from tenwater_bot.play.decide.pace import Pace
from tenwater_bot.play.decide.phase import AwaitingResult, GameLost, Phase, Ready, Searching
from tenwater_bot.play.events import AnyEvent, Ending, GameResult, NoteEvent, PlayerName
from tenwater_bot.play.observation import Candidate, Observation, Picture
from tenwater_bot.play.timer import SLOW_TICK_S, Timer, response_s
from tenwater_bot.solver.strategies import NamedStrategy
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Grid

MAX_SKIPPED_LEVELS = 2  # in which an empty cell was not filled, before empty cells are left alone for the run

InPhase = TypeVar("InPhase", bound=Phase, default=Phase, covariant=True)
NextPhase = TypeVar("NextPhase", bound=Phase)


@dataclass(frozen=True)
class Settings:
    """What the user asked for."""

    rules: Rules | None = None
    tank: int | None = None
    levels: int | None = None
    minutes: float | None = None
    games: int = 1
    patience_s: float = 60
    once: bool = False  # plan one move and stop
    rivals: tuple[Rules, ...] | None = None  # in place of those derived from `rules`, to repeat a recorded plan
    score: int | None = None  # to stop at
    is_attended: bool = True  # someone may be there to press a button that is not understood
    strategy: NamedStrategy | None = None  # that chooses each click in place of the search

    @property
    def first_count(self) -> TankCount:
        return TankCount() if self.tank is None else TankCount(self.tank, "given")


@dataclass(frozen=True)
class LiveGame:
    """The game that is being played."""

    tank: TankCount = TankCount()
    level: LevelCount = LevelCount()
    began_at: float | None = None
    board: Board | None = None  # the last one at rest
    score: int | None = None  # as read since the last chain
    last_score: int | None = None
    levels: int = 0  # cleared
    clicks: int = 0
    probe: Move | None = None  # a click on an empty cell that changed nothing, until the game proves to be running


@dataclass(frozen=True)
class Stall:
    """What has been tried since the last progress."""

    since: float = 0
    said: frozenset[str] = frozenset()
    parked_at: float | None = None  # when the pointer was moved off the board
    candidates: tuple[Candidate, ...] = ()  # of the last search


@dataclass(frozen=True)
class Run(Generic[InPhase]):
    """All that the decision remembers between frames."""

    settings: Settings
    player: "Player"
    capabilities: Capabilities
    phase: InPhase
    game: LiveGame
    place: Grid = Grid(0, 0, 0, 0)  # the grid on the screen, once it is found
    games: tuple[GameResult, ...] = ()  # that are over
    stall: Stall = Stall()
    pace: Pace = Pace()
    hypotheses: Hypotheses = Hypotheses()
    deadline: Timer | None = None
    searched_at: float = 0
    next_scroll: Timer | None = None  # None until the first scroll
    may_ask_tank: bool = False  # the game was under way when the run began, and the user has not been asked
    skipped_levels: frozenset[int] = frozenset()  # by `levels_cleared`: an empty cell was tried or advised in vain
    deals: frozenset[Board] = frozenset()  # the first board of each level
    announced: tuple[Rules, tuple[Rules, ...]] | None = None  # rules and rivals
    taps: bool = False  # clicks are made by touch
    pictures: tuple[Picture, ...] = ()  # boards that have ignored their trial click

    @property
    def response_s(self) -> float:
        """Return how long the game is given to answer a click, on this device."""
        return response_s(self.capabilities.capture_s)

    @property
    def click(self) -> PendingClick | None:
        return self.phase.click if isinstance(self.phase, AwaitingResult) else None

    @property
    def levels_cleared(self) -> int:
        return self.game.levels + sum(game.levels for game in self.games)

    @property
    def has_all_levels(self) -> bool:
        return self.settings.levels is not None and self.levels_cleared >= self.settings.levels

    @property
    def may_probe(self) -> bool:
        """Return whether a plan may try an empty cell, where it is unknown if the game takes such a click."""
        is_skipped = self.levels_cleared in self.skipped_levels or len(self.skipped_levels) >= MAX_SKIPPED_LEVELS
        return not (is_skipped or self.hypotheses.allows_one_click)

    @property
    def expected(self) -> tuple[Board, ...]:
        """Return the boards that would be no surprise."""
        if not (click := self.click):
            return (self.game.board,) if self.game.board else ()
        if (click.emptied or click.was_hidden) and click.is_chain:
            return tuple(dict.fromkeys((click.predicted, click.before.cleared())))
        return click.predicted, click.before

    def is_out_of_time(self, now: float) -> bool:
        return self.deadline is not None and self.deadline.reached(now)

    def entering(self: "Run[Any]", phase: NextPhase) -> "Run[NextPhase]":
        return replace(self, phase=phase)

    def progressed(self, now: float) -> Self:
        """Return this run with a new stall. That also resets the guard's watchdog and retries."""
        return replace(self, stall=Stall(now))

    def with_phase(self: "Run[Any]", **changes: Any) -> "Run[InPhase]":
        return replace(self, phase=replace(self.phase, **changes))

    def with_click(self, **changes: Any) -> "Run[InPhase]":
        return self.with_phase(click=replace(self.click, **changes)) if self.click else self

    def with_game(self, **changes: Any) -> Self:
        return replace(self, game=replace(self.game, **changes))

    def holding(self, **statuses: Status) -> Self:
        return replace(self, hypotheses=replace(self.hypotheses, **statuses))

    def with_stall(self, **changes: Any) -> Self:
        return replace(self, stall=replace(self.stall, **changes))

    def with_score(self, score: int | None) -> Self:
        """Take in a reading of the score, if there is one."""
        return self if score is None else self.with_game(score=score, last_score=score)

    def with_empty_cell_skipped(self) -> Self:
        return replace(self, skipped_levels=self.skipped_levels | {self.levels_cleared})

    def with_game_ended(self, ending: Ending, now: float) -> Self:
        game = self.game
        result = GameResult(
            levels=game.levels,
            level=game.level.value,
            level_source=game.level.source,
            score=game.last_score,
            score_is_final=game.score == game.last_score,
            clicks=game.clicks,
            duration=0 if game.began_at is None else round(now - game.began_at, 1),
            player=self.player.name,
            ended=ending,
        )
        return replace(self, games=(*self.games, result)).with_game(levels=0, clicks=0)


@dataclass(frozen=True)
class Decision:
    """The run, events and evidence that hold once the action is carried out. If it is refused, none of them do."""

    run: Run
    action: Action = Wait(0)
    events: tuple[AnyEvent, ...] = ()
    evidence: tuple[Evidence, ...] = ()

    def then(self, later: "Decision") -> "Decision":
        """Return a later decision of the same tick, with this one's events and evidence before its own."""
        return Decision(later.run, later.action, self.events + later.events, self.evidence + later.evidence)

    def noting(self, text: str, is_waiting: bool = False) -> Self:
        """Add a note for the user."""
        return replace(self, events=(*self.events, NoteEvent(text=text, is_waiting=is_waiting)))

    def saying(self, text: str, is_waiting: bool = False) -> Self:
        """Add a note for the user, unless it has been given since the last progress."""
        said = self.run.stall.said
        if text in said:
            return self
        return replace(self, run=self.run.with_stall(said=said | {text})).noting(text, is_waiting)

    def waiting(self, why: str) -> Self:
        """Say once what the bot is waiting for."""
        return self.saying(tr("waiting: {why}", why=why), is_waiting=True)


class Player(Protocol):
    """Who makes the moves. The methods that have a body say what a player does who has nothing to add."""

    name: ClassVar[PlayerName]
    needs_mouse: ClassVar[bool]
    after_loss: ClassVar[str]  # what the user is told when games are left
    still_s: ClassVar[Mapping[Change, float]]  # how long a board must be still, by how it follows from the click

    def move(self, run: Run[Ready], seen: Observation, advice: Advice, click: PendingClick) -> Decision:
        """Make a planned click, or advise it."""

    def unanswered(self, run: Run[AwaitingResult], seen: Observation, click: PendingClick) -> Decision:
        """Deal with a click that has changed nothing, though the game has had its time."""
        return Decision(run, Wait())

    def doubt(self, run: Run[AwaitingResult], seen: Observation, advice: Advice, board: Board) -> Decision | None:
        """Return what to do before a board at rest is believed, if anything."""
        return None

    def infer(self, run: Run[AwaitingResult], seen: Observation, advice: Advice, board: Board) -> Run[AwaitingResult]:
        """Return the run with the click that has really led to a board."""
        return run

    def count(self, run: Run[AwaitingResult], click: PendingClick, moves: tuple[Move, ...]) -> Run[AwaitingResult]:
        """Return the run once these moves are known to have been made."""
        return run

    def plan_to_beat(self) -> tuple[Cell, ...]:
        return ()

    def may_press(self, run: Run, now: float) -> bool:
        """Return whether a button may be pressed during play."""
        return False

    def ask(self, waiting: Decision, seen: Observation, situation: str) -> Decision | None:
        """Ask the user to press a button that is not known, or stop if there is no one to ask."""
        return None

    def start_game(self, run: Run[Searching], seen: Observation, looking: Decision) -> Decision | None:
        """Get past a screen that comes before the game. `looking` goes on with the search."""
        return None

    def restart(self, run: Run[GameLost], seen: Observation) -> Decision:
        """Start a game after a lost one."""
        return Decision(run, Wait(SLOW_TICK_S))
