"""Saved frames through the same reader and adviser as live play."""

from collections.abc import Iterable, Iterator

from tenwater_bot.game.rules import Rules
from tenwater_bot.play.adviser import Adviser, describe
from tenwater_bot.play.events import AnyEvent, MoveEvent, RulesEvent
from tenwater_bot.play.planner import Planner
from tenwater_bot.play.reader import Reader
from tenwater_bot.profile import Profile
from tenwater_bot.vision.geometry import GRID_IN_VIEW, Array


def read_picture(reader: Reader, picture: Array) -> MoveEvent:
    reading = reader.find(picture)
    place = reading.grid.region if reading.grid else GRID_IN_VIEW
    return describe(reading, place, reader.tank(picture, place) if reading.board else None)


class Replay:
    def __init__(self, reader: Reader, rules: Rules | None, tank: int | None, budget: float) -> None:
        self._reader, self._rules, self._tank = reader, rules, tank
        self._planner = Planner(budget)
        self._advisers: dict[Profile, Adviser] = {}

    def screenshot(self, picture: Array) -> MoveEvent:
        seen = read_picture(self._reader, picture)
        if not seen.board:
            return seen
        adviser, given = self._adviser(), self._tank if seen.tank is None else seen.tank
        return adviser.advise(seen, adviser.belief.rules.payouts.start if given is None else given, given is not None)

    def recording(self, events: Iterable[AnyEvent]) -> Iterator[AnyEvent]:
        """The same events, each frame read and planned again. The reader has the recording's one profile."""
        self._reader.keep_to(self._reader.profiles[0])
        adviser = self._adviser()
        for event in events:
            if isinstance(event, RulesEvent) and not self._rules:
                adviser.belief.assume(event.rules, event.rivals)
            yield self._again(event, adviser) if isinstance(event, MoveEvent) and event.board else event

    def _again(self, then: MoveEvent, adviser: Adviser) -> MoveEvent:
        assert then.board
        if then.view is None:
            return then.model_copy(update={"board": None, "click": None, "why": then.why or "its frame was not kept"})
        self._planner.suggest(then.board, then.plan)  # a tie keeps the recorded move
        now = describe(self._reader.at(then.view, GRID_IN_VIEW), GRID_IN_VIEW, then.tank)
        now = adviser.advise(now, then.count, exact=then.tank is not None)
        if now.board != then.board:
            now.differs = f"it was read as {then.board}"
        elif now.click != then.click:
            now.differs = f"the click was {then.click}"
        return now.model_copy(
            update={name: getattr(then, name) for name in ("seconds", "file", "region", "level", "waits")}
        )

    def _adviser(self) -> Adviser:
        profile = self._reader.profile
        if profile not in self._advisers:
            self._advisers[profile] = Adviser(profile, self._rules, self._planner, lambda _: None)
        return self._advisers[profile]
