"""Matching drop templates against cells, sector by sector.

Artwork often supplies half of an outline, and seldom all of it. So a template is cut into sectors like a pie,
and a cell is judged by the sectors that match worst.
"""

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.edges import FIELD_CELL_PX
from tenwater_bot.vision.geometry import Array

SECTORS = 8
SCORED_SECTORS = 5  # sectors that count; the outline may be lost in one or two, over artwork of the drop's colour
BY_ANGLE = np.argsort(np.arctan2(*np.mgrid[:FIELD_CELL_PX, :FIELD_CELL_PX] - (FIELD_CELL_PX - 1) / 2).ravel())
SWELLINGS = (1.13, 1.28)  # of a drop under the pointer


class Shapes:
    """Edge fields of drops, each without what lies behind it."""

    def __init__(self, fields: Array) -> None:
        count = len(fields)
        energy = (fields**2).sum(axis=3).reshape(count, -1)
        self._energy = energy.sum(axis=1) + 1e-6
        self._sector = sector = np.empty(energy.shape, int)  # each holds an equal share of the energy
        sector[:, BY_ANGLE] = np.cumsum(energy[:, BY_ANGLE], axis=1) / self._energy[:, None] * SECTORS * 0.9999
        slices = fields.reshape(count, 1, -1, 2) * (sector[:, None] == np.arange(SECTORS)[:, None])[..., None]
        slices = slices.reshape(count * SECTORS, -1)
        self._probes = (slices / ((slices**2).sum(axis=1, keepdims=True) + 1e-6)).T
        flat = np.pad(fields.reshape(count, -1), ((1, 0), (0, 0)))
        self._gaps = limits.MIN_STRENGTH * ((flat[:, None] - flat) ** 2).sum(axis=2) + 1e-6

    def sectors(self, cells: Array) -> Array:
        """Return how strongly each sector of each shape shows in each cell, up to 1."""
        return np.asarray(np.minimum(cells.reshape(len(cells), -1) @ self._probes, 1).reshape(len(cells), -1, SECTORS))

    @staticmethod
    def scores_of(sectors: Array) -> Array:
        return np.asarray(np.sort(sectors)[..., :SCORED_SECTORS].mean(axis=2))

    def scores(self, cells: Array) -> Array:
        """Return how strongly each shape shows in each cell, up to 1."""
        return self.scores_of(self.sectors(cells))

    def quarter(self, shape: int, first: int) -> Array:
        """Return the pixels of a shape's sector and of the next one."""
        return np.asarray((self._sector[shape] - first) % SECTORS < 2).reshape(FIELD_CELL_PX, FIELD_CELL_PX)

    def gains(self, scores: Array, min_strength: float = limits.MIN_STRENGTH) -> Array:
        """Return, per cell, the edge energy explained by no shape (0) and by each shape."""
        return np.column_stack([np.zeros(len(scores)), self._energy * (2 * scores - min_strength)])

    def match(self, scores: Array) -> tuple[Array, Array]:
        """Return each cell's best shape from 1, or 0 for none; and a confidence, from 0 for a tie up to 1."""
        gains = self.gains(scores)
        best, every = gains.argmax(axis=1), np.arange(len(scores))
        margins = (gains[every, best][:, None] - gains) / self._gaps[best]
        margins[every, best] = 1
        return best, margins.min(axis=1)


class SwollenShapes:
    """The same drops drawn bigger, as some games draw the one under the pointer."""

    def __init__(self, fields: Array) -> None:
        middle, size = ((FIELD_CELL_PX - 1) / 2,) * 2, (FIELD_CELL_PX,) * 2
        zooms = [cv2.getRotationMatrix2D(middle, 0, factor) for factor in SWELLINGS]
        swollen = np.array([cv2.warpAffine(field, zoom, size) for zoom in zooms for field in fields])
        # An outline that has left its cell is no longer there to be matched.
        self._fits = (swollen**2).sum(axis=(1, 2, 3)) > 0.8 * np.tile((fields**2).sum(axis=(1, 2, 3)), len(zooms))
        self._shapes = Shapes(swollen)

    def scores(self, cells: Array, plain: Array) -> Array:
        """Return how strongly each drop shows swollen, in the cells where none shows at its own size; else 0."""
        scores = (self._shapes.scores(cells) * self._fits).reshape(len(cells), len(SWELLINGS), -1).max(axis=1)
        return np.asarray(scores * (plain.max(axis=1) < limits.WEAK_SCORES[1])[:, None])
