"""The guard: the only way to a click. It owns the pause, the last look, the retry limit and the watchdog."""

import logging
from collections.abc import Callable
from enum import Enum, auto

from tenwater_bot.devices.base import Clock, Driver, NotClicked, Pixel, move_pointer, same_position
from tenwater_bot.play.actions import (
    Action,
    AskTank,
    ClickCell,
    Finish,
    Leave,
    Park,
    Press,
    Relocate,
    Scroll,
    Start,
    Wait,
)
from tenwater_bot.play.events import Ending
from tenwater_bot.play.observation import Observation, same_button
from tenwater_bot.play.timer import SLOW_TICK_S, Timer, response_s
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Point, Region
from tenwater_bot.vision.screens.table import PLAYING

RESUME_AFTER_S = 1.5  # without motion of the user's mouse
MAX_TICK_S = 5.0  # a longer gap between ticks means that the bot was suspended, which costs no patience
MAX_LOOK_AGE_S = 1.0  # from the last look to the click, on top of the capture's own time
CAPTURE_JITTER = 1.5  # times the usual, that a capture may take
BUTTON_SLACK = 12  # click units that a button may have moved at the last look
CLOSING_S = 1.0  # between presses of one button, at least: it fades, and a second press would land on what lies behind
MAX_MISSED_MOVES = 5  # of the pointer, in a row

log = logging.getLogger(__name__)


class Verdict(Enum):
    """What became of an action."""

    DONE = auto()
    REFUSED = auto()  # it is too soon, or the screen has changed
    PAUSED = auto()  # the user has the mouse
    GAVE_UP = auto()  # the patience or the retries are spent


class Stop(Exception):
    """The user or the device has ended the run."""

    def __init__(self, ending: Ending, reason: str) -> None:
        super().__init__(reason)
        self.finish = Finish(ending, reason)


