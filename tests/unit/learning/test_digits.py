import itertools

import cv2
import numpy as np
import pytest

from tenwater_bot.learning.digits import DigitLearner
from tenwater_bot.vision.geometry import Region

GRID = Region(50, 50, 360, 360)


def counter(text):
    picture = np.full((500, 700, 3), 230, np.uint8)
    cv2.putText(picture, str(text), (480, 100), 0, 1.2, (30, 20, 20), 2, cv2.LINE_AA)
    return picture


@pytest.mark.parametrize(("start", "given"), [(10, None), (23, None), (37, 37)])
def test_digits_are_learnt_from_a_count_down(start, given):
    learner = DigitLearner(None)
    for tank in range(start, start - 9, -1):
        learner.step(counter(tank), counter(tank - 1), GRID, given and tank)
    assert [learner.meter.read(counter(value), GRID) for value in (7, 48, 105, 236, "NINE")] == [7, 48, 105, 236, None]


def test_a_number_with_a_spoilt_digit_is_not_read():
    learner = DigitLearner(None)
    learner.step(counter(10), counter(9), GRID, None)
    spoilt = cv2.rectangle(counter(19), (508, 60), (520, 100), (30, 20, 20), -1)
    assert [learner.meter.read(picture, GRID) for picture in (counter(19), spoilt)] == [19, None]


def test_a_tank_in_words_is_not_taken_for_digits():
    learner, words = DigitLearner(None), ["TEN", "NINE", "EIGHT", "SEVEN", "SIX", "FIVE", "FOUR"]
    for before, after in itertools.pairwise(words):
        learner.step(counter(before), counter(after), GRID, None)
        assert learner.meter is None


def shown(learner, *numbers):
    for before, after in itertools.pairwise(numbers):
        learner.step(counter(before), counter(after), GRID, None)
    return learner


@pytest.mark.parametrize("frames", [(7, 7, 5, 4), (7, 5, 4), (7, 8, 7)], ids=["late", "skipped", "risen"])
def test_one_odd_frame_erases_no_digit(frames):
    learner = shown(shown(DigitLearner(None), *range(10, 0, -1)), *frames)
    assert [learner.meter.read(counter(value), GRID) for value in (1234, 5678, 90)] == [1234, 5678, 90]


def test_a_late_frame_teaches_no_wrong_digit():
    learner = shown(DigitLearner(None), 10, 9, 8, 8, 6, 5)
    assert [learner.meter.read(counter(value), GRID) for value in (8, 7, 6)] == [8, None, None]


def test_a_digit_that_was_learnt_wrongly_is_mended():
    learner = shown(DigitLearner(None), 10, 9, 7)
    assert learner.meter.read(counter(7), GRID) == 8
    for _ in range(3):
        shown(learner, *range(10, 0, -1))
    assert [learner.meter.read(counter(value), GRID) for value in (1234, 5678, 90)] == [1234, 5678, 90]


def test_a_number_that_has_stopped_counting_is_given_up():
    assert shown(DigitLearner(None), 10, 9, 9, 9, 9).meter is None


def test_a_digit_with_a_thin_line_on_it_is_not_read():
    meter = shown(DigitLearner(None), 10, 9).meter
    assert meter.read(cv2.line(counter(1), (490, 90), (600, 90), (30, 20, 20), 1), GRID) is None


def test_a_tank_outside_the_picture_is_not_read():
    meter = shown(DigitLearner(None), 10, 9).meter
    assert meter.glyphs_in(counter(10), GRID) and not meter.glyphs_in(counter(10)[:, :491], GRID)
