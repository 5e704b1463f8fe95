"""Recognising the arrow pointer, which some captures include."""

from functools import cache

import cv2
import numpy as np

from tenwater_bot.vision.geometry import Array, Region, crop

ARROW = np.array([(0, 0), (0, 16), (4, 12.5), (6.5, 18.5), (9, 17.5), (6.8, 11.8), (11.5, 11.5)])  # at 100%
SCALES = 0.8 * 1.15 ** np.arange(9)
RIM_PX = 2
MIN_POINTER_LIKENESS = 0.75
MIN_POINTER_STEP = 80  # grey levels between a pointer's body and its rim


def find_pointer(picture: Array, area: Region) -> Region | None:
    """Return the box of a pointer that reaches into an area: white with a dark rim, or black with a light one."""
    best, found = MIN_POINTER_LIKENESS, None
    for template, mask in _templates():
        height, width = template.shape
        around = Region(*area.padded(width + 1, height + 1).rounded)
        grey = cv2.cvtColor(crop(picture, around, around.rounded[2:]), cv2.COLOR_BGR2GRAY)
        _, score, _, (x, y) = cv2.minMaxLoc(_likeness(grey, template, mask))
        box = Region(around.x + x, around.y + y, width, height)
        step = np.ptp(grey[y : y + height, x : x + width][mask > 0])
        if score > best and box.overlaps(area) and step > MIN_POINTER_STEP:
            best, found = score, box
    return found


def _likeness(grey: Array, template: Array, mask: Array) -> Array:
    """Return the size of the correlation under a mask, in half the time of `matchTemplate` with that mask.

    A place that is too flat to hold the pointer's step counts as if it did, which keeps its score low.
    """
    levels = grey.astype(np.float32) - 128
    pairs = (levels, template), (levels, mask), (levels * levels, mask)
    product, total, squares = (cv2.matchTemplate(one, other, cv2.TM_CCORR) for one, other in pairs)
    return np.asarray(np.abs(product) / np.sqrt(np.maximum(squares - total**2 / mask.sum(), MIN_POINTER_STEP**2 / 2)))


@cache
def _templates() -> list[tuple[Array, Array]]:
    """Return the pointer at each scale: its picture, centred and of length 1, and the pixels that it covers."""
    templates = []
    for scale in SCALES:
        outline = [np.round(16 * (ARROW * scale + RIM_PX)).astype(np.int32)]
        blank = np.zeros(np.ceil(ARROW.max(axis=0) * scale).astype(int)[::-1] + 2 * RIM_PX, np.uint8)
        body = cv2.fillPoly(blank, outline, (255,), cv2.LINE_AA, 4)
        drawn, mask = cv2.polylines(body.copy(), outline, True, (0,), 1, cv2.LINE_AA, 4), body > 127
        centred = (drawn - drawn[mask].mean()) * mask
        templates.append(((centred / np.linalg.norm(centred)).astype(np.float32), mask.astype(np.float32)))
    return templates
