"""Finding the tank's digits and learning their glyphs, from clicks that are known to cost exactly one drop."""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from tenwater_bot.vision.geometry import SIDE, Array, Region
from tenwater_bot.vision.meter import Meter, same_glyph

MIN_CHANGE = 40  # grey levels
MAX_PLACES = 6  # changed places that are examined; more is an advert
MAX_STEPS_KEPT = 25  # steps that may yet teach a glyph, once a neighbouring number can be read
STEPS_TO_TRUST = 3  # steps that a place must count down for, when its first digits were only inferred


class DigitLearner:
    """Follows each place that changed, until it contradicts counting down. `meter` is the one that is left."""

    def __init__(self, meter: Meter | None) -> None:
        self._counters = [_Counter(meter, trusted=True)] if meter else []

    @property
    def meter(self) -> Meter | None:
        counting = [counter.meter for counter in self._counters if counter.trusted and counter.meter.glyphs]
        return counting[0] if len(counting) == 1 else None

    def step(self, before: Array, after: Array, grid: Region, tank: int | None) -> None:
        """Two pictures of the same area, one drop apart. `tank` is the first one's, where that is certain."""
        counters = self._counters or [_Counter(meter, trusted=False) for meter in _candidates(before, after, grid)]
        self._counters = [counter for counter in counters if counter.follows(before, after, grid, tank)]


class _Counter:
    def __init__(self, meter: Meter, trusted: bool) -> None:
        self.meter, self.trusted = meter, trusted
        self._successions: deque[tuple[Array, Array]] = deque(maxlen=MAX_STEPS_KEPT)  # a digit, and the one below it

    def follows(self, before: Array, after: Array, grid: Region, tank: int | None) -> bool:
        higher, lower = self.meter.glyphs_in(before, grid), self.meter.glyphs_in(after, grid)
        if not higher or len(higher) - len(lower) not in (0, 1) or not lower:
            return self.trusted  # something may be in front of the digits for now
        told = 10 ** len(lower) if len(lower) < len(higher) else None if self.meter.glyphs else tank
        if told and not self.meter.glyphs:
            started = self.meter.with_number(higher, told)
            if not (started := started and started.with_number(lower, told - 1)):
                return False
            self.meter, self.trusted = started, True
        changed = [(old, new) for old, new in zip(higher[::-1], lower[::-1], strict=False) if not same_glyph(old, new)]
        if not changed or same_glyph(higher[-1], lower[-1]):
            return False
        if len(changed) > 1 and not self.meter.glyphs:  # the tens changed, so the units went from 0 to 9
            self.meter = replace(self.meter, glyphs={"0": higher[-1], "9": lower[-1]})
        self._successions.extend(changed)
        self.trusted |= len(self._successions) > STEPS_TO_TRUST
        return self._deduces()

    def _deduces(self) -> bool:
        """Name every glyph that is next to a known one. False on a contradiction."""
        known = -1
        while known < len(self.meter.glyphs):
            known = len(self.meter.glyphs)
            for old, new in self._successions:
                first, second = self.meter.digit(old), self.meter.digit(new)
                if first and second and (int(first) - 1) % 10 != int(second):
                    return False
                if first:
                    self.meter = self.meter.with_number([new], (int(first) - 1) % 10) or self.meter
                elif second:
                    self.meter = self.meter.with_number([old], (int(second) + 1) % 10) or self.meter
        return True


def _candidates(before: Array, after: Array, grid: Region) -> list[Meter]:
    """Meters for the places outside the board that changed and are the size of a number."""
    changed = (cv2.absdiff(before, after).max(axis=2) > MIN_CHANGE).astype(np.uint8)
    x, y, width, height = grid.rounded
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
    for left, top, across, down in boxes[:MAX_PLACES]:
        part = np.s_[top : top + down, left : left + across]
        among = np.concatenate([picture[part][changed[part] > 0] for picture in (before, after)])
        box = Region(*map(float, (left, top - down // 5, across, down + 2 * (down // 5))))
        if len(among) and (meter := Meter.around(before, grid, box, among)):
            meters.append(meter)
    return meters
