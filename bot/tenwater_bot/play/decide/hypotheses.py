"""What a run takes the game to be, and how far the game has borne that out.

Only what is confirmed is saved or counted. docs/architecture.md lists the evidence for each hypothesis.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Status(Enum):
    GUESSED = auto()
    CONFIRMED = auto()
    WITHDRAWN = auto()


@dataclass(frozen=True)
class Hypotheses:
    """The status of each hypothesis that lasts for a run. A button and a cleared level are judged when they come."""

    grid: Status = Status.GUESSED  # it is the live game
    sizes: Status = Status.GUESSED  # its drops are numbered rightly
    max_size: Status = Status.GUESSED  # what is taken for its biggest drop bursts
    profile: Status = Status.GUESSED  # is this game's
    tank: Status = Status.GUESSED  # is the number that is read as the tank

    @property
    def is_game(self) -> bool:
        """Return whether what is played belongs in the history."""
        return self.grid is Status.CONFIRMED

    @property
    def allows_one_click(self) -> bool:
        """Return whether the reading is a guess that no click has borne out."""
        return Status.CONFIRMED not in (self.grid, self.sizes)

    @property
    def may_save(self) -> bool:
        """Return whether what has been learnt may be written to a profile."""
        return self.grid is self.sizes is self.max_size is self.profile is Status.CONFIRMED
