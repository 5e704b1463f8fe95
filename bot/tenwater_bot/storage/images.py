"""Loading screenshots, whatever their name and however they were saved."""

import contextlib
import io
import math
import struct
import warnings
from pathlib import Path

import cv2
import filetype
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from tenwater_bot.errors import InputError, cannot_read
from tenwater_bot.translation import listed, tr
from tenwater_bot.vision.geometry import Array

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
FORMAT_NAMES = ("PNG", "JPEG", "WebP", "BMP", "GIF", "TIFF", "AVIF")
MAX_PIXELS = 100_000_000
MAX_READ_PIXELS = 7680 * 4320  # an 8K screen. Reading takes about 18 bytes a pixel
STRIP_ROWS = 256
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, struct.error)


def load_image(given: Path | bytes, label: str = "") -> Array:
    """Load an image file, or its bytes, as BGR. Its size is checked from the header, before it is decoded."""
    name, source = (given, given) if isinstance(given, Path) else (label or tr("the image"), io.BytesIO(given))
    Image.init()
    formats = [name for name in FORMATS if name in Image.OPEN]  # an older Pillow has no AVIF
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=formats) as image:
            return from_pillow(image, str(name), is_own=True)
    except Image.DecompressionBombError:
        raise _too_big(name) from None
    except UnidentifiedImageError:
        raise InputError(_why_not_opened(name, given)) from None
    except DECODING_ERRORS as error:
        raise _unreadable(name, error) from None


def from_pillow(image: Image.Image, name: str = "", is_own: bool = False) -> Array:
    """Convert a Pillow image to BGR. It may be one that is not decoded yet. A caller's image is left as it is."""
    name = name or tr("the image")
    if image.width * image.height > MAX_PIXELS:
        raise _too_big(name)
    if not image.width * image.height:
        raise InputError(tr("{name}: has no pixels", name=name))
    try:
        image.load()
        return _bgr(_upright(image if is_own else image.copy()))
    except (*DECODING_ERRORS, AssertionError, AttributeError) as error:  # the last two, once its file is closed
        raise _unreadable(name, error) from None


def _upright(image: Image.Image) -> Image.Image:
    """Turn an image in place, as its EXIF data says. Damaged data, for which Pillow raises anything, is ignored."""
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def from_array(array: Array) -> Array:
    """Convert an array of grey, RGB or RGBA bytes to BGR."""
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise InputError(
            tr(
                "the image: an array must be uint8, of shape (height, width), or with 3 (RGB) or 4 (RGBA) channels. "
                "This one is {dtype}, of shape {shape}",
                dtype=array.dtype,
                shape=array.shape,
            )
        )
    return from_pillow(Image.fromarray(array), is_own=True)


def shrunk(picture: Array) -> tuple[Array, int]:
    """Return a picture that is small enough to be read in under 1 GB, and the whole factor that it was shrunk by."""
    factor = math.ceil(math.sqrt(picture[..., 0].size / MAX_READ_PIXELS))
    if factor == 1 or factor > min(picture.shape[:2]):
        return picture, 1
    return cv2.resize(picture, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA), factor


def _too_big(name: object) -> InputError:
    return InputError(
        tr(
            "{name}: is larger than the limit of {limit} megapixels. Crop it to the game",
            name=name,
            limit=MAX_PIXELS // 10**6,
        )
    )


def _unreadable(name: object, error: Exception) -> InputError:
    if getattr(error, "strerror", None):
        return cannot_read(name, error)
    return InputError(
        tr("{name}: cannot be read: the image is damaged or cut off ({error}). Save it again", name=name, error=error)
    )


def _why_not_opened(name: object, given: Path | bytes) -> str:
    kind = filetype.guess(given) if given else None
    if not kind:
        return tr(
            "{name}: is not an image ({formats}), or is cut off. Save the screenshot as PNG",
            name=name,
            formats=listed(FORMAT_NAMES),
        )
    if kind.mime.removeprefix("image/").upper() in FORMATS:
        return tr(
            "{name}: this {format} file is cut off, or of a kind that cannot be opened. Save it as PNG",
            name=name,
            format=kind.extension.upper(),
        )
    return tr(
        "{name}: is in {format} format, which cannot be read. Save it as PNG or JPEG",
        name=name,
        format=kind.extension.upper(),
    )


def png(picture: Array) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()


def _bgr(image: Image.Image) -> Array:
    """Convert a few rows at a time, so that a large picture is not held many times over."""
    boxes = [(0, top, image.width, min(image.height, top + STRIP_ROWS)) for top in range(0, image.height, STRIP_ROWS)]
    # Some capture tools leave every alpha byte at 0.
    has_alpha = image.has_transparency_data and any(
        image.crop(box).convert("RGBA").getchannel("A").getbbox() for box in boxes
    )
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for box in boxes:
        strip = image.crop(box)
        if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        if has_alpha:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
        picture[box[1] : box[3]] = cv2.cvtColor(np.asarray(strip.convert("RGB")), cv2.COLOR_RGB2BGR)
    return picture
