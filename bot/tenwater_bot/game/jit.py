"""The numba settings that every kernel is compiled with."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numpy.typing import NDArray

from tenwater_bot.game.kernel_cache import cache_for

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_kernels: list[Any] = []


def compiled(function: Function) -> Function:
    """Compile on first use and keep the result on disk.

    The code runs without the GIL, so plain threads use every core. It also runs without numba's memory
    runtime: an allocation would not compile, and passing an array costs no reference count.
    """
    kernel = numba.njit(nogil=True, _nrt=False, error_model="numpy")(function)
    kernel._cache = cache_for(function) or kernel._cache
    _kernels.append(kernel)
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    """Compile a step of a kernel into each of its callers. It has no code of its own on disk."""
    return cast(Function, numba.njit(nogil=True, _nrt=False, error_model="numpy", forceinline=True)(function))


def can_keep_compiled_code() -> bool:
    return cache_for(compiled) is not None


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


class _Progress(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[float], object]) -> None:
        self._tell = tell

    def on_start(self, _: object) -> None:
        """A kernel counts only once it is compiled."""

    def on_end(self, _: object) -> None:
        self._tell(sum(bool(kernel.overloads) for kernel in _kernels) / len(_kernels))


def while_compiling(tell: Callable[[float], object]) -> None:
    """Have `tell` called with the share of the kernels that is compiled, as it grows."""
    event.register("numba:compile", _Progress(tell))


def before_compiling(tell: Callable[[], None]) -> None:
    """Call `tell` once, if a kernel turns out not to be on disk."""
    event.register("numba:compile", _FirstCompile(tell))
