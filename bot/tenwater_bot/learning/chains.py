"""Observed chains, as the arrays that the kernel takes."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import CELLS, FULL
from tenwater_bot.game.jit import Array
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import Rules


class Chains:
    """Boards, the 4 that was clicked in each, and the boards that came of it."""

    def __init__(self, before: Array, clicks: Array, after: Array) -> None:
        self.before, self.clicks, self.after = before, clicks, after
        self._work = packing.scratch()

    @classmethod
    def of(cls, moves: Sequence[Move]) -> Self:
        chains = [(move, move.after) for move in moves if move.is_chain and move.after]
        return cls(
            np.array([move.before.cells for move, _ in chains], np.uint8).reshape(-1, CELLS),
            np.array([move.click.position for move, _ in chains], np.int64),
            np.array([after.cells for _, after in chains], np.uint8).reshape(-1, CELLS),
        )

    @classmethod
    def made_up(cls, count: int) -> Self:
        """Return chains to compare rules on. Their boards are rich in big drops, since short chains all end alike."""
        rng = np.random.default_rng(0)
        boards = rng.choice(np.array([0, 0, 1, 2, 3, 3, 4, 4], np.uint8), (count, CELLS))
        clicks = rng.integers(0, CELLS, count)
        boards[np.arange(count), clicks] = FULL
        return cls(boards, clicks, boards)

    def __len__(self) -> int:
        return len(self.clicks)

    def part(self, indices: Array) -> Self:
        return type(self)(self.before[indices], self.clicks[indices], self.after[indices])

    def predict(self, code: Array) -> Array:
        boards = self.before.copy()
        kernel.apply_each(boards, self.clicks, code, self._work)
        return boards

    def wrong_cells(self, code: Array) -> Array:
        """Return for each chain how many of its cells these packed rules get wrong."""
        return np.asarray((self.predict(code) != self.after).sum(axis=1))

    def count_mispredicted(self, rules: Rules) -> int:
        return int(np.count_nonzero(self.wrong_cells(packing.pack(rules))))
