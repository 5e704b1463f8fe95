"""Fitting a rough grid to the drops in a picture, which may be stretched, turned or taken at an angle."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX, common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELL_PX, CELLS, SIDE, Array, Region, crop, split, view_of
from tenwater_calibration.learn.outline import Outline, trace

BORDER_CELLS = 2  # round the rough grid, in which the true one may lie
FREQUENCIES = np.linspace(0.8, 1.2, 51)  # cycles per rough cell
CENTRES = (np.indices((SIDE, SIDE))[::-1].reshape(2, CELLS).T + 0.5).astype(np.float32)
OFF_CENTRE_CELLS = 0.06  # at which a drop counts half
BLURS = (1.6, 1.2, 1.0, 0.8, 0.6)  # field pixels, for each step of the fit
MIN_REPEAT_LIKENESS = 0.6  # of two cells in a rough grid; text has less


@dataclass(frozen=True, eq=False)
class Quad:
    """A grid that need not be an upright rectangle."""

    warp: Array  # the homography from cells to pixels

    @classmethod
    def of(cls, region: Region) -> Self:
        return cls(np.array([[region.width / SIDE, 0, region.x], [0, region.height / SIDE, region.y], [0, 0, 1]]))

    def points(self, cells: Array) -> Array:
        return np.asarray(cv2.perspectiveTransform(cells[None], self.warp)[0])

    def shifted(self, across: float, down: float) -> Self:
        return type(self)(self.warp @ [[1, 0, across], [0, 1, down], [0, 0, 1]])

    @property
    def region(self) -> Region:
        """Return the nearest upright rectangle."""
        (width, x), (height, y) = (np.polyfit(CENTRES[:, n], self.points(CENTRES)[:, n], 1).tolist() for n in (0, 1))
        return Region(x, y, SIDE * width, SIDE * height)

    @property
    def skew_cells(self) -> float:
        """Return how far the worst cell lies from its place in that rectangle."""
        region = self.region
        return float(np.abs(self.points(CENTRES) - Quad.of(region).points(CENTRES)).max() * SIDE / region.width)

    @property
    def straightening(self) -> Array:
        """Return the homography that moves this grid's pixels to that rectangle."""
        return np.asarray(Quad.of(self.region).warp @ np.linalg.inv(self.warp))


