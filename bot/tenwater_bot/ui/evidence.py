"""Drawing the evidence behind a reading, for `read --debug`."""

import textwrap

import cv2
import numpy as np

from tenwater_bot.reading.reading import Reading
from tenwater_bot.ui.drawing import BLACK, ORANGE, RED, YELLOW, draw_grid, draw_label
from tenwater_bot.vision.board.verdict import READABLE, Match, Reason
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import Array, resized, view_of

ZOOM = 2  # of a view
PANEL_PX = 560
LINE_PX, LETTER_PX = 26, 13
MAGENTA = (255, 0, 255)


def draw_evidence(picture: Array, reading: Reading) -> Array:
    """Return panels side by side: where the grid is, each cell's verdict, and the edges that were matched."""
    picture = picture if reading.straightened is None else reading.straightened
    panels, lines = [_overview(picture, reading)], [f"board {reading.board}" if reading.board else reading.why]
    if grid := reading.grid:
        panels += [_verdicts(view_of(picture, grid.region), grid.match), _edges(grid.match)]
        lines.append("Middle: each cell's size, score and reason. Right: its edges, with the unexplained in magenta.")
    height = max(map(len, panels))
    sheet = np.hstack([np.pad(it, ((0, height - len(it)), (0, 0), (0, 0)), constant_values=BLACK[0]) for it in panels])
    lines = [part for line in lines for part in textwrap.wrap(line, sheet.shape[1] // LETTER_PX)]
    caption = np.full((LINE_PX * len(lines) + 8, sheet.shape[1], 3), BLACK, np.uint8)
    for number, line in enumerate(lines):
        draw_label(caption, line, (4, 6 + number * LINE_PX), 14)
    return np.vstack([sheet, caption])


def _overview(picture: Array, reading: Reading) -> Array:
    zoom = PANEL_PX / max(picture.shape[:2])
    small = resized(picture, (max(1, round(picture.shape[1] * zoom)), max(1, round(picture.shape[0] * zoom))))
    panel = np.full((PANEL_PX, PANEL_PX, 3), BLACK, np.uint8)
    panel[: len(small), : small.shape[1]] = small
    for region in (*([reading.grid.region] if reading.grid else []), *reading.others):
        cv2.rectangle(panel, region.scaled(zoom).rounded, YELLOW, 2)
    return panel


def _verdicts(view: Array, match: Match) -> Array:
    panel, grid = resized(view, _panel_size(match)), match.layout.grid_in_view.scaled(ZOOM)
    draw_grid(panel, grid, None)
    for position, reason in enumerate(match.reasons):
        row, column = divmod(position, match.shape.columns)
        ground = BLACK if reason is Reason.CLEAR else ORANGE if reason in READABLE else RED
        draw_label(panel, f"{match.sizes[position]}  {match.score(position):.2f}", grid.point(column, row), 10, ground)
        if reason is not Reason.CLEAR:
            draw_label(panel, reason, grid.point(column, row + 0.2), 9, ground)
    return panel


def _edges(match: Match) -> Array:
    panel = cv2.cvtColor(cv2.convertScaleAbs(strength(match.field), alpha=255), cv2.COLOR_GRAY2BGR)
    match.layout.grid_of(panel)[match.unexplained] = MAGENTA
    return cv2.resize(panel, _panel_size(match), interpolation=cv2.INTER_NEAREST)


def _panel_size(match: Match) -> tuple[int, int]:
    width, height = match.layout.view_size
    return ZOOM * width, ZOOM * height
