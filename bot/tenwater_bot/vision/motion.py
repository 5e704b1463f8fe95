"""Telling when the board has come to rest."""

import cv2
import numpy as np

from tenwater_bot.game.board import Board
from tenwater_bot.vision.geometry import Array, grid_of

MIN_CHANGE = 24  # grey levels: above dithering and a video's noise
MIN_CHANGED_VALUES = 6  # colour values in a view: one small droplet changes dozens
MIN_STILL_FRAMES = (
    3  # of stillness, however long they took: a starved bot must not mistake its own pause for the game's
)


def differs(first: Array, second: Array) -> bool:
    return (
        first.shape != second.shape
        or int(np.count_nonzero(cv2.absdiff(first, second) > MIN_CHANGE)) >= MIN_CHANGED_VALUES
    )


class MotionDetector:
    """Fed every view. Only the grid counts, so an advert beside it is not motion."""

    def __init__(self) -> None:
        self._anchor: Array | None = None  # compared with the first still view, so that slow motion adds up
        self._board: Board | None = None
        self._frames = 0
        self._now = self.still_since = self._steady_since = 0.0

    def moved(self, view: Array, now: float) -> bool:
        self._now, self._frames = now, self._frames + 1
        if self._anchor is not None and not differs(self._anchor, grid_of(view)):
            return False
        self._anchor, self._frames, self.still_since = grid_of(view), 1, now
        return True

    def read_as(self, board: Board | None) -> None:
        if board is None or board != self._board:
            self._board, self._steady_since = board, self._now

    def still_for(self, seconds: float) -> bool:
        return self._frames >= MIN_STILL_FRAMES and self._now - self.still_since >= seconds

    def steady_for(self, seconds: float) -> bool:
        """Has it read as one sure board for so long, though its drops may wobble?"""
        return self._board is not None and self._now - self._steady_since >= seconds
