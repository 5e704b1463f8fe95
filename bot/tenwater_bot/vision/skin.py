"""A game's skin: four drop templates and the background behind them."""

from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.vision.geometry import VIEW_PX, Array, Sizes, grid_of, join, split

NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Skin:
    """How a game is drawn. Arrays by size have five entries, the first for an empty cell."""

    contrast: float  # see `edges.full_field`
    templates: Array  # by size: a cell's edge field
    masks: Array  # by size: the field pixels that the drop covers
    counts: Array  # by size: how many drops the template is the mean of
    sprites: Array  # by size: a cell's picture
    background: Array  # a view with no drops
    known: Array  # the field pixels at which the background has been seen, not guessed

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
    return np.asarray(cv2.dilate(covered, NEIGHBOURS) == 0)
