"""Turning each frame into an observation."""

import functools
import logging
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from tenwater_bot.devices.base import Frame, PageDialog, bounds
from tenwater_bot.game.board import SIDE, Board
from tenwater_bot.play import scenes
from tenwater_bot.play.actions import MIN_REST_S
from tenwater_bot.play.clicks import ClickWatcher
from tenwater_bot.play.endings import LONGEST_CHAIN_S
from tenwater_bot.play.finder import GameFinder
from tenwater_bot.play.observation import (
    Covered,
    DeviceSnapshot,
    GameOver,
    Menu,
    Moving,
    NotFound,
    Numbers,
    Observation,
    Playing,
    Scene,
    describe,
    same_scene,
)
from tenwater_bot.play.words import NumberReader, ScreenReader
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder, read_at
from tenwater_bot.reading.reading import Reading, Relearnt
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.matcher import matcher_for
from tenwater_bot.vision.board.verdict import Reason
from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS, Array, Region, grid_of, view_of
from tenwater_bot.vision.locate.grid import GridMatch, has_slipped, inspect
from tenwater_bot.vision.motion import MotionDetector, differs
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.words import ScreenText, read_alert, read_game_screen
from tenwater_bot.vision.text.counters import Counters

STILL_SCENE_S = 0.3  # of stillness without a board, before the scene is worked out
RESTLESS_SCENE_S = 4.0  # without a board, before the same is done for a picture that keeps moving
TEXT_AFTER_S = 1.0  # of that stillness, before its text is searched for: most pauses between levels are shorter
SLIP_CHECK_S = 0.1  # of one unexpected board, before it gets a closer look; boards in mid-chain pass sooner
STEADY_MARKS_S = 1.5  # that marks on a restless board must stay on the same cells: a droplet would have moved on
RELEARN_EVERY_S = 1.0  # while the board is restless
BUTTON_SLACK_CELLS = 0.3  # that an animated button may move and still be the same one
SEARCH_SLACK = 20  # the same in click units, before there is a grid
KEPT_VIEWS = 5

log = logging.getLogger(__name__)


class Needs(NamedTuple):
    """The slow work that the decision wants done on a frame."""

    search: bool = False  # for the game's grid, all over the monitors
    counters: bool = False  # to be found, if the tank cannot be read
    restart: bool = False  # the button to be found
    tank: int | None = None  # what the tank should show, which makes reading it quicker
    score: bool = False  # to be read on every board
    at_once: Board | None = None  # a top-up's result: it has no droplets, and is read in full in its first frame


class _Attempt(NamedTuple):
    """One try at learning the skin afresh."""

    view: Array
    time: float
    result: Relearnt | None


