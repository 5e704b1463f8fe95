"""Text for the fake desktop, in Pillow's own font. OpenCV's differs by version, and Macs have an older one."""

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

font = functools.cache(ImageFont.load_default)


def write(picture, text, x, y, size, ink=(30, 30, 30)):
    image = Image.fromarray(picture)
    weight = 0.6 if size >= 20 else 0.1
    ImageDraw.Draw(image).text((round(x), round(y)), text, tuple(ink), font(size * 1.07), "ls", stroke_width=weight)
    picture[:] = np.asarray(image)
