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
MAX_STALLS = 3  # steps in a row without a change, after which a trusted place is given up
STEPS_TO_TRUST = 3  # steps that a place must count down for, when its first digits were only inferred


class DigitLearner:
    """Follows each place that changed when a click cost one drop, to find the one that counts down."""

    def __init__(self, meter: Meter | None) -> None:
        self._counters = [_Counter(meter, trusted=True)] if meter else []

    @property
    def meter(self) -> Meter | None:
        """Return the meter, if exactly one place is known to count down."""
        counting = [counter.meter for counter in self._counters if counter.trusted and counter.meter.glyphs]
        return counting[0] if len(counting) == 1 else None

    def step(self, before: Array, after: Array, grid: Region, tank: int | None) -> None:
        """Take in two pictures of one area, one drop apart. `tank` is the first one's, where that is certain."""
        counters = self._counters or [_Counter(meter, trusted=False) for meter in _candidates(before, after, grid)]
        self._counters = [counter for counter in counters if counter.step(before, after, grid, tank)]


class _Counter:
    """One place on the screen that may be the tank. Once trusted, it outlives a late or odd frame."""

    def __init__(self, meter: Meter, trusted: bool) -> None:
        self.meter, self.trusted = meter, trusted
        self._pairs: deque[tuple[Array, Array]] = deque(maxlen=MAX_STEPS_KEPT)  # a digit, and the one below it
        self._stalls = 0  # steps in a row in which the number did not count down
        self._suspect: set[tuple[str, str]] = set()  # digits that followed each other once, and should not have

    def step(self, before: Array, after: Array, grid: Region, tank: int | None) -> bool:
        """Learn from one step down. Return whether this place may still be the tank."""
        higher, lower = self.meter.glyphs_in(before, grid), self.meter.glyphs_in(after, grid)
        if not higher or not lower or len(higher) - len(lower) not in (0, 1):
            return self.trusted  # something may be in front of the digits for now
        if same_glyph(higher[-1], lower[-1]):
            self._stalls += 1
            return self.trusted and self._stalls < MAX_STALLS
        was_late, self._stalls = self._stalls > 0, 0
        if was_late:  # `before` may still show the number from two steps back
            return True
        count = None if self._suspect else tank  # it may rest on a wrong digit
        value = 10 ** len(lower) if len(lower) < len(higher) else count
        if value and not self.meter.glyphs and not self._start(higher, lower, value):
            return False
        pairs = [pair for pair in zip(higher[::-1], lower[::-1], strict=False) if not same_glyph(*pair)]
        if len(pairs) > 1 and not self.meter.glyphs:  # the tens changed, so the units went from 0 to 9
            self.meter = replace(self.meter, glyphs={"0": higher[-1], "9": lower[-1]})
        self._pairs.extend(pairs)
        if contradiction := self._deduce():
            self._doubt(contradiction)
            return self.trusted
        self.trusted |= len(self._pairs) > STEPS_TO_TRUST
        return True

    def _start(self, higher: list[Array], lower: list[Array], value: int) -> bool:
        """Learn the first digits, from a step whose numbers are known."""
        meter = self.meter.with_number(higher, value)
        if meter := meter and meter.with_number(lower, value - 1):
            self.meter, self.trusted = meter, True
        return meter is not None

    def _deduce(self) -> tuple[str, str] | None:
        """Name every glyph that is next to a known one. On a contradiction name none, and return its two digits."""
        meter, known = self.meter, -1
        while known < len(meter.glyphs):
            known = len(meter.glyphs)
            for old, new in self._pairs:
                first, second = meter.digit(old), meter.digit(new)
                if first and second and (int(first) - 1) % 10 != int(second):
                    return first, second
                if first:
                    meter = meter.with_number([new], (int(first) - 1) % 10) or meter
                elif second:
                    meter = meter.with_number([old], (int(second) + 1) % 10) or meter
        self.meter = meter
        return None

    def _doubt(self, digits: tuple[str, str]) -> None:
        """Note a contradiction. If the same one was seen before, a digit is wrong, and all are learnt afresh."""
        self._pairs.clear()
        if digits in self._suspect:
            self.meter = replace(self.meter, glyphs={})
        self._suspect.add(digits)


def _candidates(before: Array, after: Array, grid: Region) -> list[Meter]:
    """Return meters for the places outside the board that changed and are the size of a number."""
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
