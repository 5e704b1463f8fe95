"""Running compiled work on every core."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Scratch = TypeVar("Scratch")


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES, "search")


def share(work: Callable[[Scratch], None], scratches: Sequence[Scratch]) -> None:
    """Run `work` on this thread and on helpers, each with its own scratch space.

    They must take their jobs from one queue: a helper that has not begun when this thread is done is called off.
    """
    helpers = [_pool().submit(work, scratch) for scratch in scratches[1:]]
    work(scratches[0])
    for helper in helpers:
        if not helper.cancel():
            helper.result()
