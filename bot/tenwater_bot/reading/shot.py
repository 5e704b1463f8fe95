"""Remembering a button by the picture in which it was pressed."""

from dataclasses import dataclass, field, replace

from tenwater_bot.devices.base import Frame
from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS, Grid, Region
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.menus import read_menu
from tenwater_bot.vision.screens.text import ScreenText

BUTTON_CELLS = (1.6, 0.6)  # the least that is remembered around a button


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame, and the box in it that was pressed."""

    frame: Frame
    box: Region
    text: ScreenText = field(default_factory=ScreenText)  # of that frame

    def button_mark(self, place: Grid) -> Mark | None:
        """Return the button's picture, or the whole scene's if that has no words or the button shows nothing."""
        around = Region(*self.box.centre, 0, 0).padded(*(cells * place.cell_width / 2 for cells in BUTTON_CELLS))
        button = self._mark(place, self.box.around(around)) if self.text.quoted else None
        return _with_words(button or self._mark(place, place.around(self.box)), self.text)

    def menu_mark(self, place: Grid) -> Mark | None:
        """Return the whole of a screen that comes before the game."""
        mark = self._mark(place, place.around(self.box))
        return mark and _with_words(mark, read_menu(self.frame.pixels, self.frame.in_pixels(place), mark))

    def _mark(self, place: Grid, area: Region) -> Mark | None:
        grid, (box, area) = (
            self.frame.in_pixels(place),
            map(self.frame.in_pixels, (self.box, area.within(self.frame.area))),
        )
        mark = Mark.of(self.frame.pixels, grid, area, box.centre)
        is_near = place.grown(SURROUNDINGS_CELLS - 0.1).encloses(self.frame.on_screen(area))
        return mark if is_near and area.contains(*box.centre) and not mark.is_plain else None


def _with_words(mark: Mark | None, text: ScreenText) -> Mark | None:
    return replace(mark, words=text.remembered) if mark and text.remembered is not None else None
