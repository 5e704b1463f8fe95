"""Edge fields: pictures reduced to their outlines, whatever the colours.

A field holds two numbers per pixel: an edge's strength (0-1) times the cosine and sine of twice its angle.
Doubling the angle makes light-on-dark equal to dark-on-light. Unrelated edges cancel in a dot product, so
artwork behind a translucent drop adds little to a match.
"""

import cv2
import numpy as np

from tenwater_bot.vision.geometry import CELL_PX, Array, Grid, Layout, crop, grid_of, halved

FIELD_CELL_PX = CELL_PX // 2
SHARPEN = 0.7  # of the blurred picture is taken away: an outline is crisper than the artwork behind it
STRIP_ROWS, FILTER_REACH_PX = 96, 6  # the second is how far `_tensor` looks round a pixel
SUM = np.ones((1, 3), np.float32)
MIN_CONTRAST = 2.5  # grey levels per pixel: noise stays below this
CONTRAST_SHARE = 0.3  # of the drops' steepest edges: a drop over artwork of its own colour still counts
FINE_CONTRAST_SHARE = 0.22  # of those edges at twice the scale, where there is less artwork to keep down


def _tensor(picture: Array, sharpen: float = SHARPEN) -> tuple[Array, Array, Array]:
    smooth = cv2.GaussianBlur(picture, (3, 3), 0.6)
    smooth = cv2.addWeighted(smooth, 1, cv2.GaussianBlur(smooth, (9, 9), 2), -sharpen, 0, dtype=cv2.CV_32F)
    across = cv2.Sobel(smooth, cv2.CV_32F, 1, 0, scale=1 / 8)
    down = cv2.Sobel(smooth, cv2.CV_32F, 0, 1, scale=1 / 8)
    return cv2.transform(across * across, SUM), cv2.transform(down * down, SUM), cv2.transform(across * down, SUM)


def full_field(picture: Array, contrast: float) -> Array:
    """Return a picture's edge field. An edge as steep as `contrast` gets strength 0.5; steeper ones near 1."""
    return _field(*_tensor(picture), contrast)


def slant_field(picture: Array, contrast: float) -> Array:
    """Return the second half of `full_field` alone, which is for slanted edges. Strips of a screen fit in the cache."""
    field = np.empty(picture.shape[:2], np.float32)
    for top in range(0, len(picture), STRIP_ROWS):
        above = min(top, FILTER_REACH_PX)
        xx, yy, xy = _tensor(picture[top - above : top + STRIP_ROWS + FILTER_REACH_PX])
        field[top : top + STRIP_ROWS] = (2 * xy / (xx + yy + contrast**2))[above : above + STRIP_ROWS]
    return field


def _field(xx: Array, yy: Array, xy: Array, contrast: float) -> Array:
    energy = xx + yy + contrast**2
    return np.asarray(cv2.merge([(xx - yy) / energy, 2 * xy / energy]))


def field_of(view: Array, contrast: float) -> Array:
    return halved(full_field(view, contrast))


def strength(field: Array) -> Array:
    return np.asarray(np.sqrt(field[..., 0] ** 2 + field[..., 1] ** 2))


def contrast_of(view: Array) -> float:
    """Return a contrast at which the drops' outlines are strong, and fainter things are not, however few they are."""
    return max(MIN_CONTRAST, CONTRAST_SHARE * _drop_slope(Layout.of_view(view), *map(grid_of, _tensor(view))))


def fine_cells(picture: Array, region: Grid, gain: float = 1) -> Array:
    """Return each cell's field, from finer detail than a view has. Blurred artwork all but vanishes from it."""
    layout = region.layout
    size = layout.size_at(round(np.clip(region.cell_width, CELL_PX, 2 * CELL_PX)))
    tensor = _tensor(crop(picture, region, size), sharpen=1)
    field = _field(*tensor, max(MIN_CONTRAST / 3, FINE_CONTRAST_SHARE * _drop_slope(layout, *tensor) / gain))
    return layout.split(cv2.resize(field, layout.size_at(FIELD_CELL_PX), interpolation=cv2.INTER_AREA))


def _drop_slope(layout: Layout, xx: Array, yy: Array, xy: Array) -> float:
    """Return how steep the edges of a grid's drops are. Only slanted ones count, which leaves out grid lines."""
    slanted = layout.split((xx + yy) * (2 * np.abs(xy) > 0.3 * (xx + yy)))[:, ::2].reshape(layout.cell_count, -1)
    steepest = np.sqrt(np.sort(np.percentile(slanted, 97, axis=1)))
    return float(np.median(steepest[steepest >= steepest[-2] / 2]))


def detail(picture: Array) -> Array:
    """Return a picture's fine detail, at an even strength throughout. Unlike a field, it keeps colour and sign."""
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.6)
    fine = smooth - cv2.GaussianBlur(smooth, (0, 0), 1.2)
    return np.asarray(fine / np.sqrt(cv2.GaussianBlur((fine**2).sum(axis=2), (0, 0), 2) + 0.3)[..., None])


def common(cells: Array) -> Array:
    """Return the part of a field that nearly every cell has: grid lines, tiles, sockets."""
    low, high = np.percentile(cells, [22, 78], axis=0).astype(np.float32)
    return np.asarray(np.maximum(low, 0) + np.minimum(high, 0))
