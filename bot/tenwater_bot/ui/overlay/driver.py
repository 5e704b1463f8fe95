"""A desktop with an overlay on its screen, which its captures do not show.

Most desktops capture the overlay with the game. So the pixels under a drawing are taken from a capture made just before
it. Such a frame can only confirm that a hint still holds: any other reading takes the drawing down.
"""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import cv2
import numpy as np

from tenwater_bot.devices.base import Clock, Driver, Frame, Pixel
from tenwater_bot.errors import DesktopError, InstallError
from tenwater_bot.play.hints import Hint
from tenwater_bot.play.timer import TICK_S, Timer
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.ui.overlay.drawings import button_drawing, grid_drawing, hint_drawing
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import grown
from tenwater_bot.vision.geometry import Array, Grid, Layout, Region
from tenwater_bot.vision.motion import differs

CLEARING_S = 0.5  # that a drawing is given to leave the screen
KEEP_EVERY_S = 0.5
MAX_SPOILT_FRAMES = 3  # in a row, by something that came and went with the drawing


class Window(Protocol):
    def show(self, drawing: Frame, expires: bool) -> None: ...

    def keep(self) -> None: ...

    def clear(self) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class _Shown:
    backdrop: Frame  # just before the drawing was shown
    covered: Array  # the pixels of that frame which the drawing may change

    def removed_from(self, frame: Frame) -> Frame:
        if not frame.area.overlaps(self.backdrop.area):
            return frame
        clean = Frame(frame.pixels.copy(), frame.area)
        part = clean.part(self.backdrop.area)
        backdrop, covered = (
            cv2.resize(it.part(part.area).pixels, part.pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST)
            for it in (self.backdrop, Frame(self.covered.view(np.uint8), self.backdrop.area))
        )
        part.pixels[:] = cv2.copyTo(backdrop, covered, part.pixels.copy())
        return clean

    def is_mostly_alike(self, first: Frame, second: Frame) -> bool:
        """Return whether two captures of the backdrop's area agree in most of the drawing's pixels."""
        if not first.pixels.shape == second.pixels.shape == self.backdrop.pixels.shape:
            return False
        changes = cv2.absdiff(first.pixels, second.pixels)[self.covered].max(axis=1)
        return bool(np.median(changes) <= limits.MIN_CHANGE)


class OverlaidDriver(Driver):
    """Wraps a desktop's driver, and draws on its screen. If that fails, `warn` is told once and the run goes on."""

    def __init__(self, driver: Driver, clock: Clock, window: Window | None, warn: Callable[[str], None]) -> None:
        self._driver, self._clock, self._window, self._warn = driver, clock, window, warn
        self.pointer, self.capabilities = driver.pointer, driver.capabilities
        self._shown: _Shown | None = None
        self._next_keep, self._spoilt = Timer(), 0

    def monitors(self) -> list[Region]:
        return self._driver.monitors()

    def click(self, position: Pixel) -> None:
        self._driver.click(position)

    def capture(self, area: Region) -> Frame:
        """Capture the screen without the drawing, which stays up for as long as captures are made."""
        frame, shown, now = self._driver.capture(area), self._shown, self._clock.monotonic()
        if shown and self._window and self._next_keep.reached(now):
            self._next_keep = Timer(now, KEEP_EVERY_S)
            with self._reporting_failure():
                self._window.keep()
        return shown.removed_from(frame) if shown else frame

    def draw(self, hint: Hint | None) -> None:
        """Show the user a hint over the game, or none."""
        if hint:
            self._show(partial(hint_drawing, hint), expires=True)
        else:
            self._clear()

    @contextlib.contextmanager
    def showing(self, found: Sighting) -> Iterator[None]:
        """Show the board or the button that the user is being asked about."""
        if found.board and found.region:
            place = Grid(*found.region, Layout.of(found.board.shape))
            self._show(partial(grid_drawing, place, found.board), expires=False)
        elif found.button:
            self._show(partial(button_drawing, found.button), expires=False)
        yield
        self._clear()

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = self._shown = None

    def _show(self, draw: Callable[[list[Region]], Frame], expires: bool) -> None:
        """Show the BGRA picture that `draw` makes for the monitors."""
        if not self._window:
            return
        try:
            drawing = draw(self.monitors())
        except InstallError as error:  # no font for the language, which the app can switch during a run
            self._give_up(str(error))
            return
        backdrop = self._driver.capture(drawing.area).part(drawing.area)
        alpha = cv2.resize(drawing.part(backdrop.area).pixels[..., 3], backdrop.pixels.shape[1::-1])
        self._shown = _Shown(backdrop, grown(alpha > 0, 1))
        with self._reporting_failure():
            self._window.show(drawing, expires)

    def _clear(self) -> None:
        """Take the drawing down, and wait until it has gone. Give the overlay up if more than that goes with it."""
        shown, self._shown = self._shown, None
        if not (shown and self._window):
            return
        backdrop = shown.backdrop
        before = after = self._driver.capture(backdrop.area)
        with self._reporting_failure():
            self._window.clear()
        clearing = Timer(self._clock.monotonic(), CLEARING_S)
        while not clearing.reached(self._clock.monotonic()):
            self._clock.sleep(TICK_S)
            after = self._driver.capture(backdrop.area)
            if shown.is_mostly_alike(after, backdrop) or not shown.is_mostly_alike(after, before):
                break
        was_changed, is_changed = (differs(shown.removed_from(it).pixels, backdrop.pixels) for it in (before, after))
        self._spoilt = self._spoilt + 1 if was_changed and not is_changed else 0
        if self._spoilt >= MAX_SPOILT_FRAMES:
            self._give_up(tr("this desktop shades or shifts it, which hides the board"))

    @contextlib.contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except DesktopError as error:
            self._give_up(str(error))

    def _give_up(self, why: str) -> None:
        self.close()
        self._warn(tr("there is no overlay, so read the terminal or the app: {why}", why=why))
