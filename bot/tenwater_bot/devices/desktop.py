"""The desktop as a device: the real screen and the real mouse."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from tenwater_bot.devices import checks
from tenwater_bot.devices.base import Frame, Position
from tenwater_bot.devices.mouse import RealMouse, mouse_lock
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError
from tenwater_bot.vision.geometry import Region


@dataclass(frozen=True)
class DesktopDevice:
    """The user's desktop. For hints it is opened without the mouse."""

    screen: RealScreen
    pointer: RealMouse | None
    page = None

    def monitors(self) -> list[Region]:
        return self.screen.monitors()

    def capture(self, area: Region) -> Frame:
        return self.screen.capture(area)

    def click(self, position: Position) -> None:
        if not self.pointer:
            raise DesktopError("this run was started without the mouse, so it cannot click")
        self.pointer.click(*position)


@contextlib.contextmanager
def open_desktop(with_mouse: bool) -> Iterator[DesktopDevice]:
    """Open and check the screen, and the mouse if it is wanted."""
    with contextlib.ExitStack() as stack:
        screen, mouse = stack.enter_context(RealScreen()), None
        checks.check_permission()
        checks.check_scaling(screen)
        if with_mouse:
            stack.enter_context(mouse_lock())
            mouse = stack.enter_context(RealMouse())
            checks.check_mouse(mouse, screen)
        yield DesktopDevice(screen, mouse)
