"""The numba settings that every kernel is compiled with."""

from collections.abc import Callable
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

    numba notices a change to a kernel's own file only. After editing a kernel that another file calls,
    delete the `__pycache__` folders.
    """
    options = {"nogil": True, "_nrt": False, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder can be written to, so compile on every run
        return cast(Function, numba.njit(**options)(function))


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[], None]) -> None:
        self._pending = [tell]

    def on_start(self, _: object) -> None:
        if self._pending:
            self._pending.pop()()

    def on_end(self, _: object) -> None:
        """Ignore the end of a compilation."""


def before_compiling(tell: Callable[[], None]) -> None:
    """Call `tell` once, if a kernel turns out not to be on disk."""
    event.register("numba:compile", _FirstCompile(tell))
