"""A monitor that a Wayland desktop shares. Places are in the units of the size that the portal gives."""

from dataclasses import dataclass

from tenwater_bot.devices.base import Frame, Pixel
from tenwater_bot.devices.wayland.pipewire import VideoStream
from tenwater_bot.vision.geometry import Region

ARRIVAL_S = 1.0  # that a stream is given to show a move of the pointer, or a fresh picture


@dataclass(frozen=True)
class Monitor:
    """A monitor and its video stream."""

    node: int
    stream: VideoStream
    area: Region
    shape: tuple[int, ...]  # of its first picture
    is_placed: bool  # the portal gave its position. Plasma 5.27.5, which gives its size in pixels, gives none

    @property
    def scale(self) -> float:
        return self.shape[1] / self.area.width

    @property
    def frame(self) -> Frame:
        assert self.stream.picture is not None
        return Frame(self.stream.picture, self.area)

    @property
    def pointer(self) -> Pixel | None:
        if not (cursor := self.stream.cursor):
            return None
        x, y = int(self.area.x + cursor[0] // self.scale), int(self.area.y + cursor[1] // self.scale)
        return (x, y) if self.area.contains(x, y) else None
