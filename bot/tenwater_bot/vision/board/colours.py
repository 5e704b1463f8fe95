"""The evidence of colour: which pixels look like a drop, and which differ from the background."""

import cv2
import numpy as np

from tenwater_bot.vision.board.skin import NEIGHBOURS
from tenwater_bot.vision.geometry import Array

BIN_LEVELS = 16
BINS = 256 // BIN_LEVELS
FIT_STEPS = 3
BLACK_LEVEL = 20  # added to both sides of a ratio of colours, so that dark ones do not swing it
DROP_ODDS = 4  # times commoner in drops than around them, for a colour to count as a drop's


def bins_of(colours: Array) -> Array:
    """Return each pixel's bin in a colour histogram."""
    return np.asarray(cv2.transform((colours // BIN_LEVELS).astype(np.uint16), np.array([[1, BINS, BINS**2]])))


def like_drops(bins: Array, drops: Array, around: Array) -> Array:
    """Return the pixels whose colour is far commoner among the bins `drops` than among `around`."""
    inside, outside = (np.bincount(it, minlength=BINS**3) / max(1, len(it)) for it in (drops, around))
    # A shade off still counts: in red and green, and then in blue.
    near = cv2.dilate(cv2.dilate(inside.reshape(BINS, BINS, BINS), NEIGHBOURS).reshape(-1, BINS), NEIGHBOURS[:1])
    return np.asarray((near.ravel() / 2 > DROP_ODDS * outside)[bins])


def tint_of(now: Array, then: Array) -> Array:
    """Return the 3x4 matrix that maps most of one list of colours to another, as a filter or a night light does."""
    if not len(now):
        return np.eye(3, 4)
    gain = np.median((now + np.float32(BLACK_LEVEL)) / (then + np.float32(BLACK_LEVEL)), axis=0)
    tint = np.column_stack([np.diag(gain), BLACK_LEVEL * (gain - 1)])
    terms = np.column_stack([then, np.ones(len(then))])
    for _ in range(FIT_STEPS):
        errors = now - terms @ tint.T
        sizes = np.abs(errors).max(axis=1)
        if sizes.mean() < 1:
            break
        weighted = terms.T / (1 + (sizes / (2 * np.median(sizes) + 1)) ** 4)  # a window or a droplet counts for little
        tint += np.linalg.solve(weighted @ terms + len(now) * np.diag([9, 9, 9, 1e-4]), weighted @ errors).T
    return tint


def difference(colours: Array, background: Array, tint: Array) -> Array:
    """Return how far each pixel is from the tinted background, whose edges may be a pixel out after a zoom."""
    tinted = cv2.transform(background, tint)
    above = cv2.subtract(colours, cv2.dilate(tinted, NEIGHBOURS))
    return brightest(cv2.max(above, cv2.subtract(cv2.erode(tinted, NEIGHBOURS), colours)))


def brightest(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return np.asarray(np.maximum(np.maximum(blue, green), red))
