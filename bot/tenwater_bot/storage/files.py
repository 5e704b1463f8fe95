"""Reading files within limits, and writing them so that a crash or a full disk leaves the old one whole."""

import codecs
import contextlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tenwater_bot.errors import CalibrationError


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise CalibrationError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > max_bytes:
        raise CalibrationError(f"{path}: is larger than the limit of {max_bytes >> 20} MB")
    return content


def decode_text(content: bytes, source: str) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or GBK."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content:
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "gb18030", "cp1252"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeDecodeError):
            if "\0" not in (text := content.decode(encoding)):
                return text
    raise CalibrationError(f"{source}: is not text in UTF-8, UTF-16 or GBK, or is cut off")


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)


@contextlib.contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CalibrationError(f"{path}: cannot be written: {error.strerror}") from error
