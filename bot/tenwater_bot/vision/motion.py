"""Measuring how long the board has been still."""

import cv2
import numpy as np

from tenwater_bot.vision.geometry import Array, grid_of

MIN_MOTION = 24  # above dithering and a video's noise
MOTION_PER_CONTRAST = 3  # in place of that, where the drops are pale
MIN_MOVED_VALUES = 6  # colour values in a view: one small droplet changes dozens
MIN_STILL_FRAMES = 3  # however long they took: on a busy machine the bot's own pause must not pass for the game's


def differs(first: Array, second: Array, levels: float = MIN_MOTION) -> bool:
    """Return whether two pictures differ by more than so many grey levels, in more than a speck."""
    if first.shape != second.shape:
        return True
    return int(np.count_nonzero(cv2.absdiff(first, second) > levels)) >= MIN_MOVED_VALUES


class MotionDetector:
    """Compares each view with the first still one, so that slow motion adds up. Only the grid counts."""

    def __init__(self) -> None:
        self._first: Array | None = None
        self._frames = 0
        self._now = self._since = 0.0

    def update(self, view: Array, now: float, contrast: float = np.inf) -> None:
        """Take in the next view. In a skin of low `contrast`, a smaller change counts as motion."""
        self._now, self._frames = now, self._frames + 1
        levels = min(MIN_MOTION, MOTION_PER_CONTRAST * contrast)
        if self._first is None or differs(self._first, grid_of(view), levels):
            self._first, self._frames, self._since = grid_of(view), 1, now

    @property
    def is_unchanged(self) -> bool:
        """Return whether the last two views are alike."""
        return self._frames > 1

    @property
    def still_s(self) -> float:
        """Return for how long the grid has been still."""
        return self._now - self._since if self._frames >= MIN_STILL_FRAMES else 0.0
