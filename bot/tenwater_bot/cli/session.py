"""Wiring the loop to the real desktop, the terminal and the disk, for `run` and `demo`."""

import contextlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import Self

from rich.console import Console

from tenwater_bot.cli.output import (
    BAD_INPUT,
    DONE,
    INTERRUPTED,
    NO_ANSWER,
    announce_compiling,
    console,
    is_verbose,
    print_json,
    warn,
)
from tenwater_bot.devices import checks
from tenwater_bot.devices.desktop import DesktopDevice
from tenwater_bot.devices.mouse import RealMouse, mouse_lock
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError, TenwaterError
from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.play.events import AnyEvent, EndedEvent, Ending, GameEvent, GameResult, MoveEvent, NoteEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.play.loop import Loop
from tenwater_bot.play.perceive import BoardTracker
from tenwater_bot.play.planner import Planner
from tenwater_bot.play.reader import Reader
from tenwater_bot.play.state import Settings, State
from tenwater_bot.profile import Profile
from tenwater_bot.solver.search import warm_up
from tenwater_bot.storage import history
from tenwater_bot.storage.files import write_atomically
from tenwater_bot.storage.images import png
from tenwater_bot.storage.profiles import ProfileWriter, name_of
from tenwater_bot.storage.recordings import REPORT, Recorder, read_events, recordings_folder
from tenwater_bot.ui.overlay.device import OverlaidDevice
from tenwater_bot.ui.overlay.process import WindowProcess
from tenwater_bot.ui.report.page import write_report
from tenwater_bot.ui.report.parts import Part
from tenwater_bot.ui.terminal import LiveView, move_view
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.text import load_models

STATUS: dict[Ending, int] = {
    "levels": DONE, "minutes": DONE, "score": DONE, "lost": DONE, "cleared": DONE, "planned": DONE,
    "desktop": BAD_INPUT, "interrupted": INTERRUPTED, "fail-safe": INTERRUPTED,
}  # fmt: skip
DEMO_PROFILE = "(demo)"  # in the history
PICTURE_CELLS = Region(-0.6, -0.6, 10, 7.2)  # around the grid: the practice game with its counters


