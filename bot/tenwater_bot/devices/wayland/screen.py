"""The monitors that a Wayland desktop shares, as one screen."""

import contextlib
import functools
from typing import Self

import cv2
import numpy as np

from tenwater_bot.devices.base import ConsentStore, Frame, bounds
from tenwater_bot.devices.wayland.monitor import ARRIVAL_S, Monitor
from tenwater_bot.devices.wayland.mouse import WaylandMouse
from tenwater_bot.devices.wayland.pipewire import VideoStream, load_library
from tenwater_bot.devices.wayland.portal import OWN_BROWSER, Portal, Source
from tenwater_bot.errors import DesktopError, UnavailableError
from tenwater_bot.translation import sentences, tr
from tenwater_bot.vision.geometry import Region

FIRST_PICTURE_S = 15.0


class WaylandScreen:
    """The shared monitors. Opening it asks the user's consent, unless `tokens` restores one."""

    def __init__(self, wants_pointer: bool, tokens: ConsentStore) -> None:
        self._monitors: list[Monitor] = []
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
                tr(
                    'the screen was shared without the pointer. Run this again, and turn on "Allow remote '
                    "interaction\" in the desktop's dialog. `run --hint` needs no pointer"
                )
            )
        return contextlib.nullcontext(WaylandMouse(self._portal, self._monitors, self._check))

    def _first_seen(self, source: Source, stream: VideoStream) -> Monitor:
        """Wait for a monitor's first picture. One whose place is not given goes to the right of the others."""
        self._portal.wait_until(lambda: stream.picture is not None or stream.has_ended, FIRST_PICTURE_S)
        if stream.picture is None:
            raise DesktopError(
                sentences(
                    tr(
                        "the screen is shared, but no picture arrives. Wake the screen, or try `systemctl --user "
                        "restart pipewire wireplumber`"
                    ),
                    tr(OWN_BROWSER),
                )
            )
        position = source.position or (round(max((it.right for it in self.monitors()), default=0)), 0)
        area = Region(*position, *(source.size or stream.picture.shape[1::-1]))
        return Monitor(source.node, stream, area, stream.picture.shape, source.position is not None)

    def _check(self) -> None:
        """Raise DesktopError unless the pictures are up to date, and of the monitors as they were shared."""
        self._portal.check()
        wait_until = functools.partial(self._portal.wait_until, seconds=ARRIVAL_S)
        for monitor in self._monitors:
            if monitor.stream.has_ended:
                self._portal.check(ARRIVAL_S)  # the portal's reason is the better one
                raise DesktopError(tr("the picture of the shared screen has stopped. Run the command again"))
            if monitor.stream.may_be_stale and not monitor.stream.renew(wait_until):
                raise UnavailableError(tr("no new picture of the screen arrives. Wake the screen"))
            if monitor.frame.pixels.shape != monitor.shape:
                raise DesktopError(tr("the shared monitor has changed its size. Run the command again"))
