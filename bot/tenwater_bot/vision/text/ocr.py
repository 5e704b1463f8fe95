"""Finding and reading text, with the OCR models that ship in rapidocr's wheel. Nothing here uses the network."""

import ctypes
import functools
import platform
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tenwater_bot.errors import InstallError
from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Region, crop

LINE_PX = 48  # the height that the model reads a line at
MAX_SEARCH_PIXELS = 600_000  # a bigger picture is shrunk to find its text, which bounds the time and the memory
MAX_LINES = 60  # the tallest that are read, of those found in one picture
MAX_LINE_HEIGHTS = 25  # a longer line is prose
MAX_SPACE_LINES = 0.4  # heights between the boxes of two words
MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
}
_LOADING = threading.Lock()
_WORKERS = ThreadPoolExecutor(2, "ocr")  # the model gains little from two threads on one line
MIN_TEXT_BOX_SCORE = 0.3  # of a place that may hold text; the library's own 0.5 misses more lone digits


@dataclass(frozen=True)
class Text:
    """One line of text in a picture."""

    text: str
    box: Region


def find_text(picture: Array, area: Region | None = None, zoom: float = 1, shrink: float = 1) -> list[Text]:
    """Find and read the short lines in a picture, or in an area of it. It takes up to a second."""
    return _read_lines(picture, _short(text_boxes(picture, area, zoom, shrink)))


def find_text_in(picture: Array, areas: Sequence[Region], zoom: float) -> list[Text]:
    """Do what `find_text` does for each of some small areas, two at a time."""
    found = _WORKERS.map(lambda area: _short(text_boxes(picture, area, zoom)), areas)
    return _read_lines(picture, [box for boxes in found for box in boxes])


def text_boxes(picture: Array, area: Region | None = None, zoom: float = 1, shrink: float = 1) -> list[Region]:
    """Find the places of all lines, the tallest first.

    The search is at `zoom`, or as near as the time allows, times `shrink`. What one size misses, another may find.
    """
    whole = Region(0, 0, picture.shape[1], picture.shape[0])
    part = area.within(whole) if area else whole
    zoom = shrink * min(zoom, (MAX_SEARCH_PIXELS / (part.width * part.height)) ** 0.5)
    width, height = (32 * round(side * zoom / 32) for side in part[2:])  # the model takes multiples of 32
    if not (width and height):
        return []
    across, down = part.width / width, part.height / height
    boxes = [
        Region(part.x + box.x * across, part.y + box.y * down, box.width * across, box.height * down)
        for box in _detect(crop(picture, part, (width, height)).tobytes(), height)
    ]
    return sorted(_joined(boxes), key=lambda box: -box.height)


def read_box(picture: Array, box: Region) -> str:
    """Read the line in a box, in about 10 ms for a short one. A tall box is read as Chinese written downwards."""
    if box.height > 2 * box.width:
        column = crop(picture, box, (LINE_PX, round(LINE_PX * box.height / box.width)))
        text, score = read_line(cv2.rotate(column, cv2.ROTATE_90_COUNTERCLOCKWISE))
    else:
        text, score = read_line(line_of(picture, box))
    return text if score >= limits.MIN_TEXT_SCORE else ""


def line_of(picture: Array, box: Region) -> Array:
    """Cut out a box at the height that the model reads."""
    return crop(picture, box, (max(1, round(LINE_PX * box.width / box.height)), LINE_PX))


def read_line(line: Array) -> tuple[str, float]:
    """Return the text of a picture that is one line, and the model's confidence."""
    return _recognise(line.tobytes(), len(line))


def load_models() -> Any:
    """Return the OCR engine. The first call takes most of a second."""
    with _LOADING:
        return _engine()


def load_models_ahead() -> None:
    """Begin to load the OCR engine on another thread. A failure is raised when it is first needed."""
    _WORKERS.submit(load_models)


def _short(boxes: list[Region]) -> list[Region]:
    return [box for box in boxes if box.width < MAX_LINE_HEIGHTS * box.height][:MAX_LINES]


def _read_lines(picture: Array, boxes: list[Region]) -> list[Text]:
    longest_first = sorted(boxes, key=lambda box: -box.width / box.height)  # so that the workers end together
    texts = dict(zip(longest_first, _WORKERS.map(functools.partial(read_box, picture), longest_first), strict=True))
    return [Text(texts[box], box) for box in boxes if texts[box]]


def _joined(boxes: list[Region]) -> list[Region]:
    """Join the words of one line, which are often found apart."""
    lines: list[Region] = []
    for box in sorted(boxes):
        for at, line in enumerate(lines):
            whole, lower = line.around(box), min(line.height, box.height)
            if box.x - line.right < MAX_SPACE_LINES * lower and whole.height < 1.5 * lower:
                lines[at] = whole
                break
        else:
            lines.append(box)
    return lines


@functools.cache
def _engine() -> Any:
    """Load the models by their paths. Left to find them itself, rapidocr downloads one that is missing or damaged."""
    import onnxruntime
    import rapidocr

    onnxruntime.disable_telemetry_events()  # for a program that imported it before this package could turn that off
    folder = Path(rapidocr.__file__).parent / "models"
    params = {
        **{f"{part}.model_path": str(folder / name) for part, name in MODELS.items()},
        "Global.log_level": "critical",
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # the other cores are the game's and the search's
        "Det.limit_type": "max",  # or it enlarges a small picture
        "Det.box_thresh": MIN_TEXT_BOX_SCORE,
        "Rec.rec_img_shape": [3, LINE_PX, LINE_PX],  # or it pads a short line to 320 px
    }
    try:
        return rapidocr.RapidOCR(params=params)
    except ImportError:
        raise
    except Exception as error:  # onnxruntime's errors have no other base
        raise InstallError(
            tr(
                "{folder}: a model for reading text is missing or damaged ({error}). Install tenwater-bot again",
                folder=folder,
                error=error,
            )
        ) from None


@functools.lru_cache(8)
def _detect(pixels: bytes, height: int) -> list[Region]:
    _release_memory()
    boxes = load_models().text_det(np.frombuffer(pixels, np.uint8).reshape(height, -1, 3)).boxes
    _release_memory()
    return [] if boxes is None else [Region(*map(float, cv2.boundingRect(box.astype(np.int32)))) for box in boxes]


def _release_memory() -> None:
    """Hand freed memory back. glibc keeps it for each thread, and the model needs 280 bytes for every pixel."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


@functools.lru_cache(256)
def _recognise(pixels: bytes, height: int) -> tuple[str, float]:
    engine = load_models()
    from rapidocr.ch_ppocr_rec import TextRecInput

    found = engine.text_rec(TextRecInput(np.frombuffer(pixels, np.uint8).reshape(height, -1, 3)))
    return found.txts[0].strip(), float(found.scores[0])
