"""Settling which number is the tank, from clicks that are known to cost exactly one drop.

With no tank, the bot waits 2 s after each of two top-ups and looks for a number that has fallen by one; a clock has
fallen by more in that time. A tank that fails at a top-up is given up at once, or at its second failure if it has
counted in this run.
"""

from dataclasses import replace

import cv2
import numpy as np

from tenwater_bot.vision.geometry import Array, Grid, Region
from tenwater_bot.vision.text.counters import Counter, Counters

MIN_CHANGE = 40  # grey levels
CLOCK_S = 2.1  # between two pictures, for a clock to have fallen by more than one
MAX_PLACES = 4  # changed places that are read; more is an advert
MAX_MISSES = 2  # clicks in a row that a tank fails to count before it is given up, if it has counted in this run
UNREAD_MISS = 0.5  # what a click counts for when the tank could not be read: one bad reading spoils two clicks
MAX_SEARCHES = 6  # in a row that find nothing: the game shows no number, and a search takes time


class CounterLearner:
    """Confirms the tank when it counts down, and else looks for the number that does."""

    def __init__(self) -> None:
        self._misses, self._searches, self.counted_clicks = 0.0, 0, 0

    def step(
        self,
        counters: Counters,
        before: Array,
        after: Array,
        grid: Grid,
        has_counted: bool | None = None,
        gap_s: float = CLOCK_S,
    ) -> Counters:
        """Return the counters as two pictures of one area, one drop apart, show them to be.

        If the readings in play show that a confirmed tank `has_counted` the drop, the pictures are not read again.
        Another number is taken only from pictures whose `gap_s` rules out a clock.
        """
        if counters.tank and ((has_counted and counters.confirmed) or _counts_down(counters.tank, before, after, grid)):
            return self._confirmed(counters, counters.tank)
        self._misses += UNREAD_MISS if has_counted is None else 1
        if counters.confirmed and self.counted_clicks and self._misses < MAX_MISSES:
            return counters
        self._searches += gap_s >= CLOCK_S
        places = _changed_places(before, after, grid) if self._searches <= MAX_SEARCHES else []
        for place in places if gap_s >= CLOCK_S else ():
            for counter in (
                Counter(grid.in_cells(place)),
                Counter(grid.in_cells(place.padded(3 * place.height, 0)), True),
            ):
                if _counts_down(counter, before, after, grid):
                    return self._confirmed(counters, counter)
        has_changed = counters.tank and any(grid.part(counters.tank.area).overlaps(place) for place in places)
        may_be_misread = has_changed and self._misses < MAX_MISSES
        return counters if may_be_misread else replace(counters, tank=None, confirmed=False)

    def _confirmed(self, counters: Counters, tank: Counter) -> Counters:
        """Return the counters with this tank. Its place is no other counter's."""
        self._misses, self._searches, self.counted_clicks = 0, 0, self.counted_clicks + 1
        level, score = (None if it and it.holds(tank) else it for it in (counters.level, counters.score))
        return Counters(tank, level, score, confirmed=True)


def _counts_down(counter: Counter, before: Array, after: Array, grid: Grid) -> bool:
    higher, lower = (Counters(counter, confirmed=True).read("tank", it, grid) for it in (before, after))
    return any(value - 1 in lower.values and (value in (higher.value, *higher.values[:1])) for value in higher.values)


def _changed_places(before: Array, after: Array, grid: Grid) -> list[Region]:
    """Return the places outside the board that changed and are the size of a number, the tallest first."""
    changed = (cv2.absdiff(before, after).max(axis=2) > MIN_CHANGE).astype(np.uint8)
    cv2.rectangle(changed, grid.rounded, (0,), cv2.FILLED)
    cell = grid.cell_width
    joining = np.ones((round(cell / 16) * 2 + 1, round(cell / 8) * 2 + 1), np.uint8)
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, joining))[2]
    boxes = [Region(*box) for box in stats[1:, :4].tolist() if 7 <= box[3] < 1.2 * cell and box[2] < 10 * box[3]]
    return [box.padded(box.height / 5, box.height / 5) for box in sorted(boxes, key=lambda it: -it.height)[:MAX_PLACES]]
