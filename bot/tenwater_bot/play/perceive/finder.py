"""Searching the whole screen: for any game before a run starts, and for this game after it has left its place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2

from tenwater_bot.devices.base import DeviceSnapshot, Frame
from tenwater_bot.devices.focus import Focus
from tenwater_bot.game.board import Board
from tenwater_bot.play.observation import SAME_PLACE_CELLS, Candidate, Picture, Scene
from tenwater_bot.play.perceive import scenes
from tenwater_bot.play.perceive.words import ScreenReader
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder, find_anywhere
from tenwater_bot.reading.reading import Reading
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Grid, Region, grid_of, view_of
from tenwater_bot.vision.motion import differs
from tenwater_bot.vision.screens.covers import read_stage
from tenwater_bot.vision.screens.menus import read_menu
from tenwater_bot.vision.screens.table import MENU, MISSING
from tenwater_bot.vision.screens.text import ScreenText
from tenwater_bot.vision.screens.words import read_screen

MAX_CANDIDATES = 3
MAX_THUMBNAIL_SHARE = 0.7  # of the game's width, for a smaller board on the same page to be taken for a picture of it


class GameFinder:
    """Searches frames of the whole screen. A search is slow, so it is repeated only when a pixel has changed."""

    def __init__(self, boards: BoardFinder, screens: ScreenReader | None) -> None:
        self._boards, self._screens = boards, screens
        self.reading = Reading()  # the best of the last search for any game
        self._searched: Frame | None = None  # at the last search
        self._game: Candidate | None = None  # that it found
        self._was_pointed = False
        self._desktop: Frame | None = None  # with the game at its last known place
        self._found: tuple[Sequence[Board], tuple[Candidate, ...]] | None = None

    def note_new_place(self) -> None:
        """Take the last search's frame as the one that shows the game in its place."""
        self._desktop, self._found = self._searched, None

    def start_afresh(self) -> None:
        self._searched = None

    def any_game(self, snapshot: DeviceSnapshot, pictures: Sequence[Picture]) -> Candidate | None:
        """Find a board with drops, of any game, that is no picture. `reading` then has its profile."""
        is_pointed = bool(snapshot.focus and snapshot.focus.is_pointed)
        if not (self._searched and snapshot.frame.same_as(self._searched)) or is_pointed != self._was_pointed:
            self._searched, self._game = snapshot.frame, self._search(snapshot, pictures)
        self._was_pointed = is_pointed
        return self._game

    def _find_live(self, frame: Frame, focus: Focus | None, pictures: Sequence[Picture]) -> Reading:
        """Search a frame. Each board that is only a picture is painted over, and the search is repeated."""
        pixels = frame.pixels
        for _ in range(MAX_CANDIDATES):
            reading = self._boards.find(pixels)
            if not (dead := _dead_grids(Frame(pixels, frame.area), reading, focus, pictures)):
                return reading
            pixels = pixels.copy()
            for grid in dead:
                cv2.rectangle(pixels, grid.rounded, (0, 0, 0), cv2.FILLED)
        return Reading(why=tr("only pictures of the game were found"))

    def _search(self, snapshot: DeviceSnapshot, pictures: Sequence[Picture]) -> Candidate | None:
        self.reading = Reading()
        for part in _parts(snapshot):
            reading = self._find_live(part, snapshot.focus, pictures)
            if reading.board or not (self.reading.grid or self.reading.is_unplayable):
                self.reading = reading
            if reading.board and reading.grid and reading.shows_drops:
                return Candidate(part.on_screen(reading.grid.region), reading.board, fits_profile=reading.fits_profile)
        return None

    def first_screen(self, snapshot: DeviceSnapshot) -> tuple[Scene, ScreenText | None, bool]:
        """Recognise a screen that a profile knows, or else read the monitors' words. Also say if those are awaited."""
        frame, grid, shows_drops = snapshot.frame, self.reading.grid, self.reading.shows_drops
        parts, missing = _parts(snapshot), Scene(MISSING, detail=self.reading.why or tr("the board is empty"))
        if not self._screens or self.reading.others or self.reading.is_unplayable:
            return missing, None, bool(self._screens and self._screens.is_busy)
        known = None if shows_drops else scenes.marked_menu(parts, self._boards.profiles)
        region = grid.region if grid and len(parts) == 1 else None
        focus = snapshot.focus
        monitors = [frame.in_pixels(it.within(frame.area)) for it in ([focus.area] if focus else snapshot.monitors)]
        stage = frame.in_pixels(focus.stage) if focus and focus.stage and not shows_drops else None

        def search() -> ScreenText:
            text = read_screen(frame.pixels, region, shows_drops, monitors)
            if known and not text.button and text.rule in (None, MENU):
                return read_menu(frame.pixels, frame.in_pixels(known.grid), known.mark)
            return (stage and not (text.rule or known) and read_stage(frame.pixels, stage)) or text

        subject = shows_drops, snapshot.scrolls, stage, known and known.mark
        text = self._screens.read(frame, snapshot.time, subject, search)
        is_reading = self._screens.is_outdated(frame, snapshot.time) if text else self._screens.is_busy
        scene = (text and scenes.before_game(frame, text, focus)) or missing
        if known and scene.rule in (MISSING, MENU):
            scene = scenes.with_mark(scene, known, bool(text and text.fits(known.mark)))
        return scene, text, is_reading

    def this_game(
        self, snapshot: DeviceSnapshot, place: Grid, profile: Profile, expected: Sequence[Board]
    ) -> tuple[Candidate, ...]:
        """Find a profile's grids, but for those that were already showing while the game was at `place`."""
        if not (
            self._found and self._found[0] == expected and self._searched and snapshot.frame.same_as(self._searched)
        ):
            self._searched, self._found = (
                snapshot.frame,
                (expected, self._new_grids(snapshot, place, profile, expected)),
            )
        return self._found[1]

    def _new_grids(
        self, snapshot: DeviceSnapshot, place: Grid, profile: Profile, expected: Sequence[Board]
    ) -> tuple[Candidate, ...]:
        for part in _parts(snapshot):
            hint = replace(profile, region=part.in_pixels(place))
            found = [
                candidate
                for candidate in _candidates(part, hint, expected)
                if candidate.place.near(place, SAME_PLACE_CELLS)
                or not self._was_showing(snapshot.frame, candidate.place)
            ]
            if any(candidate.board for candidate in found) or part.area == snapshot.frame.area:
                return tuple(found)
        return ()

    def _was_showing(self, frame: Frame, place: Grid) -> bool:
        if not self._desktop:
            return False
        then, now = (grid_of(view_of(it.pixels, it.in_pixels(place))) for it in (self._desktop, frame))
        return not differs(then, now)


