"""Encoding and decoding a profile's file, which docs/formats.md describes.

The file is one JSON document that names no other file and holds no code, so one from a stranger is safe to open.
"""

import base64
import zlib
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from tenwater_bot.errors import InputError
from tenwater_bot.profile import MarkName, PlayRecord, Profile
from tenwater_bot.storage.documents import parse_document
from tenwater_bot.vision.edges import FIELD_CELL_PX
from tenwater_bot.vision.geometry import CELL_PX, SIDE, SURROUNDINGS_CELLS, VIEW_PX, Array, Region
from tenwater_bot.vision.marks import PATCH, Mark
from tenwater_bot.vision.meter import GLYPH, Meter
from tenwater_bot.vision.skin import Skin

FORMAT = 1
SKIN_ARRAYS = {
    "templates": ("<f2", (5, FIELD_CELL_PX, FIELD_CELL_PX, 2)),
    "masks": ("u1", (5, FIELD_CELL_PX, FIELD_CELL_PX)),
    "counts": ("u1", (5,)),
    "sprites": ("u1", (5, CELL_PX, CELL_PX, 3)),
    "background": ("u1", (VIEW_PX, VIEW_PX, 3)),
    "known": ("u1", (VIEW_PX // 2, VIEW_PX // 2)),
}

Pixels = Annotated[float, Field(ge=-1e5, le=1e5)]
Length = Annotated[float, Field(ge=SIDE * 4, le=1e5)]
Place = Annotated[float, Field(ge=-SURROUNDINGS_CELLS, le=SIDE + SURROUNDINGS_CELLS)]
Extent = Annotated[float, Field(ge=0.02, le=SIDE + 2 * SURROUNDINGS_CELLS)]
Channel = Annotated[int, Field(ge=0, le=255)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Meter(_Part):
    area: tuple[Place, Place, Extent, Extent]
    ink: tuple[Channel, Channel, Channel]
    tolerance: Annotated[float, Field(ge=1, le=255)]
    glyphs: dict[Annotated[str, Field(pattern="^[0-9]$")], str]


class _Mark(_Part):
    area: tuple[Place, Place, Extent, Extent]
    patch: str


class _File(_Part):
    format: Literal[1]
    region: tuple[Pixels, Pixels, Length, Length]
    contrast: Annotated[float, Field(ge=1, le=255)]
    play: PlayRecord
    meter: _Meter | None
    marks: dict[MarkName, _Mark]
    look: dict[str, str]  # the skin's arrays


def encode(profile: Profile) -> bytes:
    meter = None
    if given := profile.meter:
        glyphs = {digit: _packed(glyph) for digit, glyph in sorted(given.glyphs.items())}
        meter = _Meter(area=given.area, ink=given.ink, tolerance=given.tolerance, glyphs=glyphs)
    file = _File(
        format=1,
        region=profile.region,
        contrast=profile.skin.contrast,
        play=profile.play,
        meter=meter,
        marks={name: _Mark(area=mark.area, patch=_packed(mark.patch)) for name, mark in profile.marks.items()},
        look={name: _packed(getattr(profile.skin, name).astype(kind)) for name, (kind, _) in SKIN_ARRAYS.items()},
    )
    return file.model_dump_json().encode() + b"\n"


def decode(content: bytes, source: str) -> Profile:
    file = parse_document(content, _File, source, "profile", FORMAT)
    try:
        arrays = {name: _unpacked(file.look.get(name, ""), *layout) for name, layout in SKIN_ARRAYS.items()}
        marks = {
            name: Mark(Region(*mark.area), _unpacked(mark.patch, "u1", (*PATCH[::-1], 3)))
            for name, mark in file.marks.items()
        }
        meter = None
        if given := file.meter:
            glyphs = {digit: _unpacked(glyph, "u1", GLYPH[::-1]) for digit, glyph in given.glyphs.items()}
            meter = Meter(Region(*given.area), given.ink, given.tolerance, glyphs)
    except (ValueError, zlib.error):
        raise InputError(f"{source}: damaged profile: one of its pictures is missing or cut short") from None
    templates, region = arrays["templates"].astype(np.float32), Region(*file.region)
    drawn, seen = arrays["masks"][1:].any(axis=(1, 2)), arrays["counts"][1:] > 0
    if not (np.abs(templates) <= 1.01).all() or not seen.any() or (drawn != seen).any():
        raise InputError(f"{source}: damaged profile: its templates are not drops")
    if not region.is_squarish:
        raise InputError(f"{source}: damaged profile: its grid is far from square")
    arrays |= {
        "templates": templates,
        "masks": arrays["masks"] > 0,
        "known": arrays["known"] > 0,
        "counts": arrays["counts"].astype(int),
    }
    return Profile(Skin(file.contrast, **arrays, alternatives=()), region, meter, marks, file.play)


def _packed(array: Array) -> str:
    return base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()


def _unpacked(text: str, kind: str, shape: tuple[int, ...]) -> Array:
    """Decode a packed array. It unpacks no more than the array's size, whatever the file holds."""
    size = int(np.prod(shape)) * np.dtype(kind).itemsize
    content = zlib.decompressobj().decompress(base64.b64decode(text, validate=True), size + 1)
    return np.frombuffer(content, kind).reshape(shape).copy()
