"""Template matching: a view of a located board becomes 36 sizes, each with a confidence."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from tenwater_calibration.edges import field_of, strength
from tenwater_calibration.geometry import CELLS, Array, Sizes, grid_of, halved, join, split
from tenwater_calibration.look import NEIGHBOURS, Look

SURE = 0.3  # confidence: 1 is a template exactly, 0 is halfway between two
SHOWS_THROUGH = 0.7  # of the background's edges inside a drop; fair to opaque and translucent drops alike
STRAY_EDGE = 0.3  # strength above anything that the look explains
STRAY_PIXELS = 6  # field pixels of such edges in a cell: the smallest droplets have about ten
OFF_COLOUR = 45  # grey levels from the known background, once a tint is allowed for
OFF_COLOUR_PIXELS = 70  # field pixels in a cell, of 400: more than a glow, less than the corner of a window
DIMMED = 0.56  # of the usual brightness: a browser's alert leaves 0.4, a night light more than 0.7
EVERY = np.arange(CELLS)


@dataclass(frozen=True, eq=False)
class Match:
    sizes: Sizes
    confidences: Array  # per cell
    foreign: Array  # per cell: it shows something that is no part of the game at rest
    dimmed: bool
    field: Array

    @property
    def confidence(self) -> float:
        return float(self.confidences.min())

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def state(self) -> Literal["board", "doubtful", "covered", "dimmed"]:
        if self.dimmed:
            return "dimmed"
        return "board" if self.sure else "doubtful" if self.foreign.sum() <= CELLS // 2 else "covered"


class Matcher:
    """A look, laid out for reading: what each cell would show at each size."""

    def __init__(self, look: Look) -> None:
        self.look = look
        trusted = cv2.erode(look.known.astype(np.uint8), NEIGHBOURS) > 0
        self.behind = field_of(look.background, look.contrast) * trusted[..., None]
        seen = split(grid_of(trusted))
        behind = np.where(seen[..., None], split(grid_of(self.behind)), look.templates[0])
        artwork = (behind - look.templates[0])[:, None]
        self.models = np.where(look.masks[..., None], look.templates + SHOWS_THROUGH * artwork, behind[:, None])
        self._flat = self.models.reshape(CELLS, 5, -1)
        self._energy = (self._flat**2).sum(axis=2)
        self._gaps = ((self._flat[:, :, None] - self._flat[:, None]) ** 2).sum(axis=3) + 1e-6
        # Where the background is unknown, edges as strong as its known ones are no surprise.
        clutter = 1.2 * np.percentile(strength(artwork[:, 0])[seen], 99.5) if seen.any() else 1.0
        hidden = strength(behind) + clutter * ~seen
        self._allowed = np.maximum(strength(self.models), hidden[:, None])
        self._colours = grid_of(halved(look.background))
        self._brightness = _brightness(halved(look.drawn(tuple(EVERY % 5))))

    def read(self, view: Array) -> Match:
        field = field_of(view, self.look.contrast)
        cells = split(grid_of(field)).reshape(CELLS, -1)
        distances = self._energy - 2 * np.einsum("csf,cf->cs", self._flat, cells)
        best = distances.argmin(axis=1)
        margins = (distances - distances[EVERY, best][:, None]) / self._gaps[EVERY, best]
        margins[EVERY, best] = 1
        small = halved(view)
        foreign = self._stray_edges(field, best) | self._off_colour(grid_of(small), best)
        dimmed = _brightness(small) < DIMMED * self._brightness
        confidences = np.where(foreign | dimmed, 0, margins.min(axis=1))
        return Match(tuple(best.tolist()), confidences, foreign, dimmed, field)

    def expected(self, sizes: Sizes) -> Array:
        """The field of a view of this board."""
        field = self.behind.copy()
        grid_of(field)[:] = join(self.models[EVERY, list(sizes)])
        return field

    def _stray_edges(self, field: Array, sizes: Array) -> Array:
        allowed = cv2.dilate(join(self._allowed[EVERY, sizes]).astype(np.float32), NEIGHBOURS)
        stray = strength(grid_of(field)) > allowed + STRAY_EDGE
        return np.asarray(split(stray).sum(axis=(1, 2)) >= STRAY_PIXELS)

    def _off_colour(self, colours: Array, sizes: Array) -> Array:
        bare = grid_of(self.look.known) & ~join(self.look.masks[sizes])
        mask = bare.astype(np.uint8)
        gain = (np.array(cv2.mean(colours, mask)[:3]) + 20) / (np.array(cv2.mean(self._colours, mask)[:3]) + 20)
        tinted = cv2.transform(self._colours, np.column_stack([np.diag(gain), 20 * gain - 20]))
        blue, green, red = cv2.split(cv2.absdiff(colours, tinted))
        off = (np.maximum(np.maximum(blue, green), red) > OFF_COLOUR) & bare
        return np.asarray(split(off).sum(axis=(1, 2)) >= OFF_COLOUR_PIXELS)


def _brightness(view: Array) -> float:
    """The level of the brighter parts. A dialog over a third of the board leaves it alone."""
    sample = grid_of(view)[::3, ::3].max(axis=2).ravel()
    return float(np.partition(sample, len(sample) * 6 // 10)[len(sample) * 6 // 10]) + 30
