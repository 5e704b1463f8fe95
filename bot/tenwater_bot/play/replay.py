"""Advice for saved pictures. A recording's frames go through the play loop again, as dry runs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tenwater_bot.devices.pictures import PictureDriver
from tenwater_bot.game.rules import ASSUMED, Rules
from tenwater_bot.learning.tank import Source, TankCount
from tenwater_bot.play.decide.phase import Confirming
from tenwater_bot.play.decide.state import LiveGame, Run, Settings
from tenwater_bot.play.events import AnyEvent, FrameEvent, RulesEvent, Suggestion
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive.perceiver import Perceiver
from tenwater_bot.play.planning.offline import plan_offline
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.play.players.person import Person
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Array, Layout

KEPT_FROM_RECORDING = (
    "seconds", "file", "region", "tank", "count", "tank_source", "level", "level_source", "score", "waits", "cost",
    "followed",
)  # fmt: skip


class _InstantClock:
    """A clock on which every wait takes a second, and no real time."""

    now = 0.0

    def monotonic(self) -> float:
        return self.now

    def sleep(self, seconds: float, /) -> None:
        self.now += 1


class Replay:
    """Shows what the bot reads and would click in screenshots or a recording."""

    def __init__(self, finder: BoardFinder, rules: Rules | None, tank: int | None, budget_s: float) -> None:
        self._finder, self._budget_s, self._planner = finder, budget_s, Planner(budget_s)
        self._settings = Settings(rules, tank, patience_s=0, once=True)

    def screenshot(self, seen: Sighting) -> FrameEvent:
        """Return a picture's reading, with the plan that `solve` gives for it."""
        given = self._settings.tank
        if not seen.board:
            return FrameEvent.joining(seen)
        rules = self._settings.rules or seen.reading.rules or ASSUMED
        tanks: dict[Source, int | None] = {"given": given, "read": seen.tank, "counted": rules.payouts.start}
        source, tank = next((source, tank) for source, tank in tanks.items() if tank is not None)
        board = rules.applied_to(seen.board)
        plan = plan_offline(board, rules, tank, self._budget_s)
        if source == "counted" and not plan.cleared:
            plan = replace(plan, winnable=None)
        return FrameEvent.joining(seen, Suggestion.from_plan(board, plan, rules, tank, source))

    def recording(self, events: Iterable[AnyEvent]) -> Iterator[AnyEvent]:
        """Yield the same events, with each frame read and planned again. The finder has the recording's profile."""
        settings = self._settings
        for event in events:
            if isinstance(event, RulesEvent) and not self._settings.rules:
                settings = replace(settings, rules=event.rules, rivals=tuple(event.rivals))
            yield self._again(event, settings) if isinstance(event, FrameEvent) and event.board else event

    def _again(self, then: FrameEvent, settings: Settings) -> FrameEvent:
        assert then.board
        profile = self._finder.profiles[0] if self._finder.profiles else None
        if then.view is None or (profile and profile.skin.layout != Layout.of_view(then.view)):
            return then.replace(board=None, click=None, why=tr("its frame is missing or damaged"), recorded=then)
        self._planner.suggest(then.board, then.plan)  # a tie keeps the recorded move
        game = LiveGame(TankCount(then.count, complete=then.tank is not None))
        now = self._dry_run(then.view, settings, game)
        if not now.board and (reading := self._finder.find(then.view)).board:  # the game's look changed during the run
            self._finder.remember(reading)
            now = self._dry_run(then.view, settings, game)
        differs = ""
        if now.board != then.board:
            differs = tr("it was read as {board}", board=then.board)
        elif then.strategy:  # which is not at hand, so its click stands
            now = now.replace(**{key: getattr(then, key) for key in Suggestion.model_fields})
        elif now.click != then.click:
            differs = tr("the click was {click}", click=then.click)
        kept = {key: getattr(then, key) for key in KEPT_FROM_RECORDING}
        return now.replace(differs=differs, recorded=then.replace(view=None), **kept)

    def _dry_run(self, view: Array, settings: Settings, game: LiveGame) -> FrameEvent:
        """Run the loop on one view. Return its move, or else what it read."""
        driver, perceiver = PictureDriver(lambda: view, lambda *_: None), Perceiver(self._finder)
        place = Layout.of_view(view).grid_in_view
        run, events = Run(settings, Person(), driver.capabilities, Confirming(), game, place), list[AnyEvent]()
        if Loop(driver, _InstantClock(), perceiver, self._planner, run, events.append).run().ended == "interrupted":
            raise KeyboardInterrupt
        moves = (event for event in events if isinstance(event, FrameEvent))
        return next(moves, None) or FrameEvent.joining(Sighting.of(perceiver.watcher.reading))
