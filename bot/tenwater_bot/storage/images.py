"""Loading screenshots, whatever their name and however they were saved."""

import warnings
from pathlib import Path

import cv2
import filetype
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from tenwater_bot.errors import InputError
from tenwater_bot.vision.geometry import Array

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
FORMAT_NAMES = "PNG, JPEG, WebP, BMP, GIF, TIFF or AVIF"
MAX_PIXELS = 100_000_000


def load_image(path: Path) -> Array:
    """Load an image as BGR. Its size is checked from the header, before anything is decoded."""
    too_big = InputError(f"{path}: is larger than the limit of {MAX_PIXELS // 10**6} megapixels")
    Image.init()
    formats = [name for name in FORMATS if name in Image.OPEN]  # an older Pillow has no AVIF
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_big
            return _bgr(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_big from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: {_why_not_opened(path)}") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged or cut off ({error})"
        raise InputError(f"{path}: cannot be read: {cause}") from None


def _why_not_opened(path: Path) -> str:
    kind = filetype.guess(path)
    if not kind:
        return f"is not a {FORMAT_NAMES} image, or is cut off. Save the screenshot as PNG"
    if kind.mime.removeprefix("image/").upper() in FORMATS:
        return f"this {kind.extension.upper()} file is cut off, or of a kind that cannot be opened. Save it as PNG"
    return f"is in {kind.extension.upper()} format, which cannot be read. Save it as PNG or JPEG"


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
