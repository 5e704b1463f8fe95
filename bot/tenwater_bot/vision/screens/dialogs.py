"""Recognising what may be clicked besides a cell: a browser's alert, and the notice between levels."""

from typing import NamedTuple

import cv2
import numpy as np
import skimage  # loads its modules on first use

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.verdict import Match
from tenwater_bot.vision.edges import full_field
from tenwater_bot.vision.geometry import (
    CELL_PX,
    MARGIN_PX,
    SURROUNDINGS_CELLS,
    Array,
    Grid,
    Point,
    Region,
    crop,
    grid_of,
    view_of,
)
from tenwater_bot.vision.text.ocr import read_box
from tenwater_bot.vision.text.vocabulary import says

NEAR_CELLS = 1.5  # cells around the grid that hold the game's own title, counters and buttons
MIN_EDGES_KEPT = 0.5  # of the edges round the grid must remain; another tab or window has other ones
MIN_NEAR_EDGES = 100  # edge energy round the grid: about one short word
MAX_BAND_CHANGE = 0.15  # of the band round the grid may change, as counters do
MIN_BAND_CHANGE = 10  # a pale window over a pale page differs by little more
MIN_PATCH_PIXELS = 50  # of a card: more than a droplet covers
MIN_CARD_CELLS = (1.8, 0.7)  # across and down
MAX_BUTTON_WIDTH = 0.7  # of its notice's, unless it is low
MIN_BUTTON_PAINT, MIN_BUTTON_FILL = 0.45, 0.78  # of its bounding rectangle: in its own colour, and within its outline
MAX_LABEL_PAINT = 0.75  # of its middle in that colour; the rest is its label
MIN_COVER_CHANGE = 12  # grey levels between a picture over the board and what it hides
MIN_COVER_FILL = 0.9  # of any square the size of a cell, that such a picture has changed


class Alert(NamedTuple):
    panel: Region
    button: Region


def find_alert(picture: Array, grid: Grid | None) -> Alert | None:
    """Find a panel with one OK button and dimmed page beside and below it. It lies above the middle of any board."""
    panels, buttons = _flat_parts(picture)
    found = []
    for panel in panels:
        inner = [button for button in buttons if panel.contains(*button.centre) and panel.width > 3 * button.width]
        over = not grid or (abs(panel.centre[0] - grid.centre[0]) < grid.width and panel.centre[1] < grid.centre[1])
        if len(inner) == 1 and over and 1.5 < panel.width / panel.height < 6 and panel.width < 12 * inner[0].width:
            x, y = inner[0].centre
            is_shaped_so = x > panel.centre[0] and y > panel.centre[1] and _on_dimmed_page(picture, panel)
            if is_shaped_so and says(read_box(picture, inner[0]), "ok"):
                found.append(Alert(panel, inner[0]))
    return found[0] if len(found) == 1 else None


def find_card(match: Match) -> Region | None:
    """Find, in cells, something in one piece that lies over the board. Droplets are too small to count.

    On a first level most of the background has never been seen, so a card shows only in patches. Patches count as
    one piece unless background that is known, and still showing, lies between them.
    """
    painted = cv2.morphologyEx(match.painted.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)) > 0
    patches = skimage.measure.label(painted)
    patches = painted & (np.bincount(patches.ravel())[patches] >= MIN_PATCH_PIXELS)
    pieces = skimage.measure.regionprops(skimage.measure.label(patches | ~match.judged) * patches)
    boxes = [
        Region(left, top, right - left, bottom - top).scaled(match.shape.rows / len(painted))
        for top, left, bottom, right in (piece.bbox for piece in pieces)
    ]
    cards = [box for box in boxes if box.width >= MIN_CARD_CELLS[0] and box.height >= MIN_CARD_CELLS[1]]
    return max(cards, key=lambda box: box.width * box.height, default=None)


def notice_area(match: Match, before: Array, then: Grid, picture: Array, grid: Grid) -> Region | None:
    """Find a card over the board, provided that the game around it is as it was `before`, with its grid at `then`."""
    area = find_card(match)
    if not area or _is_crossed(view_of(before, then), view_of(picture, grid)):
        return None
    return grid.part(area) if _keeps_edges(_near(before, then), _near(picture, grid)) else None


def same_window(before: Array, then: Grid, picture: Array, grid: Grid) -> bool:
    """Return whether what lay around the grid is still there. A blank page around it proves nothing."""
    edges = _near(before, then)
    return bool((edges**2).sum() > MIN_NEAR_EDGES) and _keeps_edges(edges, _near(picture, grid))


