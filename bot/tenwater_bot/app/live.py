"""A run as the Play page shows it: its state in words, its plan, and its questions. It needs no web library."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tenwater_bot.devices.base import Driver
from tenwater_bot.devices.watched import Controls, WatchedDriver
from tenwater_bot.operations.runs import Frontend
from tenwater_bot.play.events import AnyEvent, EndedEvent, FrameEvent, NoteEvent
from tenwater_bot.play.hints import Hint
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import as_sentence, listed, tr
from tenwater_bot.ui.advice import advice_lines
from tenwater_bot.ui.scoreboard import level_text, tank_text
from tenwater_bot.ui.terminal import event_line

MAX_NOTES = 40


@dataclass
class Question:
    """What the bot asks, and the page's answer. It is a number if `wants_number`, and else 1 for yes and 0 for no."""

    text: str
    found: Sighting | None = None
    wants_number: bool = False
    answer: int | None = None
    is_answered: threading.Event = field(default_factory=threading.Event)


class LiveRun(Frontend):
    """One run. The loop's thread tells it what happens, and the server's reads `state`."""

    def __init__(self, when_closed: Callable[[], BaseException] = KeyboardInterrupt) -> None:
        self.controls, self.when_closed = Controls(), when_closed
        self.driver: WatchedDriver | None = None
        self.question: Question | None = None
        self.gives_hints = self.shares_desktop = self.is_over = False
        self.result, self.has_failed = "", False
        self.review_key: str | None = None
        self._seen: FrameEvent | None = None
        self._hint: Hint | None = None
        self._waiting = ""  # the bot's last word on why it does not play
        self._notes: deque[tuple[int, str]] = deque(maxlen=MAX_NOTES)
        self._seconds = self._questions = 0

    @contextlib.contextmanager
    def attach(self, driver: Driver) -> Iterator[Driver]:
        self.driver = WatchedDriver(driver, self.controls)
        try:
            yield self.driver
        finally:
            self.driver = None

    def listen(self, event: AnyEvent) -> None:
        self._seconds = max(self._seconds, round(event.seconds))
        if isinstance(event, FrameEvent):
            self._seen, self._waiting, self.gives_hints = event, "", event.is_advice
        elif isinstance(event, EndedEvent):
            self.result = event_line(event)
        elif line := event_line(event):
            is_held = self.driver and self.driver.why_held()  # which `_status` says for just as long as it is so
            self._waiting = line if isinstance(event, NoteEvent) and event.is_waiting and not is_held else ""
            self.note(line)

    def show_hint(self, hint: Hint | None) -> None:
        self._hint = hint

    def note(self, text: str) -> None:
        self._notes.append((self._seconds, text))

    def ask(self, question: Question) -> int | None:
        """Wait for the page's answer. Raise if the run is stopped first."""
        self._questions += 1
        self.question = question
        try:
            while not question.is_answered.wait(0.1):
                self.controls.check()
        finally:
            self.question = None
        return question.answer

    def answer(self, number: int, answer: int | None) -> None:
        """Answer the open question, if it is still the one with this number."""
        if (question := self.question) and number == self._questions:
            question.answer = answer
            question.is_answered.set()

    def stop(self, ending: Callable[[], BaseException] = KeyboardInterrupt) -> None:
        self.controls.ending = self.controls.ending or ending

    @property
    def may_show_picture(self) -> bool:
        """Return whether the page may show the device. The bot could take a picture on its own screen for the game."""
        return not self.shares_desktop or self.controls.is_pointing or self.question is not None

    def state(self) -> dict[str, Any]:
        """Return all that the page shows, but for the picture."""
        driver, question, controls = self.driver, self.question, self.controls
        return {
            "isOver": self.is_over,
            "hasFailed": self.has_failed,
            "status": self._status(driver),
            "sharesDesktop": self.shares_desktop,
            "isOwnBrowser": bool(driver and not driver.capabilities.is_users),
            "showsPicture": self.may_show_picture,
            "mayPause": bool(driver) and not self.gives_hints,
            "mayPoint": bool(driver and driver.is_searching),
            "isPaused": controls.is_paused,
            "isPointing": controls.is_pointing,
            "click": driver and driver.last_click,
            "move": self._move(),
            "question": question and _question_data(question, self._questions),
            "notes": list(self._notes.copy()),
            "review": self.review_key,
        }

    def _status(self, driver: WatchedDriver | None) -> str:
        if self.result:
            return self.result
        if self.controls.ending:
            return tr("Stopping.")
        if self.question:
            return tr("The bot has a question.")
        if not driver:
            return tr("Opening the game.")
        if not self.gives_hints and (why := driver.why_held()):
            return tr("Paused: {why}.", why=why)
        if self._waiting:
            return as_sentence(self._waiting[0].upper() + self._waiting[1:])
        if driver.is_searching:
            return tr("Looking for the game.")
        return tr("Your move. The bot only advises.") if self.gives_hints else tr("The bot is playing.")

    def _move(self) -> dict[str, Any] | None:
        """Return the latest board with its plan. Advice is left out while it does not hold."""
        seen, hint = self._seen, self._hint
        if not (seen and seen.board):
            return None
        holds = not self.result and (hint is not None or not seen.is_advice)
        numbers = [level_text(seen.level, seen.level_source), tank_text(seen.count, seen.tank_source)]
        return {
            "board": str(seen.board),
            "maxSize": seen.board.shape.max_size,
            "grid": hint.place.rounded if hint else seen.region,
            "plan": seen.plan if holds else (),
            "numbers": listed(numbers if seen.score is None else [*numbers, tr("score {score}", score=seen.score)]),
            "advice": advice_lines(seen) if holds else [],
        }


def _question_data(question: Question, number: int) -> dict[str, Any]:
    found = question.found.model_dump(mode="json", include={"board", "region", "button"}) if question.found else {}
    return {"number": number, "text": question.text, "wantsNumber": question.wants_number, **found}
