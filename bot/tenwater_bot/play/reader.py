"""From a picture to a board: choosing the profile, finding the grid and reading it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import Board
from tenwater_bot.profile import Profile
from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.locate import GridMatch, has_slipped, is_game, locate, match_grid
from tenwater_bot.vision.matcher import MIN_CONFIDENCE, Matcher

Discover = Callable[[Array], Profile]  # learns an unknown game from a picture, or raises CalibrationError

SAME_GAME = 8  # unclear cells: up to this many are droplets or a pointer, and more may be another game


@dataclass(frozen=True, eq=False)
class Reading:
    """`board` is set only when every cell is beyond doubt. Otherwise `why` says what is wrong."""

    grid: GridMatch | None
    why: str = ""

    @property
    def board(self) -> Board | None:
        return Board(self.grid.match.sizes) if self.grid and self.grid.match.sure else None

    @property
    def confidence(self) -> float:
        return round(min(1.0, self.grid.match.confidence), 3) if self.grid else 0.0

    @property
    def dimmed(self) -> bool:
        return bool(self.grid and self.grid.match.dimmed)

    @classmethod
    def of(cls, grid: GridMatch) -> "Reading":
        unclear = _unclear(grid)
        if grid.match.dimmed:
            return cls(grid, "the game is dimmed by a dialog")
        if unclear > SAME_GAME:
            return cls(grid, "the board is covered or gone")
        return cls(grid, f"{unclear} of the cells cannot be told for sure" if unclear else "")


class Reader:
    """Reads with the first of `profiles` that fits. With `discover`, it learns a game that none of them fits."""

    def __init__(self, profiles: Sequence[Profile], discover: Discover | None = None) -> None:
        self._matchers = {profile: Matcher(profile.skin) for profile in profiles}
        self._discover = discover
        self._current: Profile | None = None

    @property
    def profile(self) -> Profile:
        """That of the game last found."""
        assert self._current
        return self._current

    @property
    def profiles(self) -> list[Profile]:
        return list(self._matchers)

    def keep_to(self, profile: Profile) -> None:
        """Look for no other game from now on."""
        self._current, self._matchers, self._discover = profile, {profile: self._matchers[profile]}, None

    def forget(self, profile: Profile) -> None:
        del self._matchers[profile]
        self._current = None

    def at(self, picture: Array, region: Region) -> Reading:
        """Read a grid whose place is known, and which is watched for motion."""
        return Reading.of(match_grid(self._matchers[self.profile], picture, region, watched=True))

    def has_slipped(self, picture: Array, region: Region) -> bool:
        matcher = self._matchers[self.profile]
        return has_slipped(matcher, picture, match_grid(matcher, picture, region))

    def find(self, picture: Array, expected: Sequence[Board] = (), trust_place: bool = True) -> Reading:
        """Search the whole picture. `expected` boards are believed even where little pins their grid."""
        doubtful = None
        for profile in sorted(self._matchers, key=lambda profile: profile is not self._current):
            matcher = self._matchers[profile]
            seen = self._in_place(matcher, picture, profile.region) if trust_place else None
            seen = seen or locate(matcher, picture, profile.region, [board.cells for board in expected])
            if seen and seen.match.sure:
                self._current, profile.region = profile, seen.region
                return Reading.of(seen)
            if seen and (not doubtful or _unclear(seen) < _unclear(doubtful)):
                doubtful = seen
        if not self._discover or (doubtful and _unclear(doubtful) <= SAME_GAME):
            return Reading.of(doubtful) if doubtful else Reading(None, "the game is not in sight")
        try:
            found = self._discover(picture)
        except CalibrationError as error:
            return Reading.of(doubtful) if doubtful else Reading(None, str(error))
        self._current = found
        self._matchers[self._current] = Matcher(found.skin)
        return self.at(picture, found.region)

    def tank(self, picture: Array, region: Region) -> int | None:
        return self.profile.meter.read(picture, region) if self.profile.meter else None

    def learn(self, reading: Reading) -> None:
        """Take in a reading that the simulator has confirmed."""
        if reading.grid and reading.board:
            self.profile.skin = self.profile.skin.improved(reading.grid.view, reading.grid.match.sizes)
            self._matchers[self.profile] = Matcher(self.profile.skin)

    @staticmethod
    def _in_place(matcher: Matcher, picture: Array, region: Region) -> GridMatch | None:
        if not region.inside(picture):
            return None
        seen = match_grid(matcher, picture, region)
        return seen if seen.match.sure and is_game(matcher, seen) and not has_slipped(matcher, picture, seen) else None


def _unclear(grid: GridMatch) -> int:
    return int((grid.match.confidences < MIN_CONFIDENCE).sum())
