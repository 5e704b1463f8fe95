"""The part of the decision that scrolls a web page, to find the game and to bring all of it into view."""

from dataclasses import replace

from tenwater_bot.play.actions import Decision, Scroll
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.state import State
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.dialogs import NEAR_CELLS

LOOK_S = 1.0  # at each part of the page, at the least
MISSING_S = 4.0  # that a running game must be out of sight before the page is searched for it


def look_further(state: State, observation: Observation, after_s: float = LOOK_S) -> Decision | None:
    """Scroll on, once a scene has lasted and its words have been read."""
    has_looked = state.scrolled_at is None or observation.time - state.scrolled_at >= LOOK_S
    if not (state.settings.browser and has_looked) or observation.scene_s < after_s or observation.is_reading:
        return None
    return Decision(replace(state, scrolled_at=observation.time, is_centred=False), Scroll())


def centre(state: State, observation: Observation, place: Region) -> Decision | None:
    """Scroll a new board to the middle, unless the page opened with room all round it.

    A grid at the edge may be a row out, with its last row beyond the edge, and its counters may be out of sight.
    """
    if not (state.settings.browser and observation.frame) or state.is_centred:
        return None
    if state.scrolled_at is None and observation.frame.area.encloses(place.grown(NEAR_CELLS)):
        return None
    return Decision(replace(state, scrolled_at=observation.time, is_centred=True), Scroll(place.centre))
