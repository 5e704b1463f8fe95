"""Learning a skin from one view whose board is known."""

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import CENTRE, Skin, grown, mean_sprites, to_view_pixels, uncovered
from tenwater_bot.vision.edges import common, contrast_of, field_of, strength
from tenwater_bot.vision.geometry import Array, Layout, Sizes, grid_of, halved
from tenwater_calibration.learn.outline import EDGE_WIDTH_CELLS, trace

MIN_STEADY_EDGE = 0.2  # beside every drop of a size, to be its shadow or its tip
MAX_OUTLINE_GAP_CELLS = 0.015  # on average, between the outlines of sizes that have the same one


def learn_skin(
    view: Array,
    sizes: Sizes,
    max_size: int,
    trusts_empty: bool = True,
    left_out: Array | None = None,
    has_digits: bool = False,
    contrast: float | None = None,
) -> Skin:
    """Learn a skin from a view of the board `sizes`, which must hold a drop.

    Unless it `trusts_empty`, the middle of an empty cell is not taken as background, so that it can be judged. The
    drops in the cells that are `left_out` go into no template, so that the templates can be tested on them.
    """
    contrast, labels, layout = contrast or contrast_of(view), np.array(sizes), Layout.of_view(view)
    cells, every_size = layout.cells_of(field_of(view, contrast)), range(max_size + 1)
    counts = np.bincount(labels, minlength=len(every_size)) * (np.array(every_size) > 0)
    has_one_outline = has_digits or _has_one_outline(cells, labels)
    is_crowded = (has_one_outline or counts.max() > len(cells) // 2) and 0 in sizes
    shared = common(cells[labels == 0] if is_crowded else cells)
    taught = labels if left_out is None else labels * ~left_out
    templates = np.array([cells[taught == size].mean(axis=0) if counts[size] else shared for size in every_size])
    masks, sprites = (
        np.zeros(templates.shape[:3], bool),
        mean_sprites(view, taught if has_one_outline else labels, max_size),
    )
    for size, outline in zip(np.flatnonzero(counts).tolist(), trace(templates[counts > 0] - shared), strict=True):
        masks[size] = outline.mask(EDGE_WIDTH_CELLS)
        if counts[size] > 2:  # enough to tell a shadow or a tip from the artwork behind
            steady = strength(common(cells[labels == size] - shared)) > MIN_STEADY_EDGE
            masks[size] |= grown(steady & outline.mask(0.25), 1)
        if _has_own_tile(layout.cells_of(halved(view)), labels, size, ~grown(masks[size], 1)):
            masks[size] = True
    if has_one_outline:
        masks[counts > 0] = masks.any(axis=0)
    hidden = masks.copy()
    hidden[0] = grown(CENTRE, 2) & (not trusts_empty)
    known = uncovered(hidden, sizes, layout)
    return Skin(contrast, templates, masks, counts, sprites, _inpainted(view, known), known, (), has_one_outline)


def _has_one_outline(cells: Array, labels: Array) -> bool:
    """Return whether two sizes or more are drawn with the same outline, and no other."""
    sizes = np.unique(labels[labels > 0])
    empty = common(cells[labels == 0]) if 0 in labels else 0
    outlines = trace(np.array([cells[labels == size].mean(axis=0) - empty for size in sizes]))
    gaps = np.ptp([it.radii for it in outlines], axis=0)
    # Two sizes that grow can be nearly alike, but three cannot.
    return bool(len(sizes) > 1 and gaps.mean() < MAX_OUTLINE_GAP_CELLS * (1 if len(sizes) == 2 else 4))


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
    guess, layout = cv2.resize(smooth, view.shape[1::-1]).astype(np.int16), Layout.of_view(view)
    seen = layout.cells_of(to_view_pixels(known))[..., None]
    lines = (layout.cells_of(view - guess) * seen).sum(axis=0) / (seen.sum(axis=0) + 0.5)
    grid_of(guess)[:] += np.tile(lines.astype(np.int16), (*layout, 1))
    return np.where(to_view_pixels(known)[..., None], view, guess.clip(0, 255).astype(np.uint8))
