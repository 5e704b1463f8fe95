"""Readers as the commands make them, with no saved profiles."""

from tenwater_bot.reading.finder import BoardFinder
from tenwater_calibration.finder import CALIBRATOR


def reader(*profiles, live=False):
    """For these profiles alone, as with --profile, or else for any game."""
    return BoardFinder(profiles, CALIBRATOR, new_games=not profiles, live=live)


def profile_of(picture):
    reading = reader().find(picture)
    assert reading.board, reading.why
    return reading.profile
