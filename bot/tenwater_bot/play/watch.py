"""Keeping an eye on the board: where it is on the screen, what it shows, and whether it is at rest."""

from collections import deque
from collections.abc import Sequence

from skimage.metrics import structural_similarity

from tenwater_bot.devices.base import Clock, Screen, Shot, bounds
from tenwater_bot.game.board import Board
from tenwater_bot.play.reader import Reader, Reading
from tenwater_bot.vision.geometry import MARGIN, PITCH, REACH, Array, Point, Region, crop, view_of
from tenwater_bot.vision.motion import Settling

LAST_FRAMES = 5  # kept for the recording of a failure
TARGET = 24  # mouse units around a button that must look the same when it is clicked
UNCHANGED = 0.85  # structural similarity: allows a pulsing colour, but not a shift
OFF_SCREEN = Reading(None, "part of the board is off the screen")


class Watch:
    def __init__(self, screen: Screen, clock: Clock, reader: Reader) -> None:
        self.screen, self.clock, self.reader = screen, clock, reader
        self.place = Region(0, 0, 0, 0)  # the grid on the screen
        self.settling = Settling()
        self.last_views: deque[Array] = deque(maxlen=LAST_FRAMES)
        self._reading = OFF_SCREEN

    def search(self, expected: Sequence[Board] = (), trust_place: bool = True) -> Reading:
        """Look for the game on each monitor, and then across them. `place` follows what is found."""
        monitors = sorted(self.screen.monitors(), key=lambda monitor: not monitor.holds(*self.place.middle))
        best: tuple[Reading, Shot] | None = None
        for area in [*monitors, bounds(monitors)] if len(monitors) > 1 else monitors:
            shot = self.screen.grab(area)
            reading = self.reader.find(shot.pixels, expected, trust_place)
            if not best or reading.board or (reading.sighting and not best[0].sighting):
                best = reading, shot
            if reading.board:
                break
        assert best
        reading, shot = best
        if reading.sighting:
            place = shot.on_screen(reading.sighting.region)
            if reading.board or not place.near(self.place, 0.3):  # a doubtful grid is not exact enough to refine ours
                self.place = place
                self.start_afresh()
        return reading

    def start_afresh(self) -> None:
        self.settling = Settling()

    def poll(self) -> Reading:
        """Grab one frame. It is read only if it differs from the last."""
        shot = self.screen.grab(self.place.grown(MARGIN / PITCH + 0.1))
        grid = shot.in_pixels(self.place)
        if not grid.inside(shot.pixels):
            self.start_afresh()
            return OFF_SCREEN
        view = view_of(shot.pixels, grid)
        if self.settling.moved(view, self.clock.monotonic()):
            self._reading = self.reader.at(shot.pixels, grid)
            self.settling.read_as(self._reading.board)
            self.last_views.append(view)
        return self._reading

    def around(self) -> Shot:
        """The board with its tank and buttons."""
        return self.screen.grab(self.place.grown(REACH))

    def has_slipped(self, around: Shot) -> bool:
        return self.reader.has_slipped(around.pixels, around.in_pixels(self.place))

    def still_at(self, point: Point, then: Shot) -> bool:
        """The last look before a button is clicked."""
        target = Region(point[0] - TARGET, point[1] - TARGET, 2 * TARGET, 2 * TARGET)
        first, second = (
            crop(shot.pixels, shot.in_pixels(target), (24, 24)) for shot in (then, self.screen.grab(target))
        )
        return bool(structural_similarity(first, second, channel_axis=2) > UNCHANGED)
