"""Finding places on a screen that hold a lattice of round things.

Windows, text and grid lines are mostly upright edges. A round thing has slanted ones, leaning one way in its
top left and bottom right quarters and the other way in the rest. On a lattice that is a product of two sine
waves, which a separable filter finds quickly at every pitch.
"""

import math

import cv2
import numpy as np

from tenwater_bot.vision.edges import slant_field
from tenwater_bot.vision.geometry import CLASSIC_LAYOUT, Array, Grid, Layout, halved

PITCHES = 27 * 1.04 ** np.arange(77)  # pixels per cell, up to 532
SAMPLES = 6  # per cell, in the filtered map
CONTRAST = 6.0  # low, since the game's own is not known yet
APART = 2 * SAMPLES + 2  # between two peaks of one pitch
MIN_LATTICE_RESPONSE = 0.02  # a board of a dozen small drops gives three times this


def lattices(picture: Array, limit: int, stretch: float = 1, layout: Layout = CLASSIC_LAYOUT) -> list[Grid]:
    """Return the likeliest grids whose cells are about `stretch` times as wide as high, best first.

    Each is good to about a tenth of a cell, but may be whole cells out, or half a cell both ways.
    """
    found: list[tuple[float, Grid]] = []
    width, height = layout.size_at(SAMPLES)
    across, down = (
        np.sin(2 * np.pi * (np.arange(it) + 0.5) / SAMPLES).astype(np.float32) / it for it in (width, height)
    )
    shrunk, factor, slant = picture, 1, None
    for pitch in PITCHES.tolist():
        if pitch * layout.rows > 1.05 * picture.shape[0] or pitch * layout.columns > 1.05 * picture.shape[1]:
            break
        while pitch / factor > 26:
            shrunk, factor, slant = halved(shrunk), factor * 2, None
        if slant is None:
            slant = halved(cv2.GaussianBlur(slant_field(shrunk, CONTRAST), (3, 3), 0))
        zoom = SAMPLES * 2 * factor / pitch
        # The border lets a board that fills the picture be a peak like any other.
        small = cv2.resize(slant, None, fx=zoom / stretch, fy=zoom)
        small = cv2.copyMakeBorder(small, SAMPLES, SAMPLES, SAMPLES, SAMPLES, cv2.BORDER_CONSTANT)
        response = cv2.sepFilter2D(small, -1, across, down, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)
        for _ in range(3):
            _, peak, _, (x, y) = cv2.minMaxLoc(response)
            score = peak * pitch / factor
            if score < MIN_LATTICE_RESPONSE:
                break
            left, top = x + _peak_offset(response[y], x) - SAMPLES, y + _peak_offset(response[:, x], y) - SAMPLES
            region = Grid(left * stretch, top, width * stretch, height, layout)
            found.append((score, region.scaled(pitch / SAMPLES)))
            response[max(0, y - APART) : y + APART, max(0, x - APART) : x + APART] = 0
    best: list[Grid] = []
    for _, region in sorted(found, reverse=True):
        if len(best) < limit and not any(_is_same(region, other) for other in best):
            best.append(region)
    return best


def _is_same(first: Grid, second: Grid) -> bool:
    apart = max(abs(one - other) for one, other in zip(first.centre, second.centre, strict=True))
    return apart < 2.4 * first.cell_width and abs(math.log(first.width / second.width)) < 0.2


def _peak_offset(line: Array, at: int) -> float:
    """Return how far from `at` the true peak lies, by fitting a parabola."""
    if not 0 < at < len(line) - 1:
        return 0.0
    before, peak, after = line[at - 1 : at + 2]
    return max(-0.5, min(0.5, float((after - before) / (2 * (2 * peak - before - after) + 1e-9))))
