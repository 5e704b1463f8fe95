"""Compiling the kernels of a first run while the bot finds the game and asks."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterator

from tenwater_bot.game.jit import can_keep_compiled_code, loads_from_disk, while_compiling
from tenwater_bot.game.rules import TICK
from tenwater_bot.learning.chains import Chains
from tenwater_bot.solver.search import warm_up


def load_kernels() -> None:
    """Load every kernel that play needs, and compile those that are not on disk."""
    warm_up()
    Chains.made_up(1, TICK.shape).count_mispredicted(TICK)


@contextlib.contextmanager
def compiling_in_background(tell: Callable[[float], None] = lambda _: None) -> Iterator[Callable[[], None]]:
    """Have the kernels compiled, unless they are on disk. Yield a function that returns once they are loaded.

    `tell` is given the share that is compiled, while that function waits.
    Another process does it. A thread would hold the interpreter's lock against the loop, and could not be stopped.
    """
    if loads_from_disk(load_kernels):
        yield load_kernels
        return
    tell(0)
    if not can_keep_compiled_code():
        while_compiling(tell)
        yield load_kernels
        return
    command, nothing = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nothing, stdout=subprocess.PIPE, stderr=nothing) as compiler:

        def finish() -> None:
            for line in compiler.stdout or ():
                with contextlib.suppress(ValueError):  # a library has printed something
                    tell(float(line))
            load_kernels()  # which compiles whatever the other process could not leave on disk

        try:
            yield finish
        finally:
            compiler.kill()


if __name__ == "__main__":
    while_compiling(lambda share: os.write(sys.stdout.fileno(), b"%f\n" % share))
    load_kernels()
