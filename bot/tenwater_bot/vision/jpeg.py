"""Pictures as a page takes them."""

import base64

import cv2

from tenwater_bot.vision.geometry import Array

QUALITY = 82


def jpeg_text(picture: Array, longest_px: int) -> str:
    """Return a picture as a JPEG in base 64, shrunk if a side is longer than the limit."""
    if (zoom := longest_px / max(picture.shape[:2])) < 1:
        width, height = (max(1, round(zoom * side)) for side in picture.shape[1::-1])
        picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    return base64.b64encode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()).decode()
