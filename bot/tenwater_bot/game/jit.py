"""One way to compile, shared by every kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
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
