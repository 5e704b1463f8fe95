"""Telling whether the last hint still holds in a frame."""

from dataclasses import dataclass

from tenwater_bot.play.decide.phase import LevelEnding
from tenwater_bot.play.decide.state import Run
from tenwater_bot.play.events import Suggestion
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import MIN_REST_S
from tenwater_bot.vision.geometry import Array, Grid, Region, grid_of
from tenwater_bot.vision.motion import differs
from tenwater_bot.vision.screens.table import MOVING

MAX_WOBBLING_CELLS = 3  # under and just behind the user's pointer
MAX_WOBBLE_S = 1.5


@dataclass(frozen=True, eq=False)
class Hint:
    """Advice for the board that is on the screen."""

    move: Suggestion
    place: Grid  # of the grid now
    counters: tuple[Region, ...]  # on the screen, to be left uncovered
    is_settled: bool  # the board has held for a moment
    view: Array | None = None  # of the board, if it is still

    def is_drawn_as(self, other: "Hint | None") -> bool:
        """Return whether another hint is the same advice in the same place, over the same picture.

        A drawing hides a little of the board. So once the picture rests with any change, it is read again without.
        """
        if other is None or other.move is not self.move or other.place != self.place:
            return False
        return other.view is None or (self.view is not None and not differs(grid_of(self.view), grid_of(other.view)))


def current_hint(run: Run, observation: Observation) -> Hint | None:
    """Return the hint that a person has yet to act on, while the frame shows its board."""
    click, place, profile = run.click, run.place, observation.reading.profile
    if not (click and click.event.is_advice) or isinstance(run.phase, LevelEnding):
        return None
    is_showing = observation.scene.board == click.before
    if not (is_showing or _only_wobbles(observation, click.before.cells)):
        return None
    counters = (profile.counters.tank, profile.counters.level, profile.counters.score) if profile else ()
    boxes = tuple(place.part(counter.area) for counter in counters if counter)
    grid = observation.reading.grid if observation.still_s >= MIN_REST_S else None
    is_settled = is_showing and observation.scene_s >= MIN_REST_S
    return Hint(click.event, place, boxes, is_settled, grid.view if grid else None)


def _only_wobbles(observation: Observation, sizes: tuple[int, ...]) -> bool:
    """Return whether a board is unreadable only because a few drops move, as some do under the pointer."""
    grid = observation.reading.grid
    if not (grid and observation.scene.rule is MOVING) or observation.still_s >= MIN_REST_S:
        return False
    is_alike = grid.match.sizes == sizes and grid.match.unclear_cells <= MAX_WOBBLING_CELLS
    return is_alike and observation.scene_s < MAX_WOBBLE_S
