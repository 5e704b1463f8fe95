"""Compiling the kernels of a first run while the bot finds the game and asks."""

import contextlib
import subprocess
import sys
from collections.abc import Callable, Iterator

from tenwater_bot.game.jit import can_keep_compiled_code, loads_from_disk
from tenwater_bot.game.rules import TICK
from tenwater_bot.learning.chains import Chains
from tenwater_bot.solver.search import warm_up


def load_kernels() -> None:
    """Load every kernel that play needs, and compile those that are not on disk."""
    warm_up()
    Chains.made_up(1, TICK.shape).count_mispredicted(TICK)


@contextlib.contextmanager
def compiling_in_background() -> Iterator[Callable[[], None]]:
    """Have the kernels compiled, unless they are on disk. Yield a function that returns once they are loaded.

    Another process does it. A thread would hold the interpreter's lock against the loop, and could not be stopped.
    """
    if not can_keep_compiled_code() or loads_from_disk(load_kernels):
        yield load_kernels
        return
    command, nothing = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing) as compiler:

        def finish() -> None:
            compiler.wait()
            load_kernels()  # which compiles whatever the other process could not leave on disk

        try:
            yield finish
        finally:
            compiler.kill()


if __name__ == "__main__":
    load_kernels()
