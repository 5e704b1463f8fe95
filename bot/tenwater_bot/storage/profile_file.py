"""Encoding and decoding a profile's file, which docs/formats.md describes.

The file is one JSON document that names no other file and holds no code, so one from a stranger is safe to open.
"""

import base64
import zlib
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from tenwater_bot.game.board import CLASSIC, MAX_SIDE, MIN_SIDE, Shape
from tenwater_bot.game.moves import in_shape
from tenwater_bot.game.rules import MaxSize, Side
from tenwater_bot.profile import MarkName, PlayRecord, Profile
from tenwater_bot.storage.documents import damaged, parse_document
from tenwater_bot.translation import tr
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.edges import FIELD_CELL_PX
from tenwater_bot.vision.geometry import CELL_PX, SURROUNDINGS_CELLS, Array, Grid, Layout, Region
from tenwater_bot.vision.screens.marks import PATCH, Mark
from tenwater_bot.vision.text.counters import Counter, Counters

FORMAT = 3
Pixels = Annotated[float, Field(ge=-1e5, le=1e5)]
Length = Annotated[float, Field(ge=MIN_SIDE * 4, le=1e5)]
Place = Annotated[float, Field(ge=-SURROUNDINGS_CELLS - 1, le=MAX_SIDE + SURROUNDINGS_CELLS + 1)]
Extent = Annotated[float, Field(ge=0.02, le=MAX_SIDE + 2 * SURROUNDINGS_CELLS + 2)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Counter(_Part):
    area: tuple[Place, Place, Extent, Extent]
    has_label: bool = False


class _Counters(_Part):
    tank: _Counter | None = None
    level: _Counter | None = None
    score: _Counter | None = None
    confirmed: bool = False


class _Meter(BaseModel):
    """Format 1's tank: a box tight round its digits. Its ink and its pictures of digits are no longer needed."""

    area: tuple[Place, Place, Extent, Extent]


class _Mark(_Part):
    area: tuple[Place, Place, Extent, Extent]
    patch: str
    button: tuple[Place, Place] | None = None
    words: tuple[str, ...] = ()


class _File(_Part):
    format: Literal[1, 2, 3]
    rows: Side = CLASSIC.rows
    columns: Side = CLASSIC.columns
    max_size: MaxSize = CLASSIC.max_size
    one_outline: bool = False
    region: tuple[Pixels, Pixels, Length, Length]
    contrast: Annotated[float, Field(ge=1, le=255)]
    approved: bool = True
    taps: bool = False
    play: PlayRecord
    counters: _Counters = _Counters()
    meter: _Meter | None = Field(default=None, exclude=True)
    marks: dict[MarkName, _Mark]
    look: dict[str, str]  # the skin's arrays


def encode(profile: Profile) -> bytes:
    arrays = _skin_arrays(profile.skin.shape)
    file = _File(
        format=3,
        **profile.skin.shape._asdict(),
        one_outline=profile.skin.has_one_outline,
        approved=profile.is_approved,
        taps=profile.needs_taps,
        region=profile.region,
        contrast=profile.skin.contrast,
        play=profile.play,
        counters=_Counters.model_validate(profile.counters, from_attributes=True),
        marks={
            name: _Mark(area=mark.area, patch=_packed(mark.patch), button=mark.button, words=tuple(sorted(mark.words)))
            for name, mark in profile.marks.items()
        },
        look={name: _packed(getattr(profile.skin, name).astype(kind)) for name, (kind, _) in arrays.items()},
    )
    return file.model_dump_json().encode() + b"\n"


def decode(content: bytes, source: str) -> Profile:
    file = parse_document(content, _File, source, "profile", FORMAT)
    shape = Shape(file.rows, file.columns, file.max_size)
    try:
        arrays = {name: _unpacked(file.look.get(name, ""), *form) for name, form in _skin_arrays(shape).items()}
        marks = {
            name: Mark(
                Region(*mark.area), _unpacked(mark.patch, "u1", (*PATCH[::-1], 3)), mark.button, frozenset(mark.words)
            )
            for name, mark in file.marks.items()
        }
    except (ValueError, zlib.error):
        raise damaged(source, "profile", tr("one of its pictures is missing or cut short")) from None
    templates, region = arrays["templates"].astype(np.float32), Grid(*file.region, Layout.of(shape))
    drawn, seen = arrays["masks"][1:].any(axis=(1, 2)), arrays["counts"][1:] > 0
    if not (np.abs(templates) <= 1.01).all() or not seen.any() or (drawn != seen).any():
        raise damaged(source, "profile", tr("its templates are not drops"))
    if not region.has_squarish_cells:
        raise damaged(source, "profile", tr("its cells are far from square"))
    arrays |= {
        "templates": templates,
        "masks": arrays["masks"] > 0,
        "known": arrays["known"] > 0,
        "counts": arrays["counts"].astype(int),
    }
    skin = Skin(file.contrast, **arrays, alternatives=(), has_one_outline=file.one_outline)
    play = file.play.replace(moves=tuple(in_shape(file.play.moves, shape)))
    return Profile(skin, region, _counters(file), marks, play, is_approved=file.approved, needs_taps=file.taps)


def _skin_arrays(shape: Shape) -> dict[str, tuple[str, tuple[int, ...]]]:
    """Return the type and the dimensions of each of a skin's arrays."""
    sizes, (width, height) = shape.max_size + 1, Layout.of(shape).view_size
    return {
        "templates": ("<f2", (sizes, FIELD_CELL_PX, FIELD_CELL_PX, 2)),
        "masks": ("u1", (sizes, FIELD_CELL_PX, FIELD_CELL_PX)),
        "counts": ("u1", (sizes,)),
        "sprites": ("u1", (sizes, CELL_PX, CELL_PX, 3)),
        "background": ("u1", (height, width, 3)),
        "known": ("u1", (height // 2, width // 2)),
    }


def _counters(file: _File) -> Counters:
    if file.meter:
        digits = Region(*file.meter.area)
        return Counters(Counter(digits.padded(digits.height / 5, digits.height / 5)), confirmed=True)
    saved = file.counters
    tank, level, score = (
        Counter(Region(*it.area), it.has_label) if it else None for it in (saved.tank, saved.level, saved.score)
    )
    return Counters(tank, level, score, saved.confirmed)


def _packed(array: Array) -> str:
    return base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()


def _unpacked(text: str, kind: str, shape: tuple[int, ...]) -> Array:
    """Decode a packed array. It unpacks no more than the array's size, whatever the file holds."""
    size = int(np.prod(shape)) * np.dtype(kind).itemsize
    content = zlib.decompressobj().decompress(base64.b64decode(text, validate=True), size + 1)
    return np.frombuffer(content, kind).reshape(shape).copy()
