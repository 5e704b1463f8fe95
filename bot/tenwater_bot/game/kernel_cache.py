"""Keeping compiled kernels on disk: where, and how a stale or damaged file is told from a good one."""

import contextlib
import hashlib
import inspect
import os
import pickle
import stat
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching, config, serialize


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """A kernel's index and code. A file that is damaged, as by a power cut, counts as missing and is written anew."""

    def save(self, key: object, data: object) -> None:
        content = serialize.dumps(data)
        with contextlib.suppress(OSError):  # a full disk costs only the next start's time
            super().save(key, (self._checksum(content), content))

    def load(self, key: object) -> object:
        with contextlib.suppress(Exception):  # unpickling can raise anything
            checksum, content = super().load(key)
            if checksum == self._checksum(content):  # damaged machine code would crash, or give wrong plans
                return pickle.loads(content)
        return None

    def _load_index(self) -> object:
        with contextlib.suppress(Exception):
            return super()._load_index()
        return {}

    def _checksum(self, content: bytes) -> bytes:
        return hashlib.sha256(self._source_stamp.encode() + content).digest()


class _FunctionCache(caching.FunctionCache):  # type: ignore[misc]
    """Loads a kernel without first setting up numba's compiler, which takes longer than loading all the kernels."""

    def load_overload(self, signature: object, context: object) -> object:
        return self._load_overload(signature, context)


def cache_for(function: Callable[..., Any]) -> Any:
    """Return a kernel's cache, or None if no folder can be written to.

    numba tries the package's folder, and then the user's cache folder. The temporary folder is the last resort.
    """
    found = _numba_cache(function, config.CACHE_DIR) or _numba_cache(function, _private_temporary_folder())
    if found:
        # numba's own stamp is of the kernel's file alone, and misses an edit to a callee or a constant in another.
        stamp = _source_digest(Path(inspect.getfile(function)).parent)
        found._cache_file = _CheckedFiles(found.cache_path, found._impl.filename_base, stamp)
    return found


def _numba_cache(function: Callable[..., Any], folder: str) -> Any:
    """Return numba's cache, with `folder` as its first choice. The setting is put back for the caller's own kernels."""
    usual, config.CACHE_DIR = config.CACHE_DIR, folder
    try:
        return _FunctionCache(function)
    except RuntimeError:
        return None
    finally:
        config.CACHE_DIR = usual


@cache
def _private_temporary_folder() -> str:
    """Return a folder that only this user can write to, or "". Whoever can write there can run code in the bot."""
    user = os.getuid() if hasattr(os, "getuid") else 0  # Windows gives each user a temporary folder, and reports 0
    with contextlib.suppress(OSError):
        folder = Path(tempfile.gettempdir(), f"tenwater-bot-kernels-{user}")
        folder.mkdir(0o700, exist_ok=True)
        found = folder.lstat()
        if os.name == "nt" or (found.st_uid, found.st_mode) == (user, stat.S_IFDIR | 0o700):
            return str(folder)
    return ""


@cache
def _source_digest(package: Path) -> str:
    """Return a hash of all that a package's kernels can be made of: its own source, and this package's."""
    files = sorted({*package.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
