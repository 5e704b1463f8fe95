"""A game's look, learnt from views whose boards are known: four drop templates and what lies behind them."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from tenwater_calibration.edges import FIELD_PITCH, common, contrast_of, field_of, strength
from tenwater_calibration.geometry import SIDE, VIEW, Array, Sizes, grid_of, halved, join, split
from tenwater_calibration.outline import trace

RIM = 0.085  # cells: how far a drop's edge field reaches past its outline
MEMORY = 40  # drops: a template is the mean of about this many
NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Look:
    """Arrays by size have five entries, the first for an empty cell."""

    contrast: float  # see `edges.full_field`
    templates: Array  # by size: a cell's edge field
    masks: Array  # by size: the field pixels that the drop covers
    counts: Array  # by size: how many drops the template is the mean of
    sprites: Array  # by size: a cell's picture
    background: Array  # a view with no drops
    known: Array  # the field pixels at which the background has been seen, not guessed

    @classmethod
    def learn(cls, view: Array, sizes: Sizes) -> Self:
        """`sizes` must hold all four."""
        contrast, labels = contrast_of(view), np.array(sizes)
        cells = split(grid_of(field_of(view, contrast)))
        shared = common(cells)
        templates = np.array([shared, *(cells[labels == size].mean(axis=0) for size in range(1, 5))])
        counts = np.bincount(labels, minlength=5)
        masks = np.zeros((5, FIELD_PITCH, FIELD_PITCH), bool)
        for size, outline in enumerate(trace(templates[1:] - shared), 1):
            masks[size] = outline.mask(RIM)
            if counts[size] > 2:  # enough to tell a shadow or a tip from the artwork behind
                steady = strength(common(cells[labels == size] - shared)) > 0.2
                masks[size] |= cv2.dilate((steady & outline.mask(0.25)).astype(np.uint8), NEIGHBOURS) > 0
        known = _uncovered(masks, sizes)
        return cls(contrast, templates, masks, counts, _sprites(view, labels), _filled(view, known), known)

    def improved(self, view: Array, sizes: Sizes) -> Self:
        """This look with one more view taken in. The caller vouches for `sizes`."""
        labels = np.array(sizes)
        cells = split(grid_of(field_of(view, self.contrast)))
        templates, counts, sprites = self.templates.copy(), self.counts.copy(), self.sprites.copy()
        for size in set(sizes) - {0}:
            seen = int((labels == size).sum())
            counts[size] = min(MEMORY, counts[size] + seen)
            templates[size] += (cells[labels == size].mean(axis=0) - templates[size]) * seen / counts[size]
            sprites[size] = _sprites(view, labels)[size]
        bare = _uncovered(self.masks, sizes)
        background = np.where(_enlarged(bare)[..., None], view, self.background)
        known = self.known | bare
        return replace(self, templates=templates, counts=counts, sprites=sprites, background=background, known=known)

    def drawn(self, sizes: Sizes) -> Array:
        """Roughly how the view of this board would be."""
        view = self.background.copy()
        covered = _enlarged(join(self.masks[list(sizes)]))
        grid_of(view)[covered] = join(self.sprites[list(sizes)])[covered]
        return view


def _sprites(view: Array, labels: Array) -> Array:
    cells = split(grid_of(view))
    return np.array([cells[labels == size].mean(axis=0) if size in labels else cells[0] for size in range(5)], np.uint8)


def _enlarged(mask: Array) -> Array:
    return mask.repeat(2, axis=0).repeat(2, axis=1)


def _uncovered(masks: Array, sizes: Sizes) -> Array:
    covered = np.zeros((VIEW // 2, VIEW // 2), np.uint8)
    grid_of(covered)[:] = join(masks[list(sizes)])
    return np.asarray(cv2.dilate(covered, NEIGHBOURS) == 0)


def _filled(view: Array, known: Array) -> Array:
    """The view with a guess in place of the drops: something smooth, plus the grid lines that other cells show."""
    smooth = cv2.inpaint(cv2.medianBlur(halved(view), 5), (~known).astype(np.uint8), 2, cv2.INPAINT_TELEA)
    guess = cv2.resize(smooth, (VIEW, VIEW)).astype(np.int16)
    seen = split(grid_of(_enlarged(known)))[..., None]
    lines = (split(grid_of(view - guess)) * seen).sum(axis=0) / (seen.sum(axis=0) + 0.5)
    grid_of(guess)[:] += np.tile(lines.astype(np.int16), (SIDE, SIDE, 1))
    return np.where(_enlarged(known)[..., None], view, guess.clip(0, 255).astype(np.uint8))
