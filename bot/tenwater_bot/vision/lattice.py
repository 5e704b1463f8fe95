"""Finding places on a screen that hold a 6x6 lattice of round things.

Windows, text and grid lines are mostly upright edges. A round thing has slanted ones, leaning one way in its
top left and bottom right quarters and the other way in the rest. On a lattice that is a product of two sine
waves, which a separable filter finds quickly at every pitch.
"""

import cv2
import numpy as np

from tenwater_bot.vision.edges import full_field
from tenwater_bot.vision.geometry import SIDE, Array, Region, halved

PITCHES = 27 * 1.04 ** np.arange(60)  # pixels per cell, up to 273
SAMPLES = 6  # per cell, in the filtered map
CONTRAST = 9.0  # low, since the game's own is not known yet
WAVE = np.sin(2 * np.pi * (np.arange(SIDE * SAMPLES) + 0.5) / SAMPLES).astype(np.float32) / (SIDE * SAMPLES)
MIN_RESPONSE = 0.035  # response: a board of a dozen small drops gives about twice this


def lattices(picture: Array, limit: int, pitches: Array = PITCHES) -> list[Region]:
    """Return the likeliest grids, best first. Each is good to about a tenth of a cell."""
    found: list[tuple[float, Region]] = []
    shrunk, factor, slant = picture, 1, None
    for pitch in pitches:
        if SIDE * pitch > 1.05 * min(picture.shape[:2]):
            break
        while pitch / factor > 26:
            shrunk, factor, slant = halved(shrunk), factor * 2, None
        if slant is None:
            slant = halved(cv2.GaussianBlur(full_field(shrunk, CONTRAST)[..., 1], (3, 3), 0))
        zoom = SAMPLES * 2 * factor / pitch
        # The border lets a board that fills the picture be a peak like any other.
        small = np.pad(cv2.resize(slant, None, fx=zoom, fy=zoom), SAMPLES)
        response = cv2.sepFilter2D(small, -1, WAVE, WAVE, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)
        for _ in range(3):
            _, peak, _, (x, y) = cv2.minMaxLoc(response)
            score = peak * pitch / factor
            if score < MIN_RESPONSE:
                break
            left, top = x + _peak_offset(response[y], x) - SAMPLES, y + _peak_offset(response[:, x], y) - SAMPLES
            found.append((score, Region(left, top, SIDE * SAMPLES, SIDE * SAMPLES).scaled(float(pitch) / SAMPLES)))
            response[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3] = 0
    best: list[Region] = []
    for _, region in sorted(found, reverse=True):
        centre = region.part(Region(3, 3, 1, 1))
        if len(best) < limit and not any(centre.near(other.part(Region(3, 3, 1, 1)), 1.5) for other in best):
            best.append(region)
    return best


def _peak_offset(line: Array, at: int) -> float:
    """Return how far from `at` the true peak lies, by fitting a parabola."""
    if not 0 < at < len(line) - 1:
        return 0.0
    before, peak, after = line[at - 1 : at + 2]
    return float(np.clip((after - before) / (2 * (2 * peak - before - after) + 1e-9), -0.5, 0.5))
