"""Reading a board from a picture: choosing the profile, finding the grid and matching its cells.

A full board is also read as an unknown game's. If that differs from the profile's reading, the fresh reading wins or
the board is refused.
"""

import copy
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tenwater_bot.game.board import MOST_MAX_SIZE, Board, Cell
from tenwater_bot.profile import Profile
from tenwater_bot.reading.reading import Reading, Relearnt, missing_sizes
from tenwater_bot.translation import sentences, tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.matcher import matcher_for
from tenwater_bot.vision.board.occlusion import busy_centres
from tenwater_bot.vision.board.skin import Numbering, Skin
from tenwater_bot.vision.board.stills import doubtful_edge, droplet_cells
from tenwater_bot.vision.board.verdict import Reason
from tenwater_bot.vision.board.windows import windowed_cells
from tenwater_bot.vision.geometry import Array, Grid, Region
from tenwater_bot.vision.locate.grid import inspect, is_game, locate, match_grid, position_is_unambiguous, why_misplaced
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.survey import counters_fit

MAX_LEARNT_PROFILES = 3  # that a series of pictures keeps, beside those that it was given
SAME_GAME_LIKENESS = 0.8  # of the drops' shapes, for a saved profile to follow a game that has changed
NAMED_GAME_LIKENESS = 0.6  # of the drops' shapes, for a profile that the user named, or is playing with

SAME_GAME_CONFIDENCE = 0.8  # of every cell, for the next picture of a series to need no fresh reading

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Calibrator:
    """The functions of `tenwater_calibration` that reading needs."""

    discover: Callable[[Array, Sequence[Region]], list[Reading]]  # the games in a picture, but for those places
    read_afresh: Callable[[Array, Grid], Reading]  # a grid, as if its game were unknown
    relearn: Callable[[Array, Grid, Skin, float], Relearnt | None]  # given the least likeness of its drops
    relearn_if_it_differs: Callable[[Array, Grid, Skin, float], Relearnt | None]  # from the skin's reading


def read_at(picture: Array, region: Grid, profile: Profile) -> Reading:
    """Read a grid whose place is known."""
    return Reading.of(match_grid(matcher_for(profile.skin), picture, region), profile)


def find_anywhere(picture: Array, profile: Profile, expected: Sequence[Board] = ()) -> Reading:
    """Search a whole picture for one game. An `expected` board is accepted even where little fixes its grid."""
    matcher = matcher_for(profile.skin)
    grid = locate(matcher, picture, profile.region, [board.cells for board in expected])
    if not grid:
        return Reading(why=tr("the game is not in sight"))
    return Reading.of(inspect(matcher, picture, grid), replace(profile, region=grid.region))


