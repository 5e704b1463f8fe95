"""Starting and ending the Play page's runs, one at a time."""

import contextlib
import threading
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tenwater_bot.app.games import key_of
from tenwater_bot.app.live import LiveRun, Question
from tenwater_bot.app.positions import unknown_rules
from tenwater_bot.app.replies import describe
from tenwater_bot.devices.base import BuiltInDevice
from tenwater_bot.errors import InputError
from tenwater_bot.game.rules import NAMED
from tenwater_bot.operations.devices import Android, Browser, Desktop
from tenwater_bot.operations.sessions import DEMO_PROFILE, Session
from tenwater_bot.practice.server import PRACTICE
from tenwater_bot.practice.server import Server as PracticeServer
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.storage import history, profiles
from tenwater_bot.translation import tr

ENDING_S = 60  # that a stopped run is given to let go of its device and write its report


class Source(BaseModel):
    """Where the game is."""

    source: Literal["screen", "address", "file", "phone", "practice"]
    place: str = ""  # the address, the file, or the phone's serial
    as_phone: bool = False  # a page gets a phone's screen
    profile: str = ""

    def checked_place(self) -> str:
        """Return the place. An address may be given without its https://."""
        place = self.place.strip().strip('"')
        if not place and self.source in ("address", "file"):
            raise InputError(
                tr("give the game's address first") if self.source == "address" else tr("give the game's file first")
            )
        return f"https://{place}" if self.source == "address" and "://" not in place else place


class RunOrder(Source):
    """What the user has chosen for a run."""

    hint: bool = False
    levels: Annotated[int, Field(ge=1)] | None = None
    rules: str = ""


class _AppSession(Session):
    """A session whose user is at the Play page."""

    def __init__(self, live: LiveRun, profile_name: str | None) -> None:
        self._live = live
        super().__init__(live, record=True, ask=True)
        self._profile_name = profile_name

    def warn(self, text: str) -> None:
        self._live.note(text)

    def agrees(self, question: str, found: Sighting) -> bool:
        return bool(self._live.ask(Question(question, found)))

    def ask_tank(self) -> int | None:
        return self._live.ask(Question(tr("The tank cannot be read. How many drops does it hold?"), wants_number=True))

    def last_game(self) -> history.Entry | None:
        """Return the run's last game, if the history has it."""
        folder = str(self._recorder and self._recorder.folder)
        return next((game for game in reversed(history.load(lambda _: None)) if game.recording == folder), None)


class Runner:
    """Holds the latest run. With a run that is given, the app only shows that one."""

    def __init__(self, is_ready: threading.Event, given: LiveRun | None = None) -> None:
        self.live, self.may_start, self._is_ready = given, given is None, is_ready
        self._thread: threading.Thread | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.live and not self.live.is_over)

    def start(self, order: RunOrder) -> None:
        if self.is_busy or not self.may_start:
            raise InputError(tr("the bot is already playing. Stop it first"))
        if order.rules and order.rules not in NAMED:
            raise unknown_rules(order.rules)
        order.checked_place()
        live = LiveRun()
        live.gives_hints, live.shares_desktop = order.hint, order.source == "screen"
        self.live = live
        self._thread = threading.Thread(target=_play, args=(order, live, self._is_ready), name="run", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop the run that this runner has started, and wait for its end."""
        if self.live and self._thread:
            self.live.stop()
            self._thread.join(ENDING_S)


def _play(order: RunOrder, live: LiveRun, is_ready: threading.Event) -> None:
    is_practice = order.source == "practice"
    try:
        session = _AppSession(live, DEMO_PROFILE if is_practice else None)
        with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
            while not is_ready.wait(0.1):  # or the run would compile the solver a second time
                live.controls.check()
            session.play(
                _device(order, live, stack),
                hint=order.hint,
                levels=order.levels,
                rules=PRACTICE if is_practice else order.rules or None,
                profile=profiles.saved_path(order.profile) if order.profile and not is_practice else None,
                remember=not is_practice,
            )
        live.review_key = key_of(game) if (game := session.last_game()) else None
    except Exception as error:
        live.result, live.has_failed = describe(error), True
    finally:
        live.result, live.is_over = live.result or tr("Stopped before play began."), True


def _device(order: RunOrder, live: LiveRun, stack: contextlib.ExitStack) -> BuiltInDevice:
    place = order.checked_place()
    match order.source:
        case "screen":
            return Desktop()
        case "phone":
            return Android(place or None)
        case "practice":
            return Browser(stack.enter_context(PracticeServer()).url(), headless=True)
    return Browser(place, headless=True, phone=order.as_phone, ruffle=lambda text: bool(live.ask(Question(text))))
