"""A saved picture as a device."""

from tenwater_bot.devices.base import Frame, Position
from tenwater_bot.errors import DesktopError
from tenwater_bot.vision.geometry import Array, Region


class ReplayDevice:
    """Shows one picture for ever. It is also its own clock, on which every wait takes a second and no real time."""

    pointer = page = None

    def __init__(self, picture: Array) -> None:
        self._frame = Frame(picture, Region(0, 0, picture.shape[1], picture.shape[0]))
        self._now = 0.0

    def monitors(self) -> list[Region]:
        return [self._frame.area]

    def capture(self, area: Region) -> Frame:
        return self._frame

    def click(self, position: Position) -> None:
        raise DesktopError("a saved picture cannot be clicked")

    def monotonic(self) -> float:
        return self._now

    def sleep(self, seconds: float, /) -> None:
        self._now += 1
