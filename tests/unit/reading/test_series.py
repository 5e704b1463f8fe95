"""Reading pictures ahead, on several threads."""

import itertools
import threading

import cv2
import numpy as np
import pytest

from support.samples import SCREENSHOTS
from tenwater_bot.reading import series
from tenwater_bot.reading.pictures import read_picture
from tenwater_bot.storage.images import load_image
from tenwater_calibration.finder import open_finder

POND, NEON = (load_image(SCREENSHOTS / f"{name}.png") for name in ("pond", "neon"))


@pytest.fixture(autouse=True)
def three_threads(monkeypatch):
    monkeypatch.setattr(series, "THREADS", 3)


def nearly_cleared(picture):
    """The board with its second cell, which is empty, copied over all but the first and the last."""
    sparse = picture.copy()
    for row, column in list(itertools.product(range(157, 697, 90), range(125, 665, 90)))[1:-2]:
        sparse[row : row + 90, column : column + 90] = picture[157:247, 215:305]
    return sparse


def test_each_picture_is_read_with_what_the_earlier_ones_taught():
    pictures = [nearly_cleared(NEON), NEON, nearly_cleared(NEON), None, POND, nearly_cleared(NEON), POND]
    alone = open_finder(None, print)
    expected = [None if it is None else read_picture(alone, it).model_dump() for it in pictures]
    results = list(series.read_series(open_finder(None, print), enumerate(pictures)))
    assert [(label, seen and seen.model_dump()) for label, _, seen in results] == list(enumerate(expected))
    assert expected[0]["board"] is None and expected[2]["board"] is not None


@pytest.mark.parametrize(("side", "most"), [(10, series.MAX_WAITING), (5000, 1)])
def test_few_pictures_are_held_and_leaving_early_stops_the_threads(monkeypatch, side, most):
    loaded, is_full, opencv_threads = [], threading.Event(), cv2.getNumThreads()

    def pictures():
        for number in itertools.count(1):
            loaded.append(number)
            if number == most:
                is_full.set()
            yield number, np.zeros((side, side, 3), np.uint8)

    monkeypatch.setattr(series, "read_picture", lambda finder, _: is_full.wait() and finder._before_search())
    results = series.read_series(open_finder(None, print), pictures())
    assert next(results)[0] == 1 and len(loaded) == most
    results.close()
    assert cv2.getNumThreads() == opencv_threads
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("reading")]
