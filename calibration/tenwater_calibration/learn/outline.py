"""Tracing the closed outline around the middle of a cell."""

from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX, strength
from tenwater_bot.vision.geometry import Array

ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)
RADII = np.arange(0.07, 0.53, 0.0175)  # in cells
MAX_STEP = 3  # radii per angle: steep enough for a teardrop's tip
STEP_COST = 0.03  # of strength, per radius stepped
OUTER_RING_BONUS = 0.5  # strength per cell of radius: of two rings, the outer one is the outline


@dataclass(frozen=True)
class Outline:
    radii: Array  # in cells, one per angle
    evidence: float  # mean edge strength along it

    @property
    def points(self) -> Array:
        """Return the outline's points, in cells from the centre."""
        return np.stack([self.radii * np.cos(ANGLES), self.radii * np.sin(ANGLES)], axis=1)

    @property
    def area(self) -> float:
        return float(np.pi * np.mean(self.radii**2))

    def mask(self, extra: float) -> Array:
        """Return the field pixels within the outline, widened by `extra` cells."""
        y, x = (np.mgrid[:FIELD_CELL_PX, :FIELD_CELL_PX] + 0.5) / FIELD_CELL_PX - 0.5
        reach = np.interp(np.arctan2(y, x), ANGLES, self.radii, period=2 * np.pi)
        return np.asarray(np.hypot(x, y) <= reach + extra)


def trace(cells: Array) -> list[Outline]:
    """Find the strongest closed path in each cell's field, by dynamic programming over angle and radius."""
    x, y = ((np.outer(wave(ANGLES), RADII) + 0.5).astype(np.float32) * FIELD_CELL_PX - 0.5 for wave in (np.cos, np.sin))
    polar = np.array([cv2.remap(cell, x, y, cv2.INTER_LINEAR) for cell in cells])
    facing = polar[..., 0] * np.cos(2 * ANGLES)[:, None] + polar[..., 1] * np.sin(2 * ANGLES)[:, None]
    edge = (strength(polar) + facing) / 2  # by cell, angle and radius
    steps = np.abs(np.subtract.outer(np.arange(len(RADII)), np.arange(len(RADII))))
    cost = np.where(steps <= MAX_STEP, steps * STEP_COST, np.inf)
    total, choices = np.zeros((len(cells), len(RADII))), []
    for turn in range(2 * len(ANGLES)):  # twice round, so that the middle lap closes on itself
        options = total[:, None, :] - cost
        choices.append(options.argmax(axis=2))
        total = options.max(axis=2) + edge[:, turn % len(ANGLES)] * (1 + OUTER_RING_BONUS * RADII)
    at, path = total.argmax(axis=1), []
    for choice in reversed(choices):
        path.append(at)
        at = choice[np.arange(len(cells)), at]
    half = len(ANGLES) // 2
    laps = np.roll(np.array(path[::-1])[half : 3 * half].T, half, axis=1)
    return [Outline(RADII[lap], float(edge[n, np.arange(len(lap)), lap].mean())) for n, lap in enumerate(laps)]
