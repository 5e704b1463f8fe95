"""Edge fields: pictures reduced to their outlines, whatever the colours.

A field holds two numbers per pixel: an edge's strength (0-1) times the cosine and sine of twice its angle.
Doubling the angle makes light-on-dark equal to dark-on-light. Unrelated edges cancel in a dot product, so
artwork behind a translucent drop adds little to a match.
"""

import cv2
import numpy as np

from tenwater_bot.vision.geometry import CELL_PX, Array, grid_of, halved

FIELD_CELL_PX = CELL_PX // 2
MIN_CONTRAST = 5.0  # grey levels per pixel: JPEG noise stays below this
SHARPEN = 0.7  # of the blurred picture is taken away: an outline is crisper than the artwork behind it
CONTRAST_SHARE = 0.3  # of the steepest outlines: a drop over artwork of its own colour still counts
SUM = np.ones((1, 3), np.float32)


def _tensor(picture: Array) -> tuple[Array, Array, Array]:
    smooth = cv2.GaussianBlur(picture, (3, 3), 0.6)
    smooth = cv2.addWeighted(smooth, 1, cv2.GaussianBlur(smooth, (9, 9), 2), -SHARPEN, 0, dtype=cv2.CV_32F)
    across = cv2.Sobel(smooth, cv2.CV_32F, 1, 0, scale=1 / 8)
    down = cv2.Sobel(smooth, cv2.CV_32F, 0, 1, scale=1 / 8)
    return cv2.transform(across * across, SUM), cv2.transform(down * down, SUM), cv2.transform(across * down, SUM)


def full_field(picture: Array, contrast: float) -> Array:
    """Return a picture's edge field. An edge as steep as `contrast` gets strength 0.5; steeper ones near 1."""
    xx, yy, xy = _tensor(picture)
    energy = xx + yy + contrast**2
    return np.asarray(cv2.merge([(xx - yy) / energy, 2 * xy / energy]))


def field_of(view: Array, contrast: float) -> Array:
    return halved(full_field(view, contrast))


def strength(field: Array) -> Array:
    return np.asarray(np.sqrt(field[..., 0] ** 2 + field[..., 1] ** 2))


def contrast_of(view: Array) -> float:
    """Return a contrast at which the drops' outlines are strong, and fainter things are not."""
    xx, yy, xy = _tensor(view)
    slanted = grid_of(np.sqrt(xx + yy) * (2 * np.abs(xy) > 0.3 * (xx + yy)))  # leaves out grid lines
    return max(MIN_CONTRAST, CONTRAST_SHARE * float(np.percentile(slanted, 97)))


def common(cells: Array) -> Array:
    """Return the part of a field that nearly every cell has: grid lines, tiles, sockets."""
    low, high = np.percentile(cells, [22, 78], axis=0).astype(np.float32)
    return np.asarray(np.maximum(low, 0) + np.minimum(high, 0))
