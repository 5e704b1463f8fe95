"""Playing on a device: wiring the loop to its workers, the saved profiles and a frontend."""

import contextlib
import logging
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from tenwater_bot.devices.base import BuiltInDevice, Driver
from tenwater_bot.errors import InputError
from tenwater_bot.operations.arguments import AS_GIVEN, Count, Duration, RulesLike, Tank, as_rules, checked
from tenwater_bot.operations.compiling import compiling_in_background
from tenwater_bot.operations.devices import Device, check_device, opened
from tenwater_bot.operations.strategies import StrategyLike, as_strategy
from tenwater_bot.play.decide.state import Player, Settings
from tenwater_bot.play.decide.step import new_run
from tenwater_bot.play.events import AnyEvent, EndedEvent, NoteEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive.perceiver import Perceiver
from tenwater_bot.play.planning.planner import BUDGET_S, Planner
from tenwater_bot.play.players.bot import Bot
from tenwater_bot.play.players.person import Person
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.solver.strategies import SEARCH
from tenwater_bot.storage.profiles import ProfileWriter
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.text.ocr import load_models
from tenwater_calibration.finder import CALIBRATOR, open_finder

Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)]
Length = Annotated[int, Field(ge=1, le=100_000)]

log = logging.getLogger(__name__)


class Frontend:
    """What a run asks of a user, and shows. This one asks nothing and shows nothing, unlike a `Session`."""

    @contextlib.contextmanager
    def attach(self, driver: Driver) -> Iterator[Driver]:
        """Yield the driver to play with, given the one that was opened."""
        yield driver

    def listen(self, event: AnyEvent) -> None:
        """Take an event as it happens."""

    def show_hint(self, hint: Hint | None) -> None:
        """Take the hint that holds in a frame."""

    def approve(self, found: Sighting, is_known: bool) -> bool:
        """Return whether a game may be played. A saved profile may know it."""
        return True

    def is_attended(self) -> bool:
        """Return whether someone may be there to press a button that the bot does not understand."""
        return True

    def ask_tank(self) -> int | None:
        """Return what a tank that cannot be read holds, if the user says."""
        return None

    def keep(self, profile: Profile, path: Path | None) -> None:
        """Take what has been learnt so far, and the file that it is saved in."""


@checked
def play(
    device: Annotated[BuiltInDevice | Device, AS_GIVEN],
    *,
    levels: Count | None = None,
    minutes: Duration | None = None,
    score: Count | None = None,
    games: Count = 1,
    rules: RulesLike | None = None,
    tank: Annotated[Tank, Field(ge=1)] | None = None,
    profile: str | Path | None = None,
    region: tuple[Coordinate, Coordinate, Length, Length] | None = None,
    remember: bool = True,
    patience: Annotated[Duration, Field(ge=1)] = 60,
    hint: bool = False,
    dry_run: bool = False,
    strategy: StrategyLike = SEARCH,
    _frontend: Frontend | None = None,
) -> Generator[AnyEvent, None, EndedEvent]:
    """Play a game. Yield each event, and return the last, which is the result. Nothing happens until it is iterated."""
    check_device(device)
    if dry_run and hint:
        raise InputError(tr("--dry-run and --hint do not go together. Leave one out"))
    loaded = None if rules is None else as_rules(rules)
    frontend, chosen = _frontend or Frontend(), as_strategy(strategy, BUDGET_S)
    settings = Settings(
        rules=loaded,
        tank=tank,
        levels=levels,
        minutes=minutes,
        games=games,
        score=score,
        patience_s=patience,
        once=dry_run,
        is_attended=frontend.is_attended(),
        strategy=None if chosen.is_search else chosen,
    )
    finder = BoardFinder([], CALIBRATOR, live=True)
    if profile or remember:
        finder = open_finder(str(profile) if profile else None, log.warning, live=True)
    player = Person() if hint or dry_run else Bot()
    return _Wiring(finder, settings, player, remember, frontend).events(device, region and Region(*region))


class _Wiring:
    """What one run of the loop needs."""

    def __init__(
        self, finder: BoardFinder, settings: Settings, player: Player, remember: bool, frontend: Frontend
    ) -> None:
        self._finder, self._settings, self._player, self._frontend = finder, settings, player, frontend
        self._writer = ProfileWriter(finder.profiles, log.warning) if remember else None
        self._events: deque[AnyEvent] = deque()

    def events(self, device: BuiltInDevice | Device, region: Region | None) -> Generator[AnyEvent, None, EndedEvent]:
        """Yield the events between frames. The last ones come after the device is closed, and Ctrl-C after them."""
        with self._loop_on(device, region) as loop, contextlib.closing(loop.ticks()) as ticks:
            for _ in ticks:
                while self._events:
                    yield self._events.popleft()
        ended = self._events[-1]
        assert isinstance(ended, EndedEvent)
        yield from self._events
        if ended.ended == "interrupted":
            raise KeyboardInterrupt
        return ended

    @contextlib.contextmanager
    def _loop_on(self, device: BuiltInDevice | Device, region: Region | None) -> Iterator[Loop]:
        settings, player = self._settings, self._player
        with contextlib.ExitStack() as stack:
            text_worker, number_worker = ThreadPoolExecutor(1, "text"), ThreadPoolExecutor(1, "numbers")
            stack.callback(text_worker.shutdown, cancel_futures=True)
            stack.callback(number_worker.shutdown)
            driver = stack.enter_context(opened(device, player.needs_mouse, settings.patience_s))
            text_worker.submit(load_models)
            self._finish_compiling = stack.enter_context(compiling_in_background())
            planner, attached = stack.enter_context(Planner()), stack.enter_context(self._frontend.attach(driver))
            if not (player.needs_mouse or settings.once or attached.capabilities.is_visible):
                raise InputError(
                    tr("--hint needs a window for you to play in. Leave out --headless, and run it on a display")
                )
            driver.check()
            if region:
                attached.point_at(region)
            self._perceiver = Perceiver(self._finder, text_worker, number_worker)
            callbacks = self._listen, self._approve, self._save, self._ask_tank, self._frontend.show_hint
            yield Loop(
                attached, time, self._perceiver, planner, new_run(settings, player, attached.capabilities), *callbacks
            )

    def _listen(self, event: AnyEvent) -> None:
        self._events.append(event)
        self._frontend.listen(event)

    def _approve(self, found: Sighting) -> bool:
        profile = self._perceiver.profile if found.board else None
        path, menu = profile and profile.path, self._perceiver.tracker.scene.is_known
        if found.board:
            self._listen(
                NoteEvent(
                    text=tr("using the profile {name}", name=path.stem)
                    if path
                    else tr("found a new game: {board}", board=found.board)
                )
            )
        is_approved = self._frontend.approve(found, bool(path and profile and profile.is_approved) or menu)
        if is_approved and found.board:
            self._finish_compiling()
        return is_approved

    def _ask_tank(self) -> int | None:
        if not (drops := self._frontend.ask_tank()):
            self._listen(
                NoteEvent(
                    text=tr(
                        "the tank cannot be read, so it is estimated as a new game's. "
                        "If you know it, give it with --tank"
                    )
                )
            )
        return drops

    def _save(self, profile: Profile, is_confirmed: bool) -> None:
        """Save a profile that the game has confirmed. One that only hints have used is still asked about."""
        is_approved = self._player.needs_mouse or (profile.path is not None and profile.is_approved)
        if self._writer and is_confirmed:
            self._writer.save(replace(profile, is_approved=is_approved))
        self._frontend.keep(profile, self._writer.path if self._writer else None)
