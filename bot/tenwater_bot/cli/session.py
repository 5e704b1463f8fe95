"""The command line's frontend of a run: the terminal, the overlay, the recording and the history."""

import contextlib
import sys
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from tenwater_bot.cli.output import (
    BAD_INPUT,
    DONE,
    INTERRUPTED,
    NO_ANSWER,
    agrees,
    announce_compiling,
    console,
    is_verbose,
    print_json,
    warn,
)
from tenwater_bot.devices.base import BuiltInDevice, Driver, bounds
from tenwater_bot.errors import BrowserError, DesktopError, PhoneError, TenwaterError
from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.operations.runs import Frontend, play
from tenwater_bot.play.events import AnyEvent, EndedEvent, Ending, FrameEvent, GameEvent, GameResult, NoteEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.play.loop import FAILURES
from tenwater_bot.profile import Profile
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.storage import history, outputs
from tenwater_bot.storage.profiles import name_of
from tenwater_bot.storage.recording_folders import REPORT, recordings_folder
from tenwater_bot.storage.recordings import Recorder, read_events
from tenwater_bot.ui.overlay.driver import OverlaidDriver
from tenwater_bot.ui.overlay.hints import HintDrawer
from tenwater_bot.ui.overlay.process import WindowProcess
from tenwater_bot.ui.report.page import write_report
from tenwater_bot.ui.report.parts import Part
from tenwater_bot.ui.terminal import LiveDisplay, frame_panel

STATUS: dict[Ending, int] = {
    "levels": DONE, "minutes": DONE, "score": DONE, "lost": DONE, "cleared": DONE, "planned": DONE,
    "desktop": BAD_INPUT, "browser": BAD_INPUT, "phone": BAD_INPUT,
    "interrupted": INTERRUPTED, "fail-safe": INTERRUPTED,
}  # fmt: skip
FAULTS = ("no-board", *FAILURES)


class Session(Frontend):
    """One run of `run` or `demo`."""

    def __init__(self, as_json: bool, record: bool, ask: bool, overlay: bool = True) -> None:
        self._as_json, self._ask, self._has_overlay, self._records = as_json, ask, overlay, record
        self._profile_name: str | None = None  # in the history
        self._approved = self._has_seen_board = self._is_advice = False
        announce_compiling()

    def play(self, device: BuiltInDevice, **options: Any) -> int:
        """Play, and return the exit status. The report is written however the run ends."""
        is_advice = self._is_advice = bool(options.get("hint") or options.get("dry_run"))
        self._display = LiveDisplay(console(), every_board=is_advice, verbose=is_verbose())
        self._recorder = Recorder(recordings_folder(), warn) if self._records else None
        try:
            (ended,) = (event for event in play(device, **options, _frontend=self) if isinstance(event, EndedEvent))
        except (BrowserError, DesktopError, PhoneError) as error:  # raised before play, so no event has told of it
            if self._recorder:
                self._recorder(NoteEvent(text=f"the run could not start: {error}"))
            raise
        finally:
            if self._recorder:
                with contextlib.closing(self._recorder):
                    self._write_report(self._recorder.folder)
        if self._recorder and ended.ended in FAULTS:
            warn("To report this, run `tenwater-bot doctor --bundle report.zip` and send that file.")
        return STATUS.get(ended.ended, NO_ANSWER)

    @contextlib.contextmanager
    def attach(self, driver: Driver) -> Iterator[Driver]:
        window = WindowProcess() if self._has_overlay and driver.capabilities.shares_desktop else None
        self._overlaid = OverlaidDriver(driver, time, window, lambda text: self.listen(NoteEvent(text=text)))
        self._driver = self._overlaid if driver.capabilities.shares_desktop else driver
        self._drawer = HintDrawer(self._driver)
        with contextlib.closing(self._overlaid):
            yield self._driver

    def _write_report(self, folder: Path | None) -> None:
        if folder and self._approved:
            with contextlib.suppress(TenwaterError):  # the recorder has said what is wrong with the disk
                run = Part(folder.name, is_recording=True)
                run.extend(read_events(folder))
                write_report(outputs.Outputs().add(folder / REPORT, outputs.REPORT), f"Run {folder.name}", [run])
                warn(f"Recording and report: {folder / REPORT}")

    def listen(self, event: AnyEvent) -> None:
        """Record an event and then show it, in that order because the terminal may have been closed."""
        if self._recorder:
            self._recorder(event)
        if isinstance(event, EndedEvent) and event.ended == "no-board":
            self._record_page()
        if isinstance(event, GameEvent) and event.game.clicks and event.is_confirmed:
            self._add_to_history(event.game)
        if not self._as_json:
            self._display(event)
        elif isinstance(event, EndedEvent):
            folder = self._recorder and self._recorder.folder
            print_json(**event.model_dump(mode="json"), recording=str(folder) if folder else None)
            warn(f"Stopped: {event.reason}.")
        else:
            print_json(**event.model_dump(mode="json"))

    def _record_page(self) -> None:
        """Keep a picture of the page in the bot's own browser. The user's desktop or phone is never recorded."""
        if self._recorder and not self._driver.capabilities.is_users:
            with contextlib.suppress(BrowserError):
                self._recorder.save_page(self._driver.capture(bounds(self._driver.monitors())).pixels)

    def show_hint(self, hint: Hint | None) -> None:
        if self._has_overlay:
            self._drawer.show_hint(hint)
        self._display.show_hint(hint)

    def _add_to_history(self, game: GameResult) -> None:
        folder, now = self._recorder and self._recorder.folder, datetime.now().astimezone().replace(microsecond=0)
        recording = str(folder) if folder else None
        entry = history.Entry(**dict(game), time=now, profile=self._profile_name, recording=recording)
        try:
            history.append(entry)
        except TenwaterError as error:
            warn(f"this game will not be in the history: {error}")

    def approve(self, found: Sighting, is_known: bool) -> bool:
        """Ask before the user's mouse or phone is taken for a game that has no saved profile.

        A second board comes only when the first was a picture, and the answer was about the first.
        """
        has_agreed = self._approved and not (found.board and self._has_seen_board)
        self._has_seen_board |= found.board is not None
        must_ask = self._ask and self._driver.capabilities.is_users and not (self._is_advice or is_known or has_agreed)
        self._approved = not must_ask or self._ask_consent(found)
        return self._approved

    def _ask_consent(self, found: Sighting) -> bool:
        action = "take the mouse" if self._driver.capabilities.shares_desktop else "tap the screen"
        with self._overlaid.showing(found):
            if found.board:
                console(stderr=True).print(frame_panel(FrameEvent.joining(found), is_verbose()))
                return agrees(f"Is that your board, and may the bot {action}?")
            place = "{},{}".format(*found.button or "??")
            return agrees(f"The bot sees {found.why} at {place}. Is that your game, and may it {action}?")

    def is_attended(self) -> bool:
        return self._ask or bool(sys.stdin and sys.stdin.isatty())

    def ask_tank(self) -> int | None:
        """Ask what a tank that cannot be read holds. Return None if the user does not say."""
        while self._ask:
            warn("The tank cannot be read. How many drops does it hold? Press Enter if you do not know.")
            if not (answer := sys.stdin.readline().strip()):
                break
            if answer.isdecimal() and 0 < int(answer[:9]) <= MAX_TANK:
                return int(answer)
            warn(f"That is not a number from 1 to {MAX_TANK}.")
        return None

    def keep(self, profile: Profile, path: Path | None) -> None:
        if path:
            self._profile_name = name_of(path)
        if self._recorder:
            self._recorder.save_profile(profile)
