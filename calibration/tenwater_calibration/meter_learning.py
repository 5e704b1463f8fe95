"""Finding the tank's digits and learning their glyphs, from clicks that are known to cost exactly one drop."""

from collections import deque

import cv2
import numpy as np

from tenwater_calibration.geometry import SIDE, Array, Region
from tenwater_calibration.meter import Meter

CHANGED = 40  # grey levels
MOST_PLACES = 6  # changed places that are examined; more is an advert
REMEMBERED = 40  # steps that may yet teach a glyph, once a neighbouring number can be read


class MeterLearner:
    """`meter` is the best one so far. One that contradicts a step is dropped, and learnt again."""

    def __init__(self, meter: Meter | None) -> None:
        self.meter = meter
        self._steps: deque[tuple[list[Array], list[Array]]] = deque(maxlen=REMEMBERED)

    def step(self, before: Array, after: Array, grid: Region, tank: int | None) -> None:
        """Two pictures of the same area, one drop apart. `tank` is the first one's, where that is certain."""
        if not self.meter:
            found = [meter for meter in _candidates(before, after, grid) if _start(meter, before, after, grid, tank)]
            if len(found) != 1:
                return
            self.meter = _start(found[0], before, after, grid, tank)
        if self.meter:
            self._steps.append((self.meter.prints(before, grid), self.meter.prints(after, grid)))
            self.meter = self._deduced(self.meter)
        if not self.meter:
            self._steps.clear()

    def _deduced(self, meter: Meter) -> Meter | None:
        known = -1
        while known < len(meter.glyphs):
            known = len(meter.glyphs)
            for before, after in self._steps:
                higher, lower = meter.number(before), meter.number(after)
                if higher is not None and lower is not None and higher != lower + 1:
                    return None
                if higher is not None:
                    meter = meter.taught(after, higher - 1) or meter
                elif lower is not None:
                    meter = meter.taught(before, lower + 1) or meter
        return meter


def _start(meter: Meter, before: Array, after: Array, grid: Region, tank: int | None) -> Meter | None:
    """Two glyphs that become one, a drop later, can only be 10 and 9."""
    higher, lower = meter.prints(before, grid), meter.prints(after, grid)
    if (len(higher), len(lower)) == (2, 1):
        tank = 10
    started = meter.taught(higher, tank) if tank else None
    return started.taught(lower, tank - 1) if started and tank else None


def _candidates(before: Array, after: Array, grid: Region) -> list[Meter]:
    """Meters for the places outside the board that changed and are the size of a number."""
    changed = (cv2.absdiff(before, after).max(axis=2) > CHANGED).astype(np.uint8)
    x, y, width, height = grid.whole
    changed[max(0, y) : y + height, max(0, x) : x + width] = 0
    cell = width / SIDE
    joined = cv2.morphologyEx(
        changed, cv2.MORPH_CLOSE, np.ones((round(cell / 16) * 2 + 1, round(cell / 8) * 2 + 1), np.uint8)
    )
    meters = []
    boxes = [
        box
        for box in cv2.connectedComponentsWithStats(joined)[2][1:, :4]
        if 7 <= box[3] < 1.2 * cell and box[2] < 4 * box[3]
    ]
    for left, top, across, down in boxes[:MOST_PLACES]:
        part = np.s_[top : top + down, left : left + across]
        among = np.concatenate([picture[part][changed[part] > 0] for picture in (before, after)])
        box = Region(*map(float, (left, top - down // 5, across, down + 2 * (down // 5))))
        if len(among) and (meter := Meter.around(before, grid, box, among)):
            meters.append(meter)
    return meters
