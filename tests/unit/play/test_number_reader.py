"""Reading the counters on a worker while the board settles."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.fake_game import GRID, PLAIN_SKIN, draw
from tenwater_bot.play.perceive.words import NumberReader
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.survey import survey_counters


def picture(tank):
    return draw(PLAIN_SKIN, (1, 2, 3, 4, 0, 2) * 6, tank=tank, level=9)


@pytest.mark.parametrize(("shown_at_rest", "readers"), [(9, ["worker"]), (8, ["worker", "loop"])])
def test_a_number_that_was_read_ahead_is_read_again_only_if_it_has_changed(monkeypatch, shown_at_rest, readers):
    counters, read, threads = survey_counters(picture(9), GRID).counters, Counters.read, []
    loop = threading.current_thread()

    def watched_read(*arguments):
        threads.append("loop" if threading.current_thread() is loop else "worker")
        return read(*arguments)

    monkeypatch.setattr(Counters, "read", watched_read)
    with ThreadPoolExecutor(1) as worker:
        reader = NumberReader(None, worker)
        reader.read_ahead(picture(9), GRID, counters, False, None)
        assert reader.read(picture(shown_at_rest), GRID, counters, False, None).tank.value == shown_at_rest
    assert threads == readers
