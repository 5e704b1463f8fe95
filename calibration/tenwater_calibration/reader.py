"""Opening a reader that knows the saved games, and discovers any other."""

from collections.abc import Callable

from tenwater_bot.play.reader import Reader
from tenwater_bot.storage import profiles
from tenwater_calibration.discover.grid import discover_profile


def open_reader(profile: str | None, warn: Callable[[str], None]) -> Reader:
    """Return a reader for the named profile alone, or for all saved ones and unknown games."""
    if profile:
        return Reader([profiles.load(profiles.path_of(profile))])
    return Reader(profiles.load_all(warn), discover_profile)