class Surroundings:
    """The edge field round a rough grid, from which the cells of any grid near it can be cut."""

    def __init__(self, picture: Array, rough: Region) -> None:
        side = CELL_PX * (SIDE + 2 * BORDER_CELLS)
        self._rough, area = rough, Region(*rough.grown(BORDER_CELLS).rounded)
        self._field = field_of(crop(picture, area, (side, side)), contrast_of(view_of(picture, rough)))
        self._from_pixels = np.diag([side / 2 / SIDE] * 2 + [1]) @ np.linalg.inv(Quad.of(area).warp)

    def cells(self, quad: Quad, blur: float = 0) -> Array:
        """Return the edge fields of a grid's 36 cells."""
        field = cv2.GaussianBlur(self._field, (0, 0), blur) if blur else self._field
        centred = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])  # OpenCV puts a pixel's centre at whole numbers
        warp = np.linalg.inv(centred) @ self._from_pixels @ quad.warp @ np.diag([1, 1, FIELD_CELL_PX]) @ centred
        size = (SIDE * FIELD_CELL_PX,) * 2
        return split(cv2.warpPerspective(field, warp, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))

    def lattice(self) -> Quad:
        """Return the grid whose spacing, angle and phase best fit the slanted edges. See `vision.lattice`."""
        at = (np.arange(len(self._field)) + 0.5) / FIELD_CELL_PX - BORDER_CELLS - SIDE / 2
        waves = np.exp(-2j * np.pi * np.outer(FREQUENCIES, at)) * np.clip(SIDE / 2 + 0.6 - np.abs(at), 0, 1)
        rows = []
        for sign in (1, -1):  # the two diagonals
            spectrum = (waves if sign > 0 else waves.conj()) @ self._field[..., 1] @ waves.T
            down, across = np.unravel_index(np.abs(spectrum).argmax(), spectrum.shape)
            phase = np.angle(-sign * spectrum[down, across]) / (2 * np.pi)
            rows.append([FREQUENCIES[across], sign * FREQUENCIES[down], phase])
        to_lattice = np.array([np.add(rows[0], rows[1]) / 2, np.subtract(rows[0], rows[1]) / 2, [0, 0, 1]])
        centred = Quad(Quad.of(self._rough).shifted(SIDE / 2, SIDE / 2).warp @ np.linalg.inv(to_lattice))
        # The gaps between four drops have the same phase as the drops do.
        return max((centred.shifted(shift - SIDE / 2, shift - SIDE / 2) for shift in (0, 0.5)), key=self.roundness)

    def roundness(self, quad: Quad) -> float:
        """Return how many cells hold a closed outline, counting a weak one as far less than a strong one."""
        return sum(it.evidence**3 for it in self._outlines(quad))

    def centring(self, quad: Quad) -> float:
        """Return how strong, and how well centred, the few best outlines are."""
        fits = (
            it.evidence * it.weakest / (1 + (it.centre**2).sum() / OFF_CENTRE_CELLS**2) for it in self._outlines(quad)
        )
        return float(np.mean(sorted(fits)[-3:]))

    def _outlines(self, quad: Quad) -> list[Outline]:
        cells = self.cells(quad)
        return trace(cells - common(cells))

    def repeats(self, quad: Quad) -> int:
        """Return how many cells look like another, as drops do and text or artwork does not."""
        cells = self.cells(quad, BLURS[1])
        return int((_correlations(cells - common(cells)).max(axis=1) >= MIN_REPEAT_LIKENESS).sum())

    def refined(self, quad: Quad, upright: bool = False) -> Quad:
        """Adjust a grid until like cells line up with each other, by Gauss-Newton steps. Its centre stays."""
        x, y = (CENTRES / (SIDE / 2) - 1).T
        zero = np.zeros(CELLS)
        modes = np.array([(x, zero), (zero, y), (y, zero), (zero, x), (x * x, x * y), (x * y, y * y)])
        modes = modes[: 2 if upright else None].transpose(2, 1, 0)  # by cell, direction and mode
        for blur in BLURS:
            cells = self.cells(quad, blur)
            flat = cells.reshape(CELLS, -1)
            likeness = _correlations(cells) ** 6
            weights = likeness / (likeness.sum(axis=1, keepdims=True) + 1e-9)
            targets = (weights @ flat).reshape(cells.shape)
            slopes = np.stack(np.gradient((cells + targets) / 2, axis=(2, 1)), axis=1).reshape(CELLS, 2, -1)
            trusted = slopes * likeness.max(axis=1)[:, None, None]
            relative = modes - np.tensordot(weights, modes, 1)
            normal = np.einsum("cdm,cde,cen->mn", relative, trusted @ slopes.transpose(0, 2, 1), relative)
            errors = np.einsum("cdm,cdp,cp->m", relative, trusted, (targets - cells).reshape(CELLS, -1), optimize=True)
            step = np.linalg.solve(
                normal + (0.01 * np.trace(normal) / len(normal) + 1e-6) * np.eye(len(normal)), errors
            )
            moved = CENTRES + modes @ np.clip(step, -3, 3) / FIELD_CELL_PX
            quad = Quad(quad.warp @ cv2.findHomography(CENTRES, moved)[0])
        return quad


def _correlations(cells: Array) -> Array:
    """Return the correlation of each cell with each other one. That of faint cells is low."""
    flat = cells.reshape(CELLS, -1)
    unit = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 0.5)
    return np.asarray(np.maximum(unit @ unit.T - np.eye(CELLS, dtype=np.float32), 0))
