"""Text for the fake desktop, in Pillow's own font. OpenCV's differs by version, and Macs have an older one."""

import contextlib
import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

CHINESE_FONTS = ("wqy-microhei.ttc", "NotoSansCJK-Regular.ttc", "msyh.ttc", "Hiragino Sans GB.ttc")


@functools.cache
def font(size, is_chinese):
    if not is_chinese:
        return ImageFont.load_default(size * 1.07)
    for name in CHINESE_FONTS:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, size * 1.07)
    raise AssertionError(f"the tests need one of these fonts: {CHINESE_FONTS}")


def width_of(text, size):
    return font(size, not text.isascii()).getlength(text)


def write(picture, text, x, y, size, ink=(30, 30, 30)):
    image, face = Image.fromarray(picture), font(size, not text.isascii())
    weight = 0.6 if size >= 20 else 0.1
    ImageDraw.Draw(image).text((round(x), round(y)), text, tuple(ink), face, "ls", stroke_width=weight)
    picture[:] = np.asarray(image)
