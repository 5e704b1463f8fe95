"""Reading the tank from digits on the screen, with glyphs that were learnt from the game itself."""

from dataclasses import dataclass, field, replace
from typing import Self

import cv2
import numpy as np

from tenwater_bot.vision.geometry import Array, Region, crop

LINE_HEIGHT_PX = 24  # pixels that a line of digits is scaled to
SIDE_ROOM_LINES = 3  # heights either side of the area in which a longer number may reach
GLYPH = (16, 20)  # width and height of a stored glyph
MAX_GAP_LINES = 0.45  # heights: a wider gap ends the number
MAX_DRIFT_LINES = 1.3  # heights that a number may lie from the area, once it has fewer digits
MIN_FRAGMENT_AREA = 0.08  # of a height squared: more ink than a colon has
MAX_GLYPH_WIDTH_LINES = 1.25  # heights: a wider blot is digits that touch
MIN_CORRELATION = 0.94  # correlation between two prints of one digit; unlike digits stay below
MAX_DIGITS = 4

Colour = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Meter:
    """Where the tank's number is, its ink, and the digits learnt so far."""

    area: Region  # in cells: tight round the digits that were there when it was found
    ink: Colour
    tolerance: float  # colour distance from the ink at which a pixel is half background
    glyphs: dict[str, Array] = field(default_factory=dict)

    @classmethod
    def around(cls, picture: Array, grid: Region, box: Region, among: Array | None = None) -> Self | None:
        """Make a meter with no glyphs yet for the digits in `box`. `among` are colours that include the ink."""
        size = (max(1, round(box.width)), max(1, round(box.height)))
        wider = Region(box.x - 3, box.y - 3, size[0] + 6, size[1] + 6)
        patch = crop(picture, wider, (size[0] + 6, size[1] + 6)).astype(int)
        background = np.median(np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]]), axis=0)
        inner = patch[3:-3, 3:-3]
        colours = inner.reshape(-1, 3) if among is None else among.astype(int)
        distances = np.linalg.norm(colours - background, axis=1)
        # The commonest colour, with a lead for those far from the paper: that leaves out a shadow or artwork.
        bins = (colours // 32) @ (64, 8, 1)
        ink = np.median(colours[bins == np.bincount(bins, distances**2).argmax()], axis=0)
        tolerance = min(70.0, float(np.linalg.norm(ink - background)) / 2)
        rows, columns = np.nonzero(np.linalg.norm(inner - ink, axis=2) < tolerance)
        if tolerance < 20 or not len(rows) or np.ptp(rows) < 6:
            return None
        tight = Region(*map(float, (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1)))
        return cls(grid.in_cells(tight.moved(*box.rounded[:2])), (int(ink[0]), int(ink[1]), int(ink[2])), tolerance)

    def glyphs_in(self, picture: Array, grid: Region) -> list[Array]:
        """Cut out the glyphs of the number that is showing, left to right."""
        x, y, width, height = grid.part(self.area)
        if not Region(0, 0, picture.shape[1], picture.shape[0]).contains(x + width / 2, y + height / 2):
            return []  # as in a recording's frames; `crop` would make up strokes from the picture's edge
        line = Region(x - SIDE_ROOM_LINES * height, y - height / 8, width + 2 * SIDE_ROOM_LINES * height, height * 1.25)
        strip = crop(picture, line, (round(line.width / height * LINE_HEIGHT_PX), round(1.25 * LINE_HEIGHT_PX)))
        inked = np.clip(1.5 - np.linalg.norm(strip - np.array(self.ink, np.float32), axis=2) / self.tolerance, 0, 1)
        count, labels, boxes, _ = cv2.connectedComponentsWithStats((inked > 0.5).astype(np.uint8))
        blobs = sorted(
            (n for n in range(1, count) if 0.7 * LINE_HEIGHT_PX < boxes[n, 3] < 1.22 * LINE_HEIGHT_PX),
            key=lambda n: boxes[n, 0],
        )
        words: list[list[int]] = []
        for blob in blobs:
            if not words or boxes[blob, 0] - boxes[words[-1][-1], [0, 2]].sum() > MAX_GAP_LINES * LINE_HEIGHT_PX:
                words.append([])
            words[-1].append(blob)
        start, end = SIDE_ROOM_LINES * LINE_HEIGHT_PX, len(strip[0]) - SIDE_ROOM_LINES * LINE_HEIGHT_PX
        gaps = [max(boxes[word[0], 0] - end, start - boxes[word[-1], [0, 2]].sum()) for word in words]
        if min(gaps, default=np.inf) > MAX_DRIFT_LINES * LINE_HEIGHT_PX:
            return []
        nearest = words[int(np.argmin(gaps))]
        left, right = (
            boxes[nearest[0], 0] - MAX_GAP_LINES * LINE_HEIGHT_PX,
            boxes[nearest[-1], [0, 2]].sum() + MAX_GAP_LINES * LINE_HEIGHT_PX,
        )
        fragments = (
            boxes[n]
            for n in range(1, count)
            if n not in nearest and boxes[n, 4] > MIN_FRAGMENT_AREA * LINE_HEIGHT_PX**2
        )
        if any(fragment[0] < right and fragment[0] + fragment[2] > left for fragment in fragments):
            return []  # a digit that is broken or merges with the artwork would make 28 read as 2
        return [glyph for blob in nearest for glyph in _split_glyphs((labels == blob).astype(np.uint8) * 255)]

    def digit(self, glyph: Array) -> str | None:
        scores = {digit: _correlation(glyph, known) for digit, known in self.glyphs.items()}
        return max(scores, key=scores.__getitem__) if max(scores.values(), default=0) > MIN_CORRELATION else None

    def number(self, glyphs: list[Array]) -> int | None:
        digits = [self.digit(glyph) or "?" for glyph in glyphs]
        return int("".join(digits)) if 0 < len(digits) <= MAX_DIGITS and "?" not in digits else None

    def read(self, picture: Array, grid: Region) -> int | None:
        return self.number(self.glyphs_in(picture, grid))

    def with_number(self, glyphs: list[Array], value: int) -> Self | None:
        """Return this meter with these glyphs learnt as `value`, or None if that contradicts it."""
        if len(glyphs) != len(str(value)) or value < 0:
            return None
        meter = self
        for glyph, digit in zip(glyphs, str(value), strict=True):
            if meter.digit(glyph) not in (None, digit):
                return None
            meter = replace(meter, glyphs={digit: glyph, **meter.glyphs})
        return meter


def _split_glyphs(blob: Array) -> list[Array]:
    """Cut a blob into glyphs at its thinnest joins. Each keeps its ratio of width to height."""
    x, y, width, height = cv2.boundingRect(blob)
    blob = blob[y : y + height, x : x + width]
    if width > MAX_GLYPH_WIDTH_LINES * height and height > LINE_HEIGHT_PX / 2:  # a lower piece is no digit
        start = round(0.4 * height)
        cut = start + int(blob[:, start : min(width - start, round(1.15 * height))].sum(axis=0).argmin())
        return _split_glyphs(blob[:, :cut]) + _split_glyphs(blob[:, cut:])
    spare = max(0, round(0.7 * height) - width)
    padded = np.pad(blob, ((2, 2), (2 + spare // 2, 2 + spare - spare // 2)))
    return [cv2.GaussianBlur(cv2.resize(padded, GLYPH, interpolation=cv2.INTER_AREA), (3, 3), 0)]


def same_glyph(first: Array, second: Array) -> bool:
    return _correlation(first, second) > MIN_CORRELATION


def _correlation(first: Array, second: Array) -> float:
    one, other = (glyph.ravel() - glyph.mean() for glyph in (first, second))
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))