class Guard:
    """Carries out actions, or refuses them. Unless it `may_click`, it only scrolls, and waits without limit."""

    def __init__(
        self, driver: Driver, clock: Clock, may_click: bool, patience_s: float, approve: Callable[[Sighting], bool]
    ) -> None:
        self._driver, self._clock, self._may_click = driver, clock, may_click
        self._patience_s, self._approve = patience_s, approve
        self.clicks = 0  # on cells
        self.why_paused = ""  # if it is not that the user has the mouse
        self._capture_s = 0.0
        self._started = self._approved = False
        self._progress_at: float | None = None
        self._ticked_at, self._idle_s = clock.monotonic(), 0.0
        self._retries: dict[str, list[Timer]] = {}  # since the last progress, by what was clicked
        self._closing: dict[str, Timer] = {}  # of the latest press, whatever the progress since
        self._left_at: Pixel | None = None
        self._resume = Timer()
        self._missed_moves = 0

    def carry_out(
        self, action: Action, progress_at: float, look: Callable[[], Observation], taps: bool = False
    ) -> Verdict:
        """Carry out an action if that is safe. `progress_at` marks the last progress; `look` takes a fresh frame.

        With `taps`, a click is made by touch.
        """
        if isinstance(action, Finish):
            return Verdict.DONE
        self._count_time(progress_at)
        self.why_paused = self._driver.why_taken() if self._may_click else ""
        if (self._user_has_mouse() and self._started) or self.why_paused:
            verdict, self._idle_s = Verdict.PAUSED, 0
        elif self._is_out_of_patience(action):
            verdict = Verdict.GAVE_UP
        elif isinstance(action, ClickCell | Press):
            verdict = self._click(action, look, taps)
        else:
            self._do(action)
            verdict = Verdict.DONE
        if verdict in (Verdict.PAUSED, Verdict.REFUSED):
            self._clock.sleep(SLOW_TICK_S)
        return verdict

    def allow_for(self, capture_s: float) -> None:
        """Lengthen the waits and the last look's life by the time that the device takes for a capture."""
        self._capture_s = capture_s

    def wait_for_device(self) -> None:
        """Wait a moment for a device that is unavailable. That costs no patience, and counts as the user's turn."""
        self._clock.sleep(SLOW_TICK_S)
        self._idle_s, self._ticked_at = 0, self._clock.monotonic()
        self._resume = Timer(self._ticked_at, RESUME_AFTER_S)

    def _do(self, action: Wait | Relocate | Scroll | Start | Leave | AskTank | Park) -> None:
        """Carry out an action that clicks nothing."""
        match action:
            case Wait(seconds) | Relocate(seconds):
                self._clock.sleep(seconds)
            case Scroll(to):
                self._driver.scroll(to)
            case Start(found):
                self._ask(found)
                self._started = True
                self._driver.stay()
            case Leave():
                self._started = False
                self._driver.search_on()
            case Park(points) if self._may_click and not self._user_has_mouse():
                if position := next(filter(None, map(self._on_screen, points)), None):
                    (self._move if self._driver.pointer else self._driver.hover)(position)

    def _ask(self, found: Sighting) -> None:
        if not self._approve(found):
            raise Stop("declined", tr("nothing was clicked. Agree when asked, or pass --yes"))
        self._approved = True

    def _count_time(self, progress_at: float) -> None:
        now = self._clock.monotonic()
        longest_s = MAX_TICK_S + 2 * self._capture_s
        self._idle_s, self._ticked_at = self._idle_s + min(now - self._ticked_at, longest_s), now
        if progress_at != self._progress_at:
            self._progress_at, self._idle_s, self._retries = progress_at, 0, {}

    def _is_out_of_patience(self, action: Action) -> bool:
        """Return whether the watchdog has run out. In play it first gives the game its time to answer a click."""
        if not self._started:
            return isinstance(action, Relocate | Scroll) and self._idle_s >= self._patience_s
        return self._may_click and self._idle_s > response_s(self._capture_s) + self._patience_s

    def _click(self, action: ClickCell | Press, look: Callable[[], Observation], taps: bool) -> Verdict:
        """Click after a last look. That comes before the pointer moves, since a drop may wobble under it."""
        if not self._may_click:
            return Verdict.DONE if isinstance(action, ClickCell) else Verdict.REFUSED
        if isinstance(action, Press) and not self._approved:
            button = self._on_screen(action.button.point)
            place, label = "{},{}".format(*button or "??"), action.button.label
            what = (
                tr('The bot sees a button that says "{label}" at {place}', label=label, place=place)
                if label
                else tr("The bot sees a button that it knows at {place}", place=place)
            )
            self._ask(Sighting(scene="menu", button=button, why=what))
            return Verdict.REFUSED  # the answer took time
        kind, point, waits = _target(action)
        retries, now = self._retries.setdefault(kind, []), self._clock.monotonic()
        if not all(timer.reached(now) for timer in (*retries, self._closing.get(kind, Timer()))):
            return Verdict.REFUSED
        if len(retries) == len(waits):
            return Verdict.GAVE_UP
        position, seen = self._on_screen(point), look()
        if not position or not _still_shows(seen, action) or self._user_has_mouse():
            log.debug("not clicking %s: the last look shows %s", point, seen.scene)
            return Verdict.REFUSED
        stale = Timer(seen.time, MAX_LOOK_AGE_S + CAPTURE_JITTER * self._capture_s)
        if not self._move(position) or stale.reached(self._clock.monotonic()):
            return Verdict.REFUSED
        is_move = isinstance(action, ClickCell)
        self.clicks += is_move  # first, since Ctrl-C in mid-click is raised after the click has been made
        try:
            if isinstance(action, Press) and action.button.accepts is not None:
                self._driver.answer(action.button.accepts)
            elif taps or (retries and not is_move and self._driver.capabilities.touches):  # a click has done nothing
                self._driver.tap(position)
            else:
                self._driver.click(position)
        except NotClicked:
            self.clicks -= is_move
            return Verdict.REFUSED
        log.debug("clicked the %s at %s", kind, position)
        self._closing[kind] = Timer(self._clock.monotonic(), 0 if is_move else CLOSING_S)
        retries.append(Timer(self._clock.monotonic(), waits[len(retries)]))
        return Verdict.DONE

    def _on_screen(self, point: Point) -> Pixel | None:
        """Round a point, or return None if no monitor shows it. pyautogui would land it on the edge."""
        position = round(point[0]), round(point[1])
        return position if any(monitor.contains(*position) for monitor in self._driver.monitors()) else None

    def _move(self, position: Pixel) -> bool:
        """Move the pointer, where the device has one, and return whether it arrived."""
        if not self._driver.pointer:
            return True
        arrived, self._left_at = move_pointer(self._driver.pointer, position, self._clock), position
        self._missed_moves = 0 if arrived else self._missed_moves + 1
        if self._missed_moves >= MAX_MISSED_MOVES:
            raise Stop("desktop", tr("the pointer does not go where it is sent. `tenwater-bot doctor` may say why"))
        return arrived

    def _user_has_mouse(self) -> bool:
        """Return whether the user has moved the pointer lately. Raise Stop if it is in a corner."""
        if not (self._may_click and self._driver.pointer):
            return False
        position = self._driver.pointer.position()
        if any(_in_corner(position, monitor) for monitor in self._driver.monitors()):
            moved = tr("the pointer was moved to a corner of the screen, which is the signal to stop")
            started = tr(
                "the pointer started in a corner of the screen, which is the signal to stop. Move it, and run again"
            )
            raise Stop("fail-safe", moved if self._left_at else started)
        if self._left_at is None:
            self._left_at = position
        elif not same_position(position, self._left_at):
            self._left_at, self._resume = position, Timer(self._clock.monotonic(), RESUME_AFTER_S)
        return not self._resume.reached(self._clock.monotonic())


def _in_corner(position: Pixel, monitor: Region) -> bool:
    left, top, width, height = monitor.rounded
    return any(same_position(position, (x, y)) for x in (left, left + width - 1) for y in (top, top + height - 1))


def _target(action: ClickCell | Press) -> tuple[str, Point, tuple[float, ...]]:
    """Return what is clicked, where, and the wait after each try."""
    if isinstance(action, ClickCell):
        return "cell", action.point, PLAYING.retry_waits_s
    return action.button.rule.press, action.button.point, action.button.rule.retry_waits_s


def _still_shows(seen: Observation, action: ClickCell | Press) -> bool:
    if isinstance(action, ClickCell):
        return seen.scene.board == action.board
    is_showing = any(same_button(it, action.button, BUTTON_SLACK) for it in (seen.restart, seen.scene.button))
    return is_showing and not seen.is_reading and seen.scene.board in (None, action.board)
