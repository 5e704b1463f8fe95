"""The guard: the only way to a click. It owns the pause, the last look, the retry limit and the watchdog."""

import logging
import math
from collections.abc import Callable
from enum import Enum, auto

from tenwater_bot.devices.base import Clock, Device, NotClicked, Page, Position, move_pointer, same_position
from tenwater_bot.play.actions import (
    RESPONSE_S,
    SLOW_TICK_S,
    Action,
    AskTank,
    ClickCell,
    Finish,
    Park,
    Press,
    Relocate,
    Scroll,
    Start,
    Wait,
)
from tenwater_bot.play.events import Ending, FrameEvent
from tenwater_bot.play.observation import Observation, Playing, button_of, describe, same_button
from tenwater_bot.vision.geometry import Point, Region

RESUME_AFTER_S = 1.5  # without motion of the user's mouse
MAX_TICK_S = 5.0  # a longer gap between ticks means that the bot was suspended, which costs no patience
MAX_LOOK_AGE_S = 1.0  # from the last look to the click
BUTTON_SLACK = 12  # click units that a button may have moved at the last look
CLOSING_S = 1.0  # that a pressed button may stay in sight. A second press would land on what lies behind it
MAX_MISSED_MOVES = 5  # of the pointer, in a row
# The wait after each try. The guard gives up when the last has passed. Every click that a frozen game has queued
# lands when it thaws, so the tries are few and far apart. A browser ignores a click on an alert that has just opened.
RETRY_WAITS_S = (RESPONSE_S, 4 * RESPONSE_S, RESPONSE_S)
ALERT_RETRY_WAITS_S = (1.0, 1.0, 1.0, RESPONSE_S)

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
    """Carries out actions, or refuses them. With no device it never clicks, and waits for a person without limit.

    It scrolls a `page` even then.
    """

    def __init__(
        self,
        device: Device | None,
        clock: Clock,
        patience_s: float,
        approve: Callable[[FrameEvent], bool],
        page: Page | None = None,
    ) -> None:
        self._device, self._pointer, self._page = device, device.pointer if device else None, page
        self._clock, self._patience_s, self._approve = clock, patience_s, approve
        self.clicks = 0  # on cells
        self._started = self._approved = False
        self._progress_at: float | None = None
        self._ticked_at, self._idle_s = clock.monotonic(), 0.0
        self._tries: dict[str, list[float]] = {}  # since the last progress, by what was clicked
        self._pressed_at: dict[str, float] = {}  # the latest try, whatever the progress since
        self._left_at: Position | None = None
        self._user_moved_at = -math.inf
        self._missed_moves = 0

    def carry_out(self, action: Action, progress_at: float, look: Callable[[], Observation]) -> Verdict:
        """Carry out an action if that is safe. `progress_at` marks the last progress; `look` takes a fresh frame."""
        if isinstance(action, Finish):
            return Verdict.DONE
        self._count_time(progress_at)
        if self._user_has_mouse() and (self._started or self._page):
            verdict, self._idle_s = Verdict.PAUSED, 0
        elif self._is_out_of_patience(action):
            verdict = Verdict.GAVE_UP
        elif isinstance(action, ClickCell | Press):
            verdict = self._click(action, look)
        else:
            self._do(action)
            verdict = Verdict.DONE
        if verdict in (Verdict.PAUSED, Verdict.REFUSED):
            self._clock.sleep(SLOW_TICK_S)
        return verdict

    def wait_for_device(self) -> None:
        """Wait a moment for a device that is unavailable. That costs no patience, and counts as the user's turn."""
        self._clock.sleep(SLOW_TICK_S)
        self._idle_s, self._user_moved_at = 0, self._clock.monotonic()
        self._ticked_at = self._user_moved_at

    def _do(self, action: Wait | Relocate | Scroll | Start | AskTank | Park) -> None:
        """Carry out an action that clicks nothing."""
        match action:
            case Wait(seconds) | Relocate(seconds):
                self._clock.sleep(seconds)
            case Scroll(to) if self._page:
                self._page.scroll(to)
            case Start(found):
                self._ask(found)
                self._started = True
                if self._page:
                    self._page.stay()
            case Park(points):
                if position := next(filter(None, map(self._on_screen, points)), None):
                    (self._page.hover if self._page else self._move)(position)

    def _ask(self, found: FrameEvent) -> None:
        if not self._approve(found):
            raise Stop("declined", "nothing was clicked. Agree when asked, or pass --yes")
        self._approved = True

    def _count_time(self, progress_at: float) -> None:
        now = self._clock.monotonic()
        self._idle_s, self._ticked_at = self._idle_s + min(now - self._ticked_at, MAX_TICK_S), now
        if progress_at != self._progress_at:
            self._progress_at, self._idle_s, self._tries = progress_at, 0, {}

    def _is_out_of_patience(self, action: Action) -> bool:
        """Return whether the watchdog has run out. In play it first gives the game its time to answer a click."""
        if not self._started:
            return isinstance(action, Relocate | Scroll) and self._idle_s >= self._patience_s
        return self._device is not None and self._idle_s > RESPONSE_S + self._patience_s

    def _click(self, action: ClickCell | Press, look: Callable[[], Observation]) -> Verdict:
        """Click after a last look. That comes before the pointer moves, since a drop may wobble under it."""
        if not self._device:
            return Verdict.DONE if isinstance(action, ClickCell) else Verdict.REFUSED
        if isinstance(action, Press) and not self._approved:
            what = f'a button that says "{action.button.label}"' if action.button.label else "a button that it knows"
            self._ask(FrameEvent(scene="menu", button=self._on_screen(action.button.point), why=what))
            return Verdict.REFUSED  # the answer took time
        kind, point = (
            ("cell", action.point) if isinstance(action, ClickCell) else (action.button.kind, action.button.point)
        )
        tries, waits = self._tries.setdefault(kind, []), ALERT_RETRY_WAITS_S if kind == "alert" else RETRY_WAITS_S
        if tries and self._clock.monotonic() - tries[-1] < waits[len(tries) - 1]:
            return Verdict.REFUSED
        if isinstance(action, Press) and self._clock.monotonic() - self._pressed_at.get(kind, -math.inf) < CLOSING_S:
            return Verdict.REFUSED
        if len(tries) == len(waits):
            return Verdict.GAVE_UP
        position, seen = self._on_screen(point), look()
        if not position or not _still_shows(seen, action) or self._user_has_mouse():
            log.debug("not clicking %s: the last look shows %s", point, describe(seen.scene))
            return Verdict.REFUSED
        if not self._move(position) or self._clock.monotonic() - seen.time > MAX_LOOK_AGE_S:
            return Verdict.REFUSED
        is_move = isinstance(action, ClickCell)
        self.clicks += is_move  # first, since Ctrl-C in mid-click is raised after the click has been made
        try:
            if self._page and isinstance(action, Press) and action.button.accepts is not None:
                self._page.answer(action.button.accepts)
            else:
                self._device.click(position)
        except NotClicked:
            self.clicks -= is_move
            return Verdict.REFUSED
        log.debug("clicked the %s at %s", kind, position)
        self._pressed_at[kind] = self._clock.monotonic()
        tries.append(self._pressed_at[kind])
        return Verdict.DONE

    def _on_screen(self, point: Point) -> Position | None:
        """Round a point, or return None if no monitor shows it. pyautogui would land it on the edge."""
        position = round(point[0]), round(point[1])
        monitors = self._device.monitors() if self._device else []
        return position if any(monitor.contains(*position) for monitor in monitors) else None

    def _move(self, position: Position) -> bool:
        """Move the pointer, where the device has one, and return whether it arrived."""
        if not self._pointer:
            return True
        arrived, self._left_at = move_pointer(self._pointer, position), position
        self._missed_moves = 0 if arrived else self._missed_moves + 1
        if self._missed_moves >= MAX_MISSED_MOVES:
            raise Stop("desktop", "the pointer does not go where it is sent; `tenwater-bot doctor` may say why")
        return arrived

    def _user_has_mouse(self) -> bool:
        """Return whether the user has moved the pointer lately, or has the page. Raise Stop if it is in a corner."""
        if self._device and self._page:
            return self._page.is_taken()
        if not (self._device and self._pointer):
            return False
        position = self._pointer.position()
        if any(_in_corner(position, monitor) for monitor in self._device.monitors()):
            how = "was moved to" if self._left_at else "started in"
            raise Stop("fail-safe", f"the pointer {how} a corner of the screen, which is the signal to stop")
        if self._left_at is None:
            self._left_at = position
        elif not same_position(position, self._left_at):
            self._left_at, self._user_moved_at = position, self._clock.monotonic()
        return self._clock.monotonic() - self._user_moved_at < RESUME_AFTER_S


def _in_corner(position: Position, monitor: Region) -> bool:
    left, top, width, height = monitor.rounded
    return any(same_position(position, (x, y)) for x in (left, left + width - 1) for y in (top, top + height - 1))


def _still_shows(observation: Observation, action: ClickCell | Press) -> bool:
    if isinstance(action, ClickCell):
        return observation.scene == Playing(action.board)
    if isinstance(observation.scene, Playing) and observation.scene.board != action.board:
        return False
    return any(
        same_button(it, action.button, BUTTON_SLACK) for it in (observation.restart, button_of(observation.scene))
    )
