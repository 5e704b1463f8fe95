"""A device that is only two functions: a caller's own, or a saved picture."""

from collections.abc import Callable

from tenwater_bot.devices.base import Driver, Frame, Pixel
from tenwater_bot.vision.geometry import Array, Region


class PictureDriver(Driver):
    """Takes whole pictures from a function. Its one monitor has the size of the latest."""

    def __init__(self, take: Callable[[], Array], click: Callable[[int, int], object]) -> None:
        self._take, self._click = take, click
        self.capture(Region(0, 0, 1, 1))

    def monitors(self) -> list[Region]:
        return [self._area]

    def capture(self, area: Region) -> Frame:
        pixels = self._take()
        self._area = Region(0, 0, pixels.shape[1], pixels.shape[0])
        return Frame(pixels, self._area).part(area)

    def click(self, position: Pixel) -> None:
        self._click(*position)
