"""The wizard's use of the live desktop: screenshots, and a tour of the grid's corners without a click."""

import time

from tenwater_bot.devices import checks
from tenwater_bot.devices.base import DesktopScreen, bounds, move_pointer
from tenwater_bot.devices.desktop import mouse_lock
from tenwater_bot.errors import DesktopError
from tenwater_bot.vision.geometry import Array, Grid

PAUSE_S = 0.5  # on each


class WizardDesktop:
    def __init__(self, screen: DesktopScreen) -> None:
        checks.check_permission()
        checks.check_capture(screen)
        self._screen = screen

    def capture(self) -> Array:
        self._frame = self._screen.capture(bounds(self._screen.monitors()))
        return self._frame.pixels

    def tour(self, grid: Grid) -> str:
        """Move the pointer over the corner cells of `grid` in the last capture. Return what went wrong."""
        rows, columns = grid.layout
        try:
            with mouse_lock(), self._screen.open_mouse() as mouse:
                for corner in (0, columns - 1, rows * columns - 1, (rows - 1) * columns):
                    x, y = self._frame.on_screen(grid).centre_of(corner)
                    if not move_pointer(mouse, (round(x), round(y))):
                        return "the pointer did not reach a corner cell; run tenwater-bot doctor"
                    time.sleep(PAUSE_S)
        except DesktopError as error:
            return str(error)
        return ""
