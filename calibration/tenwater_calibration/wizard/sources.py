"""Where the wizard gets fresh pictures: the desktop, the bot's own browser or a phone. It clicks on none of them."""

import time

from tenwater_bot.devices import checks
from tenwater_bot.devices.base import CaptureSource, DesktopScreen, bounds, move_pointer
from tenwater_bot.devices.desktop import mouse_lock
from tenwater_bot.errors import DesktopError
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Array, Grid

PAUSE_S = 0.5  # on each


class WizardSource:
    """A device that is only captured."""

    def __init__(self, source: CaptureSource) -> None:
        self._source = source

    def capture(self) -> Array:
        self._frame = self._source.capture(bounds(self._source.monitors()))
        return self._frame.pixels

    @property
    def scale(self) -> float:
        """Return the last capture's pixels for each unit in which the user gives a place."""
        return self._frame.scale

    def try_out(self, grid: Grid) -> str:
        """Try a grid that was found in the last capture, and return what to tell the user."""
        return tr("If the grid and the drops are right, press Save")


class WizardDesktop(WizardSource):
    """The desktop, whose pointer can show where the clicks would go."""

    def __init__(self, screen: DesktopScreen) -> None:
        checks.check_permission()
        checks.check_capture(screen)
        super().__init__(screen)
        self._screen = screen

    @property
    def scale(self) -> float:
        """Return 1, since a place on the desktop is given in a screenshot's pixels."""
        return 1

    def try_out(self, grid: Grid) -> str:
        """Move the pointer over the corner cells."""
        rows, columns = grid.layout
        try:
            with mouse_lock(), self._screen.open_mouse() as mouse:
                for corner in (0, columns - 1, rows * columns - 1, (rows - 1) * columns):
                    x, y = self._frame.on_screen(grid).centre_of(corner)
                    if not move_pointer(mouse, (round(x), round(y)), time):
                        return tr("the pointer did not reach a corner cell. `tenwater-bot doctor` may say why")
                    time.sleep(PAUSE_S)
        except DesktopError as error:
            return str(error)
        return tr("If the pointer visited the four corner cells, press Save")