class BoardTracker:
    """Perceives frames. It remembers what one frame cannot show: motion, and how the screen looked before."""

    def __init__(
        self, reader: BoardFinder, worker: Executor | None = None, number_worker: Executor | None = None
    ) -> None:
        """Text is searched for on the `worker`. With none, only the counters that a profile knows are read.

        The `number_worker` reads them while a board settles. It is apart, since a search can take seconds.
        """
        self._reader, self._numbers, self._clicks = reader, NumberReader(worker, number_worker), ClickWatcher()
        self._screens = ScreenReader(worker) if worker else None
        self._finder = GameFinder(reader, self._screens)
        self.profile: Profile | None = reader.profiles[0] if reader.profiles else None
        self.reading = Reading()  # of the latest frame
        self.last_views: tuple[Array, ...] = ()  # for the recording of a failure
        self._reference: scenes.Reference | None = None
        self._follow(None, 0.0)

    def _follow(self, place: Region | None, time: float) -> None:
        """Start watching another place."""
        self._place, self._motion, self.reading = place, MotionDetector(), Reading()
        self._finder.note_new_place()
        self._scene: Scene = Moving()
        self._scene_since, self._board_since = time, time
        self._rested_at = time  # when the picture was last still for long: what moves after that is new
        self._paused_at = time  # the same, for a short while
        self._board: Board | None = None  # the playable one in the latest frame
        self._is_checked = False  # that board has passed a closer look
        self._marks: tuple[list[int], float] = [], time  # the marked cells, and since when
        self._attempt: _Attempt | None = None  # the latest
        # The last result of slow work, which holds for as long as no pixel changes.
        self._recognised: tuple[Frame, ScreenText | None, Scene] | None = None

    def use(self, profile: Profile) -> None:
        """Read with an improved profile from now on."""
        if self._offers(profile) or (self.profile and self.profile.skin.sizes != profile.skin.sizes):
            self.reading, self._attempt, self._recognised = Reading(), None, None
        self.profile = profile

    def forget_clicks(self) -> None:
        """Forget where the user has clicked, since play has gone on."""
        self._clicks = ClickWatcher()

    def _offers(self, profile: Profile) -> bool:
        return bool(self._attempt and self._attempt.result and self._attempt.result.skin is profile.skin)

    def find_game(self, view: DeviceSnapshot) -> Observation:
        """Search the whole screen for any game, and adopt its profile. Failing that, read what comes before a game."""
        frame, time = view.frame, view.time
        if self._place:
            self._follow(None, time)
            self._numbers.forget_searches()
            self._finder.start_afresh()
        found, self.reading = self._finder.any_game(view), self._finder.reading
        if found:
            self.profile = self.reading.profile
            self._clicks.update(frame, None, view)
            return Observation(time, NotFound("the board is empty"), candidates=(found,), frame=frame)
        screen, scene = self._finder.first_screen(view)
        self._clicks.update(frame, screen if isinstance(scene, Menu) else None, view)
        self._note_scene(scene, time, SEARCH_SLACK)
        return Observation(
            time,
            scene,
            scene_s=time - self._scene_since,
            is_reading=bool(self._screens and self._screens.is_busy and not screen),
            words=_words(screen),
            candidates=(),
            reading=self.reading,
        )

    def read_dialog(self, dialog: PageDialog, time: float) -> Observation:
        """Observe a browser's dialog. The page behind it is blocked, and its last picture may be of any moment."""
        scene = scenes.of_dialog(dialog)
        self._note_scene(scene, time, 0)
        self._motion, self.reading = MotionDetector(), Reading()
        if self._board:
            self._board, self._board_since = None, time
        scene_s = time - self._scene_since
        return Observation(time, scene, scene_s, scene_s, time - self._board_since, shows_drops=False)

    def _note_scene(self, scene: Scene, time: float, slack: float) -> None:
        if not same_scene(scene, self._scene, slack):
            log.debug("scene: %s", describe(scene))
            self._scene, self._scene_since = scene, time

    @property
    def shows_known_menu(self) -> bool:
        return isinstance(self._scene, Menu) and self._scene.is_known

    @property
    def suspects_alert(self) -> bool:
        """Return whether the game is dimmed. An alert can then be looked for, in a frame of the whole screen."""
        return bool(self.reading.grid and self.reading.grid.match.dimmed)

    def perceive(self, view: DeviceSnapshot, place: Region, expected: Sequence[Board], needs: Needs) -> Observation:
        """Observe the game at `place`."""
        assert self.profile
        whole, time = view.frame, view.time
        frame = whole.part(place.grown(SURROUNDINGS_CELLS))
        if place != self._place:
            self._follow(place, time)
        self._read(frame, time, place, self.profile, needs.at_once)
        screen, is_reading = self._read_screen(view, frame, place, needs)
        alert = scenes.by_words(whole, screen) if screen and screen.is_alert else None
        scene = alert or self._recognise(frame, time, self.profile, expected, screen)
        self._note_scene(scene, time, BUTTON_SLACK_CELLS * place.width / SIDE)
        self._clicks.update(frame, None if alert else screen, view)
        grid, scene_s, numbers = self.reading.grid, time - self._scene_since, Numbers()
        counters: Counters | None = self.profile.counters
        if grid and needs.counters and isinstance(scene, Playing):
            has_held = scene_s >= SLIP_CHECK_S
            counters = self._numbers.find(frame.pixels, grid.region, scene.board, self.profile.counters, has_held)
            is_reading = not counters
        may_be_alert = alert or (is_reading and self.suspects_alert)
        if grid and counters and not (may_be_alert or isinstance(scene, Moving | NotFound)):
            lasted_s = max(scene_s, self._motion.still_s)
            if isinstance(scene, Playing) and lasted_s < MIN_REST_S and scene.board != needs.at_once:
                wants_all = needs.score or scene.board not in expected
                self._numbers.read_ahead(frame.pixels, grid.region, counters, wants_all, needs.tank)
            else:
                wants_all = needs.score or lasted_s >= STILL_SCENE_S
                numbers = self._numbers.read(frame.pixels, grid.region, counters, wants_all, needs.tank)
        if screen and isinstance(scene, GameOver):
            numbers = replace(numbers, score=screen.score if screen.score.is_sure else numbers.score)
        is_searching = needs.search and not alert
        return Observation(
            time,
            scene,
            still_s=self._motion.still_s,
            scene_s=scene_s,
            hidden_s=0 if isinstance(scene, Playing) else time - self._board_since,
            numbers=numbers,
            counters=None if counters == self.profile.counters else counters,
            is_reading=is_reading,
            words=_words(screen),
            user_clicks=self._clicks.clicks,
            looks_empty=self.reading.looks_empty,
            shows_drops=self.reading.shows_drops,
            restart=scenes.find_restart(frame, grid, self.profile, screen)
            if grid and needs.restart and not alert
            else None,
            candidates=self._finder.this_game(view, place, self.profile, expected) if is_searching else None,
            relearnt=self._relearn(frame, time, self.profile, expected),
            frame=frame,
            reading=self.reading,
        )

    def _read_screen(
        self, view: DeviceSnapshot, frame: Frame, place: Region, needs: Needs
    ) -> tuple[ScreenText | None, bool]:
        """Return what an alert or the game's window says, once it has come to stay, and whether that is awaited."""
        whole, grid, reference = view.frame, self.reading.grid, self._reference
        if not (self._screens and self.profile and grid and reference):
            return None, False
        still_s, hidden_s = self._motion.still_s, view.time - self._board_since
        may_show_alert = whole.area == bounds(view.monitors) and (needs.search or still_s >= STILL_SCENE_S)
        # In a part of the screen, an alert's second button could be cut off.
        alert = (
            dialogs.find_alert(whole.pixels, whole.in_pixels(place)) if grid.match.dimmed and may_show_alert else None
        )
        if alert:
            screen = self._screens.read(whole, view.time, alert, functools.partial(read_alert, whole.pixels, alert))
            return screen, not screen
        if self._board and not needs.restart:
            return None, False
        # A long chain hides the board too, but its scene is motion, or does not last.
        is_moving = isinstance(self._scene, Moving) or (isinstance(self._scene, Playing) and not self._board)
        is_lasting = not is_moving and view.time - max(self._scene_since, self._rested_at) >= TEXT_AFTER_S
        is_due = still_s >= TEXT_AFTER_S or (is_lasting and not still_s) or hidden_s >= LONGEST_CHAIN_S
        pictures = frame.pixels, grid.region, reference.picture, reference.grid
        search = functools.partial(read_game_screen, *pictures, self.profile.counters)
        screen = self._screens.read(frame, view.time, place, search if is_due else None)
        return screen, not screen or self._screens.is_outdated(frame, self._scene_since)

    def _read(self, frame: Frame, time: float, place: Region, profile: Profile, at_once: Board | None) -> None:
        """Read the grid, unless it has not changed since the last frame."""
        region = frame.in_pixels(place)
        if not region.inside(frame.pixels):
            self.reading, self._motion = Reading(why="part of the board is off the screen"), MotionDetector()
        else:
            view = view_of(frame.pixels, region)
            self._motion.update(view, time, profile.skin.contrast)
            if self._motion.still_s >= TEXT_AFTER_S:
                self._rested_at = time
            if self._motion.still_s >= STILL_SCENE_S:
                self._paused_at = time
            if self.reading.grid and not _has_changed(self.last_views[-1], view):
                # The margin may have changed, and the frame may be of another area.
                self.reading = Reading.of(replace(self.reading.grid, region=region, view=view), profile)
            else:
                self.reading = read_at(frame.pixels, region, profile)
                self.last_views = (*self.last_views, view)[-KEPT_VIEWS:]
        board = self.reading.board if self.reading.shows_drops else None
        marked = self.reading.grid.match.cells(Reason.MARKED) if self.reading.grid else []
        if marked != self._marks[0]:
            self._marks = marked, time
        may_be_droplets = marked and board != at_once and self._motion.still_s < STILL_SCENE_S
        if may_be_droplets and time - self._marks[1] < STEADY_MARKS_S:
            board = None
        if board != self._board:
            self._board, self._board_since, self._is_checked = board, time, False

    def _relearn(self, frame: Frame, time: float, profile: Profile, expected: Sequence[Board]) -> Relearnt | None:
        """Try to learn the skin afresh, once for each picture at rest that it cannot read, or while it lacks a size."""
        grid = self.reading.grid
        if not grid or grid.match.dimmed or (grid.match.sure and len(profile.skin.sizes) == 4):
            return None
        is_still = self._motion.still_s >= STILL_SCENE_S
        if not is_still and time - max(self._board_since, self._paused_at) < RESTLESS_SCENE_S:
            return None
        if self._attempt and not _has_changed(self._attempt.view, grid.view):
            return self._attempt.result
        if self._attempt and not is_still and time - self._attempt.time < RELEARN_EVERY_S:
            return None
        result = self._reader.relearn(frame.pixels, grid.region, profile, expected)
        if result and grid.match.sure and not result.adds_size:
            result = None
        self._attempt = _Attempt(grid.view, time, result)
        return result

    def _recognise(
        self, frame: Frame, time: float, profile: Profile, expected: Sequence[Board], screen: ScreenText | None
    ) -> Scene:
        grid, board_s = self.reading.grid, time - self._board_since
        if not grid:
            return NotFound(self.reading.why)
        if self._board:
            if board_s < SLIP_CHECK_S:
                return Playing(self._board)
            if not self._is_checked and self._board not in expected:
                # A pale window can go with no change to the board, so a doubt is looked into on every frame.
                if doubt := _closer_look(frame.pixels, grid, profile):
                    return Covered(doubt)
                self._is_checked = True
            self._reference, self._recognised = scenes.Reference(frame.pixels, grid.region), None
            return Playing(self._board)
        is_still = self._motion.still_s >= STILL_SCENE_S
        if not is_still and board_s < RESTLESS_SCENE_S:
            return Moving()
        if not (self._recognised and frame.same_as(self._recognised[0]) and screen is self._recognised[1]):
            scene = scenes.recognise(frame, grid, profile, self._reference, screen, self.reading.why)
            self._recognised = frame, screen, scene
        scene = self._recognised[2]
        return Moving() if isinstance(scene, Covered) and not is_still and not grid.match.dimmed else scene


def _words(screen: ScreenText | None) -> tuple[str, ...]:
    return tuple(line.text for line in screen.words if len(line.text) > 1) if screen else ()


def _has_changed(before: Array, view: Array) -> bool:
    return differs(grid_of(before), grid_of(view), limits.MIN_CHANGE)


def _closer_look(picture: Array, grid: GridMatch, profile: Profile) -> str:
    """Return what is wrong with a board that reads well: its grid is a cell out, or a pale window lies over it."""
    matcher = matcher_for(profile.skin)
    return "the board has shifted" if has_slipped(matcher, picture, grid) else inspect(matcher, picture, grid).match.why
