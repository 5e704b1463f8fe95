"""What a report shows, gathered from events: the moves, the levels and the games."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Cell
from tenwater_bot.game.rules import Rules
from tenwater_bot.play.events import (
    AnyEvent,
    ClearedEvent,
    EndedEvent,
    FrameEvent,
    GameEvent,
    GameResult,
    MoveResultEvent,
    NoteEvent,
    PressEvent,
    RulesEvent,
)
from tenwater_bot.translation import tr
from tenwater_bot.ui.scoreboard import press_text
from tenwater_bot.vision.jpeg import jpeg_text

Number = tuple[int | None, str]  # a value and its source
THUMBNAIL_PX = 640  # the longer side


@dataclass
class Step:
    """One frame, and what followed until the next."""

    seen: FrameEvent
    picture: str | None  # JPEG, in base 64
    game: int  # from 1
    results: list[MoveResultEvent] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    was_ignored: bool = False  # the game did not take the click
    is_tank_assumed: bool = False  # none had been read or given in this game
    unfit_rules: str = ""  # the name of the rules that a replay was given, if the move did not go by them
    outcome: str = ""  # of a move after which the game was lost

    @property
    def logged(self) -> FrameEvent:
        """Return the frame's event as the run logged it. In a replay, `seen` is today's reading."""
        return self.seen.recorded or self.seen

    @property
    def clicks(self) -> list[Cell]:
        """Return the clicks that were made. A person's are those that the boards suggest."""
        if self.results:
            return [result.move.click for result in self.results]
        click = self.logged.click
        return [click] if click and not self.seen.is_advice else []

    @property
    def is_surprise(self) -> bool:
        return any(result.surprise for result in self.results)


@dataclass
class Level:
    """One level of a game."""

    game: int
    first_step: int  # in its part
    number: Number
    tank_before: Number
    began_s: float
    ended_s: float
    tank_after: Number = (None, "counted")  # with the level's reward
    score: int | None = None
    outcome: str = ""  # "cleared", or the game's ending
    steps: list[Step] = field(default_factory=list)

    @property
    def clicks(self) -> int:
        return sum(len(step.clicks) for step in self.steps)


@dataclass
class Part:
    """One recording, or a series of screenshots, which has steps alone."""

    name: str
    is_recording: bool
    steps: list[Step] = field(default_factory=list)
    levels: list[Level] = field(default_factory=list)
    games: list[GameResult] = field(default_factory=list)
    ended: EndedEvent | None = None  # a recording that was cut off has none
    rules: RulesEvent | None = None  # the latest, which rest on the most moves
    given_rules: Rules | None = None  # of a replay
    is_whole: bool = True  # it is not one game out of several

    def extend(self, events: Iterable[AnyEvent]) -> None:
        for event in events:
            self.add(event)

    def add(self, event: AnyEvent) -> None:
        level = self._open_level
        if level:
            level.ended_s = max(level.ended_s, event.seconds)
        if isinstance(event, FrameEvent):
            self._add_step(event)
        elif isinstance(event, MoveResultEvent) and self.steps:
            self._add_result(self.steps[-1], event)
        elif isinstance(event, RulesEvent):
            self.rules = event
        elif isinstance(event, NoteEvent):
            self._note(event.text)
        elif isinstance(event, PressEvent):
            self._note(press_text(event))
        elif isinstance(event, ClearedEvent) and level:
            level.outcome, level.tank_after, level.score = "cleared", (event.tank, event.tank_source), event.score
            self._note(tr("level cleared"))
        elif isinstance(event, GameEvent):
            self.games.append(event.game)
            if level:
                level.outcome = event.game.ended
            if level and event.game.ended == "lost":
                level.steps[-1].outcome = tr("The game was lost after this move.")
        elif isinstance(event, EndedEvent):
            self.ended, self.games = event, list(event.games)
            if self.levels and (last := self.levels[-1]).outcome != "cleared":
                last.outcome, last.tank_after = last.outcome or event.ended, (event.tank, event.tank_source)

    @property
    def _open_level(self) -> Level | None:
        return self.levels[-1] if self.levels and not self.levels[-1].outcome else None

    def _note(self, text: str) -> None:
        if self.steps:
            self.steps[-1].notes.append(text)

    def _add_result(self, step: Step, result: MoveResultEvent) -> None:
        step.results.append(result)
        move, rules = result.move, self.given_rules
        if rules and not result.disturbed and move.after not in (None, kernel.click(move.before, move.click, rules)[0]):
            step.unfit_rules = rules.name

    def _add_step(self, event: FrameEvent) -> None:
        seen = event.recorded if event.view is None and event.recorded else event
        step = Step(seen.replace(view=None, reading=None), _jpeg(event), len(self.games) + 1)
        before = self.steps[-1] if self.is_recording and self.steps and self.steps[-1].game == step.game else None
        is_known = step.logged.tank is not None or step.logged.tank_source != "counted"
        step.is_tank_assumed = not is_known and (not before or before.is_tank_assumed)
        if self.steps and (last := self.steps[-1]).clicks and not last.results:
            last.was_ignored = last.logged.board == step.logged.board
        if self.is_recording and step.logged.board:
            self._level_for(step.logged, step.game).steps.append(step)
        self.steps.append(step)

    def _level_for(self, seen: FrameEvent, game: int) -> Level:
        """Return the level that a frame belongs to, which may begin with it."""
        if level := self._open_level:
            return level
        tank = seen.count, "read" if seen.tank is not None else seen.tank_source
        if self.levels and self.levels[-1].game == game and seen.tank is not None:
            self.levels[-1].tank_after = tank
        number = seen.level, seen.level_source
        self.levels.append(Level(game, len(self.steps), number, tank, seen.seconds, seen.seconds))
        return self.levels[-1]


def _jpeg(event: FrameEvent) -> str | None:
    if event.view is None:
        return None
    return jpeg_text(event.view, THUMBNAIL_PX)
