"""Advice for saved pictures. A recording's frames go through the play loop again, as dry runs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tenwater_bot.devices.replay import ReplayDevice
from tenwater_bot.game import kernel, packing
from tenwater_bot.game.rules import ASSUMED, Rules
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.events import AnyEvent, FrameEvent, RulesEvent
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive import BoardTracker
from tenwater_bot.play.planning.offline import plan_offline
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.play.state import Phase, Settings, State
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.pictures import read_picture
from tenwater_bot.vision.geometry import GRID_IN_VIEW, Array

KEPT_FROM_RECORDING = (
    "seconds", "file", "region", "tank", "count", "tank_source", "level", "level_source", "score", "waits", "cost",
    "followed",
)  # fmt: skip


class Replay:
    """Shows what the bot reads and would click in screenshots or a recording."""

    def __init__(self, finder: BoardFinder, rules: Rules | None, tank: int | None, budget_s: float) -> None:
        self._finder, self._budget_s, self._planner = finder, budget_s, Planner(budget_s)
        self._settings = Settings(rules, tank, patience_s=0, hints=True, once=True)

    def screenshot(self, picture: Array) -> FrameEvent:
        """Return a picture's reading, with the plan that `solve` gives for it."""
        seen, given = read_picture(self._finder, picture), self._settings.tank
        if not seen.board:
            return seen
        rules = self._settings.rules or seen.reading.rules or ASSUMED
        tanks = {"given": given, "read": seen.tank, "counted": rules.payouts.start}
        source, tank = next((source, tank) for source, tank in tanks.items() if tank is not None)
        plan = plan_offline(seen.board, rules, tank, self._budget_s)
        click = plan.clicks[0] if plan.clicks else None
        return seen.model_copy(
            update={
                "count": tank,
                "tank_source": source,
                "click": click,
                "plan": plan.clicks,
                "clears": plan.cleared,
                "winnable": None if source == "counted" and not plan.cleared else plan.winnable,
                "net": plan.net if plan.cleared else None,
                "rules_assumed": rules == ASSUMED,
                "predicted": click and kernel.click(seen.board, click, packing.pack(rules))[0],
            }
        )

    def recording(self, events: Iterable[AnyEvent]) -> Iterator[AnyEvent]:
        """Yield the same events, with each frame read and planned again. The finder has the recording's profile."""
        settings = self._settings
        for event in events:
            if isinstance(event, RulesEvent) and not self._settings.rules:
                settings = replace(settings, rules=event.rules, rivals=tuple(event.rivals))
            yield self._again(event, settings) if isinstance(event, FrameEvent) and event.board else event

    def _again(self, then: FrameEvent, settings: Settings) -> FrameEvent:
        assert then.board
        if then.view is None:
            why = "its frame is missing or damaged"
            return then.model_copy(update={"board": None, "click": None, "why": why, "recorded": then})
        self._planner.suggest(then.board, then.plan)  # a tie keeps the recorded move
        tank = TankCount(then.count, complete=then.tank is not None)
        state = State(settings, Phase.CONFIRMING, GRID_IN_VIEW, tank=tank)
        now = self._run(then.view, state)
        if not now.board and (reading := self._finder.find(then.view)).board:  # the game's look changed during the run
            self._finder.remember(reading)
            now = self._run(then.view, state)
        differs = ""
        if now.board != then.board:
            differs = f"it was read as {then.board}"
        elif now.click != then.click:
            differs = f"the click was {then.click}"
        kept = {key: getattr(then, key) for key in KEPT_FROM_RECORDING}
        return now.model_copy(update={"differs": differs, "recorded": then.model_copy(update={"view": None}), **kept})

    def _run(self, picture: Array, state: State) -> FrameEvent:
        """Run the loop on one picture. Return its move, or else what it read."""
        device, tracker, events = ReplayDevice(picture), BoardTracker(self._finder), list[AnyEvent]()
        ended = Loop(device, device, tracker, self._planner, state, events.append).run()
        if ended.ended == "interrupted":
            raise KeyboardInterrupt
        moves = (event.model_copy(update={"seconds": 0}) for event in events if isinstance(event, FrameEvent))
        reading = tracker.reading
        return next(moves, None) or FrameEvent.of(reading, reading.grid.region if reading.grid else None, None)
