"""Reading a game's text without holding up the loop: searches run on a worker, and their results are kept."""

import functools
import math
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import Board
from tenwater_bot.play.observation import Numbers
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Grid, Region, crop
from tenwater_bot.vision.motion import differs
from tenwater_bot.vision.screens.text import ScreenText
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.numbers import SIDE_ROOM_LINES, Number
from tenwater_bot.vision.text.survey import counters_in
from tenwater_bot.vision.text.vocabulary import Role

REREAD_S = 1.0  # between searches of a picture that keeps changing
FRESH_S = 1.5  # after a reading, in which the parts of a card that keep moving are taken to say nothing new
MOTION_ROOM_PX = 8  # round those parts
MAX_COUNTER_SEARCHES = 3  # in a run: each takes a second, and a game may show no number
MAX_CHANGED_SHARE = 0.1  # of a picture, that may change while what was read in it still holds


@dataclass(frozen=True, eq=False)
class _Search:
    frame: Frame
    time: float
    subject: object
    result: Future[ScreenText]
    done_at: float = 0
    restless: Region | None = None  # what has moved between readings that agreed


class ScreenReader:
    """Reads one scene after another on the worker."""

    def __init__(self, worker: Executor) -> None:
        self._worker = worker
        self._running: _Search | None = None
        self._done: _Search | None = None

    def read(
        self, frame: Frame, time: float, subject: object, search: Callable[[], ScreenText] | None
    ) -> ScreenText | None:
        """Return what a frame says, or None until that is known. A result is used only for the same `subject`."""
        self._collect(time)
        screen, done = self._holding(frame, subject), self._done
        is_due = done and time - done.time >= REREAD_S and differs(done.frame.pixels, frame.pixels)
        is_stale = not screen or is_due or self.is_outdated(frame, time)
        if search and is_stale and not self._running:
            self._running = _Search(frame, time, subject, self._worker.submit(search))
            self._collect(time)
            return self._holding(frame, subject)
        return screen

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def is_outdated(self, frame: Frame, time: float, since: float = -math.inf) -> bool:
        """Return whether the last result may miss something that shows now, so that nothing may be pressed on it.

        One with no heading to check it by is also outdated by any change, if it is from before `since`.
        """
        done = self._done
        if not done or frame.same_as(done.frame):
            return False
        screen = done.result.result()
        if done.time < since and not screen.heading and differs(done.frame.pixels, frame.pixels):
            return True
        changed = screen.changed_area(done.frame.pixels, frame.pixels) if frame.area == done.frame.area else None
        is_restless = changed and done.restless and done.restless.encloses(changed) and time - done.done_at < FRESH_S
        return bool(changed and not is_restless)

    def _collect(self, time: float) -> None:
        if not (self._running and self._running.result.done()):
            return
        last, new, self._running = self._done, replace(self._running, done_at=time), None
        if last and (last.subject, last.frame.area) == (new.subject, new.frame.area):
            then, now = last.result.result(), new.result.result()
            if new.time - last.done_at < FRESH_S and (then.rule, then.remembered) == (now.rule, now.remembered):
                moved = now.changed_area(last.frame.pixels, new.frame.pixels)
                areas = [moved.padded(MOTION_ROOM_PX, MOTION_ROOM_PX)] if moved else []
                areas += [last.restless] if last.restless else []
                new = replace(new, restless=functools.reduce(Region.around, areas) if areas else None)
        self._done = new

    def _holding(self, frame: Frame, subject: object) -> ScreenText | None:
        """Return the last result, if this frame still shows the same words."""
        done = self._done
        if not done or done.subject != subject or done.frame.area != frame.area:
            return None
        screen = done.result.result()
        if frame.same_as(done.frame):
            return screen
        changed = np.mean(cv2.absdiff(frame.pixels[::4, ::4], done.frame.pixels[::4, ::4]) > limits.MIN_TEXT_CHANGE)
        is_alike = changed < MAX_CHANGED_SHARE or (screen.heading and screen.button and not screen.is_alert)
        return screen if is_alike and screen.is_showing(frame.pixels) else None


class NumberReader:
    """Finds the counters, and reads each again only when its pixels have changed."""

    def __init__(self, worker: Executor | None, number_worker: Executor | None = None) -> None:
        self._worker, self._number_worker = worker, number_worker
        self._ahead: Future[Numbers] | None = None
        self._searches: dict[Board, Future[Counters]] = {}
        self._last: dict[Role, tuple[Counters, Array, Number]] = {}

    def forget_searches(self) -> None:
        self._searches = {}

    def stop_searching(self) -> None:
        """Search no more, since a search would find a number again that clicks have shown not to be the tank."""
        self._worker, self._searches = None, {}

    def find(self, picture: Array, grid: Grid, board: Board, known: Counters, has_held: bool) -> Counters | None:
        """Return the counters beside a board, or None until they are found. With no worker it finds none.

        A run's first board gets a search. A later one gets another while the tank has yet to show a number: it may
        have read like the game's name.
        """
        if self._worker and board not in self._searches and len(self._searches) < MAX_COUNTER_SEARCHES:
            if self._searches and (known.confirmed or self._read("tank", picture, grid, known).values):
                return known
            if not has_held:
                return None
            self._searches[board] = self._worker.submit(counters_in, picture, grid, known)
        if not (search := self._searches.get(board)):
            return known
        return search.result() if search.done() else None

    def read_ahead(self, picture: Array, grid: Grid, counters: Counters, all_of_them: bool, count: int | None) -> None:
        """Start a reading on the number worker, so that `read` finds it done if the counters stay as they are."""
        if self._number_worker and (not self._ahead or self._ahead.done()):
            self._ahead = self._number_worker.submit(self._read_all, picture, grid, counters, all_of_them, count)

    def read(self, picture: Array, grid: Grid, counters: Counters, all_of_them: bool, count: int | None) -> Numbers:
        """Read the tank, which should show `count`. The level and the score are read only on request."""
        ahead, self._ahead = self._ahead, None
        if ahead:
            ahead.result()
        return self._read_all(picture, grid, counters, all_of_them, count)

    def _read_all(
        self, picture: Array, grid: Grid, counters: Counters, all_of_them: bool, count: int | None
    ) -> Numbers:
        tank = self._read("tank", picture, grid, counters, count)
        if not all_of_them:
            return Numbers(tank)
        return Numbers(tank, self._read("level", picture, grid, counters), self._read("score", picture, grid, counters))

    def _read(self, role: Role, picture: Array, grid: Grid, counters: Counters, count: int | None = None) -> Number:
        if not (counter := getattr(counters, role)):
            return Number()
        box = grid.part(counter.area)
        box = box.padded(SIDE_ROOM_LINES * box.height, 0)
        pixels, last = crop(picture, box, (max(1, box.rounded[2]), max(1, box.rounded[3]))), self._last.get(role)
        if not last or last[0] != counters or differs(last[1], pixels, limits.MIN_CHANGE):
            before = last[2].value if last and last[0] == counters else None
            after = before + 1 if before and role == "level" else count
            expected = [value for value in (before, after) if value]  # an empty tank is never assumed
            self._last[role] = counters, pixels, counters.read(role, picture, grid, expected)
        return self._last[role][2]
