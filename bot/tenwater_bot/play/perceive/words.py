"""Reading a game's text without holding up the loop: searches run on a worker, and their results are kept."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import Board
from tenwater_bot.play.observation import Numbers
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Region, crop
from tenwater_bot.vision.motion import differs
from tenwater_bot.vision.screens.words import ScreenText
from tenwater_bot.vision.text.counters import Counters, counters_in
from tenwater_bot.vision.text.numbers import SIDE_ROOM_LINES, Number
from tenwater_bot.vision.text.vocabulary import Role

REREAD_S = 1.0  # between searches of a picture that keeps changing
MAX_COUNTER_SEARCHES = 3  # in a run: each takes a second, and a game may show no number
MAX_CHANGED_SHARE = 0.1  # of a picture, that may change while what was read in it still holds


@dataclass(frozen=True, eq=False)
class _Search:
    frame: Frame
    time: float
    subject: object
    result: Future[ScreenText]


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
        self._collect()
        screen, done = self._holding(frame, subject), self._done
        is_stale = not (screen and done) or (time - done.time >= REREAD_S and differs(done.frame.pixels, frame.pixels))
        if search and is_stale and not self._running:
            self._running = _Search(frame, time, subject, self._worker.submit(search))
            self._collect()
            return self._holding(frame, subject)
        return screen

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def is_outdated(self, frame: Frame, since: float) -> bool:
        """Return whether the last result is of another picture, from before `since`, with no heading to check it by."""
        done = self._done
        if not done or done.time >= since or done.result.result().heading:
            return False
        return differs(done.frame.pixels, frame.pixels)

    def _collect(self) -> None:
        if self._running and self._running.result.done():
            self._done, self._running = self._running, None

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

    def find(self, picture: Array, grid: Region, board: Board, known: Counters, has_held: bool) -> Counters | None:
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

    def read_ahead(
        self, picture: Array, grid: Region, counters: Counters, all_of_them: bool, count: int | None
    ) -> None:
        """Start a reading on the number worker, so that `read` finds it done if the counters stay as they are."""
        if self._number_worker and (not self._ahead or self._ahead.done()):
            self._ahead = self._number_worker.submit(self._read_all, picture, grid, counters, all_of_them, count)

    def read(self, picture: Array, grid: Region, counters: Counters, all_of_them: bool, count: int | None) -> Numbers:
        """Read the tank, which should show `count`. The level and the score are read only on request."""
        ahead, self._ahead = self._ahead, None
        if ahead:
            ahead.result()
        return self._read_all(picture, grid, counters, all_of_them, count)

    def _read_all(
        self, picture: Array, grid: Region, counters: Counters, all_of_them: bool, count: int | None
    ) -> Numbers:
        tank = self._read("tank", picture, grid, counters, count)
        if not all_of_them:
            return Numbers(tank)
        return Numbers(tank, self._read("level", picture, grid, counters), self._read("score", picture, grid, counters))

    def _read(self, role: Role, picture: Array, grid: Region, counters: Counters, count: int | None = None) -> Number:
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
