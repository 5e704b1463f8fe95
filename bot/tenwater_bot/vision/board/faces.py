"""Matching cells against the pictures of drops that share one outline, and differ only in their digit or colour."""

import itertools

import cv2
import numpy as np

from tenwater_bot.vision.board.skin import Skin, shrunk, to_view_pixels
from tenwater_bot.vision.geometry import Array

SHIFTS = list(itertools.product((-1, -0.5, 0, 0.5, 1), repeat=2))  # pixels by which a grid may be out
BLUR_PX = 1.0  # so that a thin stroke still matches when the grid is half a pixel out
MAX_MISFIT = 0.3  # of the gap to the nearest other picture; a cell that fits worse shows something else
MIN_GAP = 12**2  # squared grey levels, for a skin that has only one picture to go by


def _moved(pictures: Array, right: float, down: float) -> Array:
    move = np.array([[1, 0, right], [0, 1, down]], float)
    return np.array([cv2.warpAffine(it, move, it.shape[1::-1], flags=cv2.INTER_CUBIC) for it in pictures])


class Faces:
    """A skin's pictures of drops, compared pixel by pixel."""

    def __init__(self, skin: Skin) -> None:
        self._layout, sizes = skin.layout, list(skin.sizes)
        self._inside = to_view_pixels(shrunk(np.minimum.reduce(skin.masks[sizes]), 2))
        self._sprites = self._pixels(skin.sprites[sizes])
        self._shifted = np.array([self._pixels(_moved(skin.sprites[sizes], *it)) for it in SHIFTS])
        self._empty = self._pixels(self._layout.cells_of(skin.background))
        # Sizes are compared where they differ. An outline that is a little out then counts for nothing.
        spread = self._sprites.var(axis=0) + 1
        self._weights = spread / spread.sum()
        self._gaps = self._distances(self._sprites)
        np.fill_diagonal(self._gaps, np.inf)

    def match(self, view: Array) -> tuple[Array, Array, Array]:
        """Return each cell's best picture from 1, or 0 for none; its confidence; and whether it is like none."""
        cells = self._pixels(self._layout.cells_of(view))
        distances, every = self._distances(cells), np.arange(len(cells))
        best = distances.argmin(axis=1)
        nearest, sprites, gaps = distances[every, best], self._sprites[best], self._gaps[best]
        leads = np.where(np.isinf(gaps), 1, (distances - nearest[:, None]) / (gaps + 1)).min(axis=1)
        to_empty, to_drop, between = (
            ((a - b) ** 2).mean(axis=1) for a, b in ((cells, self._empty), (cells, sprites), (sprites, self._empty))
        )
        presence = (to_empty - to_drop) / (between + 1)
        is_drop, gap = presence > 0, gaps.min(axis=1) if len(self._sprites) > 1 else MIN_GAP
        is_strange = np.where(is_drop, nearest > MAX_MISFIT * gap, to_empty > MAX_MISFIT * between)
        margins = np.where(is_drop, np.minimum(presence, leads), -presence)
        return (best + 1) * is_drop, margins.clip(0, 1), is_strange

    def _pixels(self, cells: Array) -> Array:
        """Return the colours within the outline, in a row for each cell."""
        smooth = [cv2.GaussianBlur(cell.astype(float), (0, 0), BLUR_PX)[self._inside] for cell in cells]
        return np.reshape(smooth, (len(cells), -1))

    def _distances(self, cells: Array) -> Array:
        """Return each cell's weighted squared distance from each picture, at the shift that fits best."""
        own, crossed = cells**2 @ self._weights, self._shifted @ (cells * self._weights).T
        return np.asarray((own + (self._shifted**2 @ self._weights)[..., None] - 2 * crossed).min(axis=0).T)
