"""Noticing where the user clicked. On a desktop the bot sees no button go down, only the pointer and the picture."""

import cv2
import numpy as np

from tenwater_bot.devices.base import DeviceSnapshot, Frame
from tenwater_bot.reading.shot import Shot
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.text import ScreenText

MAX_DRIFT = 25  # click units that the pointer may move while the picture changes
MIN_CHANGED_SHARE = 0.02  # of the picture; a hover effect changes less
LABEL_PX = (60, 24)  # a button's size, for telling which panel it is on


class ClickWatcher:
    """Keeps the places on the game's own screens where the pointer rested when such a screen went away."""

    def __init__(self) -> None:
        self.clicks: tuple[Shot, ...] = ()
        self._showing: tuple[Frame, ScreenText] | None = None
        self._first = self._last = (0, 0)  # where the pointer was when that screen was first and last seen

    def update(self, frame: Frame, screen: ScreenText | None, snapshot: DeviceSnapshot) -> None:
        """Take in a snapshot's frame, or a part of it, with what it says if that is known."""
        if not (pointer := snapshot.user_click or snapshot.pointer):
            return
        if snapshot.user_click:  # the device tells where the click was, so the pointer need not have rested there
            self._last = pointer
        if self._showing and _has_changed(self._showing[0], frame):
            (earlier, said), self._showing = self._showing, None
            spot = earlier.in_pixels(Region(*self._last, 0, 0)).padded(LABEL_PX[0] / 2, LABEL_PX[1] / 2)
            has_rested = max(abs(a - b) for a, b in zip(pointer, self._last, strict=True)) <= MAX_DRIFT
            if has_rested and self._last != self._first and earlier.area.contains(*self._last) and said.owns(spot):
                self.clicks = (*self.clicks, Shot(earlier, earlier.on_screen(spot), said))[-2:]
        elif screen and not self._showing:
            self._showing, self._first = (frame, screen), pointer
        self._last = pointer


def _has_changed(before: Frame, frame: Frame) -> bool:
    if before.area != frame.area:
        return True
    changed = cv2.absdiff(before.pixels[::4, ::4], frame.pixels[::4, ::4]) > limits.MIN_TEXT_CHANGE
    return bool(np.mean(changed) >= MIN_CHANGED_SHARE)
