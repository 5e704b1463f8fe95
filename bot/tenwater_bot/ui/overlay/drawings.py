"""What the overlay draws. Each drawing is a BGRA frame, transparent but for thin lines, small badges and a caption."""

import itertools
import math
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import Board
from tenwater_bot.play.hints import Hint
from tenwater_bot.translation import tr, translatable
from tenwater_bot.ui.advice import Tone, advice_lines
from tenwater_bot.ui.fonts import font
from tenwater_bot.ui.wrapping import wrap
from tenwater_bot.vision.geometry import Grid, Point, Region

Colour = tuple[int, int, int]  # RGB
Line = tuple[str, Tone]

RING, LATER, DARK = (255, 196, 0), (226, 234, 240), (18, 24, 32)
TONES: dict[Tone, Colour] = {"plain": (255, 255, 255), "good": (140, 233, 154), "bad": (255, 150, 140)}
LATER_STEPS = (translatable("2nd x{times}"), translatable("3rd x{times}"), translatable("4th x{times}"))
RING_CELLS = 0.56  # the radius: it clears even a drop that fills its cell, whose outline the bot must see
ARC_GAP_DEGREES = 22
BADGE_DEGREES = -45  # at the top right
OVERSAMPLING = 2
CAPTION_LETTERS = 62  # to a line; a Chinese character counts as two


def hint_drawing(hint: Hint, monitors: Sequence[Region]) -> Frame:
    """Draw a ring with one arc for each click on the advised cell, the next cells fainter, and a caption."""
    sheet = _Sheet(hint.place, advice_lines(hint.move), monitors, hint.counters)
    (first, clicks), *later = [(cell, len(list(run))) for cell, run in itertools.groupby(hint.move.plan)]
    drawn = {first}
    for name, (cell, times) in zip(LATER_STEPS, later, strict=False):
        if cell in drawn:
            break
        drawn.add(cell)
        centre = hint.place.middle_of(cell)
        sheet.ring(centre, RING_CELLS * sheet.cell, 12, LATER, 0.016, 14)
        sheet.badge(centre, tr(name, times=times), DARK, LATER, 0.14)
    centre = hint.place.middle_of(first)
    sheet.ring(centre, RING_CELLS * sheet.cell, clicks, RING, 0.055, ARC_GAP_DEGREES)
    sheet.badge(centre, f"x{clicks}", RING, DARK, 0.24)
    return sheet.frame()


def grid_drawing(place: Grid, board: Board, monitors: Sequence[Region]) -> Frame:
    """Draw a grid with each cell's size, and ask whether it is right."""
    sheet = _Sheet(place, [(tr("Is this your board? Answer in tenwater-bot."), "plain")], monitors)
    sheet.grid()
    for position, size in enumerate(board.cells):
        if size:
            sheet.badge(place.centre_of(position), str(size), DARK, RING, 0.2, 0.42)
    return sheet.frame()


def button_drawing(point: Point, monitors: Sequence[Region]) -> Frame:
    """Draw a ring round a button, and ask whether it may be pressed."""
    place = Grid(*Region(*point, 0, 0).padded(200, 200))
    lines: list[Line] = [(tr("May the bot press this? Answer in tenwater-bot."), "plain")]
    sheet = _Sheet(place, lines, monitors, beside=Region(*point, 0, 0).padded(50, 50))
    sheet.ring(point, 44, 1, RING, 0.07, 0)
    return sheet.frame()


