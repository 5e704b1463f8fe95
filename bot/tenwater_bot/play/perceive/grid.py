"""Reading the grid at one place, frame after frame."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import can_follow
from tenwater_bot.play.timer import Timer
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder, read_at
from tenwater_bot.reading.reading import Reading, Relearnt
from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.verdict import Reason
from tenwater_bot.vision.geometry import Array, Grid, grid_of, view_of
from tenwater_bot.vision.motion import MotionDetector, differs

STILL_SCENE_S = 0.3  # of stillness without a board, before the scene is worked out
RESTLESS_SCENE_S = 4.0  # without a board, before the scene is worked out in a picture that keeps moving
TEXT_AFTER_S = 1.0  # of stillness, before text is searched for: most pauses between levels are shorter
STEADY_MARKS_S = 1.5  # that marks on a restless board must stay on the same cells: a droplet would have moved on
RELEARN_EVERY_S = 1.0  # while the board is restless


class _Attempt(NamedTuple):
    """One try at learning the skin afresh."""

    view: Array
    result: Relearnt | None
    retry: Timer


class _Marks(NamedTuple):
    """The cells that have been marked while one board has shown, and until when the marks may be droplets."""

    board: Board | None = None
    cells: frozenset[int] = frozenset()
    latest: frozenset[int] = frozenset()  # those of the last frame
    timer: Timer = Timer()

    def after(self, board: Board | None, marked: frozenset[int], time: float) -> "_Marks":
        """Take in a frame. A mark that blinks on the same cell does not start the wait again."""
        known = self.cells if board in (None, self.board) else self.latest
        timer = self.timer if marked <= known else Timer(time, STEADY_MARKS_S)
        return _Marks(board or self.board, known | marked, marked, timer)


class GridWatcher:
    """Reads the grid at `place`, and remembers since when it has looked as it does. New views are added to `views`."""

    def __init__(self, place: Grid | None, time: float, views: deque[Array]) -> None:
        self.place, self._views = place, views
        self.reading, self.motion = Reading(), MotionDetector()
        self.board: Board | None = None  # the playable one in the latest frame
        self.board_since = time
        self.rested_at = time  # when the picture was last still for long: what moves after that is new
        self._paused_at = time  # when it was last still for a short while
        self._marks = _Marks()
        self._attempt: _Attempt | None = None  # the latest

    @property
    def is_still(self) -> bool:
        return self.motion.still_s >= STILL_SCENE_S

    def read(self, frame: Frame, time: float, region: Grid, profile: Profile, at_once: Board | None) -> None:
        """Read the grid, which is at `region` in the frame, unless it has not changed since the last frame."""
        if not region.inside(frame.pixels):
            self.reading, self.motion = Reading(why=tr("part of the board is off the screen")), MotionDetector()
        else:
            view = view_of(frame.pixels, region)
            self.motion.update(view, time, profile.skin.contrast)
            if self.motion.still_s >= TEXT_AFTER_S:
                self.rested_at = time
            if self.is_still:
                self._paused_at = time
            if self.reading.grid and not _has_changed(self._views[-1], view):
                # The margin may have changed, and the frame may be of another area.
                self.reading = Reading.of(replace(self.reading.grid, region=region, view=view), profile)
            else:
                self.reading = read_at(frame.pixels, region, profile)
                self._views.append(view)
        board = self.reading.board if self.reading.shows_drops else None
        marked = frozenset(self.reading.grid.match.cells(Reason.MARKED) if self.reading.grid else ())
        self._marks = self._marks.after(board, marked, time)
        may_be_droplets = marked and board != at_once and not (self.is_still or self._marks.timer.reached(time))
        self._show(None if may_be_droplets else board, time)

    def lose_sight(self, time: float) -> None:
        self.reading, self.motion = Reading(), MotionDetector()
        self._show(None, time)

    def offers(self, profile: Profile) -> bool:
        """Return whether a profile has the skin that was last learnt here."""
        return bool(self._attempt and self._attempt.result and self._attempt.result.skin is profile.skin)

    def forget_reading(self) -> None:
        self.reading, self._attempt = Reading(), None

    def relearn(
        self,
        finder: BoardFinder,
        frame: Frame,
        time: float,
        expected: Sequence[Board],
        may_grow: tuple[Board, Cell] | None,
    ) -> Relearnt | None:
        """Try to learn the skin afresh, once for each picture at rest that it cannot read, or while it lacks a size.

        In a picture that keeps moving, two tries in a row must find the same board. In one frame of a long chain, a
        droplet that is crossing the middle of a cell passes for a small drop.
        """
        grid, profile, last = self.reading.grid, self.reading.profile, self._attempt
        if not (grid and profile) or grid.match.dimmed:
            return None
        if may_grow and grid.match.sure and can_follow(*may_grow, grid.match.board):  # it has burst
            may_grow = None
        if grid.match.sure and profile.skin.numbering.is_complete and not may_grow:
            return None
        if not self.is_still and time - max(self.board_since, self._paused_at) < RESTLESS_SCENE_S:
            return None
        if last and not (self.is_still or last.retry.reached(time)):
            return None
        if last and not _has_changed(last.view, grid.view):
            return last.result
        result = may_grow and finder.find_bigger_size(frame.pixels, grid.region, profile, *may_grow)
        result = result or finder.relearn(frame.pixels, grid.region, profile, expected)
        if result and grid.match.sure and not result.adds_size:
            result = None
        self._attempt = _Attempt(grid.view, result, Timer(time, RELEARN_EVERY_S))
        agrees = result and last and last.result and result.grid.match.sizes == last.result.grid.match.sizes
        return result if self.is_still or agrees else None

    def _show(self, board: Board | None, time: float) -> None:
        if board != self.board:
            self.board, self.board_since = board, time


def _has_changed(before: Array, view: Array) -> bool:
    return differs(grid_of(before), grid_of(view), limits.MIN_CHANGE)
