"""What a profile reads in one picture."""

from collections.abc import Mapping
from dataclasses import dataclass

from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import Rules
from tenwater_bot.profile import Profile
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.board.verdict import HIDDEN
from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.locate.grid import GridMatch


@dataclass(frozen=True, eq=False)
class Relearnt:
    """A grid that was read by learning its game's skin afresh."""

    grid: GridMatch
    skin: Skin
    renumbering: Mapping[int, int]  # from the old skin's sizes to this one's
    matched: int  # sizes that show, and that the old skin has too
    new_backdrop: bool = False
    is_overlaid: bool = False  # something lies over part of the old background, and this skin has it as background

    @property
    def adds_size(self) -> bool:
        """Return whether this skin has a size that the old one lacks."""
        return len(self.skin.sizes) > len(self.renumbering)


@dataclass(frozen=True, eq=False)
class Reading:
    """A grid, and the profile that it was read with. There is a `board` only when there is no `why`."""

    grid: GridMatch | None = None
    profile: Profile | None = None
    why: str = ""  # there is no board
    straightened: Array | None = None  # the picture that the grid is in, if the one given was turned or tilted
    others: tuple[Region, ...] = ()  # more games in the same picture

    @classmethod
    def of(cls, grid: GridMatch, profile: Profile) -> "Reading":
        return cls(grid, profile, grid.match.why)

    @property
    def board(self) -> Board | None:
        return Board(self.grid.match.sizes) if self.grid and not self.why else None

    @property
    def rules(self) -> Rules | None:
        """Return the game's rules, if its profile knows them."""
        return self.profile.play.known_rules if self.profile else None

    @property
    def confidence(self) -> float:
        """Return the lowest score of any cell, or 0 where there is no board or its sizes are a guess."""
        is_sure = self.grid and self.board and not self.is_guess
        return round(min(1.0, self.grid.match.confidence), 3) if self.grid and is_sure else 0.0

    @property
    def is_guess(self) -> bool:
        """Return whether too few sizes have been seen to be sure which is which."""
        return bool(self.profile and self.profile.skin.alternatives)

    @property
    def looks_empty(self) -> bool:
        """Return whether no cell reads as a drop, though droplets may still be flying."""
        match = self.grid.match if self.grid else None
        if not match or any(match.sizes) or match.dimmed:
            return False
        return match.unclear_cells <= limits.MAX_HIDDEN_CELLS

    @property
    def shows_drops(self) -> bool:
        """Return whether a drop shows in a cell that nothing covers."""
        match = self.grid.match if self.grid else None
        return bool(
            match and any(size and why not in HIDDEN for size, why in zip(match.sizes, match.reasons, strict=True))
        )


def missing_sizes(skin: Skin) -> str:
    """Return why a skin's sizes are a guess."""
    return f"the board shows only {len(skin.sizes)} of the 4 sizes of drop, and nothing in it tells which"
