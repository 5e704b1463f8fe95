"""The grid's place in a picture, and the fixed-size view that everything else works on."""

from typing import Any, NamedTuple, Self

import cv2
from numpy.typing import NDArray

Array = NDArray[Any]  # pictures are BGR, as OpenCV has them
Point = tuple[float, float]
Sizes = tuple[int, ...]  # 36 drop sizes, row by row

SIDE = 6
CELLS = SIDE * SIDE
CELL_PX = 40  # view pixels per cell: enough to tell outlines apart, few enough to read in milliseconds
MARGIN_PX = CELL_PX // 2  # view pixels around the grid: a frame or a button there pins a sparse board
VIEW_PX = SIDE * CELL_PX + 2 * MARGIN_PX
MAX_CLOSE_UP_PX = 720  # across a grid; a bigger one has often been enlarged, and is blurred
MIN_GRID_PX = 90  # pixels
SURROUNDINGS_CELLS = 4  # cells around the grid in which a game's tank and buttons may lie


class Region(NamedTuple):
    """A rectangle in pixels. Unless said otherwise, the 6x6 grid's."""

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

    @property
    def is_squarish(self) -> bool:
        return self.width < 2 * self.height and self.height < 2 * self.width

    def could_be_grid(self, picture: Array) -> bool:
        return self.width >= MIN_GRID_PX and self.is_squarish and self.inside(picture)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def overlaps(self, other: "Region") -> bool:
        (x, y), (other_x, other_y) = self.centre, other.centre
        return 2 * abs(x - other_x) < self.width + other.width and 2 * abs(y - other_y) < self.height + other.height

    def encloses(self, other: "Region") -> bool:
        return self.x <= other.x and self.y <= other.y and other.right <= self.right and other.bottom <= self.bottom

    def around(self, other: "Region") -> Self:
        """Return the smallest rectangle that holds both."""
        left, top = min(self.x, other.x), min(self.y, other.y)
        return type(self)(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def within(self, other: "Region") -> Self:
        """Return the part that lies within another rectangle, in whole units. It is never empty."""
        x, y, width, height = self.rounded
        left, top = min(max(x, other.x), other.right - 1), min(max(y, other.y), other.bottom - 1)
        return type(self)(
            left, top, max(1, min(x + width, other.right) - left), max(1, min(y + height, other.bottom) - top)
        )

    def padded(self, across: float, down: float) -> Self:
        return type(self)(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def point(self, across: float, down: float) -> Point:
        """Return the pixel at a place given in cells from the top left corner."""
        return self.x + across * self.width / SIDE, self.y + down * self.height / SIDE

    def centre_of(self, position: int) -> Point:
        return self.point(position % SIDE + 0.5, position // SIDE + 0.5)

    def cell(self, position: int, reach: float = 0.5) -> Self:
        """Return a cell, or the part of it within `reach` cells of its middle."""
        return self.part(Region(position % SIDE + 0.5 - reach, position // SIDE + 0.5 - reach, 2 * reach, 2 * reach))

    def part(self, cells: "Region") -> Self:
        """Convert a rectangle from cells to pixels."""
        return type(self)(
            *self.point(cells.x, cells.y), cells.width * self.width / SIDE, cells.height * self.height / SIDE
        )

    def in_cells(self, other: "Region") -> Self:
        """Convert a rectangle from pixels to cells."""
        across, down = SIDE / self.width, SIDE / self.height
        return type(self)(
            (other.x - self.x) * across, (other.y - self.y) * down, other.width * across, other.height * down
        )

    def grown(self, cells: float) -> Self:
        return self.part(Region(-cells, -cells, SIDE + 2 * cells, SIDE + 2 * cells))

    def shifted(self, across: float, down: float) -> Self:
        return self.part(Region(across, down, SIDE, SIDE))

    def moved(self, x: float, y: float) -> Self:
        return type(self)(self.x + x, self.y + y, self.width, self.height)

    def scaled(self, factor: float) -> Self:
        """Return the same place in a picture resized by `factor`."""
        return type(self)(*(value * factor for value in self))

    def near(self, other: "Region", cells: float) -> bool:
        return all(abs(a - b) <= cells * self.width / SIDE for a, b in zip(self, other, strict=True))

    def inside(self, picture: Array) -> bool:
        """Return whether the grid lies in the picture, give or take a sliver of its outer cells."""
        x, y, width, height = self.grown(-0.15)
        return (
            min(x, y) >= 0
            and min(width, height) > SIDE
            and x + width <= picture.shape[1]
            and y + height <= picture.shape[0]
        )


GRID_IN_VIEW = Region(MARGIN_PX, MARGIN_PX, SIDE * CELL_PX, SIDE * CELL_PX)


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


def view_of(picture: Array, region: Region) -> Array:
    """Cut out the grid with its margin, at the fixed size of a view."""
    return crop(picture, region.grown(MARGIN_PX / CELL_PX), (VIEW_PX, VIEW_PX))


def close_up(picture: Array, region: Region) -> tuple[Array, Region]:
    """Cut out a grid with its margin, near the picture's own scale, where thin lines show. Also return its place."""
    x, y, width, height = region.grown(MARGIN_PX / CELL_PX).rounded
    left, top, zoom = max(0, x), max(0, y), min(1, MAX_CLOSE_UP_PX / region.width)
    part = picture[top : y + height, left : x + width]
    if zoom < 1:
        part = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return part, region.moved(-left, -top).scaled(zoom)


def grid_of(view: Array) -> Array:
    """Return a view, or any map of one, without its margin. It is not a copy."""
    margin = len(view) * MARGIN_PX // VIEW_PX
    return view[margin:-margin, margin:-margin]


def split(grid: Array) -> Array:
    """Split a square of cells into a stack of them, row by row."""
    pitch = len(grid) // SIDE
    return (
        grid.reshape(SIDE, pitch, SIDE, pitch, *grid.shape[2:])
        .swapaxes(1, 2)
        .reshape(CELLS, pitch, pitch, *grid.shape[2:])
    )


def join(cells: Array) -> Array:
    """Join a stack of cells into a square."""
    return (
        cells.reshape(SIDE, SIDE, *cells.shape[1:]).swapaxes(1, 2).reshape(SIDE * cells.shape[1], -1, *cells.shape[3:])
    )
