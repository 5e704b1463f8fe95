"""Tracing the closed outline around the middle of a cell."""

from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX, strength
from tenwater_bot.vision.geometry import Array

EDGE_WIDTH_CELLS = 0.085  # how far a drop's edge field reaches past its outline
ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)
RADII = np.arange(0.07, 0.53, 0.0175)  # in cells
DOWN, ACROSS = (np.mgrid[:FIELD_CELL_PX, :FIELD_CELL_PX] + 0.5) / FIELD_CELL_PX - 0.5  # of each field pixel
MAX_STEP = 3  # radii per angle: steep enough for a teardrop's tip
RUN_UP = 8  # angles
STEP_COST = 0.03  # of strength, per radius stepped
OUTER_RING_BONUS = 0.5  # strength per cell of radius: of two rings, the outer one is the outline


@dataclass(frozen=True, eq=False)
class Outline:
    radii: Array  # in cells, one per angle
    evidence: float  # mean edge strength along it
    weakest: float  # the same along its weakest third

    @property
    def centre(self) -> Array:
        """Return the middle of the outline's bounding box, in cells from the middle of its cell."""
        points = self.radii * [np.cos(ANGLES), np.sin(ANGLES)]
        return np.asarray((points.min(axis=1) + points.max(axis=1)) / 2)

    @property
    def radius(self) -> float:
        """Return the radius of the circle with the same area."""
        return float(np.sqrt(np.mean(self.radii**2)))

    @property
    def half_width(self) -> float:
        """Return half of the outline's width, in cells."""
        return float(np.ptp(self.radii * np.cos(ANGLES)) / 2)

    @property
    def lobes(self) -> tuple[float, float]:
        """Return how deeply the outline waves twice round, and three times round, as shares of its radius."""
        waves = np.abs(np.fft.rfft(self.radii))
        return float(2 * waves[2] / waves[0]), float(2 * waves[3] / waves[0])

    @property
    def corners(self) -> float:
        """Return how far the outline is from any ellipse, as a share of its radius."""
        waves = np.abs(np.fft.rfft(self.radii))
        return float(2 * np.linalg.norm(waves[3:7]) / waves[0])

    def mask(self, extra: float) -> Array:
        """Return the field pixels within the outline, widened by `extra` cells."""
        reach = np.interp(np.arctan2(DOWN, ACROSS), ANGLES, self.radii, period=2 * np.pi)
        return np.asarray(np.hypot(ACROSS, DOWN) <= reach + extra)


def trace(cells: Array) -> list[Outline]:
    """Find the strongest closed path in each cell's field, by dynamic programming over angle and radius."""
    x, y = ((np.outer(wave(ANGLES), RADII) + 0.5).astype(np.float32) * FIELD_CELL_PX - 0.5 for wave in (np.cos, np.sin))
    polar = np.array([cv2.remap(cell, x, y, cv2.INTER_LINEAR) for cell in cells])
    facing = polar[..., 0] * np.cos(2 * ANGLES)[:, None] + polar[..., 1] * np.sin(2 * ANGLES)[:, None]
    edge = (strength(polar) + facing) / 2  # by cell, angle and radius
    steps = np.arange(-MAX_STEP, MAX_STEP + 1)
    sources = np.clip(np.arange(len(RADII)) + steps[:, None], 0, len(RADII) - 1)  # by step and radius
    costs = (np.abs(steps) * STEP_COST).astype(np.float32)[:, None, None]
    # The root lets a faint rim beat a strong highlight.
    rewards = (np.sqrt(np.maximum(edge, 0)) * (1 + OUTER_RING_BONUS * RADII)).astype(np.float32).transpose(1, 2, 0)
    totals = [np.zeros(rewards.shape[1:], np.float32)]  # by radius and cell
    for turn in range(-RUN_UP, len(ANGLES) + RUN_UP):  # a lap with a run-up at each end closes on itself
        totals.append((totals[-1][sources] - costs).max(axis=0) + rewards[turn % len(ANGLES)])
    path, every = [totals.pop().argmax(axis=0)], np.arange(len(cells))
    for total in reversed(totals[1:]):
        options = sources[:, path[-1]]
        path.append(options[(total[options, every] - costs[..., 0]).argmax(axis=0), every])
    laps = np.array(path[::-1])[RUN_UP:-RUN_UP].T
    around = np.clip(laps[..., None] + np.arange(-2, 3), 0, len(RADII) - 1)
    weights = np.take_along_axis(edge, around, axis=2) ** 2 + 1e-6  # the middle of a thick edge is its outline
    radii = (RADII[around] * weights).sum(axis=2) / weights.sum(axis=2)
    along = np.sort(np.take_along_axis(edge, laps[..., None], axis=2)[..., 0])
    means, weakest = along.mean(axis=1).tolist(), along[:, : len(ANGLES) // 3].mean(axis=1).tolist()
    return [Outline(*it) for it in zip(radii, means, weakest, strict=True)]
