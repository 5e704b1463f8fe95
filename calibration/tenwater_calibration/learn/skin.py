"""Learning a skin from one view whose board is known."""

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX, common, contrast_of, field_of, strength
from tenwater_bot.vision.geometry import SIDE, VIEW_PX, Array, Sizes, grid_of, halved, split
from tenwater_bot.vision.skin import NEIGHBOURS, Skin, mean_sprites, to_view_pixels, uncovered
from tenwater_calibration.learn.outline import trace

EDGE_WIDTH_CELLS = 0.085  # cells: how far a drop's edge field reaches past its outline


def learn_skin(view: Array, sizes: Sizes) -> Skin:
    """Learn a skin from a view of the board `sizes`, which must hold all four sizes."""
    contrast, labels = contrast_of(view), np.array(sizes)
    cells = split(grid_of(field_of(view, contrast)))
    shared = common(cells)
    templates = np.array([shared, *(cells[labels == size].mean(axis=0) for size in range(1, 5))])
    counts = np.bincount(labels, minlength=5)
    masks = np.zeros((5, FIELD_CELL_PX, FIELD_CELL_PX), bool)
    for size, outline in enumerate(trace(templates[1:] - shared), 1):
        masks[size] = outline.mask(EDGE_WIDTH_CELLS)
        if counts[size] > 2:  # enough to tell a shadow or a tip from the artwork behind
            steady = strength(common(cells[labels == size] - shared)) > 0.2
            masks[size] |= cv2.dilate((steady & outline.mask(0.25)).astype(np.uint8), NEIGHBOURS) > 0
    known = uncovered(masks, sizes)
    return Skin(contrast, templates, masks, counts, mean_sprites(view, labels), _inpainted(view, known), known)


def _inpainted(view: Array, known: Array) -> Array:
    """Return the view with a guess in place of the drops: something smooth, plus other cells' grid lines."""
    smooth = cv2.inpaint(cv2.medianBlur(halved(view), 5), (~known).astype(np.uint8), 2, cv2.INPAINT_TELEA)
    guess = cv2.resize(smooth, (VIEW_PX, VIEW_PX)).astype(np.int16)
    seen = split(grid_of(to_view_pixels(known)))[..., None]
    lines = (split(grid_of(view - guess)) * seen).sum(axis=0) / (seen.sum(axis=0) + 0.5)
    grid_of(guess)[:] += np.tile(lines.astype(np.int16), (SIDE, SIDE, 1))
    return np.where(to_view_pixels(known)[..., None], view, guess.clip(0, 255).astype(np.uint8))
