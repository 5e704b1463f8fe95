"""What the loop needs of a desktop. All places are in the mouse's units, and may be negative."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from tenwater_bot.vision.geometry import Array, Point, Region


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture of `area`. It holds the one mapping between the screen and pixels."""

    pixels: Array
    area: Region

    @property
    def scale(self) -> float:
        """Pixels per mouse unit: 2 on a Retina screen. Taken from each grab, since monitors differ."""
        return float(self.pixels.shape[1] / self.area.width)

    def in_pixels(self, region: Region) -> Region:
        return region.moved(-self.area.x, -self.area.y).scaled(self.scale)

    def on_screen(self, region: Region) -> Region:
        return region.scaled(1 / self.scale).moved(self.area.x, self.area.y)

    def point_on_screen(self, point: Point) -> Point:
        return self.on_screen(Region(*point, 0, 0)).centre


class Screen(Protocol):
    def monitors(self) -> list[Region]: ...

    def grab(self, area: Region) -> Frame:
        """As much of `area` as is on the desktop."""


class Mouse(Protocol):
    def position(self) -> tuple[int, int]: ...

    def move(self, x: int, y: int) -> None: ...

    def click(self) -> None:
        """Press, hold and release where the pointer is. The button is released whatever happens."""


class Clock(Protocol):
    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


def bounds(regions: Sequence[Region]) -> Region:
    left, top = min(region.x for region in regions), min(region.y for region in regions)
    right, bottom = max(r.x + r.width for r in regions), max(r.y + r.height for r in regions)
    return Region(left, top, right - left, bottom - top)


def clipped(area: Region, to: Region) -> Region:
    """In whole units, and never empty."""
    x, y, width, height = area.rounded
    left, top = min(max(x, to.x), to.x + to.width - 1), min(max(y, to.y), to.y + to.height - 1)
    return Region(
        left, top, max(1, min(x + width, to.x + to.width) - left), max(1, min(y + height, to.y + to.height) - top)
    )
