"""Counting the tank from its last known value, and checking each reading against the count.

OCR can be sure of a wrong digit. A reading that is unchanged, or that the count predicts, is usually taken at once. Any
other is read in several ways, which must agree. One that no payouts could explain is believed only when the next
reading follows from it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from tenwater_bot.game.board import is_cleared
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import MAX_TANK, Payouts, Water
from tenwater_bot.learning.payouts import least_water
from tenwater_bot.vision.text.numbers import Number

Source = Literal["read", "given", "counted"]
KEPT_MOVES = 40  # before the last reading: enough to work out a fraction of a drop from


@dataclass(frozen=True)
class TankEstimate:
    """The drops in the tank. `low` assumes the lowest payouts that fit; only `high` is a sure bound."""

    low: int
    high: int
    source: Source
    fraction: Water = 0  # of a drop, that the tank holds besides `low`

    @property
    def water(self) -> Water:
        return self.low + self.fraction

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


@dataclass(frozen=True)
class TankCount:
    """The last known tank and the moves since. Keeping the moves lets payouts learnt later correct the count."""

    start: int | None = None  # None assumes the start of a game
    source: Source = "counted"
    moves: tuple[Move, ...] = ()
    complete: bool = True  # no click has gone unseen
    disputed_count: "TankCount | None" = None  # from a reading that this count rules out
    earlier: tuple[Move, ...] = field(default=(), compare=False, repr=False)  # the moves that led to `start`

    def after(self, move: Move) -> Self:
        return replace(
            self, moves=(*self.moves, move), disputed_count=self.disputed_count and self.disputed_count.after(move)
        )

    def in_doubt(self) -> Self:
        """Return this count, marked as having possibly missed a click."""
        return replace(self, complete=False)

    def estimate(self, payouts: Iterable[Payouts], payouts_known: bool) -> TankEstimate:
        """Estimate the tank under all the payouts that fit what has been seen."""
        water = min(MAX_TANK, *map(self._count, payouts))
        low = int(water)
        if self.start is None or not self.complete:
            high = MAX_TANK
        elif payouts_known:
            high = low
        elif any(is_cleared(move.after) for move in self.moves):
            high = MAX_TANK  # a level may pay anything
        else:
            high = self.start + sum(move.bursts - 1 for move in self.moves)  # no burst pays more than one drop
        return TankEstimate(low, max(low, min(high, MAX_TANK)), "counted" if self.moves else self.source, water % 1)

    def checked(self, shown: Number, payouts: Collection[Payouts]) -> "TankCount":
        """Take in a reading. One that the count rules out is believed only when the next one follows from it."""
        for count in filter(None, (self, self.disputed_count)):
            if (tank := count._accepted(shown, payouts)) is not None and (count is self or count.moves):
                earlier = (*count.earlier, *count.moves)[-KEPT_MOVES:] if count.complete else ()
                return TankCount(tank, "read", earlier=earlier)
        return self if shown.value is None else replace(self, disputed_count=TankCount(shown.value, "read"))

    @property
    def read(self) -> int | None:
        """Return the tank, if it has been read since the last move."""
        return self.start if self.source == "read" and not self.moves else None

    def _accepted(self, shown: Number, payouts: Collection[Payouts]) -> int | None:
        """Return the value of a reading that the count predicts, or else a sure one that no game's payouts rule out."""
        if self.start is None or not self.complete:
            return shown.value
        predicted = {int(self._count(it)) for it in payouts}
        if shown.value is None:
            return next((value for value in shown.values if value in predicted), None)
        lowest = self.start - len(self.moves)
        highest = self.estimate(payouts, payouts_known=False).high
        is_reset = shown.value == Payouts().start and highest == MAX_TANK
        return shown.value if shown.value in predicted or lowest <= shown.value <= highest or is_reset else None

    def _count(self, payouts: Payouts) -> Water:
        tank = payouts.start if self.start is None else least_water(self.earlier, self.start, payouts)
        for move in self.moves:
            tank = max(0, payouts.after_click(tank, move.bursts))
            if is_cleared(move.after):
                tank = payouts.after_level(tank)
        return tank
