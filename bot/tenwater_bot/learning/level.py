"""Counting levels, and checking the level that is read against the count."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from tenwater_bot.vision.text.numbers import Number

LevelSource = Literal["read", "counted"]


@dataclass(frozen=True)
class LevelCount:
    """The level that is being played. Until one has been read, the count assumes that play began at the first."""

    value: int = 1
    source: LevelSource = "counted"
    is_anchored: bool = False  # by a reading
    disputed: int | None = None  # a reading in this level that disagrees with the count
    disputed_count: int | None = None  # this level, if the last one's disputed reading was right

    def next(self) -> Self:
        disputed_count = None if self.disputed is None else self.disputed + 1
        return replace(self, value=self.value + 1, source="counted", disputed=None, disputed_count=disputed_count)

    def checked(self, shown: Number) -> Self:
        """Take in a reading. One that disagrees with the count is believed when the next level bears it out."""
        if self.is_anchored and self.value in shown.values:
            return replace(self, source="read", disputed=None)
        if shown.value is None:
            return self
        if not self.is_anchored or shown.value == self.disputed_count:
            return type(self)(shown.value, "read", is_anchored=True)
        return replace(self, source="counted", disputed=shown.value)
