"""Drawing the evidence behind a reading, for `read --debug`."""

import cv2
import numpy as np

from tenwater_bot.reading.reading import Reading
from tenwater_bot.translation import tr, translatable
from tenwater_bot.ui.drawing import BLACK, ORANGE, RED, YELLOW, draw_grid, draw_label, text_block
from tenwater_bot.vision.board.verdict import READABLE, Match, Reason
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import Array, resized, view_of

ZOOM = 2  # of a view
PANEL_PX = 560
MAGENTA = (255, 0, 255)
REASONS = {
    Reason.HIGHLIGHTED: translatable("highlighted"),
    Reason.MARKED: translatable("marked"),
    Reason.POINTER: translatable("pointer"),
    Reason.COVERED: translatable("covered"),
    Reason.DROPLET: translatable("droplet"),
    Reason.PARTIAL: translatable("partial"),
    Reason.UNKNOWN: translatable("unknown"),
    Reason.AMBIGUOUS: translatable("ambiguous"),
}


def draw_evidence(picture: Array, reading: Reading) -> Array:
    """Return panels side by side: where the grid is, each cell's verdict, and the edges that were matched."""
    picture = picture if reading.straightened is None else reading.straightened
    lines = [tr("board {board}", board=reading.board) if reading.board else reading.why]
    panels = [_overview(picture, reading)]
    if grid := reading.grid:
        panels += [_verdicts(view_of(picture, grid.region), grid.match), _edges(grid.match)]
        lines.append(
            tr("Middle: each cell's size, score and reason. Right: its edges, with the unexplained in magenta.")
        )
    height = max(map(len, panels))
    sheet = np.hstack([np.pad(it, ((0, height - len(it)), (0, 0), (0, 0)), constant_values=BLACK[0]) for it in panels])
    caption = text_block("\n".join(lines), sheet.shape[1], 14)
    margins = (6, 6), (0, max(0, sheet.shape[1] - caption.shape[1])), (0, 0)
    return np.vstack([sheet, np.pad(caption, margins, constant_values=BLACK[0])[:, : sheet.shape[1]]])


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
            draw_label(panel, tr(REASONS[reason]), grid.point(column, row + 0.2), 9, ground)
    return panel


def _edges(match: Match) -> Array:
    panel = cv2.cvtColor(cv2.convertScaleAbs(strength(match.field), alpha=255), cv2.COLOR_GRAY2BGR)
    match.layout.grid_of(panel)[match.unexplained] = MAGENTA
    return cv2.resize(panel, _panel_size(match), interpolation=cv2.INTER_NEAREST)


def _panel_size(match: Match) -> tuple[int, int]:
    width, height = match.layout.view_size
    return ZOOM * width, ZOOM * height
