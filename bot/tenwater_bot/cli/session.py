"""Wiring the loop to the real desktop, the terminal and the disk, for `run` and `demo`."""

import contextlib
import sys
import time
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
    print_json,
    warn,
)
from tenwater_bot.devices import checks
from tenwater_bot.devices.mouse import RealMouse, mouse_lock
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError, TenwaterError
from tenwater_bot.play.events import AnyEvent, EndedEvent, Ending, MoveEvent, NoteEvent
from tenwater_bot.play.loop import Loop, Settings
from tenwater_bot.play.reader import Reader
from tenwater_bot.solver.search import warm_up
from tenwater_bot.storage.files import write_atomically
from tenwater_bot.storage.images import png
from tenwater_bot.storage.profile_store import Profiles
from tenwater_bot.storage.recordings import REPORT, Recorder, read_events, recordings_folder
from tenwater_bot.ui.report import write_report
from tenwater_bot.ui.terminal import LiveView, move_view
from tenwater_bot.vision.geometry import Region
from tenwater_calibration.discover.grid import discover_profile

STATUS: dict[Ending, int] = {
    "levels": DONE, "minutes": DONE, "lost": DONE, "planned": DONE,
    "desktop": BAD_INPUT, "interrupted": INTERRUPTED, "fail-safe": INTERRUPTED,
}  # fmt: skip
PICTURED = Region(-0.6, -0.6, 10, 7.2)  # cells around the grid: the practice game with its counters


class Session:
    """With no `profiles`, the game is learnt afresh and nothing is saved but the recording."""

    def __init__(self, profiles: Profiles | None, as_json: bool, record: bool, moves_mouse: bool) -> None:
        self._profiles, self._as_json, self._moves_mouse = profiles, as_json, moves_mouse
        self._reader = profiles.reader if profiles else Reader([], discover_profile)
        self._recorder = Recorder(recordings_folder(), warn) if record else None
        self._view = LiveView(console(), every_board=not moves_mouse)
        self._mouse: RealMouse | None = None
        self._place: Region | None = None
        self._playing = False

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            self._screen = stack.enter_context(RealScreen())
            checks.check_permission()
            checks.check_scaling(self._screen)
            if self._moves_mouse:
                stack.enter_context(mouse_lock())
                self._mouse = stack.enter_context(RealMouse())
                checks.check_mouse(self._mouse, self._screen)
            announce_compiling()
            warm_up()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def wait_for_picture(self) -> None:
        """A browser on a bare display takes a moment to draw anything."""
        for _ in range(100):
            with contextlib.suppress(DesktopError):
                checks.check_capture(self._screen)
                return
            time.sleep(0.1)

    def play(self, settings: Settings, ask: bool) -> int:
        """Returns the exit status."""
        checks.check_capture(self._screen)
        loop = Loop(
            self._screen,
            self._mouse,
            time,
            self._reader,
            settings,
            self._listen,
            lambda seen: self._approve(seen, ask),
            self._save,
        )
        ended = loop.run()
        if self._recorder and (folder := self._recorder.folder):
            with contextlib.suppress(TenwaterError):  # the recorder has said what is wrong with the disk
                write_report(folder / REPORT, f"Run {folder.name}", read_events(folder))
                warn(f"Recording and report: {folder / REPORT}")
        return STATUS.get(ended.ended, NO_ANSWER)

    def save_picture(self, path: Path) -> None:
        if self._place:
            write_atomically(path, png(self._screen.grab(self._place.part(PICTURED)).pixels))
            warn(f"A picture of the game: {path}")

    def _listen(self, event: AnyEvent) -> None:
        if isinstance(event, MoveEvent) and event.region:
            self._place = Region(*event.region)
        if self._recorder and self._playing:
            self._recorder(event)
        if not self._as_json:
            self._view(event)
        elif isinstance(event, EndedEvent):
            folder = self._recorder and self._recorder.folder
            print_json(**event.model_dump(mode="json"), recording=str(folder) if folder else None)
            warn(f"Stopped: {event.reason}.")
        else:
            print_json(**event.model_dump(mode="json"))

    def _approve(self, seen: MoveEvent, ask: bool) -> bool:
        path = self._profiles.paths.get(self._reader.profile) if self._profiles else None
        self._listen(NoteEvent(text=f"using the profile {path.stem}" if path else f"found a new game: {seen.board}"))
        if ask and self._mouse and not path:
            Console(stderr=True).print(move_view(seen))
            warn("Is that your board, and may the bot take the mouse? [y/N]")
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                return False
        self._playing = True
        return True

    def _save(self) -> None:
        """A new game is saved only once the user has let the bot play it: a saved game is not asked about."""
        if self._profiles and (self._mouse or self._reader.profile in self._profiles.paths):
            self._profiles.save()
        if self._recorder:
            self._recorder.save_profile(self._reader.profile)
