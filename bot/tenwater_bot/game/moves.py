"""Observed moves: the evidence that rules are fitted to."""

from dataclasses import dataclass

from tenwater_bot.game.board import FULL, Board, Cell


@dataclass(frozen=True)
class Move:
    """One click as it was seen. `tank_after` leaves out the level reward, which `next_tank` includes."""

    before: Board
    click: Cell
    after: Board | None = None
    tank_before: int | None = None
    tank_after: int | None = None
    next_tank: int | None = None  # at the start of the next level, when this move cleared one

    @property
    def is_chain(self) -> bool:
        return self.before[self.click] == FULL

    @property
    def bursts(self) -> int:
        """No cell fills during a chain, so the drops that are gone are the ones that burst."""
        return max(0, self.before.drops - self.after.drops) if self.after else 0


def can_follow(before: Board, click: Cell, after: Board) -> bool:
    """Could any version of the game turn `before` into `after` with this click?"""
    if before[click] < FULL:
        grown = list(before.cells)
        grown[click.position] += 1
        return after == Board.of(grown)
    pairs = zip(before.cells, after.cells, strict=True)
    return not after[click] and all(new == 0 or 0 < old <= new for old, new in pairs)