class BoardFinder:
    """Finds a game with the first of `profiles` whose drops, background and counters all fit.

    With `new_games` it learns a game that none fits. Without, the user has named the profile, and it follows a change
    of look. A `live` finder may guess sizes, since moves will show them, and takes no turned picture for a game.
    """

    def __init__(
        self, profiles: Sequence[Profile], calibrator: Calibrator, new_games: bool = True, live: bool = False
    ) -> None:
        self.profiles, self._given, self._calibrator = tuple(profiles), tuple(profiles), calibrator
        self._new_games, self._live = new_games, live
        self._checked: Counters | None = None  # that were found to fit, in this series of pictures
        self._checked_skin: Skin | None = None  # that the last board of this series was read with
        self._before_search: Callable[[], object] = lambda: None

    def copy(self, before_search: Callable[[], object]) -> "BoardFinder":
        """Return a finder with the same memory, which calls a function before it searches a whole picture."""
        other = copy.copy(self)
        other._before_search = before_search
        return other

    def find(self, picture: Array) -> Reading:
        """Search a picture, trying each profile's last place first."""
        reading, in_last_place = self._find_first(picture)
        if not (reading.board and reading.grid):
            return reading
        if reading.others and not in_last_place:
            places = "; ".join("{},{}".format(*it.rounded[:2]) for it in (reading.grid.region, *reading.others))
            problem = tr("{count} games are showing, at {places}", count=1 + len(reading.others), places=places)
            fix = (
                tr("Close or cover the one that is not to be played, or give --region")
                if self._live
                else tr("Crop the picture to one")
            )
            return replace(reading, why=sentences(problem, fix))
        if (reading := self._with_doubts(reading)).why:
            return reading
        if self._live and reading.straightened is not None:
            return Reading(why=tr("the only board in sight is turned or tilted, so it is a picture of a game"))
        if self._live and reading.profile and reading.grid:  # play goes on with the templates alone
            again = read_at(picture, reading.grid.region, reading.profile)
            if again.board != reading.board:
                return replace(reading, why=again.why or tr("some of the drops are too faint to follow"))
        if reading.profile and reading.is_guess and not self._live:
            return replace(
                reading, why=sentences(missing_sizes(reading.profile.skin), tr("Use a picture of a fuller board"))
            )
        return reading

    def relearn(self, picture: Array, region: Grid, profile: Profile, expected: Sequence[Board]) -> Relearnt | None:
        """Read the game that is being played, after its look has changed."""
        relearnt = self._calibrator.relearn(picture, region, profile.skin, NAMED_GAME_LIKENESS)
        if not relearnt or relearnt.is_overlaid:
            return None
        # A picture between two levels can have a round thing or two on it.
        board = relearnt.grid.match.board
        is_board = not relearnt.new_backdrop or board in expected or board.drops >= limits.MIN_UNFRAMED_DROPS
        return relearnt if is_board else None

    def find_bigger_size(
        self, picture: Array, region: Grid, profile: Profile, before: Board, cell: Cell
    ) -> Relearnt | None:
        """Read the game with one more size, if a click on what was taken for the biggest has only made it grow."""
        skin, bigger = profile.skin, profile.skin.max_size + 1
        if skin.alternatives or bigger > MOST_MAX_SIZE:  # a guess has room for another size as it is
            return None
        wider = skin.renumbered([Numbering(skin.sizes, bigger)])
        relearnt = self._calibrator.relearn(picture, region, wider, NAMED_GAME_LIKENESS)
        has_grown = relearnt and relearnt.grid.match.board == before.with_max_size(bigger).with_size(cell, bigger)
        return relearnt if has_grown else None

    @property
    def memory(self) -> object:
        """Return all that earlier pictures have taught. While this stays equal, a picture is read in the same way."""
        return [tuple(vars(profile).values()) for profile in self.profiles], self._checked, self._checked_skin

    def remember(self, reading: Reading) -> None:
        """Try a sure reading's profile and place first from now on."""
        if reading.board and (found := reading.profile):
            given = {profile.skin for profile in self._given}
            rest = [profile for profile in self.profiles if profile.skin is not found.skin]
            stale = [profile for profile in rest if profile.skin not in given][MAX_LEARNT_PROFILES - 1 :]
            self._checked, self._checked_skin = found.counters, found.skin
            self.profiles = (found, *(profile for profile in rest if profile not in stale))

    def _find_first(self, picture: Array) -> tuple[Reading, bool]:
        """Return the best reading, and whether it is of a profile's last place."""
        doubtful, borrowed = [], None
        for profile in self.profiles:
            if not (in_last_place := _find_in_last_place(picture, profile)):
                self._before_search()
            reading = self._confirmed(picture, in_last_place or find_anywhere(picture, profile))
            log.debug("profile %s: %s", profile.path or "(new)", reading.board or reading.why)
            if not reading.grid or (self._new_games and reading.board and reading.grid.match.new_backdrop):
                continue
            if not reading.board:
                doubtful.append(reading)
            elif (fitted := self._fitted(picture, reading, reading.grid.match.new_backdrop)) is reading:
                return self._with_others(picture, reading), in_last_place is not None
            else:
                borrowed = borrowed or fitted
        if borrowed:
            return self._with_others(picture, borrowed), False
        return self._find_changed_or_new(picture, doubtful), False

    def _with_doubts(self, reading: Reading) -> Reading:
        """Return a reading with the doubts that a first picture leaves."""
        assert reading.grid and reading.profile
        match, view, skin = reading.grid.match, reading.grid.view, reading.profile.skin
        if edge := doubtful_edge(match, skin):
            return replace(
                reading,
                why=tr("{edge} is empty in a full board with no frame, so a window may be hiding it", edge=edge),
            )
        is_proven = skin.seen_centres & bool(reading.profile.path)  # a new profile has this picture as its background
        doubts = {at: Reason.COVERED for at in windowed_cells(view, match.sizes) if not is_proven[at]}
        if not (self._live or doubts):
            doubts = dict.fromkeys(droplet_cells(match, skin, view), Reason.DROPLET)
        match = match.with_reasons(doubts)
        return replace(reading, grid=replace(reading.grid, match=match), why=match.why)

    def _with_others(self, picture: Array, reading: Reading) -> Reading:
        assert reading.grid
        return replace(reading, others=_places(self._calibrator.discover(picture, [reading.grid.region])))

    def _fitted(self, picture: Array, reading: Reading, new_backdrop: bool) -> Reading:
        """Return a reading as it is if its profile fits. Else return it with only what may be borrowed from that."""
        assert reading.grid and reading.profile
        profile, grid = reading.profile, reading.grid.region
        is_checked = profile.counters == self._checked and profile.counters.read("tank", picture, grid).values
        has_counters = is_checked or counters_fit(picture, grid, profile.counters)
        if has_counters and not new_backdrop:
            return reading
        if self._new_games:
            return replace(reading, profile=Profile(profile.skin, grid))
        profile = profile if has_counters else replace(profile, counters=Counters())
        return replace(reading, profile=profile, fits_profile=False)

    def _confirmed(self, picture: Array, reading: Reading) -> Reading:
        """Return a profile's reading, in doubt where a fresh one disagrees.

        A full board is read as an unknown game's, unless it is plainly of the same game as the last. Where the
        profile has gaps, in its colours, its sizes or its background, any board is also read afresh with the profile's
        drops to name its own by.
        """
        if not (reading.board and reading.grid and reading.profile):
            return reading
        grid, skin, sizes = reading.grid, reading.profile.skin, reading.board.cells
        is_same_game = skin is self._checked_skin and grid.match.confidence >= SAME_GAME_CONFIDENCE
        unknown = Reading() if is_same_game else self._calibrator.read_afresh(picture, grid.region)
        disputed = set[int]()
        if unknown.board and not unknown.is_guess:
            disputed = {at for at, size in enumerate(unknown.board.cells) if size not in (0, sizes[at])}
        has_gaps = grid.match.new_backdrop or not skin.numbering.is_complete or busy_centres(grid.match, skin)
        if fresh := has_gaps and self._calibrator.relearn_if_it_differs(
            picture, grid.region, skin, NAMED_GAME_LIKENESS
        ):
            pairs = enumerate(zip(sizes, fresh.grid.match.sizes, strict=True))
            disputed |= {at for at, (old, new) in pairs if fresh.renumbering.get(old, 0) != new}
        match = grid.match.with_reasons(dict.fromkeys(disputed, Reason.AMBIGUOUS))
        return Reading.of(replace(grid, match=match), reading.profile)

    def _find_changed_or_new(self, picture: Array, doubtful: list[Reading]) -> Reading:
        """Search a picture that no profile reads as it is. `doubtful` are the grids that they could not read."""
        self._before_search()
        found = self._calibrator.discover(picture, [])
        changed = next(self._changed_games(picture, found, doubtful), None)
        if changed and changed.grid:
            return replace(changed, others=tuple(it for it in _places(found) if not it.overlaps(changed.grid.region)))
        closest = min(doubtful, key=lambda it: it.grid.match.unclear_cells if it.grid else 0, default=None)
        if closest and _outweighs(closest, found) and not (self._new_games and _is_another_game(closest, found)):
            return closest
        if self._new_games and found:
            return replace(found[0], others=_places(found[1:]))
        if found and not found[0].board:
            return replace(found[0], profile=None)
        why = tr("a board is showing, but not of this profile's game") if found else tr("no game board was found")
        return closest or Reading(why=why)

    def _changed_games(self, picture: Array, found: list[Reading], doubtful: list[Reading]) -> Iterator[Reading]:
        """Yield readings of these grids as a profile's game in a new look."""
        likeness = SAME_GAME_LIKENESS if self._new_games or self._live else NAMED_GAME_LIKENESS
        pairs = [(seen, profile) for seen in found for profile in self.profiles]
        # Without its own background, a profile may have put the grid a cell out.
        pairs += [(it, it.profile) for it in doubtful if it.profile and it.grid and not it.grid.match.new_backdrop]
        for seen, profile in pairs:
            if not seen.grid or seen.grid.match.dimmed or seen.grid.region.layout != profile.skin.layout:
                continue
            part = picture if seen.straightened is None else seen.straightened
            if _is_stretched(seen.grid.region, profile.region):
                reading = self._confirmed(part, find_anywhere(part, replace(profile, region=seen.grid.region)))
                if reading.board and reading.grid and not (self._new_games and reading.grid.match.new_backdrop):
                    reading = replace(reading, straightened=seen.straightened)
                    yield self._fitted(part, reading, reading.grid is not None and reading.grid.match.new_backdrop)
            relearnt = self._calibrator.relearn(part, seen.grid.region, profile.skin, likeness)
            if not relearnt or (self._new_games and relearnt.new_backdrop):
                continue
            changed = replace(profile, skin=relearnt.skin, region=seen.grid.region)
            reading = Reading(relearnt.grid, changed, straightened=seen.straightened)
            if reading.board and (seen not in found or seen.is_guess or seen.board in (None, reading.board)):
                yield self._fitted(part, reading, relearnt.new_backdrop)


