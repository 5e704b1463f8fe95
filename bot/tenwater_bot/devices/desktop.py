"""The desktop as a device: the real screen and the real mouse."""

from dataclasses import dataclass

from tenwater_bot.devices.base import Frame, Position
from tenwater_bot.devices.mouse import RealMouse
from tenwater_bot.devices.screen import RealScreen
from tenwater_bot.errors import DesktopError
from tenwater_bot.vision.geometry import Region


@dataclass(frozen=True)
class DesktopDevice:
    """The user's desktop. For hints it is opened without the mouse."""

    screen: RealScreen
    pointer: RealMouse | None

    def monitors(self) -> list[Region]:
        return self.screen.monitors()

    def capture(self, area: Region) -> Frame:
        return self.screen.capture(area)

    def click(self, position: Position) -> None:
        if not self.pointer:
            raise DesktopError("this run was started without the mouse, so it cannot click")
        self.pointer.click(*position)
