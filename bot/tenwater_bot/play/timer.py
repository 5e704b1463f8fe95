"""A timer, and the durations that several parts of the loop must agree on."""

import math
from typing import NamedTuple

TICK_S = 0.015  # between frames, while a board may be about to come to rest
SLOW_TICK_S = 0.1  # between frames, while something is in the way
MIN_REST_S = 0.1  # that a board holds before anything is concluded from it
RESPONSE_S = 6.0  # that a game is given to answer a click. A frozen one may only have queued it
LONGEST_CHAIN_S = 15.0
SLOW_CAPTURE_S = 0.5  # from this on, a short animation can pass between two frames
CAPTURES_PER_ANSWER = 3  # the frame that a click was planned on, the last look, and the first that can show its result


def response_s(capture_s: float) -> float:
    """Return how long a click's answer is awaited, from the frame that the click was planned on."""
    return RESPONSE_S + CAPTURES_PER_ANSWER * capture_s


class Timer(NamedTuple):
    """A wait that has begun. By default it is long over."""

    started_at: float = -math.inf
    limit_s: float = 0

    def reached(self, now: float) -> bool:
        return now - self.started_at >= self.limit_s
