"""Reading files within limits, and writing them so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

import charset_normalizer

from tenwater_bot.errors import InputError, cannot_read, os_cause
from tenwater_bot.translation import tr

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]
BUSY_WAITS_S = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)

Result = TypeVar("Result")


def when_free(action: Callable[[], Result]) -> Result:
    """Do something to a file, and try again briefly if access is denied.

    Windows denies it for as long as a virus scanner or an indexer has the file open.
    """
    for wait_s in BUSY_WAITS_S if sys.platform == "win32" else ():
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(wait_s)
    return action()


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise cannot_read(path, error) from None
    if len(content) > max_bytes:
        raise InputError(tr("{source}: is larger than the limit of {limit} MB", source=path, limit=max_bytes >> 20))
    return content


def decode_text(content: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, GBK or Windows-1252. The threshold is high because digits do not look like prose."""
    best = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if best is None:
        raise InputError(
            tr("{source}: is not text in UTF-8, UTF-16 or GBK, or is cut off. Save it as UTF-8", source=source)
        )
    return str(best)


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)


@contextlib.contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a draft, which replaces the file once it is whole. A link to the file and its permissions stay."""
    with write_errors_named(path):
        target = Path(os.path.realpath(path))
        draft = target.parent / f".{uuid.uuid4().hex}.part"
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                if os.name == "posix":
                    with contextlib.suppress(OSError):  # the file is new, or its disk has no permissions
                        shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            when_free(lambda: draft.replace(target))
        finally:
            when_free(lambda: draft.unlink(missing_ok=True))


@contextlib.contextmanager
def write_errors_named(path: Path) -> Iterator[None]:
    """Turn the system's errors into an InputError that names the path."""
    try:
        yield
    except OSError as error:
        raise InputError(
            tr(
                "{path}: cannot be written: {cause}. Check that its folder may be written to, and has room",
                path=path,
                cause=os_cause(error),
            )
        ) from error
