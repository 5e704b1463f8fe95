"""The grid's place in a picture, and the view at a fixed scale that everything else works on."""

from typing import Any, NamedTuple, Self

import cv2
from numpy.typing import NDArray

from tenwater_bot.game.board import CLASSIC, Cell, Shape

Array = NDArray[Any]  # pictures are BGR, as OpenCV has them
Point = tuple[float, float]
Sizes = tuple[int, ...]  # drop sizes, row by row

CELL_PX = 40  # view pixels per cell: enough to tell outlines apart, few enough to read in milliseconds
MARGIN_PX = CELL_PX // 2  # view pixels around the grid: a frame or a button there pins a sparse board
MAX_CLOSE_UP_PX = 120  # across a cell; a bigger one has often been enlarged, and is blurred
MIN_CELL_PX = 15
MIN_REGION_PX = 6
SLIVER = 0.025  # of a region, at each side, that may lie outside a picture
SURROUNDINGS_CELLS = 4  # cells around the grid in which a game's tank and buttons may lie


class Layout(NamedTuple):
    """A grid's rows and columns. Its methods take a view, or any map of one, at whatever scale."""

    rows: int = CLASSIC.rows
    columns: int = CLASSIC.columns

    @classmethod
    def of(cls, shape: Shape) -> Self:
        return cls(shape.rows, shape.columns)

    @classmethod
    def of_view(cls, view: Array) -> Self:
        rows, columns = view.shape[:2]
        return cls((rows - 2 * MARGIN_PX) // CELL_PX, (columns - 2 * MARGIN_PX) // CELL_PX)

    @property
    def cell_count(self) -> int:
        return self.rows * self.columns

    @property
    def view_size(self) -> tuple[int, int]:
        """Return a view's width and height."""
        return self.size_at(CELL_PX, MARGIN_PX / CELL_PX)

    @property
    def grid_in_view(self) -> "Grid":
        return Grid(MARGIN_PX, MARGIN_PX, *self.size_at(CELL_PX), self)

    def size_at(self, cell_px: float, border: float = 0) -> tuple[int, int]:
        """Return the width and height of the grid with a border of so many cells."""
        return round(cell_px * (self.columns + 2 * border)), round(cell_px * (self.rows + 2 * border))

    def grid_of(self, view: Array) -> Array:
        """Return a view without its margin. It is not a copy."""
        margin = len(view) * MARGIN_PX // (self.rows * CELL_PX + 2 * MARGIN_PX)
        return view[margin:-margin, margin:-margin]

    def split(self, grid: Array) -> Array:
        """Split a grid into a stack of its cells, row by row."""
        pitch, rest = len(grid) // self.rows, grid.shape[2:]
        cells = grid.reshape(self.rows, pitch, self.columns, pitch, *rest).swapaxes(1, 2)
        return cells.reshape(self.cell_count, pitch, pitch, *rest)

    def cells_of(self, view: Array) -> Array:
        return self.split(self.grid_of(view))

    def join(self, cells: Array) -> Array:
        """Join a stack of cells into a grid."""
        rows = cells.reshape(*self, *cells.shape[1:]).swapaxes(1, 2)
        return rows.reshape(self.rows * cells.shape[1], -1, *cells.shape[3:])

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


CLASSIC_LAYOUT = Layout()


class Region(NamedTuple):
    """A rectangle, in pixels unless said otherwise."""

    x: float
    y: float
    width: float
    height: float

    @property
    def rounded(self) -> tuple[int, int, int, int]:
        left, top = round(self.x), round(self.y)
        return left, top, round(self.x + self.width) - left, round(self.y + self.height) - top

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def overlaps(self, other: "Region") -> bool:
        (x, y), (other_x, other_y) = self.centre, other.centre
        return 2 * abs(x - other_x) < self.width + other.width and 2 * abs(y - other_y) < self.height + other.height

    def encloses(self, other: "Region") -> bool:
        return self.x <= other.x and self.y <= other.y and other.right <= self.right and other.bottom <= self.bottom

    def around(self, other: "Region") -> "Region":
        """Return the smallest rectangle that holds both."""
        left, top = min(self.x, other.x), min(self.y, other.y)
        return Region(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def within(self, other: "Region") -> "Region":
        """Return the part that lies within another rectangle, in whole units. It is never empty."""
        x, y, width, height = self.rounded
        left, top = min(max(x, other.x), other.right - 1), min(max(y, other.y), other.bottom - 1)
        return Region(
            left, top, max(1, min(x + width, other.right) - left), max(1, min(y + height, other.bottom) - top)
        )

    def padded(self, across: float, down: float) -> "Region":
        return Region(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def moved(self, x: float, y: float) -> Self:
        return self._at(self.x + x, self.y + y, self.width, self.height)

    def scaled(self, factor: float) -> Self:
        """Return the same place in a picture resized by `factor`."""
        return self._at(*(value * factor for value in self))

    def inside(self, picture: Array) -> bool:
        """Return whether this lies in the picture, give or take a sliver."""
        inner = self.padded(-SLIVER * self.width, -SLIVER * self.height)
        return min(inner.width, inner.height) > MIN_REGION_PX and Region(0, 0, *picture.shape[1::-1]).encloses(inner)

    def _at(self, x: float, y: float, width: float, height: float) -> Self:
        return type(self)(x, y, width, height)


class Grid(Region):
    """The rectangle of a board's cells, with their layout."""

    layout: Layout

    def __new__(cls, x: float, y: float, width: float, height: float, layout: Layout = CLASSIC_LAYOUT) -> Self:
        grid = super().__new__(cls, x, y, width, height)
        grid.layout = layout
        return grid

    @property
    def cell_width(self) -> float:
        return self.width / self.layout.columns

    @property
    def cell_height(self) -> float:
        return self.height / self.layout.rows

    @property
    def has_squarish_cells(self) -> bool:
        return self.cell_width < 2 * self.cell_height and self.cell_height < 2 * self.cell_width

    def is_plausible(self, picture: Array) -> bool:
        return self.cell_width >= MIN_CELL_PX and self.has_squarish_cells and self.inside(picture)

    def point(self, across: float, down: float) -> Point:
        """Return the pixel at a place given in cells from the top left corner."""
        return self.x + across * self.cell_width, self.y + down * self.cell_height

    def centre_of(self, position: int) -> Point:
        row, column = divmod(position, self.layout.columns)
        return self.point(column + 0.5, row + 0.5)

    def middle_of(self, cell: Cell) -> Point:
        return self.point(cell.column - 0.5, cell.row - 0.5)

    def cell(self, position: int, reach: float = 0.5) -> Region:
        """Return a cell, or the part of it within `reach` cells of its middle."""
        return Region(*self.centre_of(position), 0, 0).padded(reach * self.cell_width, reach * self.cell_height)

    def lines(self) -> list[tuple[Point, Point]]:
        """Return the ends of the lines between and round the cells."""
        rows, columns = self.layout
        upright = [(self.point(at, 0), self.point(at, rows)) for at in range(columns + 1)]
        return upright + [(self.point(0, at), self.point(columns, at)) for at in range(rows + 1)]

    def part(self, cells: Region) -> Region:
        """Convert a rectangle from cells to pixels."""
        return Region(*self.point(cells.x, cells.y), cells.width * self.cell_width, cells.height * self.cell_height)

    def in_cells(self, other: Region) -> Region:
        """Convert a rectangle from pixels to cells."""
        across, down = 1 / self.cell_width, 1 / self.cell_height
        return Region((other.x - self.x) * across, (other.y - self.y) * down, other.width * across, other.height * down)

    def grown(self, cells: float) -> Region:
        return self.padded(cells * self.cell_width, cells * self.cell_height)

    def zoomed(self, across: float, down: float) -> Self:
        """Return this grid with its cells so many times as wide and as high, about its centre."""
        return self._at(*self.padded((across - 1) * self.width / 2, (down - 1) * self.height / 2))

    def shifted(self, across: float, down: float) -> Self:
        return self.moved(across * self.cell_width, down * self.cell_height)

    def block(self, column: int, row: int, layout: Layout) -> Self:
        """Return another block of the same lattice of cells, by its first column and row, counted from 0."""
        return type(self)(*self.part(Region(column, row, layout.columns, layout.rows)), layout)

    def near(self, other: Region, cells: float) -> bool:
        return all(abs(a - b) <= cells * self.cell_width for a, b in zip(self, other, strict=True))

    def _at(self, x: float, y: float, width: float, height: float) -> Self:
        return type(self)(x, y, width, height, self.layout)


def crop(picture: Array, region: Region, size: tuple[int, int]) -> Array:
    """Cut out a region and resize it. What lies outside the picture repeats its edge."""
    x, y, width, height = region.rounded
    rows, columns = picture.shape[:2]
    left, top = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
    right, bottom = max(min(x + width, columns), left + 1), max(min(y + height, rows), top + 1)
    part = picture[top:bottom, left:right]
    padding = [max(0, gap) for gap in (top - y, y + height - bottom, left - x, x + width - right)]
    if any(padding):
        part = cv2.copyMakeBorder(part, padding[0], padding[1], padding[2], padding[3], cv2.BORDER_REPLICATE)
    return resized(part, size)


def resized(picture: Array, size: tuple[int, int]) -> Array:
    """Resize with averaging. INTER_AREA would do the same, but is slow at anything but whole factors."""
    halvings = 0
    while picture.shape[1] > 1.4 * (size[0] << halvings):
        halvings += 1
    picture = cv2.resize(picture, (size[0] << halvings, size[1] << halvings), interpolation=cv2.INTER_LINEAR)
    for _ in range(halvings):
        picture = halved(picture)
    return picture


def halved(picture: Array) -> Array:
    rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: rows * 2, : columns * 2], (columns, rows), interpolation=cv2.INTER_AREA)


def view_of(picture: Array, region: Grid) -> Array:
    """Cut out the grid with its margin, at the scale of a view."""
    return crop(picture, region.grown(MARGIN_PX / CELL_PX), region.layout.view_size)


def close_up(picture: Array, region: Grid) -> tuple[Array, Grid]:
    """Cut out a grid with its margin, near the picture's own scale, where thin lines show. Also return its place."""
    x, y, width, height = region.grown(MARGIN_PX / CELL_PX).rounded
    left, top, zoom = max(0, x), max(0, y), min(1, MAX_CLOSE_UP_PX / region.cell_width)
    part = picture[top : y + height, left : x + width]
    if zoom < 1:
        part = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return part, region.moved(-left, -top).scaled(zoom)


def grid_of(view: Array) -> Array:
    """Return a view, at its own scale, without its margin. It is not a copy."""
    return view[MARGIN_PX:-MARGIN_PX, MARGIN_PX:-MARGIN_PX]
