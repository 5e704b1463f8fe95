"""Keeping an eye on the board: where it is on the screen, what it shows, and whether it is at rest."""

from collections import deque
from collections.abc import Sequence

from skimage.metrics import structural_similarity

from tenwater_bot.devices.base import Clock, Frame, Screen, bounds
from tenwater_bot.game.board import Board
from tenwater_bot.play.reader import Reader, Reading
from tenwater_bot.vision.geometry import CELL_PX, MARGIN_PX, SURROUNDINGS_CELLS, Array, Point, Region, crop, view_of
from tenwater_bot.vision.motion import MotionDetector

LAST_FRAMES = 5  # kept for the recording of a failure
TARGET = 24  # mouse units around a button that must look the same when it is clicked
UNCHANGED = 0.85  # structural similarity: allows a pulsing colour, but not a shift
OFF_SCREEN = Reading(None, "part of the board is off the screen")


class Watch:
    def __init__(self, screen: Screen, clock: Clock, reader: Reader) -> None:
        self.screen, self.clock, self.reader = screen, clock, reader
        self.place = Region(0, 0, 0, 0)  # the grid on the screen
        self.settling = MotionDetector()
        self.last_views: deque[Array] = deque(maxlen=LAST_FRAMES)
        self._reading = OFF_SCREEN

    def search(self, expected: Sequence[Board] = (), trust_place: bool = True) -> Reading:
        """Look for the game on each monitor, and then across them. `place` follows what is found."""
        monitors = sorted(self.screen.monitors(), key=lambda monitor: not monitor.contains(*self.place.centre))
        best: tuple[Reading, Frame] | None = None
        for area in [*monitors, bounds(monitors)] if len(monitors) > 1 else monitors:
            frame = self.screen.grab(area)
            reading = self.reader.find(frame.pixels, expected, trust_place)
            if not best or reading.board or (reading.grid and not best[0].grid):
                best = reading, frame
            if reading.board:
                break
        assert best
        reading, frame = best
        if reading.grid:
            place = frame.on_screen(reading.grid.region)
            if reading.board or not place.near(self.place, 0.3):  # a doubtful grid is not exact enough to refine ours
                self.place = place
                self.start_afresh()
        return reading

    def start_afresh(self) -> None:
        self.settling = MotionDetector()

    def poll(self) -> Reading:
        """Grab one frame. It is read only if it differs from the last."""
        frame = self.screen.grab(self.place.grown(MARGIN_PX / CELL_PX + 0.1))
        grid = frame.in_pixels(self.place)
        if not grid.inside(frame.pixels):
            self.start_afresh()
            return OFF_SCREEN
        view = view_of(frame.pixels, grid)
        if self.settling.moved(view, self.clock.monotonic()):
            self._reading = self.reader.at(frame.pixels, grid)
            self.settling.read_as(self._reading.board)
            self.last_views.append(view)
        return self._reading

    def around(self) -> Frame:
        """The board with its tank and buttons."""
        return self.screen.grab(self.place.grown(SURROUNDINGS_CELLS))

    def has_slipped(self, around: Frame) -> bool:
        return self.reader.has_slipped(around.pixels, around.in_pixels(self.place))

    def still_at(self, point: Point, then: Frame) -> bool:
        """The last look before a button is clicked."""
        target = Region(point[0] - TARGET, point[1] - TARGET, 2 * TARGET, 2 * TARGET)
        first, second = (
            crop(frame.pixels, frame.in_pixels(target), (24, 24)) for frame in (then, self.screen.grab(target))
        )
        return bool(structural_similarity(first, second, channel_axis=2) > UNCHANGED)
