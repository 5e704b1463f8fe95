"""Putting an observation together from the grid, the scene, the counters and any search."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from tenwater_bot.devices.base import DeviceSnapshot, PageDialog
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.play.observation import Numbers, Observation, Picture, Scene
from tenwater_bot.play.perceive import scenes
from tenwater_bot.play.perceive.clicks import ClickWatcher
from tenwater_bot.play.perceive.covers import CoverReader
from tenwater_bot.play.perceive.finder import GameFinder
from tenwater_bot.play.perceive.grid import STILL_SCENE_S, GridWatcher
from tenwater_bot.play.perceive.tracker import SLIP_CHECK_S, SceneTracker
from tenwater_bot.play.perceive.words import NumberReader, ScreenReader
from tenwater_bot.play.timer import MIN_REST_S
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.reading import Reading
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS, Array, Grid
from tenwater_bot.vision.screens.table import MENU, MISSING, MOVING
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.sentences import is_understood

BUTTON_SLACK_CELLS = 0.3  # that an animated button may move and still be the same one
SEARCH_SLACK = 20  # click units that it may move before there is a grid
KEPT_VIEWS = 5


class Needs(NamedTuple):
    """The slow work that the decision wants done on a frame."""

    search: bool = False  # for the game's grid, all over the monitors
    counters: bool = False  # to be found, if the tank cannot be read
    restart: bool = False  # the button to be found
    tank: int | None = None  # what the tank should show, which makes reading it quicker
    score: bool = False  # to be read on every board
    at_once: Board | None = None  # a top-up's result: it has no droplets, and is read in full in its first frame
    may_grow: tuple[Board, Cell] | None = None  # a click that should be the first to burst a drop


class Perceiver:
    """Perceives frames. Its parts remember what one frame cannot show: motion, and how the screen looked before."""

    def __init__(
        self, boards: BoardFinder, worker: Executor | None = None, number_worker: Executor | None = None
    ) -> None:
        """Text is searched for on the `worker`. With none, only the counters that a profile knows are read.

        The `number_worker` reads them while a board settles. It is apart, since a search can take seconds.
        """
        screens = ScreenReader(worker) if worker else None
        self._boards, self._games = boards, GameFinder(boards, screens)
        self._covers = CoverReader(ScreenReader(worker)) if worker else None
        self._numbers, self._clicks = NumberReader(worker, number_worker), ClickWatcher()
        self.profile: Profile | None = boards.profiles[0] if boards.profiles else None
        self.last_views: deque[Array] = deque(maxlen=KEPT_VIEWS)  # for the recording of a failure
        self.watcher, self.tracker = GridWatcher(None, 0.0, self.last_views), SceneTracker(screens)

    @property
    def suspects_alert(self) -> bool:
        """Return whether the game is dimmed. An alert can then be looked for, in a frame of the whole screen."""
        return bool(self.watcher.reading.grid and self.watcher.reading.grid.match.dimmed)

    def use(self, profile: Profile) -> None:
        """Read with an improved profile from now on."""
        if self.watcher.offers(profile) or (self.profile and self.profile.skin.numbering != profile.skin.numbering):
            self.watcher.forget_reading()
            self.tracker.forget_recognition()
        if self.profile and self.profile.counters.tank and not profile.counters.tank:
            self._numbers.stop_searching()
        self.profile = profile

    def forget_clicks(self) -> None:
        """Forget where the user has clicked, since play has gone on."""
        self._clicks = ClickWatcher()

    def find_game(self, snapshot: DeviceSnapshot, pictures: Sequence[Picture] = ()) -> Observation:
        """Search the whole screen for any game, and adopt its profile. Failing that, read what comes before a game."""
        if snapshot.focus:
            snapshot = snapshot._replace(frame=snapshot.frame.only(snapshot.focus.area))
        frame, time = snapshot.frame, snapshot.time
        if self.watcher.place:
            self._follow(None, time)
            self._numbers.forget_searches()
            self._games.start_afresh()
        cover = self._covers.read(snapshot) if self._covers else None
        if found := not cover and self._games.any_game(snapshot, pictures):
            self.profile = self._games.reading.profile
            self._clicks.update(frame, None, snapshot)
            scene = Scene(MISSING, detail=tr("the board is empty"))
            return Observation(time, scene, candidates=(found,), focus=snapshot.focus, frame=frame)
        scene, text, is_reading = cover or self._games.first_screen(snapshot)
        self._clicks.update(frame, text if scene.rule is MENU else None, snapshot)
        scene_s, reading = self.tracker.note(scene, time, SEARCH_SLACK), Reading() if cover else self._games.reading
        return Observation(
            time,
            scene,
            scene_s=scene_s,
            is_reading=is_reading,
            words=text.quoted if text else (),
            candidates=(),
            focus=snapshot.focus,
            reading=reading,
        )

    def read_dialog(self, dialog: PageDialog, time: float) -> Observation:
        """Observe a browser's dialog. The page behind it is blocked, and its last picture may be of any moment."""
        scene = scenes.of_dialog(dialog)
        scene_s = self.tracker.note(scene, time, 0)
        self.watcher.lose_sight(time)
        hidden_s, words = time - self.watcher.board_since, (dialog.text,)
        understood = is_understood(dialog.text)
        return Observation(
            time, scene, scene_s, scene_s, hidden_s, words=words, is_understood=understood, shows_drops=False
        )

    def perceive(self, snapshot: DeviceSnapshot, place: Grid, expected: Sequence[Board], needs: Needs) -> Observation:
        """Observe the game at `place`."""
        profile, time, frame = self.profile, snapshot.time, snapshot.frame.part(place.grown(SURROUNDINGS_CELLS))
        assert profile
        if place != self.watcher.place:
            self._follow(place, time)
        self.watcher.read(frame, time, frame.in_pixels(place), profile, needs.at_once)
        reading, grid = self.watcher.reading, self.watcher.reading.grid
        text, is_reading = self.tracker.read_words(snapshot, frame, self.watcher, needs.search, needs.restart)
        alert = scenes.by_words(snapshot.frame, text) if text and text.is_alert else None
        scene = alert or self.tracker.recognise(frame, time, self.watcher, expected, text)
        scene_s = self.tracker.note(scene, time, BUTTON_SLACK_CELLS * place.cell_width)
        self._clicks.update(frame, None if alert else text, snapshot)
        counters: Counters | None = profile.counters
        if grid and needs.counters and scene.board:
            has_held = scene_s >= SLIP_CHECK_S
            counters = self._numbers.find(frame.pixels, grid.region, scene.board, profile.counters, has_held)
            is_reading = not counters
        numbers, may_be_alert = Numbers(), alert or (is_reading and self.suspects_alert)
        if grid and counters and not may_be_alert and scene.rule not in (MOVING, MISSING):
            lasted_s = max(scene_s, self.watcher.motion.still_s)
            if scene.board and lasted_s < MIN_REST_S and scene.board != needs.at_once:
                wants_all = needs.score or scene.board not in expected
                self._numbers.read_ahead(frame.pixels, grid.region, counters, wants_all, needs.tank)
            else:
                wants_all = needs.score or lasted_s >= STILL_SCENE_S
                numbers = self._numbers.read(frame.pixels, grid.region, counters, wants_all, needs.tank)
        if text and scene.rule.outcome == "loss" and text.score.is_sure:
            numbers = replace(numbers, score=text.score)
        is_search = needs.search and not alert
        return Observation(
            time,
            scene,
            still_s=self.watcher.motion.still_s,
            is_unchanged=self.watcher.motion.is_unchanged,
            scene_s=scene_s,
            hidden_s=0 if scene.board else time - self.watcher.board_since,
            numbers=numbers,
            found_counters=(counters,) if counters and counters != profile.counters else (),
            is_reading=is_reading,
            words=text.quoted if text else (),
            is_understood=not (text and text.unknown),
            user_clicks=self._clicks.clicks,
            looks_empty=reading.looks_empty,
            shows_drops=reading.shows_drops,
            restart=scenes.find_restart(frame, grid, profile, text) if grid and needs.restart and not alert else None,
            candidates=self._games.this_game(snapshot, place, profile, expected) if is_search else None,
            focus=snapshot.focus,
            relearnt=self.watcher.relearn(self._boards, frame, time, expected, needs.may_grow),
            frame=frame,
            reading=reading,
        )

    def _follow(self, place: Grid | None, time: float) -> None:
        self.watcher = GridWatcher(place, time, self.last_views)
        self.tracker.start_afresh(time)
        self._games.note_new_place()
