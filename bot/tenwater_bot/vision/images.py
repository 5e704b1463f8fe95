"""Loading screenshots, whatever their name and however they were saved."""

import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from tenwater_bot.errors import InputError
from tenwater_calibration.geometry import Array

FORMATS = ("PNG", "JPEG", "WEBP", "BMP")
SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".bmp"}
MOST_PIXELS = 100_000_000


def load_image(path: Path) -> Array:
    """BGR. The size is checked from the header, before anything is decoded."""
    too_big = InputError(f"{path}: is larger than the limit of {MOST_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_big
            return _bgr(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_big from None
    except Image.UnidentifiedImageError:
        raise InputError(f"{path}: is not a PNG, JPEG, WebP or BMP image, or is cut off") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged or cut off ({error})"
        raise InputError(f"{path}: cannot be read: {cause}") from None


def is_image(path: Path) -> bool:
    """By its name or its first bytes, so that a damaged screenshot is reported and not skipped."""
    try:
        if not path.is_file():
            return False
        if path.suffix.lower() in SUFFIXES:
            return True
        with path.open("rb") as file:
            return bool(SIGNATURE.match(file.read(16)))
    except (OSError, ValueError):
        return False


def images_in(folder: Path) -> list[Path]:
    """In natural order: 2.png comes before 10.png."""

    def natural(path: Path) -> list[str | int]:
        return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"([0-9]+)", path.name.casefold()))]

    try:
        return sorted((path for path in folder.iterdir() if is_image(path) and path.name[0] != "."), key=natural)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read: {error.strerror}") from None


def png(picture: Array) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()


def _bgr(image: Image.Image) -> Array:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getbbox():  # some capture tools leave every alpha byte at 0
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
