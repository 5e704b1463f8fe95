"""Opening a board finder that knows the saved games, and discovers any other."""

from collections.abc import Callable
from functools import partial

from tenwater_bot.reading.finder import BoardFinder, Calibrator
from tenwater_bot.storage import profiles
from tenwater_calibration.discover.grid import discover, read_afresh
from tenwater_calibration.discover.relearn import relearn

CALIBRATOR = Calibrator(discover, read_afresh, relearn, partial(relearn, if_it_differs=True))


def open_finder(profile: str | None, warn: Callable[[str], None], live: bool = False) -> BoardFinder:
    """Return a finder for the named profile alone, or for all saved ones and unknown games."""
    known = [profiles.load(profiles.path_of(profile))] if profile else profiles.load_all(warn)
    return BoardFinder(known, CALIBRATOR, new_games=not profile, live=live)
