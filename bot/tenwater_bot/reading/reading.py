"""What a profile reads in one picture, and how that is reported."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field, InstanceOf

from tenwater_bot.game.board import Board
from tenwater_bot.game.moves import BoardField, TankField
from tenwater_bot.game.rules import Record, Rules
from tenwater_bot.learning.level import LevelSource
from tenwater_bot.profile import Profile
from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.board.verdict import HIDDEN
from tenwater_bot.vision.geometry import Array, Grid, Region
from tenwater_bot.vision.locate.grid import GridMatch
from tenwater_bot.vision.screens.table import SceneName


@dataclass(frozen=True, eq=False)
class Relearnt:
    """A grid that was read by learning its game's skin afresh."""

    grid: GridMatch
    skin: Skin
    renumbering: Mapping[int, int]  # from the old skin's sizes to this one's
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
    fits_profile: bool = True  # False for a named profile whose background or counters are not this game's
    is_unplayable: bool = False  # a board is showing, of a shape that is not played

    @classmethod
    def of(cls, grid: GridMatch, profile: Profile) -> "Reading":
        return cls(grid, profile, grid.match.why)

    @property
    def board(self) -> Board | None:
        return self.grid.match.board if self.grid and not self.why else None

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


class Sighting(Record):
    """What one picture shows, as users are told it."""

    file: str | None = None
    board: BoardField | None = None
    region: tuple[int, int, int, int] | None = None
    tank: TankField | None = None  # as read from the screen
    confidence: Annotated[float, Field(allow_inf_nan=False)] = 0
    why: str = ""  # there is no board
    others: tuple[tuple[int, int, int, int], ...] = ()  # the grids of more games in the same picture
    scene: SceneName = "playing"
    button: tuple[int, int] | None = None  # that would be pressed to go on
    level: int | None = None
    level_source: LevelSource = "counted"
    score: int | None = None  # as read from the screen
    view: Any = Field(default=None, exclude=True, repr=False)  # the game's part of the frame
    reading: InstanceOf[Reading] = Field(default=Reading(), exclude=True, repr=False)  # of a still picture

    @classmethod
    def of(cls, reading: Reading, place: Grid | None = None, tank: int | None = None) -> Self:
        """Describe a reading. Its grid is at a `place` on the screen, or else at its own in the picture."""
        return cls(
            board=reading.board,
            region=(place or reading.grid.region).rounded if reading.grid and reading.board else None,
            tank=tank,
            scene="playing" if reading.board else "covered" if reading.grid else "none",
            confidence=reading.confidence,
            why=reading.why,
            others=tuple(other.rounded for other in reading.others),
            view=reading.grid.view if reading.grid else None,
        )

    def scaled(self, factor: int) -> Self:
        """Return this sighting with its places in a picture that is so many times larger than the one that was read."""

        def times(place: tuple[int, ...] | None) -> tuple[int, ...] | None:
            return place and tuple(factor * value for value in place)

        return self.replace(region=times(self.region), button=times(self.button), others=tuple(map(times, self.others)))


def missing_sizes(skin: Skin) -> str:
    """Return why a skin's sizes are a guess."""
    return tr("the board shows only {count} of the sizes of drop, and nothing in it tells which", count=len(skin.sizes))