def _outweighs(doubtful: Reading, found: Sequence[Reading]) -> bool:
    """Return whether a profile's doubt counts for more than a new reading, since it knows what should be there."""
    assert doubtful.grid
    match, elsewhere = doubtful.grid.match, any(not it.overlaps(doubtful.grid.region) for it in _places(found))
    return match.unclear_cells <= limits.MAX_HIDDEN_CELLS and not match.new_backdrop and not elsewhere


def _is_another_game(doubtful: Reading, found: Sequence[Reading]) -> bool:
    """Return whether a profile's only doubt is that a fresh reading gives other sizes. That reading then wins."""
    assert doubtful.grid
    match = doubtful.grid.match
    return bool(_places(found)) and len(match.cells(Reason.AMBIGUOUS)) == match.unclear_cells > 1


def _is_stretched(grid: Grid, usual: Grid) -> bool:
    """Return whether a grid's proportions differ from the usual ones by more than fitting would put right."""
    return not grid.near(Region(*grid[:3], grid.width * usual.height / usual.width), limits.MAX_SNAP_CELLS)


def _places(readings: Sequence[Reading]) -> tuple[Region, ...]:
    return tuple(it.grid.region for it in readings if it.board and it.grid)


def _find_in_last_place(picture: Array, profile: Profile) -> Reading | None:
    if not profile.region.inside(picture):
        return None
    matcher = matcher_for(profile.skin)
    grid = match_grid(matcher, picture, profile.region)
    is_here = grid.match.sure and is_game(matcher, grid) and position_is_unambiguous(matcher, grid)
    if not is_here or why_misplaced(matcher, picture, grid):
        return None
    reading = Reading.of(inspect(matcher, picture, grid), profile)
    return reading if reading.board else None
