"""Reading boards from images."""

import logging
import os
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import numpy as np
from PIL import Image

from tenwater_bot.errors import InputError
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Rules
from tenwater_bot.operations.arguments import AS_GIVEN, checked
from tenwater_bot.reading.pictures import read_picture
from tenwater_bot.reading.reading import Reading
from tenwater_bot.storage.images import from_array, from_pillow, load_image, shrunk
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Array
from tenwater_bot.vision.screens.table import SceneName
from tenwater_bot.vision.text.ocr import load_models_ahead
from tenwater_calibration.finder import open_finder

ImageLike = Annotated[str | os.PathLike[str] | bytes | Image.Image | Array, AS_GIVEN]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Screenshot:
    """The reading of an image. When no board can be read for sure, `board` and `region` are None and `why` says why."""

    board: Board | None
    region: tuple[int, int, int, int] | None
    tank: int | None
    confidence: float
    why: str = ""
    scene: SceneName = "playing"
    button: tuple[int, int] | None = None
    level: int | None = None
    score: int | None = None
    rules: Rules | None = field(default=None, repr=False)  # from the game's profile, for `solve`


class Reader:
    """Reads one image after another. It keeps each game's look and place, which a sparse board cannot show."""

    @checked
    def __init__(self, profile: str | Path | None = None) -> None:
        load_models_ahead()
        self._finder = open_finder(str(profile) if profile else None, log.warning)
        self._last = Reading(why=tr("no image has been read"))
        self._factor = 1  # that the last image was shrunk by

    @checked
    def read(self, image: ImageLike) -> Screenshot:
        """Read a file, a file's bytes, a Pillow image or an RGB array."""
        picture, self._factor = shrunk(as_picture(image))
        seen = read_picture(self._finder, picture).scaled(self._factor)
        self._last = seen.reading
        rest = seen.level, seen.score, seen.reading.rules
        return Screenshot(seen.board, seen.region, seen.tank, seen.confidence, seen.why, seen.scene, seen.button, *rest)

    @checked
    def pixel(self, cell: Annotated[Sequence[int] | str, AS_GIVEN]) -> tuple[int, int]:
        """Return the (x, y) of a cell's middle in the last image."""
        checked_cell, last = Cell.of(cell), self._last
        if not (last.board and last.grid):
            raise InputError(tr("there is no board to find a cell in: {why}", why=last.why))
        if last.straightened is not None:
            raise InputError(tr("the board is turned or tilted in this image, so its cells' pixels are not known"))
        x, y = last.grid.region.scaled(self._factor).centre_of(last.board.shape.position(checked_cell))
        return round(x), round(y)


@checked
def read_image(path: ImageLike, profile: str | Path | None = None) -> Screenshot:
    """Read one image with a profile, or else with a saved one that fits, or else with none."""
    return Reader(profile).read(path)


def as_picture(image: object) -> Array:
    """Convert any kind of image that the API takes to BGR."""
    if isinstance(image, str | os.PathLike):
        return load_image(Path(os.fsdecode(image)))
    if isinstance(image, bytes | bytearray | memoryview):
        return load_image(bytes(image))
    if isinstance(image, Image.Image):
        return from_pillow(image)
    if isinstance(image, np.ndarray):
        return from_array(image)
    raise InputError(
        tr(
            "{image} is not an image: give a path, a file's bytes, a Pillow image or an array",
            image=reprlib.repr(image),
        )
    )
