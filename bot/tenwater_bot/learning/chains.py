"""Observed chains, as the arrays that the kernel takes."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import Shape
from tenwater_bot.game.jit import Array
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import Rules


class Chains:
    """Boards, the full drop that was clicked in each, and the boards that came of it."""

    def __init__(self, before: Array, clicks: Array, after: Array, shape: Shape) -> None:
        self.before, self.clicks, self.after, self.shape = before, clicks, after, shape
        self._work = packing.scratch()

    @classmethod
    def of(cls, moves: Sequence[Move], shape: Shape) -> Self:
        chains = [(move, move.after) for move in moves if move.is_chain and move.after]
        return cls(
            np.array([move.before.cells for move, _ in chains], np.uint8).reshape(-1, shape.cell_count),
            np.array([shape.position(move.click) for move, _ in chains], np.int64),
            np.array([after.cells for _, after in chains], np.uint8).reshape(-1, shape.cell_count),
            shape,
        )

    @classmethod
    def made_up(cls, count: int, shape: Shape) -> Self:
        """Return chains to compare rules on. Their boards are rich in big drops, since short chains all end alike."""
        rng = np.random.default_rng(0)
        sizes = sorted([0, *range(shape.max_size + 1), shape.max_size - 1, shape.max_size])
        boards = rng.choice(np.array(sizes, np.uint8), (count, shape.cell_count))
        clicks = rng.integers(0, shape.cell_count, count)
        boards[np.arange(count), clicks] = shape.max_size
        return cls(boards, clicks, boards, shape)

    def __len__(self) -> int:
        return len(self.clicks)

    def part(self, indices: Array) -> Self:
        return type(self)(self.before[indices], self.clicks[indices], self.after[indices], self.shape)

    def pack(self, rules: Rules) -> Array:
        return packing.pack(rules, self.shape)

    def predict(self, code: Array) -> Array:
        boards = self.before.copy()
        kernel.apply_each(boards, self.clicks, code, self._work)
        return boards

    def wrong_cells(self, code: Array) -> Array:
        """Return for each chain how many of its cells these packed rules get wrong."""
        return np.asarray((self.predict(code) != self.after).sum(axis=1))

    def count_mispredicted(self, rules: Rules) -> int:
        return int(np.count_nonzero(self.wrong_cells(self.pack(rules))))
