"""What the command line and the app do round a run: consent, the overlay, the recording and the history."""

import contextlib
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from tenwater_bot.devices.base import BuiltInDevice, Driver, bounds
from tenwater_bot.errors import BrowserError, DesktopError, PhoneError, TenwaterError
from tenwater_bot.operations.runs import Frontend, play
from tenwater_bot.play.events import AnyEvent, EndedEvent, GameEvent, GameResult, NoteEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.profile import Profile
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.storage import history, outputs
from tenwater_bot.storage.profiles import name_of
from tenwater_bot.storage.recording_folders import REPORT, recordings_folder
from tenwater_bot.storage.recordings import Recorder, read_events
from tenwater_bot.translation import sentences, tr
from tenwater_bot.ui.overlay.driver import OverlaidDriver
from tenwater_bot.ui.overlay.hints import HintDrawer
from tenwater_bot.ui.overlay.process import WindowProcess
from tenwater_bot.ui.report.page import write_report
from tenwater_bot.ui.report.parts import Part

DEMO_PROFILE = "(demo)"  # the practice game's name in the history


class Session(Frontend, ABC):
    """One run with a user. `window` is a second frontend, which shows the run and can pause it."""

    def __init__(self, window: Frontend, record: bool, ask: bool, overlay: bool = True) -> None:
        self._window, self._ask, self._has_overlay = window, ask, overlay
        self._recorder = Recorder(recordings_folder(), self.warn) if record else None
        self._profile_name: str | None = None  # in the history
        self._approved = self._has_seen_board = self._is_advice = False

    @abstractmethod
    def warn(self, text: str) -> None:
        """Tell the user something that is no event."""

    @abstractmethod
    def agrees(self, question: str, found: Sighting) -> bool:
        """Show the user a board or a button, and return their answer to a question about it."""

    def report_written(self, path: Path) -> None:
        """Take the place of the run's report."""

    def play(self, device: BuiltInDevice, **options: Any) -> EndedEvent:
        """Play, and return the last event. The report is written however the run ends."""
        self._is_advice = bool(options.get("hint") or options.get("dry_run"))
        try:
            (ended,) = (event for event in play(device, **options, _frontend=self) if isinstance(event, EndedEvent))
        except (BrowserError, DesktopError, PhoneError) as error:  # raised before play, so no event has told of it
            if self._recorder:
                self._recorder(NoteEvent(text=tr("the run could not start: {error}", error=error)))
            raise
        finally:
            if self._recorder:
                with contextlib.closing(self._recorder):
                    self._write_report(self._recorder.folder)
        return ended

    @contextlib.contextmanager
    def attach(self, driver: Driver) -> Iterator[Driver]:
        overlay = WindowProcess() if self._has_overlay and driver.capabilities.shares_desktop else None
        self._overlaid = OverlaidDriver(driver, time, overlay, lambda text: self.listen(NoteEvent(text=text)))
        self._driver = self._overlaid if driver.capabilities.shares_desktop else driver
        self._drawer = HintDrawer(self._overlaid) if overlay else None
        with contextlib.closing(self._overlaid), self._window.attach(self._driver) as watched:
            yield watched

    def listen(self, event: AnyEvent) -> None:
        """Record an event and then show it, in that order because the terminal may have been closed."""
        if self._recorder:
            self._recorder(event)
        if isinstance(event, EndedEvent) and event.ended == "no-board":
            self._record_page()
        if isinstance(event, GameEvent) and event.game.clicks and event.is_confirmed:
            self._add_to_history(event.game)
        self._window.listen(event)

    def show_hint(self, hint: Hint | None) -> None:
        if self._drawer:
            self._drawer.show_hint(hint)
        self._window.show_hint(hint if self._has_overlay else None)

    def approve(self, found: Sighting, is_known: bool) -> bool:
        """Ask before the user's mouse or phone is taken for a game that has no saved profile.

        A second board comes only when the first was a picture, and the answer was about the first.
        """
        has_agreed = self._approved and not (found.board and self._has_seen_board)
        self._has_seen_board |= found.board is not None
        must_ask = self._ask and self._driver.capabilities.is_users and not (self._is_advice or is_known or has_agreed)
        self._approved = not must_ask or self._ask_consent(found)
        return self._approved

    def keep(self, profile: Profile, path: Path | None) -> None:
        if path:
            self._profile_name = name_of(path)
        if self._recorder:
            self._recorder.save_profile(profile)

    def _ask_consent(self, found: Sighting) -> bool:
        has_mouse = self._driver.capabilities.shares_desktop
        with self._overlaid.showing(found):
            if found.board and has_mouse:
                return self.agrees(tr("Is that your board, and may the bot take the mouse?"), found)
            if found.board:
                return self.agrees(tr("Is that your board, and may the bot tap the screen?"), found)
            question = (
                tr("Is that your game, and may the bot take the mouse?")
                if has_mouse
                else tr("Is that your game, and may the bot tap the screen?")
            )
            return self.agrees(sentences(found.why, question), found)

    def _write_report(self, folder: Path | None) -> None:
        if folder and self._approved:
            with contextlib.suppress(TenwaterError):  # the recorder has said what is wrong with the disk
                run = Part(folder.name, is_recording=True)
                run.extend(read_events(folder))
                if self._is_advice and any(step.results for step in run.steps):
                    self.warn(tr("Reviewing your moves, which can take half a minute."))
                write_report(
                    outputs.Outputs().add(folder / REPORT, outputs.REPORT), tr("Run {name}", name=folder.name), [run]
                )
                self.report_written(folder / REPORT)

    def _record_page(self) -> None:
        """Keep a picture of the page in the bot's own browser. The user's desktop or phone is never recorded."""
        if self._recorder and not self._driver.capabilities.is_users:
            with contextlib.suppress(BrowserError):
                self._recorder.save_page(self._driver.capture(bounds(self._driver.monitors())).pixels)

    def _add_to_history(self, game: GameResult) -> None:
        folder, now = self._recorder and self._recorder.folder, datetime.now().astimezone().replace(microsecond=0)
        recording = str(folder) if folder else None
        entry = history.Entry(**dict(game), time=now, profile=self._profile_name, recording=recording)
        try:
            history.append(entry)
        except TenwaterError as error:
            self.warn(tr("this game will not be in the history: {error}", error=error))
