"""Files that were downloaded once, kept in the user's cache folder."""

import contextlib
import logging
from pathlib import Path

import platformdirs

from tenwater_bot.errors import InputError
from tenwater_bot.storage.files import read_bytes, write_atomically
from tenwater_bot.translation import tr

MAX_BYTES = 100 << 20

log = logging.getLogger(__name__)


def load(name: str) -> bytes:
    """Return a kept file, or nothing. The caller checks it."""
    with contextlib.suppress(InputError):
        return read_bytes(_path(name), MAX_BYTES)
    return b""


def save(name: str, content: bytes) -> None:
    try:
        write_atomically(_path(name), content)
    except InputError as error:
        log.warning(tr("the download will be needed again next time, since it cannot be kept: {error}", error=error))


def _path(name: str) -> Path:
    return platformdirs.user_cache_path("tenwater-bot", appauthor=False) / name
