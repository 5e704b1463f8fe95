"""Fitting a rough grid to the drops in a picture, which may be stretched, turned or taken at an angle."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX, common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELL_PX, Array, Grid, Layout, Region, crop, view_of
from tenwater_calibration.learn.outline import Outline, trace

BORDER_CELLS = 2  # round the rough grid, in which the true one may lie
FREQUENCIES = np.linspace(0.8, 1.2, 51)  # cycles per rough cell
OFF_CENTRE_CELLS = 0.06  # at which a drop counts half
BLURS = (1.6, 1.2, 1.0, 0.8, 0.6)  # field pixels, for each step of the fit
MIN_REPEAT_LIKENESS = 0.6  # of two cells in a rough grid; text has less


@dataclass(frozen=True, eq=False)
class Quad:
    """A grid that need not be an upright rectangle."""

    warp: Array  # the homography from cells to pixels
    layout: Layout

    @classmethod
    def of(cls, region: Grid) -> Self:
        warp = np.array([[region.cell_width, 0, region.x], [0, region.cell_height, region.y], [0, 0, 1]])
        return cls(warp, region.layout)

    @property
    def centres(self) -> Array:
        """Return the middle of each cell, in cells."""
        return (np.indices(self.layout)[::-1].reshape(2, -1).T + 0.5).astype(np.float32)

    def points(self, cells: Array) -> Array:
        return np.asarray(cv2.perspectiveTransform(cells[None], self.warp)[0])

    def shifted(self, across: float, down: float) -> Self:
        return type(self)(self.warp @ [[1, 0, across], [0, 1, down], [0, 0, 1]], self.layout)

    @property
    def region(self) -> Grid:
        """Return the nearest upright rectangle."""
        centres, points = self.centres, self.points(self.centres)
        (width, x), (height, y) = (np.polyfit(centres[:, n], points[:, n], 1).tolist() for n in (0, 1))
        return Grid(x, y, self.layout.columns * width, self.layout.rows * height, self.layout)

    @property
    def skew_cells(self) -> float:
        """Return how far the worst cell lies from its place in that rectangle."""
        region, centres = self.region, self.centres
        return float(np.abs(self.points(centres) - Quad.of(region).points(centres)).max() / region.cell_width)

    @property
    def straightening(self) -> Array:
        """Return the homography that moves this grid's pixels to that rectangle."""
        return np.asarray(Quad.of(self.region).warp @ np.linalg.inv(self.warp))


class Surroundings:
    """The edge field round a rough grid, from which the cells of any grid near it can be cut."""

    def __init__(self, picture: Array, rough: Grid) -> None:
        self._rough, self._layout, area = rough, rough.layout, Region(*rough.grown(BORDER_CELLS).rounded)
        width, height = rough.layout.size_at(CELL_PX, BORDER_CELLS)
        self._field = field_of(crop(picture, area, (width, height)), contrast_of(view_of(picture, rough)))
        zoom = np.diag([width / 2 / area.width, height / 2 / area.height, 1])
        self._from_pixels = zoom @ [[1, 0, -area.x], [0, 1, -area.y], [0, 0, 1]]

    def cells(self, quad: Quad, blur: float = 0) -> Array:
        """Return the edge fields of a grid's cells."""
        field = cv2.GaussianBlur(self._field, (0, 0), blur) if blur else self._field
        centred = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])  # OpenCV puts a pixel's centre at whole numbers
        warp = np.linalg.inv(centred) @ self._from_pixels @ quad.warp @ np.diag([1, 1, FIELD_CELL_PX]) @ centred
        size, flags = self._layout.size_at(FIELD_CELL_PX), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return self._layout.split(cv2.warpPerspective(field, warp, size, flags=flags))

    def lattice(self) -> Quad:
        """Return the grid whose spacing, angle and phase best fit the slanted edges. See `vision.lattice`."""
        (upright, level), rows = map(_waves, self._layout), []
        for sign in (1, -1):  # the two diagonals
            spectrum = (upright if sign > 0 else upright.conj()) @ self._field[..., 1] @ level.T
            down, across = np.unravel_index(np.abs(spectrum).argmax(), spectrum.shape)
            phase = np.angle(-sign * spectrum[down, across]) / (2 * np.pi)
            rows.append([FREQUENCIES[across], sign * FREQUENCIES[down], phase])
        to_lattice = np.array([np.add(rows[0], rows[1]) / 2, np.subtract(rows[0], rows[1]) / 2, [0, 0, 1]])
        left, top = self._layout.columns / 2, self._layout.rows / 2
        centred = Quad(Quad.of(self._rough).shifted(left, top).warp @ np.linalg.inv(to_lattice), self._layout)
        # The gaps between four drops have the same phase as the drops do.
        return max((centred.shifted(shift - int(left), shift - int(top)) for shift in (0, 0.5)), key=self.roundness)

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
        centres = quad.centres
        x, y = (centres / centres.mean(axis=0) - 1).T
        zero = np.zeros(len(centres))
        modes = np.array([(x, zero), (zero, y), (y, zero), (zero, x), (x * x, x * y), (x * y, y * y)])
        modes = modes[: 2 if upright else None].transpose(2, 1, 0)  # by cell, direction and mode
        for blur in BLURS:
            cells = self.cells(quad, blur)
            flat = cells.reshape(len(cells), -1)
            likeness = _correlations(cells) ** 6
            weights = likeness / (likeness.sum(axis=1, keepdims=True) + 1e-9)
            targets = (weights @ flat).reshape(cells.shape)
            slopes = np.stack(np.gradient((cells + targets) / 2, axis=(2, 1)), axis=1).reshape(len(cells), 2, -1)
            trusted = slopes * likeness.max(axis=1)[:, None, None]
            relative = modes - np.tensordot(weights, modes, 1)
            normal = np.einsum("cdm,cde,cen->mn", relative, trusted @ slopes.transpose(0, 2, 1), relative)
            errors = np.einsum(
                "cdm,cdp,cp->m", relative, trusted, (targets - cells).reshape(len(cells), -1), optimize=True
            )
            step = np.linalg.solve(
                normal + (0.01 * np.trace(normal) / len(normal) + 1e-6) * np.eye(len(normal)), errors
            )
            moved = centres + modes @ np.clip(step, -3, 3) / FIELD_CELL_PX
            quad = Quad(quad.warp @ cv2.findHomography(centres, moved)[0], quad.layout)
        return quad


def _waves(cells: int) -> Array:
    """Return a wave for each frequency, along a side of so many cells and its borders. It fades out past the side."""
    at = (np.arange((cells + 2 * BORDER_CELLS) * FIELD_CELL_PX) + 0.5) / FIELD_CELL_PX - BORDER_CELLS - cells / 2
    return np.asarray(np.exp(-2j * np.pi * np.outer(FREQUENCIES, at)) * np.clip(cells / 2 + 0.6 - np.abs(at), 0, 1))


def _correlations(cells: Array) -> Array:
    """Return the correlation of each cell with each other one. That of faint cells is low."""
    flat = cells.reshape(len(cells), -1)
    unit = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 0.5)
    return np.asarray(np.maximum(unit @ unit.T - np.eye(len(cells), dtype=np.float32), 0))
