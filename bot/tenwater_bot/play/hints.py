"""Telling whether the last hint still holds in a frame."""

from dataclasses import dataclass

from tenwater_bot.play.actions import MIN_REST_S
from tenwater_bot.play.events import FrameEvent
from tenwater_bot.play.observation import Moving, Observation, Playing
from tenwater_bot.play.state import Phase, State
from tenwater_bot.vision.geometry import Region

MAX_WOBBLING_CELLS = 3  # under and just behind the user's pointer
MAX_WOBBLE_S = 1.5


@dataclass(frozen=True, eq=False)
class Hint:
    """Advice for the board that is on the screen."""

    move: FrameEvent
    place: Region  # of the grid now
    counters: tuple[Region, ...]  # on the screen, to be left uncovered
    is_settled: bool  # the board has held for a moment

    def is_drawn_as(self, other: "Hint | None") -> bool:
        """Return whether another hint is the same advice in the same place."""
        return other is not None and other.move is self.move and other.place == self.place


def current_hint(state: State, observation: Observation) -> Hint | None:
    """Return the hint that a person has yet to act on, while the frame shows its board."""
    click, place, profile = state.pending, state.place, observation.reading.profile
    if not (state.settings.hints and state.phase is Phase.WAITING and click and place):
        return None
    is_showing = observation.scene == Playing(click.before)
    if not (is_showing or _only_wobbles(observation, click.before.cells)):
        return None
    counters = (profile.counters.tank, profile.counters.level, profile.counters.score) if profile else ()
    boxes = tuple(place.part(counter.area) for counter in counters if counter)
    return Hint(click.event, place, boxes, is_showing and observation.scene_s >= MIN_REST_S)


def _only_wobbles(observation: Observation, sizes: tuple[int, ...]) -> bool:
    """Return whether a board is unreadable only because a few drops move, as some do under the pointer."""
    grid = observation.reading.grid
    if not (grid and isinstance(observation.scene, Moving)) or observation.still_s >= MIN_REST_S:
        return False
    is_alike = grid.match.sizes == sizes and grid.match.unclear_cells <= MAX_WOBBLING_CELLS
    return is_alike and observation.scene_s < MAX_WOBBLE_S
