"""Remembering a button by the picture in which it was pressed."""

from dataclasses import dataclass

from tenwater_bot.devices.base import Frame
from tenwater_bot.vision.geometry import SIDE, SURROUNDINGS_CELLS, Region
from tenwater_bot.vision.screens.marks import Mark

BUTTON_CELLS = (1.6, 0.6)  # the least that is remembered around a button


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame, and the box in it that was pressed."""

    frame: Frame
    box: Region

    def button_mark(self, place: Region) -> Mark | None:
        """Return the button's picture, or the whole scene's if there is nothing to see at the button."""
        around = Region(*self.box.centre, 0, 0).padded(*(cells * place.width / SIDE / 2 for cells in BUTTON_CELLS))
        return self._mark(place, self.box.around(around)) or self.scene_mark(place)

    def scene_mark(self, place: Region) -> Mark | None:
        return self._mark(place, place.around(self.box))

    def _mark(self, place: Region, area: Region) -> Mark | None:
        grid, box, area = map(self.frame.in_pixels, (place, self.box, area.within(self.frame.area)))
        mark = Mark.of(self.frame.pixels, grid, area, box.centre)
        is_near = place.grown(SURROUNDINGS_CELLS - 0.1).encloses(self.frame.on_screen(area))
        return mark if is_near and area.contains(*box.centre) and not mark.is_plain else None
