"""The numba settings that every kernel is compiled with."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result on disk.

    The code runs without the GIL, so plain threads use every core. It also runs without numba's memory
    runtime: an allocation would not compile, and passing an array costs no reference count.
    """
    options = {"nogil": True, "_nrt": False, "error_model": "numpy"}
    try:
        kernel = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # no folder can be written to, so compile on every run
        return cast(Function, numba.njit(**options)(function))
    # numba's own stamp is of the kernel's file alone, and misses an edit to a callee or a constant in another.
    kernel._cache._cache_file._source_stamp = _source_digest(Path(inspect.getfile(function)).parent)
    return cast(Function, kernel)


@cache
def _source_digest(package: Path) -> str:
    """Return a hash of all that a package's kernels can be made of: its own source, and this package's."""
    files = sorted({*package.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[], None]) -> None:
        self._pending = [tell]

    def on_start(self, _: object) -> None:
        if self._pending:
            self._pending.pop()()

    def on_end(self, _: object) -> None:
        """Ignore the end of a compilation."""


class _NotOnDisk(Exception):
    """A kernel would have to be compiled."""


def loads_from_disk(use_kernels: Callable[[], None]) -> bool:
    """Call a function, but break it off and return False if it comes to a kernel that has not been compiled."""

    def refuse() -> None:
        raise _NotOnDisk

    try:
        with event.install_listener("numba:compile", _FirstCompile(refuse)):
            use_kernels()
    except _NotOnDisk:
        return False
    return True


def before_compiling(tell: Callable[[], None]) -> None:
    """Call `tell` once, if a kernel turns out not to be on disk."""
    event.register("numba:compile", _FirstCompile(tell))
