"""Reading a series of pictures on several cores, with the results that reading them one by one would give.

A picture is read with what the earlier ones have taught, and most teach nothing new. So the next few are read ahead,
each by a copy of the finder. Where a picture does teach something, the ones after it are read again.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Generic, TypeVar

import cv2

from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.pictures import read_picture
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.vision.geometry import Array
from tenwater_bot.vision.text.ocr import load_models_ahead

THREADS = min(3, os.cpu_count() or 1)  # a third of the work holds the interpreter's lock, so more would only wait
MAX_WAITING = 24  # pictures that are loaded and not yet read
MAX_WAITING_PIXELS = 24_000_000  # with more, no other picture is loaded

Label = TypeVar("Label")


class _Job(Generic[Label]):
    """The reading of one picture. A search for the game is slow, and may have to be redone, so it waits its turn."""

    def __init__(self, label: Label, picture: Array | None, finder: BoardFinder, pool: Executor) -> None:
        self.label, self.picture, self._turn = label, picture, Future[None]()
        own = finder.copy(before_search=self._turn.result)
        self.reading = pool.submit(lambda: None if picture is None else read_picture(own, picture))

    def allow_search(self) -> None:
        if not self._turn.done():
            self._turn.set_result(None)

    def cancel(self) -> None:
        self.reading.cancel()
        self._turn.cancel()


def read_series(
    finder: BoardFinder, pictures: Iterable[tuple[Label, Array | None]]
) -> Iterator[tuple[Label, Array | None, Sighting | None]]:
    """Yield each picture with its label and its reading, in order. A picture that is None has no reading."""
    jobs = deque[_Job[Label]]()
    pool, opencv_threads = ThreadPoolExecutor(THREADS, "reading"), cv2.getNumThreads()

    def take_first() -> tuple[Label, Array | None, Sighting | None]:
        first, memory = jobs.popleft(), finder.memory
        if seen := first.reading.result():
            finder.remember(seen.reading)
        if finder.memory != memory:
            for job in reversed(jobs):
                job.cancel()
            for at, job in enumerate(list(jobs)):
                jobs[at] = _Job(job.label, job.picture, finder, pool)
        if jobs:
            jobs[0].allow_search()
        return first.label, first.picture, seen

    def is_full() -> bool:
        pixels = sum(job.picture[..., 0].size for job in jobs if job.picture is not None)
        return len(jobs) >= MAX_WAITING or pixels > MAX_WAITING_PIXELS

    load_models_ahead()
    cv2.setNumThreads(1)  # its own threads would only spin
    try:
        for label, picture in pictures:
            jobs.append(_Job(label, picture, finder, pool))
            jobs[0].allow_search()
            while jobs and (jobs[0].reading.done() or is_full()):
                yield take_first()
        while jobs:
            yield take_first()
    finally:
        for job in reversed(jobs):
            job.cancel()
        pool.shutdown()
        cv2.setNumThreads(opencv_threads)
