"""The command line's frontend of a run: what it prints, and what it asks."""

import sys
from pathlib import Path
from typing import Any

from tenwater_bot.app.window import Window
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
from tenwater_bot.devices.base import BuiltInDevice
from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.operations.sessions import Session
from tenwater_bot.play.events import AnyEvent, EndedEvent, Ending, FrameEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.play.loop import FAILURES
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.ui.terminal import LiveDisplay, frame_panel

STATUS: dict[Ending, int] = {
    "levels": DONE, "minutes": DONE, "score": DONE, "lost": DONE, "cleared": DONE, "planned": DONE,
    "desktop": BAD_INPUT, "browser": BAD_INPUT, "phone": BAD_INPUT,
    "interrupted": INTERRUPTED, "fail-safe": INTERRUPTED,
}  # fmt: skip
FAULTS = ("no-board", *FAILURES)


class TerminalSession(Session):
    """One run of `run` or `demo`."""

    def __init__(self, as_json: bool, record: bool, ask: bool, overlay: bool = True) -> None:
        super().__init__(Window(warn), record, ask, overlay)
        self._as_json = as_json
        announce_compiling()

    def run(self, device: BuiltInDevice, **options: Any) -> int:
        """Play, and return the exit status."""
        is_advice = bool(options.get("hint") or options.get("dry_run"))
        self._display = LiveDisplay(console(), every_board=is_advice, verbose=is_verbose())
        ended = self.play(device, **options)
        if self._recorder and ended.ended in FAULTS:
            warn(tr("To report this, run `tenwater-bot doctor --bundle report.zip` and send that file."))
        return STATUS.get(ended.ended, NO_ANSWER)

    def warn(self, text: str) -> None:
        warn(text)

    def report_written(self, path: Path) -> None:
        warn(tr("Recording and report: {path}", path=path))

    def listen(self, event: AnyEvent) -> None:
        super().listen(event)
        if not self._as_json:
            self._display(event)
        elif isinstance(event, EndedEvent):
            folder = self._recorder and self._recorder.folder
            print_json(**event.model_dump(mode="json"), recording=str(folder) if folder else None)
            warn(tr("Stopped: {reason}.", reason=event.reason))
        else:
            print_json(**event.model_dump(mode="json"))

    def show_hint(self, hint: Hint | None) -> None:
        super().show_hint(hint)
        self._display.show_hint(hint)

    def agrees(self, question: str, found: Sighting) -> bool:
        if found.board:
            console(stderr=True).print(frame_panel(FrameEvent.joining(found), is_verbose()))
        return agrees(question)

    def is_attended(self) -> bool:
        return self._ask or bool(sys.stdin and sys.stdin.isatty())

    def ask_tank(self) -> int | None:
        """Ask what a tank that cannot be read holds. Return None if the user does not say."""
        while self._ask:
            warn(tr("The tank cannot be read. How many drops does it hold? Press Enter if you do not know."))
            if not (answer := sys.stdin.readline().strip()):
                break
            if answer.isdecimal() and 0 < int(answer[:9]) <= MAX_TANK:
                return int(answer)
            warn(tr("That is not a number from 1 to {max_tank}. Try again.", max_tank=MAX_TANK))
        return None
