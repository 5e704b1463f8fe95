"""Starting and ending a command quickly.

The libraries make some hundred thousand objects that stay. Python would search them for garbage again and again while
they load, and once more as it exits. That took a fifth of the time of `solve`.
"""

import atexit
import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def loading() -> Iterator[None]:
    """Put off the search for garbage, for work that loads libraries and is short."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def exit_quickly() -> None:
    """Leave out the last search for garbage."""
    atexit.register(gc.freeze)
