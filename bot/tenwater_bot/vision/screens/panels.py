"""Dividing a picture into panels, such as windows and cards, along its long straight edges."""

import cv2
import numpy as np

from tenwater_bot.vision.geometry import Array, Point, Region

EDGE_PX = (71, 201)  # the shortest edges that count: one that is lighter on one side throughout, and any other
CORNER_PX = 14  # edges are lengthened by this, so that they meet at a rounded corner
TITLE_BAR_PX = (12, 64)  # the least and the most that a window's title bar is high
SLACK_PX = 8
MAX_BUTTON_LINES = (16, 3.5)  # the width and the height of a button, in heights of its label
MIN_PANEL_STEP = 5  # grey levels between neighbouring pixels, all along the edge of a window or a card


class Panels:
    """The panels of one picture. A panel is a number; two windows never share one unless no edge shows between."""

    def __init__(self, picture: Array, ignored: Region | None = None) -> None:
        """Edges within `ignored` are left out, as a grid's lines are."""
        self._rows = _walls(picture, 0)
        walls = cv2.bitwise_or(self._rows, _walls(picture, 1))
        if ignored:
            cv2.rectangle(walls, ignored.rounded, (0,), cv2.FILLED)
        _, self._labels, stats, _ = cv2.connectedComponentsWithStats(1 - walls, connectivity=4)
        self._boxes = [Region(*box) for box in stats[:, :4].tolist()]

    def box(self, panel: int) -> Region:
        return self._boxes[panel]

    def at(self, point: Point) -> int:
        """Return the panel at a point. On an edge, that is the largest one beside it."""
        x, y = (round(min(max(at, 0), size - 1)) for at, size in zip(point, self._labels.shape[::-1], strict=True))
        near = self._labels[max(0, y - SLACK_PX) : y + SLACK_PX, max(0, x - SLACK_PX) : x + SLACK_PX]
        return int(self._labels[y, x]) or int(np.bincount(near[near > 0], minlength=1).argmax())

    def of(self, label: Region) -> int:
        """Return the panel that a line of text is on. For a label on a button, that is the panel under the button."""
        panel = self.at(label.centre)
        box = self.box(panel)
        is_snug = box.width <= MAX_BUTTON_LINES[0] * label.height and box.height <= MAX_BUTTON_LINES[1] * label.height
        if is_snug and label.y <= box.centre[1] <= label.bottom:  # a small window's large heading is off its middle
            return self.at((box.centre[0], box.y - SLACK_PX))
        return panel

    def holds(self, outer: int, inner: int) -> bool:
        """Return whether a panel is another, or lies around it."""
        return self.box(outer).encloses(self.box(inner))

    def touch(self, first: int, second: int) -> bool:
        return self.box(first).padded(SLACK_PX, SLACK_PX).overlaps(self.box(second))

    def parent(self, panel: int) -> int | None:
        """Return the smallest panel that lies around this one."""
        around = [it for it in range(1, len(self._boxes)) if self.box(it) != self.box(panel) and self.holds(it, panel)]
        return min(around, key=lambda it: self.box(it).width * self.box(it).height, default=None)

    def title_bar(self, panel: int) -> Region | None:
        """Return the strip along the top of a panel that makes it a window."""
        box = self.box(panel)
        bar = self.box(self.at((box.centre[0], box.y - TITLE_BAR_PX[0])))
        is_flush = abs(bar.x - box.x) <= SLACK_PX and abs(bar.right - box.right) <= SLACK_PX
        if is_flush and bar.bottom <= box.y and TITLE_BAR_PX[0] <= bar.height <= TITLE_BAR_PX[1]:
            return bar
        # Over artwork a bar's short ends may not show. Its top is then an edge as long as the panel is wide.
        x, y, width, _ = box.rounded
        beyond = np.clip((x - CORNER_PX - SLACK_PX, x + width + CORNER_PX + SLACK_PX), 0, self._rows.shape[1] - 1)
        for top in range(y - TITLE_BAR_PX[0], max(0, y - TITLE_BAR_PX[1]), -1):
            if self._rows[top, x : x + width].all() and not self._rows[top, beyond].any():
                return Region(x, top, width, y - top)
        return None


def _walls(picture: Array, axis: int) -> Array:
    """Mark the long edges across one axis: rows for 0, columns for 1.

    Texture has a step at every pixel too, so along a short edge the step must keep its sign.
    """

    def runs(step: Array, length: int) -> Array:
        edges = 1 - cv2.inRange(step, np.zeros(3), np.full(3, MIN_PANEL_STEP, float)) // 255
        np.moveaxis(edges, axis, 0)[0] = 0
        kept = cv2.erode(edges, along(length), borderValue=(0,))
        return cv2.dilate(kept, along(length + 2 * CORNER_PX))

    def along(length: int) -> Array:
        return np.ones((length, 1) if axis else (1, length), np.uint8)

    shifted = np.roll(picture, 1, axis)
    up, down = cv2.subtract(picture, shifted), cv2.subtract(shifted, picture)
    return np.asarray(runs(up, EDGE_PX[0]) | runs(down, EDGE_PX[0]) | runs(cv2.max(up, down), EDGE_PX[1]))
