"""A game's skin: four drop templates and the background behind them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX
from tenwater_bot.vision.geometry import VIEW_PX, Array, Sizes, grid_of, join, split

NEIGHBOURS = np.ones((3, 3), np.uint8)
# The field pixels of a cell that the smallest drop would cover.
CENTRE = np.hypot(*np.mgrid[:FIELD_CELL_PX, :FIELD_CELL_PX] - (FIELD_CELL_PX - 1) / 2) < 0.15 * FIELD_CELL_PX

Numbering = tuple[int, ...]  # the size of each drop that has been seen, the smallest first


@dataclass(frozen=True, eq=False)
class Skin:
    """How a game is drawn. Arrays by size have five entries, the first for an empty cell."""

    contrast: float  # see `edges.full_field`
    templates: Array  # by size: a cell's edge field
    masks: Array  # by size: the field pixels that the drop covers
    counts: Array  # by size: how many drops the template is the mean of; 0 for a size that has not been seen
    sprites: Array  # by size: a cell's picture
    background: Array  # a view with no drops
    known: Array  # the field pixels at which the background has been seen, not guessed
    alternatives: tuple[Numbering, ...] = ()  # to `sizes`, while those are a guess; the likeliest first

    @property
    def sizes(self) -> Numbering:
        """Return the sizes that have a template."""
        return tuple(size for size in range(1, 5) if self.counts[size])

    @property
    def shapes(self) -> Array:
        """Return each size's edge field without what every cell has."""
        return np.asarray((self.templates - self.templates[0]) * self.masks[..., None])

    @property
    def seen_centres(self) -> Array:
        """Return for each cell whether the background has been seen in its middle."""
        return np.asarray(split(grid_of(self.known))[:, CENTRE].all(axis=1))

    def renumbered(self, numberings: Sequence[Numbering]) -> Self:
        """Return this skin with its drops numbered in the first of these ways, and the rest as its alternatives."""
        source = np.zeros(5, int)
        source[list(numberings[0])] = self.sizes
        return replace(
            self,
            templates=self.templates[source],
            masks=self.masks[source],
            counts=self.counts[source] * (source > 0),
            sprites=self.sprites[source],
            alternatives=tuple(numberings[1:]),
        )

    def drawn(self, sizes: Sizes) -> Array:
        """Draw roughly the view that this board would have."""
        view = self.background.copy()
        covered = to_view_pixels(join(self.masks[list(sizes)]))
        grid_of(view)[covered] = join(self.sprites[list(sizes)])[covered]
        return view


def mean_sprites(view: Array, labels: Array) -> Array:
    """Return the mean picture of the cells of each size."""
    cells = split(grid_of(view))
    return np.array([cells[labels == size].mean(axis=0) if size in labels else cells[0] for size in range(5)], np.uint8)


def to_view_pixels(mask: Array) -> Array:
    """Enlarge a mask from field pixels to view pixels."""
    return mask.repeat(2, axis=0).repeat(2, axis=1)


def uncovered(masks: Array, sizes: Sizes) -> Array:
    """Return the field pixels that no drop of this board covers."""
    covered = np.zeros((VIEW_PX // 2, VIEW_PX // 2), np.uint8)
    grid_of(covered)[:] = join(masks[list(sizes)])
    return ~grown(covered > 0, 1)


def grown(mask: Array, pixels: int) -> Array:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), NEIGHBOURS, iterations=pixels) > 0)


def shrunk(mask: Array, pixels: int = 1) -> Array:
    return np.asarray(cv2.erode(mask.astype(np.uint8), NEIGHBOURS, iterations=pixels, borderValue=(0,)) > 0)
