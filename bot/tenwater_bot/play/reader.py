"""Reading a board from a picture: choosing the profile, finding the grid and matching its cells."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import Board
from tenwater_bot.profile import Profile
from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.locate import GridMatch, has_slipped, is_game, locate, match_grid
from tenwater_bot.vision.matcher import matcher_for

MAX_UNCLEAR_CELLS = 8  # up to this many are droplets or a pointer; more may be a window or another game

Discover = Callable[[Array], Profile]  # learns an unknown game from a picture, or raises CalibrationError

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Reading:
    """What a profile reads in one picture. There is a `board` only when every cell is beyond doubt."""

    grid: GridMatch | None = None
    profile: Profile | None = None
    why: str = ""  # there is no board

    @classmethod
    def of(cls, grid: GridMatch, profile: Profile) -> "Reading":
        unclear = grid.match.unclear_cells
        if grid.match.dimmed:
            return cls(grid, profile, "the game is dimmed by a dialog")
        if unclear > MAX_UNCLEAR_CELLS:
            return cls(grid, profile, "the board is covered or gone")
        return cls(grid, profile, f"{unclear} of the cells cannot be told for sure" if unclear else "")

    @property
    def board(self) -> Board | None:
        return Board(self.grid.match.sizes) if self.grid and self.grid.match.sure else None

    @property
    def confidence(self) -> float:
        return round(min(1.0, self.grid.match.confidence), 3) if self.grid else 0.0

    @property
    def looks_empty(self) -> bool:
        """Return whether no cell reads as a drop, though droplets may still be flying."""
        match = self.grid.match if self.grid else None
        return bool(match and not any(match.sizes) and not match.dimmed and match.foreign.sum() <= MAX_UNCLEAR_CELLS)

    @property
    def shows_drops(self) -> bool:
        """Return whether a drop shows in a cell that nothing covers."""
        match = self.grid.match if self.grid else None
        return bool(match and any(size and not hidden for size, hidden in zip(match.sizes, match.foreign, strict=True)))

    def read_tank(self, picture: Array) -> int | None:
        """Read the tank beside this grid, if the profile has learnt its digits."""
        if not (self.grid and self.profile and self.profile.meter):
            return None
        return self.profile.meter.read(picture, self.grid.region)


def read_at(picture: Array, region: Region, profile: Profile) -> Reading:
    """Read a grid whose place is known, and which is watched for motion."""
    return Reading.of(match_grid(matcher_for(profile.skin), picture, region, watched=True), profile)


def find_anywhere(picture: Array, profile: Profile, expected: Sequence[Board] = ()) -> Reading:
    """Search a whole picture for one game. An `expected` board is accepted even where little fixes its grid."""
    grid = locate(matcher_for(profile.skin), picture, profile.region, [board.cells for board in expected])
    return Reading.of(grid, replace(profile, region=grid.region)) if grid else Reading(why="the game is not in sight")


class Reader:
    """Finds a game with the first of `profiles` that fits. With `discover`, it learns a game that none fits."""

    def __init__(self, profiles: Sequence[Profile], discover: Discover | None = None) -> None:
        self.profiles, self._discover = tuple(profiles), discover

    def find(self, picture: Array) -> Reading:
        """Search a picture, trying each profile's last place first."""
        doubtful: list[tuple[int, Reading]] = []
        for profile in self.profiles:
            reading = _find_in_last_place(picture, profile) or find_anywhere(picture, profile)
            log.debug("profile %s: %s", profile.path or "(new)", reading.board or reading.why)
            if reading.board:
                return reading
            if reading.grid:
                doubtful.append((reading.grid.match.unclear_cells, reading))
        unclear, closest = min(doubtful, key=lambda pair: pair[0], default=(0, None))
        if not self._discover or (closest and unclear <= MAX_UNCLEAR_CELLS):
            return closest or Reading(why="the game is not in sight")
        try:
            profile = self._discover(picture)
        except CalibrationError as error:
            log.debug("no new game: %s", error)
            return closest or Reading(why=str(error))
        log.debug("found a new game at %s", profile.region.rounded)
        return read_at(picture, profile.region, profile)

    def remember(self, reading: Reading) -> None:
        """Try a sure reading's profile and place first from now on."""
        if reading.board and (found := reading.profile):
            self.profiles = (found, *(profile for profile in self.profiles if profile.skin is not found.skin))


def _find_in_last_place(picture: Array, profile: Profile) -> Reading | None:
    if not profile.region.inside(picture):
        return None
    matcher = matcher_for(profile.skin)
    grid = match_grid(matcher, picture, profile.region)
    if grid.match.sure and is_game(matcher, grid) and not has_slipped(matcher, picture, grid):
        return Reading.of(grid, profile)
    return None