def cover_area(before: Array, then: Grid, picture: Array, grid: Grid, window: Region) -> Region | None:
    """Find a picture over the board that is larger than a card. The rest of the game's `window` must be as `before`."""
    around, cell = grid.grown(SURROUNDINGS_CELLS), MARGIN_PX
    size = grid.layout.size_at(cell, SURROUNDINGS_CELLS)
    earlier, now = crop(before, then.grown(SURROUNDINGS_CELLS), size), crop(picture, around, size)
    changed = (cv2.absdiff(earlier, now).max(axis=2) > MIN_COVER_CHANGE).astype(np.float32)
    solid = (cv2.blur(changed, (cell, cell)) > MIN_COVER_FILL).astype(np.uint8)  # drops that have gone are not
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    if not (number := labels[size[1] // 2, size[0] // 2]):
        return None
    box, zoom = Region(*stats[number, :4].tolist()).padded(cell / 2, cell / 2), around.width / size[0]
    rest = np.zeros(size[::-1], np.uint8)
    cv2.rectangle(rest, window.moved(-around.x, -around.y).scaled(1 / zoom).rounded, (1,), cv2.FILLED)
    for hidden in (box.padded(2, 2), grid.moved(-around.x, -around.y).scaled(1 / zoom)):
        cv2.rectangle(rest, hidden.rounded, (0,), cv2.FILLED)
    edges = full_field(earlier, 3) * rest[..., None]
    is_in_place = (edges**2).sum() > MIN_NEAR_EDGES and _keeps_edges(edges, full_field(now, 3))
    return (
        box.scaled(zoom).moved(around.x, around.y) if is_in_place and max(box[2:]) > min(grid.layout) * cell else None
    )


def buttons_on(picture: Array, area: Region) -> list[Point]:
    """Return the middle of each shape on a notice that looks like a button."""
    wider = area.padded(area.width / 12, area.height / 12)
    buttons = [button.moved(*wider.rounded[:2]) for button in _flat_parts(crop(picture, wider, wider.rounded[2:]))[1]]
    inner = [it for it in buttons if it.width < MAX_BUTTON_WIDTH * area.width or it.height < area.height / 2]
    return [button.centre for button in inner if area.contains(*button.centre)]


def _flat_parts(picture: Array) -> tuple[list[Region], list[Region]]:
    """Find the boxes of one smooth colour, and those of them that are shaped and lettered like a button."""
    smooth = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    flat = cv2.inRange(smooth, np.zeros(3), np.full(3, limits.MAX_FLAT_GRADIENT, float))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    boxes, buttons = [], []
    for number in np.flatnonzero((stats[1:, 2] >= 20) & (stats[1:, 3] >= 12)) + 1:
        x, y, width, height, area = map(int, stats[number])
        if area < MIN_BUTTON_PAINT * width * height:
            continue
        boxes.append(Region(x, y, width, height))
        if height <= 130 and 1.2 < width / height < 7:
            own = labels[y : y + height, x : x + width] == number
            outline = max(
                cv2.findContours(own.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len
            )
            solid = cv2.contourArea(outline) > MIN_BUTTON_FILL * (width - 1) * (height - 1)
            if solid and own[height // 3 : -height // 3, width // 4 : -width // 4].mean() < MAX_LABEL_PAINT:
                buttons.append(boxes[-1])
    return boxes, buttons


def _on_dimmed_page(picture: Array, panel: Region) -> bool:
    x, y, width, height = panel
    gap, low = 0.02 * width, y + height / 2
    sides = (
        Region(x - 2 * gap, low, gap, height / 2),
        Region(x + width + gap, low, gap, height / 2),
        Region(x, y + height + gap, width, gap),
    )
    return all(np.median(crop(picture, side, (8, 8)).max(axis=2)) < limits.MAX_DIMMED_LEVEL for side in sides)


def _is_crossed(before: Array, view: Array) -> bool:
    """Return whether something reaches across the band round the grid, as a window does.

    Even dimming does not count, nor does one narrow crossing, such as the rope that a sign hangs from.
    """
    band = np.ones(view.shape[:2], bool)
    grid_of(band)[:] = False
    then, now = before + np.float32(8), view + np.float32(8)
    then *= np.minimum(1, np.median(now[band] / then[band], axis=0))
    near = np.ones((3, 3), np.uint8)
    changed = np.maximum(now - cv2.dilate(then, near), cv2.erode(then, near) - now).max(axis=2) > MIN_BAND_CHANGE
    crossings = []
    for side in range(4):
        through = np.flatnonzero(np.rot90(changed, side)[MARGIN_PX // 4 : MARGIN_PX - 2].all(axis=0))
        crossings += [np.ptp(through)] if len(through) else []
    return bool(
        changed[band].mean() > MAX_BAND_CHANGE or len(crossings) > 1 or max(crossings, default=0) > 0.8 * CELL_PX
    )


def _near(picture: Array, grid: Grid) -> Array:
    """Return the edge field around the grid."""
    size, inner = grid.layout.size_at(MARGIN_PX, NEAR_CELLS), round(MARGIN_PX * NEAR_CELLS) - 2
    edges = full_field(crop(picture, grid.grown(NEAR_CELLS), size), 3)
    edges[inner:-inner, inner:-inner] = 0
    return edges


def _keeps_edges(then: Array, now: Array) -> bool:
    return bool((then * now).sum() >= MIN_EDGES_KEPT * (then**2).sum())
