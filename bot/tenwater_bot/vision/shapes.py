"""Matching drop templates against cells, sector by sector.

Artwork often supplies half of an outline, and seldom all of it. So a template is cut into sectors like a pie,
and a cell is judged by the sectors that match worst.
"""

import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX
from tenwater_bot.vision.geometry import Array

SECTORS = 8
SCORED_SECTORS = 5  # sectors that count; the outline may be lost in one or two, over artwork of the drop's colour
MIN_STRENGTH = 0.6  # of a template's strength is what a cell is held to, for the same reason
MIN_SCORE = 0.12  # of an outline: less is nothing at all
MAX_COLOUR_GAP = 30  # grey levels from a drop's usual picture
BY_ANGLE = np.argsort(np.arctan2(*np.mgrid[:FIELD_CELL_PX, :FIELD_CELL_PX] - (FIELD_CELL_PX - 1) / 2).ravel())


class Shapes:
    """Edge fields of drops, each without what lies behind it."""

    def __init__(self, fields: Array) -> None:
        count = len(fields)
        energy = (fields**2).sum(axis=3).reshape(count, -1)
        self._energy = energy.sum(axis=1) + 1e-6
        sector = np.empty(energy.shape, int)  # each holds an equal share of the energy
        sector[:, BY_ANGLE] = np.cumsum(energy[:, BY_ANGLE], axis=1) / self._energy[:, None] * SECTORS * 0.9999
        slices = fields.reshape(count, 1, -1, 2) * (sector[:, None] == np.arange(SECTORS)[:, None])[..., None]
        slices = slices.reshape(count * SECTORS, -1)
        self._probes = (slices / ((slices**2).sum(axis=1, keepdims=True) + 1e-6)).T
        flat = np.pad(fields.reshape(count, -1), ((1, 0), (0, 0)))
        self._gaps = MIN_STRENGTH * ((flat[:, None] - flat) ** 2).sum(axis=2) + 1e-6

    def scores(self, cells: Array) -> Array:
        """Return how strongly each shape shows in each cell, up to 1."""
        sectors = np.sort((cells.reshape(len(cells), -1) @ self._probes).reshape(len(cells), -1, SECTORS))
        return np.asarray(np.minimum(sectors[..., :SCORED_SECTORS], 1).mean(axis=2))

    def gains(self, scores: Array, min_strength: float = MIN_STRENGTH) -> Array:
        """Return, per cell, the edge energy explained by no shape (0) and by each shape."""
        return np.pad(self._energy * (2 * scores - min_strength), ((0, 0), (1, 0)))

    def match(self, scores: Array) -> tuple[Array, Array]:
        """Return each cell's best shape from 1, or 0 for none; and a confidence, from 0 for a tie up to 1."""
        gains = self.gains(scores)
        best, every = gains.argmax(axis=1), np.arange(len(scores))
        margins = (gains[every, best][:, None] - gains) / self._gaps[best]
        margins[every, best] = 1
        return best, margins.min(axis=1)


def same_colours(cell: Array, sprite: Array, inside: Array) -> bool:
    """Return whether most of a cell's picture, within a mask, is coloured like the drop's."""
    unlike = np.abs(cell[inside].astype(int) - sprite[inside]).max(axis=1) > MAX_COLOUR_GAP
    return bool(unlike.sum() <= 0.4 * len(unlike))