def _dead_grids(frame: Frame, reading: Reading, focus: Focus | None, pictures: Sequence[Picture]) -> list[Region]:
    """Return those of a reading's grids that are not the live game, in the frame's pixels."""
    if not reading.grid:
        return []
    first, board = reading.grid.region, reading.grid.match.board
    grids = [first, *reading.others]

    def is_dead(grid: Region) -> bool:
        place = frame.on_screen(grid)
        if any(it.is_as_wide_as(place) and (grid is not first or it.board == board) for it in pictures):
            return True
        if focus and focus.stage and focus.is_pointed:
            return not focus.stage.contains(*place.centre)
        cells = place if isinstance(place, Grid) else Grid(*place)
        return bool(focus and focus.hit([cells.centre_of(at) for at in range(cells.layout.cell_count)]).is_picture)

    if dead := list(filter(is_dead, grids)):
        return dead[:1] if dead[0] is first else dead
    if not focus:  # on a desktop, the bigger board may be a screenshot in another window
        return []
    return [it for it in grids if it.width <= MAX_THUMBNAIL_SHARE * max(other.width for other in grids)]


def _parts(snapshot: DeviceSnapshot) -> list[Frame]:
    """Return each monitor's part of a frame, and then all of it, for a game that lies across two."""
    return (
        [*map(snapshot.frame.part, snapshot.monitors), snapshot.frame]
        if len(snapshot.monitors) > 1
        else [snapshot.frame]
    )


def _candidates(frame: Frame, profile: Profile, expected: Sequence[Board]) -> Iterator[Candidate]:
    """Yield the grids in a frame. Each is painted over once found, so that a picture of the game hides no other."""
    picture = frame.pixels.copy()
    for _ in range(MAX_CANDIDATES):
        reading = find_anywhere(picture, profile, expected)
        if not reading.grid:
            return
        yield Candidate(frame.on_screen(reading.grid.region), reading.board, reading.shows_drops)
        if not reading.board:
            return
        cv2.rectangle(picture, reading.grid.region.rounded, (0, 0, 0), cv2.FILLED)
