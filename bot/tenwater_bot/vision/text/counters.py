"""Where a game shows its counters: the tank, the level and the score. `survey` finds them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.vision.geometry import Array, Grid, Region
from tenwater_bot.vision.text.numbers import Number, read_number
from tenwater_bot.vision.text.vocabulary import Role


@dataclass(frozen=True)
class Counter:
    """A number's place beside the grid."""

    area: Region  # in cells
    has_label: bool = False  # within the area

    def holds(self, other: "Counter") -> bool:
        """Return whether another counter is this same number. Two that have labels may share a line."""
        return not (self.has_label and other.has_label) and is_among(self, [other.area])


@dataclass(frozen=True)
class Counters:
    """Where a game shows its numbers."""

    tank: Counter | None = None
    level: Counter | None = None
    score: Counter | None = None
    confirmed: bool = False  # the tank has been seen to count, or the user has marked it

    def read(self, role: Role, picture: Array, grid: Grid, expected: Collection[int] = ()) -> Number:
        counter: Counter | None = getattr(self, role)
        if not counter:
            return Number()
        label, is_doubted = role if counter.has_label else None, role == "tank" and not self.confirmed
        number = read_number(picture, grid.part(counter.area), label, is_doubted, expected)
        return number if role == "score" or max(number.values, default=0) <= MAX_TANK else Number()


def is_among(counter: Counter, areas: Sequence[Region]) -> bool:
    return any(area.contains(*counter.area.centre) or counter.area.contains(*area.centre) for area in areas)
