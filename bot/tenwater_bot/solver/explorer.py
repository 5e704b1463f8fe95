"""What the exhaustive searches have in common: a stack of branches that is worked off in slices."""

from abc import ABC, abstractmethod

from tenwater_bot.game.jit import Array

FOUND, TOO_DEEP = -1, -2  # in place of the stack's height: a plan reaches the target, or the search has no more room


class Explorer(ABC):
    """One thread's search for a plan that ends with a target tank. It can be put down and taken up again."""

    slice_steps: int  # branches between two looks at the clock: about a millisecond

    def __init__(self, stack: Array) -> None:
        self.stack, self.height = stack, 0

    def push(self, branches: Array) -> None:
        self.stack[self.height : self.height + len(branches)] = branches
        self.height += len(branches)

    def split(self, root: Array) -> Array:
        """Return the branches of a position, and keep none."""
        self.push(root)
        self.explore(1)
        branches, self.height = self.stack[: self.height].copy(), 0
        return branches

    @abstractmethod
    def first_triggers(self, tank: int) -> Array:
        """Return a branch for each drop that may be burst first, from the dearest to the cheapest."""

    @abstractmethod
    def explore(self, steps: int) -> None:
        """Work off so many branches, depth first."""

    @abstractmethod
    def plan(self) -> list[int]:
        """Return the positions to click, once a plan is `FOUND`."""