class Session:
    """One run on the desktop. Entering it opens and checks the screen, and the mouse unless it only gives hints."""

    def __init__(
        self,
        reader: Reader,
        settings: Settings,
        as_json: bool,
        record: bool,
        is_demo: bool = False,
        overlay: bool = True,
    ) -> None:
        self._text_worker, self._number_worker = ThreadPoolExecutor(1, "text"), ThreadPoolExecutor(1, "numbers")
        self._tracker = BoardTracker(reader, self._text_worker, self._number_worker)
        self._settings, self._as_json = settings, as_json
        self._writer = None if is_demo else ProfileWriter(warn)
        self._window = WindowProcess() if overlay else None
        self._recorder = Recorder(recordings_folder(), warn) if record else None
        self._view = LiveView(console(), every_board=settings.hints, verbose=is_verbose())
        self._place: Region | None = None
        self._approved = False

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            screen, mouse = stack.enter_context(RealScreen()), None
            checks.check_permission()
            checks.check_scaling(screen)
            if not self._settings.hints:
                stack.enter_context(mouse_lock())
                mouse = stack.enter_context(RealMouse())
                checks.check_mouse(mouse, screen)
            stack.callback(self._text_worker.shutdown, cancel_futures=True)
            stack.callback(self._number_worker.shutdown)
            self._text_worker.submit(load_models)
            announce_compiling()
            warm_up()
            self._planner = stack.enter_context(Planner())
            self._device = OverlaidDevice(DesktopDevice(screen, mouse), time, self._window, self._note)
            stack.callback(self._device.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def wait_for_picture(self) -> None:
        """Wait until the screen is not blank. A browser on a bare display takes a moment to draw anything."""
        for _ in range(100):
            with contextlib.suppress(DesktopError):
                checks.check_capture(self._device)
                return
            time.sleep(0.1)

    def play(self, ask: bool) -> int:
        """Play, and return the exit status. The report is written however the run ends."""
        checks.check_capture(self._device)
        loop = Loop(
            self._device,
            time,
            self._tracker,
            self._planner,
            State.initial(self._settings),
            self._listen,
            lambda found: self._approve(found, ask),
            self._save,
            lambda: self._ask_tank(ask),
            self._show_hint,
        )
        try:
            return STATUS.get(loop.run().ended, NO_ANSWER)
        finally:
            self._device.close()
            self._write_report()

    def save_picture(self, path: Path) -> None:
        if self._place:
            write_atomically(path, png(self._device.capture(self._place.part(PICTURE_CELLS)).pixels))
            warn(f"A picture of the game: {path}")

    def _write_report(self) -> None:
        if self._recorder and (folder := self._recorder.folder):
            with contextlib.suppress(TenwaterError):  # the recorder has said what is wrong with the disk
                run = Part(folder.name, is_recording=True)
                run.extend(read_events(folder))
                write_report(folder / REPORT, f"Run {folder.name}", [run])
                warn(f"Recording and report: {folder / REPORT}")

    def _listen(self, event: AnyEvent) -> None:
        """Record an event and then show it, in that order because the terminal may have been closed."""
        if isinstance(event, MoveEvent) and event.region:
            self._place = Region(*event.region)
        if self._recorder and self._approved:
            self._recorder(event)
        if isinstance(event, GameEvent) and event.game.clicks:
            self._add_to_history(event.game)
        if not self._as_json:
            self._view(event)
        elif isinstance(event, EndedEvent):
            folder = self._recorder and self._recorder.folder
            print_json(**event.model_dump(mode="json"), recording=str(folder) if folder else None)
            warn(f"Stopped: {event.reason}.")
        else:
            print_json(**event.model_dump(mode="json"))

    def _note(self, text: str) -> None:
        self._listen(NoteEvent(text=text))

    def _show_hint(self, hint: Hint | None) -> None:
        self._device.show_hint(hint)
        self._view.show_hint(hint)

    def _add_to_history(self, game: GameResult) -> None:
        profile: str | None = DEMO_PROFILE
        if self._writer:
            profile = name_of(self._writer.path) if self._writer.path else None
        folder, now = self._recorder and self._recorder.folder, datetime.now().astimezone().replace(microsecond=0)
        entry = history.Entry(**dict(game), time=now, profile=profile, recording=str(folder) if folder else None)
        try:
            history.append(entry)
        except TenwaterError as error:
            warn(f"this game will not be in the history: {error}")

    def _approve(self, found: MoveEvent, ask: bool) -> bool:
        """Ask once, before the mouse is taken for a game that has no saved profile."""
        path = self._tracker.profile.path if self._tracker.profile and found.board else None
        if found.board:
            self._note(f"using the profile {path.stem}" if path else f"found a new game: {found.board}")
        is_known = path or self._tracker.shows_known_menu
        must_ask = ask and not (self._settings.hints or is_known or self._approved)
        self._approved = not must_ask or self._ask_consent(found)
        return self._approved

    def _ask_consent(self, found: MoveEvent) -> bool:
        with self._device.showing(found):
            if found.board:
                Console(stderr=True).print(move_view(found, is_verbose()))
                warn("Is that your board, and may the bot take the mouse? [y/N]")
            else:
                place = "{},{}".format(*found.button or "??")
                warn(f"The bot sees {found.why} at {place}. Is that your game, and may it take the mouse? [y/N]")
            return sys.stdin.readline().strip().lower() in ("y", "yes")

    def _ask_tank(self, ask: bool) -> int | None:
        """Ask what a tank that cannot be read holds. Return None if the user does not say."""
        while ask:
            warn("The tank cannot be read. How many drops does it hold? Press Enter if you do not know.")
            if not (answer := sys.stdin.readline().strip()):
                break
            if answer.isdecimal() and 0 < int(answer[:9]) <= MAX_TANK:
                return int(answer)
            warn(f"That is not a number from 1 to {MAX_TANK}.")
        self._note("the tank cannot be read, so it is estimated as a new game's. --tank gives it")
        return None

    def _save(self, profile: Profile) -> None:
        """Save the profile, unless its sizes are a guess. Hints save no new game, which would be played unasked."""
        if self._writer and (profile.path or not self._settings.hints) and not profile.skin.alternatives:
            self._writer.save(profile)
        if self._recorder:
            self._recorder.save_profile(profile)
