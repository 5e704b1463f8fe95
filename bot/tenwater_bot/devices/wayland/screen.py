"""The monitors that a Wayland desktop shares, and the pointer on them. Places are in the compositor's units."""

import contextlib
import functools
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tenwater_bot.devices.base import HOLD_S, ConsentStore, Frame, NotClicked, Position, bounds, same_position
from tenwater_bot.devices.signals import signals_deferred
from tenwater_bot.devices.wayland.pipewire import VideoStream, load_library
from tenwater_bot.devices.wayland.portal import OWN_BROWSER, Portal, Source
from tenwater_bot.errors import DesktopError, UnavailableError
from tenwater_bot.vision.geometry import Region

FIRST_PICTURE_S = 15.0
ARRIVAL_S = 1.0  # that the stream is given to show a move of the pointer, or a fresh picture
POLL_S = 0.005


@dataclass(frozen=True)
class _Monitor:
    node: int
    stream: VideoStream
    area: Region
    shape: tuple[int, ...]  # of its first picture

    @property
    def scale(self) -> float:
        return self.shape[1] / self.area.width

    @property
    def frame(self) -> Frame:
        assert self.stream.picture is not None
        return Frame(self.stream.picture, self.area)

    @property
    def pointer(self) -> Position | None:
        if not (cursor := self.stream.cursor):
            return None
        x, y = int(self.area.x + cursor[0] // self.scale), int(self.area.y + cursor[1] // self.scale)
        return (x, y) if self.area.contains(x, y) else None


class WaylandScreen:
    """The shared monitors. Opening it asks the user's consent, unless `tokens` restores one."""

    def __init__(self, wants_pointer: bool, tokens: ConsentStore) -> None:
        self._monitors: list[_Monitor] = []
        with contextlib.ExitStack() as stack:
            self._portal = stack.enter_context(contextlib.closing(Portal(wants_pointer, tokens)))
            load_library()  # so that nobody is asked in vain
            for source in self._portal.start():
                stream = VideoStream(self._portal.connect_pipewire(), source.node)
                stack.callback(stream.close)
                self._monitors.append(self._first_seen(source, stream))
            self._closer = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closer.close()

    def monitors(self) -> list[Region]:
        return [monitor.area for monitor in self._monitors]

    def capture(self, area: Region) -> Frame:
        self._check()
        area = area.within(bounds(self.monitors()))
        shown = [monitor for monitor in self._monitors if monitor.area.overlaps(area)]
        parts = [monitor.frame.part(area) for monitor in shown]
        if len(parts) == 1 and parts[0].area == area:
            return Frame(parts[0].pixels.copy(), area)  # a view would keep the whole picture in memory
        scale = max((monitor.scale for monitor in shown), default=1)
        whole = Frame(np.zeros((round(area.height * scale), round(area.width * scale), 3), np.uint8), area)
        for part in parts:
            target = whole.part(part.area).pixels
            target[:] = cv2.resize(part.pixels, target.shape[1::-1])
        return whole

    def open_mouse(self) -> "contextlib.nullcontext[WaylandMouse]":
        if not self._portal.has_pointer:
            raise DesktopError(
                'the screen was shared without the pointer. Run this again, and turn on "Allow remote interaction" in '
                "the desktop's dialog. `run --hint` needs no pointer"
            )
        return contextlib.nullcontext(WaylandMouse(self._portal, self._monitors, self._check))

    def _first_seen(self, source: Source, stream: VideoStream) -> _Monitor:
        """Wait for a monitor's first picture. One whose place is not given goes to the right of the others."""
        _wait_until(lambda: stream.picture is not None or stream.has_ended, FIRST_PICTURE_S, self._portal)
        if stream.picture is None:
            raise DesktopError(
                "the screen is shared, but no picture arrives. Wake the screen, or try "
                f"`systemctl --user restart pipewire wireplumber`. {OWN_BROWSER}"
            )
        position = source.position or (round(max((it.right for it in self.monitors()), default=0)), 0)
        area = Region(*position, *(source.size or stream.picture.shape[1::-1]))
        return _Monitor(source.node, stream, area, stream.picture.shape)

    def _check(self) -> None:
        """Raise DesktopError unless the pictures are up to date, and of the monitors as they were shared."""
        self._portal.check()
        wait_until = functools.partial(_wait_until, seconds=ARRIVAL_S, portal=self._portal)
        for monitor in self._monitors:
            if monitor.stream.has_ended:
                self._portal.check(ARRIVAL_S)  # the portal's reason is the better one
                raise DesktopError("the picture of the shared screen has stopped. Run the command again")
            if monitor.stream.may_be_stale and not monitor.stream.renew(wait_until):
                raise UnavailableError("no new picture of the screen arrives. Wake the screen")
            if monitor.frame.pixels.shape != monitor.shape:
                raise DesktopError("the shared monitor has changed its size. Run the command again")


class WaylandMouse:
    """The pointer. The portal moves it, and the video streams tell where it is, whoever moved it."""

    def __init__(self, portal: Portal, monitors: list[_Monitor], check: Callable[[], None]) -> None:
        self._portal, self._monitors, self._check = portal, monitors, check
        if not self._position():
            self._fetch(monitors[0])

    def position(self) -> Position:
        self._check()
        if not (position := self._position()):
            raise UnavailableError("the pointer is not on a monitor that is shared. Move it there")
        return position

    def move(self, x: int, y: int) -> None:
        """Move the pointer, and wait until it is seen there.

        On a scaled monitor the move is relative. GNOME takes an absolute place as pixels there, and the portal in front
        of it refuses any that lies beyond the smaller size in the compositor's units.
        """
        if not (monitor := next((it for it in self._monitors if it.area.contains(x, y)), None)):
            return
        if monitor.scale == 1:
            self._portal.move(monitor.node, x - monitor.area.x, y - monitor.area.y)
        elif start := monitor.pointer or self._fetch(monitor):
            self._portal.move_by(x - start[0], y - start[1])
        _wait_until(lambda: self._is_at((x, y)), ARRIVAL_S, self._portal)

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

    def _position(self) -> Position | None:
        return next(filter(None, (monitor.pointer for monitor in self._monitors)), None)

    def _is_at(self, target: Position) -> bool:
        return bool((position := self._position()) and same_position(position, target))

    def _fetch(self, monitor: _Monitor) -> Position | None:
        """Bring the pointer to a monitor from another, and return where it landed."""
        self._portal.move(monitor.node, monitor.area.width / 2, monitor.area.height / 2)
        _wait_until(lambda: monitor.pointer, ARRIVAL_S, self._portal)
        return monitor.pointer


def _wait_until(condition: Callable[[], object], seconds: float, portal: Portal) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        portal.check(POLL_S)
    return bool(condition())