class _Sheet:
    """A transparent picture of a grid's surroundings, with a caption. Places are on the screen."""

    def __init__(
        self,
        place: Grid,
        lines: Sequence[Line],
        monitors: Sequence[Region],
        avoided: Sequence[Region] = (),
        beside: Region | None = None,
    ) -> None:
        self._place, self.cell = place, min(place.cell_width, place.cell_height)
        size = min(30, max(13, self.cell * 0.18))
        lines = [(part, tone) for text, tone in lines for part in wrap(text, CAPTION_LETTERS)]
        width = max(_font(size).getlength(text) for text, _ in lines) / OVERSAMPLING + 1.6 * size
        height = (1.3 * len(lines) + 0.7) * size
        box = _caption_box(beside or place.grown(0.2), width, height, monitors, avoided)
        self._area = Region(*place.grown(0.6).around(box or place).rounded)
        self._image = Image.new("RGBA", self._area.scaled(OVERSAMPLING).rounded[2:], (*DARK, 0))
        self._pen = ImageDraw.Draw(self._image)
        if box:
            self._pen.rounded_rectangle(self._corners(box), size, DARK)
            for number, (text, tone) in enumerate(lines):
                self._write((box.centre[0], box.y + (1 + 1.3 * number) * size), text, size, TONES[tone])

    def ring(self, centre: Point, radius: float, arcs: int, colour: Colour, cells: float, gap: float) -> None:
        """Draw a ring of so many arcs, `cells` thick, with a dark edge so that it shows on any game."""
        thickness, span = max(1.5, cells * self.cell), 360 / arcs
        for ink, edge in ((DARK, 1), (colour, 0)):
            box = self._corners(Region(*centre, 0, 0).padded(*[radius + thickness / 2 + edge] * 2))
            for start in (BADGE_DEGREES + span * number for number in range(arcs)):
                half_gap = max(0, gap / 2 - 2 * edge) if arcs > 1 else 0
                width = round((thickness + 2 * edge) * OVERSAMPLING)
                self._pen.arc(box, start + half_gap, start + span - half_gap, ink, width)

    def badge(self, centre: Point, text: str, ground: Colour, ink: Colour, cells: float, reach: float = 0.68) -> None:
        """Write a label `cells` high at the top right of a cell, `reach` cells from its middle."""
        size, angle = max(9, cells * self.cell), math.radians(BADGE_DEGREES)
        at = centre[0] + reach * self.cell * math.cos(angle), centre[1] + reach * self.cell * math.sin(angle)
        box = Region(*at, 0, 0).padded(_font(size).getlength(text) / OVERSAMPLING / 2 + 0.3 * size, 0.62 * size)
        self._pen.rounded_rectangle(self._corners(box), size, ground, DARK, OVERSAMPLING)
        self._write(at, text, size, ink, bold=ink == DARK)

    def grid(self) -> None:
        for ink, width in ((DARK, 4), (RING, 2)):
            for start, end in self._place.lines():
                line = Region(*start, 0, 0).around(Region(*end, 0, 0))
                self._pen.line(self._corners(line), ink, width * OVERSAMPLING)

    def frame(self) -> Frame:
        return Frame(cv2.cvtColor(np.asarray(self._image.reduce(OVERSAMPLING)), cv2.COLOR_RGBA2BGRA), self._area)

    def _write(self, centre: Point, text: str, size: float, ink: Colour, bold: bool = False) -> None:
        self._pen.text(self._corners(Region(*centre, 0, 0))[:2], text, ink, _font(size), "mm", stroke_width=bold)

    def _corners(self, box: Region) -> tuple[float, float, float, float]:
        box = box.moved(-self._area.x, -self._area.y).scaled(OVERSAMPLING)
        return box.x, box.y, box.right, box.bottom


def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return font(size * OVERSAMPLING)


def _caption_box(
    board: Region, width: float, height: float, monitors: Sequence[Region], avoided: Sequence[Region]
) -> Region | None:
    """Return a place beside the board that is on its monitor and clear of the counters. There may be none."""
    monitor = next((it for it in monitors if it.contains(*board.centre)), monitors[0])
    x = max(monitor.x, min(board.centre[0] - width / 2, monitor.right - width))
    corners = [(x, board.bottom), (x, board.y - height)]
    corners += [(left, board.bottom - height) for left in (board.right, board.x - width)]
    boxes = [box for corner in corners if monitor.encloses(box := Region(*corner, width, height))]
    return next((box for box in boxes if not any(map(box.overlaps, avoided))), None)
