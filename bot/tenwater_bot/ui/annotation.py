"""Saving frames with what was read and advised drawn on them."""

from pathlib import Path, PurePath

from tenwater_bot.play.events import FrameEvent
from tenwater_bot.storage.images import png
from tenwater_bot.storage.outputs import Outputs
from tenwater_bot.translation import tr
from tenwater_bot.ui.drawing import RED, draw_grid, draw_label
from tenwater_bot.vision.geometry import Array, Grid, Layout, resized


class Annotations:
    """Saves annotated frames in a folder, or does nothing if it is given none."""

    def __init__(self, folder: Path | None, outputs: Outputs) -> None:
        self._folder, self._outputs, self._count = folder, outputs, 0

    def save(self, seen: FrameEvent, picture: Array | None) -> None:
        """Draw on `picture`, or else on the event's own view, and save it under a numbered name."""
        if not self._folder or (picture is None and seen.view is None):
            return
        if picture is None:
            picture = resized(seen.view, (2 * seen.view.shape[1], 2 * len(seen.view)))
            grid: Grid | None = Layout.of_view(seen.view).grid_in_view.scaled(2)
        else:
            picture, grid = picture.copy(), seen.reading.grid.region if seen.reading.grid else None
        if seen.board and grid:
            draw_grid(picture, grid, seen.board.cells, seen.click)
        else:
            draw_label(picture, tr("no board: {why}", why=seen.why), (8, 8), 14, RED)
        self._count += 1
        stem = f"{self._count:04}-{PurePath(seen.file or '').stem[:80]}"
        self._outputs.add_picture(self._folder, stem, ".annotated.png").write(png(picture))
