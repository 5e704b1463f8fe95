"""A game's skin: a template for each size of drop, and the background behind them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import cv2
import numpy as np

from tenwater_bot.game.board import Shape
from tenwater_bot.vision.edges import FIELD_CELL_PX
from tenwater_bot.vision.geometry import MARGIN_PX, Array, Layout, Sizes, grid_of

NEIGHBOURS = np.ones((3, 3), np.uint8)
# The field pixels of a cell that the smallest drop would cover.
CENTRE = np.hypot(*np.mgrid[:FIELD_CELL_PX, :FIELD_CELL_PX] - (FIELD_CELL_PX - 1) / 2) < 0.15 * FIELD_CELL_PX

MAX_UNSEEN_CHANCE = 0.01  # that one more size exists and has not been dealt, for it to be ruled out


class Numbering(NamedTuple):
    """The size of each drop that has been seen, the smallest first, and the biggest that the game has."""

    sizes: tuple[int, ...]
    max_size: int

    @property
    def is_complete(self) -> bool:
        return len(self.sizes) == self.max_size


def shows_every_size(sizes: int, drops: int) -> bool:
    """Return whether so many dealt drops, in so many sizes, would almost surely show any further size."""
    return (sizes + 1) * (sizes / (sizes + 1)) ** drops < MAX_UNSEEN_CHANCE


@dataclass(frozen=True, eq=False)
class Skin:
    """How a game is drawn. Arrays by size begin with an entry for an empty cell."""

    contrast: float  # see `edges.full_field`
    templates: Array  # by size: a cell's edge field
    masks: Array  # by size: the field pixels that the drop covers
    counts: Array  # by size: how many drops the template is the mean of; 0 for a size that has not been seen
    sprites: Array  # by size: a cell's picture
    background: Array  # a view with no drops
    known: Array  # the field pixels at which the background has been seen, not guessed
    alternatives: tuple[Numbering, ...] = ()  # to `numbering`, while that is a guess; the likeliest first
    has_one_outline: bool = False  # its sizes differ only in their digit or their colour

    @property
    def layout(self) -> Layout:
        return Layout.of_view(self.background)

    @property
    def max_size(self) -> int:
        return len(self.counts) - 1

    @property
    def shape(self) -> Shape:
        return Shape(*self.layout, self.max_size)

    @property
    def numbering(self) -> Numbering:
        return Numbering(self.sizes, self.max_size)

    @property
    def sizes(self) -> tuple[int, ...]:
        """Return the sizes that have a template."""
        return tuple(size for size in range(1, len(self.counts)) if self.counts[size])

    @property
    def shapes(self) -> Array:
        """Return each size's edge field without what every cell has."""
        return np.asarray((self.templates - self.templates[0]) * self.masks[..., None])

    @property
    def seen_centres(self) -> Array:
        """Return for each cell whether the background has been seen in its middle."""
        return np.asarray(self.layout.cells_of(self.known)[:, CENTRE].all(axis=1))

    def renumbered(self, numberings: Sequence[Numbering]) -> Self:
        """Return this skin with its drops numbered in the first of these ways, and the rest as its alternatives."""
        source = np.zeros(numberings[0].max_size + 1, int)
        source[list(numberings[0].sizes)] = self.sizes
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
        covered = to_view_pixels(self.layout.join(self.masks[list(sizes)]))
        grid_of(view)[:] = cv2.copyTo(
            self.layout.join(self.sprites[list(sizes)]), covered.view("u1"), grid_of(view).copy()
        )
        return view


def mean_sprites(view: Array, labels: Array, max_size: int) -> Array:
    """Return the mean picture of the cells of each size."""
    cells, sizes = Layout.of_view(view).cells_of(view), range(max_size + 1)
    return np.array([cells[labels == size].mean(axis=0) if size in labels else cells[0] for size in sizes], np.uint8)


def to_view_pixels(mask: Array) -> Array:
    """Enlarge a mask from field pixels to view pixels."""
    return mask.repeat(2, axis=0).repeat(2, axis=1)


def uncovered(masks: Array, sizes: Sizes, layout: Layout) -> Array:
    """Return the field pixels that no drop of this board covers."""
    return ~grown(np.pad(layout.join(masks[list(sizes)]), MARGIN_PX // 2), 1)


def grown(mask: Array, pixels: int) -> Array:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), NEIGHBOURS, iterations=pixels) > 0)


def shrunk(mask: Array, pixels: int = 1) -> Array:
    return np.asarray(cv2.erode(mask.astype(np.uint8), NEIGHBOURS, iterations=pixels, borderValue=(0,)) > 0)
