"""The face of a button: its outline, and whether it bears more than its label."""

from typing import NamedTuple

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Region, crop

REACH_LINES = (7, 1.6)  # heights of a label, across and down, within which its button ends
MIN_FACE_FILL = 0.78  # of its bounding rectangle
MIN_ICON_LINES = 0.3  # the side of a picture on a button, in heights of the label
MAX_INK_GAP = 90  # grey levels between the glyphs of one label
MAX_SIZE_GAP = 0.2  # of a button's height, by which another of its set may differ, or its label be off its middle


class Face(NamedTuple):
    box: Region
    has_picture: bool  # such as a gem, or the sign of a video

    def is_like(self, other: "Face") -> bool:
        """Return whether two faces are buttons of one set: as high as each other, and in one row or one column."""
        first, second = self.box, other.box
        slack = MAX_SIZE_GAP * first.height
        in_column = abs(first.x - second.x) <= slack and abs(first.right - second.right) <= slack
        return abs(first.height - second.height) <= slack and (in_column or abs(first.y - second.y) <= slack)


def face_of(picture: Array, label: Region) -> Face | None:
    """Return the plain shape that a label is written on, or None if it is written straight on a card or on artwork."""
    around = label.padded(*(label.height * lines for lines in REACH_LINES)).within(Region(0, 0, *picture.shape[1::-1]))
    part, label = crop(picture, around, around.rounded[2:]), label.moved(-around.x, -around.y)
    steps = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    _, areas, stats, _ = cv2.connectedComponentsWithStats(
        (steps <= limits.MAX_FLAT_GRADIENT).view("u1"), connectivity=4
    )
    x, y, width, height = label.within(Region(0, 0, around.width, around.height)).rounded
    number = int(np.bincount(areas[y : y + height, x : x + width].ravel(), minlength=2)[1:].argmax()) + 1
    box = Region(*stats[number, :4].tolist()) if number < len(stats) else None
    if not (box and Region(1, 1, around.width - 2, around.height - 2).encloses(box)) or box.width < 0.8 * label.width:
        return None
    paint = areas == number
    whole = cv2.fillConvexPoly(np.zeros(paint.shape, np.uint8), cv2.convexHull(cv2.findNonZero(paint.view("u1"))), (1,))
    is_centred = abs(box.centre[1] - label.centre[1]) <= MAX_SIZE_GAP * box.height
    if not is_centred or whole.sum() < MIN_FACE_FILL * box.width * box.height:
        return None
    marks = (cv2.erode(whole, np.ones((5, 5), np.uint8)) > 0) & ~paint
    return Face(box.moved(around.x, around.y), _has_picture(part, marks, np.median(part[paint], axis=0), label))


def _has_picture(part: Array, marks: Array, paint: Array, label: Region) -> bool:
    """Return whether one of the marks on a face lies beside the label, or has another ink."""
    _, blots, stats, _ = cv2.connectedComponentsWithStats(marks.view("u1"))
    inks, is_beside = [], False
    for number in np.flatnonzero(stats[1:, 2:4].min(axis=1) >= MIN_ICON_LINES * label.height) + 1:
        colours = part[blots == number].astype(int)
        strengths = np.abs(colours - paint).max(axis=1)
        if strengths.max() > limits.MIN_TEXT_CHANGE:
            inks.append(np.median(colours[strengths >= 0.8 * strengths.max()], axis=0))
            is_beside |= not label.contains(*Region(*stats[number, :4].tolist()).centre)
    return is_beside or bool(inks and np.ptp(inks, axis=0).max() > MAX_INK_GAP)
