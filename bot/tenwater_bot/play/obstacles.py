"""Getting past what is not a board: alerts, level notices and the restart button."""

from typing import Literal

from tenwater_bot.devices.base import Clock, Frame
from tenwater_bot.play.events import Listener, PressEvent
from tenwater_bot.play.hands import Hands
from tenwater_bot.play.reader import Reading
from tenwater_bot.play.stop import Stop
from tenwater_bot.play.tally import Turn
from tenwater_bot.play.watch import Watch
from tenwater_bot.profile import MarkName
from tenwater_bot.vision import dialogs
from tenwater_bot.vision.geometry import SIDE, Point
from tenwater_bot.vision.marks import Mark

What = Literal["notice", "alert", "restart"]

# Seconds before a second try. A click that a frozen game has only queued would land on the next board.
RETRY_AFTER = 6.0
RETRY_ALERT_AFTER = 1.0  # browsers ignore a click on a dialog that has only just opened
BANNER = 2.5  # seconds that an unknown notice must stay: one that leaves by itself may let a click through
MOST_TRIES = 4


class Obstacles:
    def __init__(self, watch: Watch, hands: Hands, clock: Clock, emit: Listener) -> None:
        self._watch, self._hands, self._clock, self._emit = watch, hands, clock, emit
        self._tried: dict[What, list[float]] = {}
        self._notice: Mark | None = None
        self._notice_since = 0.0
        self._parked = False

    @property
    def met_alert(self) -> bool:
        return "alert" in self._tried

    def passed(self, new_level: bool) -> None:
        """A board is showing again. A notice that led to it is remembered, and no other will be clicked."""
        if new_level and self._notice:
            self._watch.reader.profile.marks.setdefault("notice", self._notice)
        self._tried, self._notice, self._notice_since, self._parked = {}, None, 0.0, False

    def dismiss_alert(self) -> bool:
        place = self._watch.place
        for monitor in self._watch.screen.monitors():
            if monitor.contains(*place.centre):
                frame = self._watch.screen.grab(monitor)
                return self._press("alert", frame, dialogs.alert_button(frame.pixels, frame.in_pixels(place)))
        return False

    def dismiss_notice(self, reading: Reading, turn: Turn) -> bool:
        """Only for when `turn` has cleared the board."""
        frame = self._watch.around()
        if self._press("notice", frame, self._marked("continue", frame)):
            return True
        grid, marks = frame.in_pixels(self._watch.place), self._watch.reader.profile.marks
        if not reading.grid:
            return False
        if "notice" in marks:
            area = grid.part(marks["notice"].area) if self._marked("notice", frame) else None
        else:
            area = dialogs.notice_area(
                reading.grid.match, turn.around.pixels, turn.around.in_pixels(turn.place), frame.pixels, grid
            )
        if not area:
            return False
        self._notice_since = self._notice_since or self._clock.monotonic()
        if "notice" not in marks and self._clock.monotonic() - self._notice_since < BANNER:
            return True
        if self._watch.settling.still_for(0):
            self._notice = Mark.of(frame.pixels, grid, area)
        return self._press("notice", frame, dialogs.notice_button(frame.pixels, area))

    def restart(self) -> bool:
        frame = self._watch.around()
        return self._press("restart", frame, self._marked("restart", frame))

    def park(self) -> None:
        """Once, move off the board: a hover effect may be what makes a cell unclear."""
        if not self._parked:
            self._parked = True
            _ = any(self._hands.move(self._watch.place.point(across, SIDE / 2)) for across in (-0.3, SIDE + 0.3))

    def _marked(self, name: MarkName, frame: Frame) -> Point | None:
        mark = self._watch.reader.profile.marks.get(name)
        return mark.find(frame.pixels, frame.in_pixels(self._watch.place)) if mark else None

    def _press(self, what: What, frame: Frame, pixel: Point | None) -> bool:
        """True when there is such a thing to press, even if it is too soon to press it again."""
        if not pixel:
            return False
        tried, point = self._tried.get(what, []), frame.point_on_screen(pixel)
        if tried and self._clock.monotonic() - tried[-1] < (RETRY_ALERT_AFTER if what == "alert" else RETRY_AFTER):
            return True
        if len(tried) >= MOST_TRIES:
            raise Stop("stuck", f"the {what} did not go away after {MOST_TRIES} clicks")
        if self._hands.click(point, lambda: self._watch.still_at(point, frame)):
            self._tried[what] = [*tried, self._clock.monotonic()]
            self._emit(PressEvent(what=what))
        return True
