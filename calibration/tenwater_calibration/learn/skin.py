"""Learning a skin from one view whose board is known."""

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import CENTRE, Skin, grown, mean_sprites, to_view_pixels, uncovered
from tenwater_bot.vision.edges import FIELD_CELL_PX, common, contrast_of, field_of, strength
from tenwater_bot.vision.geometry import CELLS, SIDE, VIEW_PX, Array, Sizes, grid_of, halved, split
from tenwater_calibration.learn.outline import EDGE_WIDTH_CELLS, trace

MIN_STEADY_EDGE = 0.2  # beside every drop of a size, to be its shadow or its tip


def learn_skin(view: Array, sizes: Sizes, trusts_empty: bool = True, left_out: Array | None = None) -> Skin:
    """Learn a skin from a view of the board `sizes`, which must hold a drop.

    Unless it `trusts_empty`, the middle of an empty cell is not taken as background, so that it can be judged. The
    drops in the cells that are `left_out` go into no template, so that the templates can be tested on them.
    """
    contrast, labels = contrast_of(view), np.array(sizes)
    cells = split(grid_of(field_of(view, contrast)))
    shared = common(cells[labels == 0] if np.bincount(labels)[1:].max() > CELLS // 2 and 0 in sizes else cells)
    counts = np.bincount(labels, minlength=5) * (np.arange(5) > 0)
    taught = labels if left_out is None else labels * ~left_out
    templates = np.array([cells[taught == size].mean(axis=0) if counts[size] else shared for size in range(5)])
    masks, sprites = np.zeros((5, FIELD_CELL_PX, FIELD_CELL_PX), bool), mean_sprites(view, labels)
    for size, outline in zip(np.flatnonzero(counts).tolist(), trace(templates[counts > 0] - shared), strict=True):
        masks[size] = outline.mask(EDGE_WIDTH_CELLS)
        if counts[size] > 2:  # enough to tell a shadow or a tip from the artwork behind
            steady = strength(common(cells[labels == size] - shared)) > MIN_STEADY_EDGE
            masks[size] |= grown(steady & outline.mask(0.25), 1)
        if _has_own_tile(split(grid_of(halved(view))), labels, size, ~grown(masks[size], 1)):
            masks[size] = True
    hidden = masks.copy()
    hidden[0] = grown(CENTRE, 2) & (not trusts_empty)
    known = uncovered(hidden, sizes)
    return Skin(contrast, templates, masks, counts, sprites, _inpainted(view, known), known)


def _has_own_tile(colours: Array, labels: Array, size: int, around: Array) -> bool:
    """Return whether a size is drawn with a tile of its own, in a game whose empty cells are all alike."""
    empty, own = (colours[labels == it][:, around].astype(int) for it in (0, size))
    if len(empty) < 2 or not around.any():
        return False
    usual, found = (np.abs(it - np.median(empty, axis=0)).max(axis=2).mean(axis=1) for it in (empty, own))
    return bool(np.percentile(usual, 90) < limits.OFF_CENTRE_COLOUR < found.min() / 1.5)


def _inpainted(view: Array, known: Array) -> Array:
    """Return the view with a guess in place of the drops: something smooth, plus other cells' grid lines."""
    smooth = cv2.inpaint(cv2.medianBlur(halved(view), 5), (~known).astype(np.uint8), 2, cv2.INPAINT_TELEA)
    guess = cv2.resize(smooth, (VIEW_PX, VIEW_PX)).astype(np.int16)
    seen = split(grid_of(to_view_pixels(known)))[..., None]
    lines = (split(grid_of(view - guess)) * seen).sum(axis=0) / (seen.sum(axis=0) + 0.5)
    grid_of(guess)[:] += np.tile(lines.astype(np.int16), (SIDE, SIDE, 1))
    return np.where(to_view_pixels(known)[..., None], view, guess.clip(0, 255).astype(np.uint8))
