"""The pointer of a Wayland desktop."""

import time
from collections.abc import Callable

from tenwater_bot.devices.base import HOLD_S, NotClicked, Pixel, same_position
from tenwater_bot.devices.signals import signals_deferred
from tenwater_bot.devices.wayland.monitor import ARRIVAL_S, Monitor
from tenwater_bot.devices.wayland.portal import Portal
from tenwater_bot.errors import UnavailableError
from tenwater_bot.translation import tr

MEASURING_STEP = 120  # the compositor's units. Scales are in 120ths, so this is a whole number of pixels


class WaylandMouse:
    """The pointer. The portal moves it, and the video streams tell where it is, whoever moved it."""

    def __init__(self, portal: Portal, monitors: list[Monitor], check: Callable[[], None]) -> None:
        self._portal, self._monitors, self._check = portal, monitors, check
        self._step_sizes: dict[int, float] = {}  # by node
        self._was_seen = False  # at the last look
        if not self._position():
            self._fetch(monitors[0])

    def position(self) -> Pixel:
        self._check()
        position = self._position() or (self._wake() if self._was_seen else None)
        self._was_seen = position is not None
        if not position:
            raise UnavailableError(
                tr(
                    "the pointer is hidden, or not on a monitor that is shared, so the bot cannot see your hand. "
                    "Move it there. A game that hides the pointer needs `run --url` or `run --hint`"
                )
            )
        return position

    def move(self, x: int, y: int) -> None:
        """Move the pointer, and wait until it is seen there.

        On a monitor that may be scaled, the move is relative. GNOME takes an absolute place as pixels there, and the
        portal in front of it refuses any that lies beyond the smaller size in the compositor's units.
        """
        if not (monitor := next((it for it in self._monitors if it.area.contains(x, y)), None)):
            return
        if monitor.is_placed and monitor.scale == 1:
            self._portal.move(monitor.node, x - monitor.area.x, y - monitor.area.y)
        elif (monitor.pointer or self._fetch(monitor)) and (step := self._step_size(monitor)):
            start = monitor.pointer or (x, y)
            self._portal.move_by(round((x - start[0]) / step), round((y - start[1]) / step))
        self._portal.wait_until(lambda: self._is_at((x, y)), ARRIVAL_S)

    def click(self, x: int, y: int) -> None:
        """Press, hold and release the button. A signal that would stop the bot waits until the button is up."""
        self.move(x, y)
        if not self._is_at((x, y)):
            raise NotClicked
        with signals_deferred():
            try:
                self._portal.set_button(True)
                time.sleep(HOLD_S)
            finally:
                self._portal.set_button(False)

    def _position(self) -> Pixel | None:
        return next(filter(None, (monitor.pointer for monitor in self._monitors)), None)

    def _is_at(self, target: Pixel) -> bool:
        return bool((position := self._position()) and same_position(position, target))

    def _wake(self) -> Pixel | None:
        """Nudge a pointer that has just gone from the streams, and return where it is if that shows it again.

        A stream says the same of a hidden pointer as of one that is elsewhere. KWin hides it while it rests, while the
        user types and after a touch.
        """
        self._portal.move_by(1, 0)
        self._portal.move_by(-1, 0)
        self._portal.wait_until(self._position, ARRIVAL_S)
        return self._position()

    def _step_size(self, monitor: Monitor) -> float | None:
        """Return how far one unit of a relative move goes on the pointer's monitor, or None if that is not yet known.

        It is 1, unless the monitor's size may be in pixels. Then it is measured, by a move there and back.
        """
        if monitor.scale != 1:
            return 1
        if monitor.node not in self._step_sizes and (start := monitor.pointer):
            step = MEASURING_STEP if start[0] < monitor.area.centre[0] else -MEASURING_STEP
            there, back = self._move_across(monitor, step), self._move_across(monitor, -step)
            if there and back == start != there and there[1] == start[1]:  # else the user's hand had a part in it
                self._step_sizes[monitor.node] = (there[0] - start[0]) / step
        return self._step_sizes.get(monitor.node)

    def _move_across(self, monitor: Monitor, step: int) -> Pixel | None:
        start = monitor.pointer
        self._portal.move_by(step, 0)
        self._portal.wait_until(lambda: monitor.pointer != start, ARRIVAL_S)
        return monitor.pointer

    def _fetch(self, monitor: Monitor) -> Pixel | None:
        """Bring the pointer to a monitor from another, and return where it landed."""
        self._portal.move(monitor.node, monitor.area.width / 4, monitor.area.height / 4)  # on it, at any scale
        self._portal.wait_until(lambda: monitor.pointer, ARRIVAL_S)
        return monitor.pointer
