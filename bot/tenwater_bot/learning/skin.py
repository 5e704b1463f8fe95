"""Improving a skin from views whose boards are certain.

A pixel becomes background when two such views agree on it with the pointer in different places, so a hover highlight is
not learnt. A view in another tint than the profile's teaches nothing.
"""

from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.vision.board.skin import Skin, mean_sprites, to_view_pixels, uncovered
from tenwater_bot.vision.edges import field_of
from tenwater_bot.vision.geometry import Array, halved

TEMPLATE_MEMORY_DROPS = 40  # a template is the mean of about this many
MAX_DIFFERENCE = 10  # grey levels between two pictures of the same background
MIN_UNCHANGED_SHARE = 0.75  # of the known background; with less, the screen is tinted
KEPT_VIEWS = 6


@dataclass(frozen=True, eq=False)
class _Sample:
    colours: Array  # per field pixel
    bare: Array  # the field pixels that no drop covers
    pointer: Cell


class SkinLearner:
    """Learns templates and background, but no hover highlight and no passing tint.

    A pixel becomes background only when two views agree on it, with the pointer in another row and column.
    """

    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque(maxlen=KEPT_VIEWS)

    def improve(self, skin: Skin, view: Array, board: Board, pointer: Cell) -> Skin:
        """Return the skin with one more view taken in."""
        now = _Sample(halved(view), uncovered(skin.masks, board.cells, skin.layout), pointer)
        unchanged = _agree(now.colours, halved(skin.background))[now.bare & skin.known]
        if unchanged.sum() < MIN_UNCHANGED_SHARE * len(unchanged):
            return skin
        confirmed = np.zeros_like(now.bare)
        for earlier in self._samples:
            if earlier.pointer.row != pointer.row and earlier.pointer.column != pointer.column:
                confirmed |= now.bare & earlier.bare & _agree(now.colours, earlier.colours)
        self._samples.append(now)
        background = np.where(to_view_pixels(confirmed)[..., None], view, skin.background)
        return replace(_with_drops(skin, view, board, pointer), background=background, known=skin.known | confirmed)


def _agree(first: Array, second: Array) -> Array:
    return np.asarray(cv2.absdiff(first, second).max(axis=2) <= MAX_DIFFERENCE)


def _with_drops(skin: Skin, view: Array, board: Board, pointer: Cell) -> Skin:
    """Return the skin with the view's drops averaged into its templates, but for the one under the pointer."""
    labels = np.array(board.cells)
    labels[board.shape.position(pointer)] = 0
    cells, pictures = skin.layout.cells_of(field_of(view, skin.contrast)), mean_sprites(view, labels, skin.max_size)
    templates, counts, sprites = skin.templates.copy(), skin.counts.copy(), skin.sprites.copy()
    for size in set(labels.tolist()) - {0}:
        drops = cells[labels == size]
        counts[size] = min(TEMPLATE_MEMORY_DROPS, counts[size] + len(drops))
        templates[size] += (drops.mean(axis=0) - templates[size]) * len(drops) / counts[size]
        sprites[size] = pictures[size]
    return replace(skin, templates=templates, counts=counts, sprites=sprites)
