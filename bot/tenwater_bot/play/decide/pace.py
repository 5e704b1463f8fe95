"""When a board is at rest, and which waits a game does not need.

A game may ignore a click during its animation, or even charge for it. So a wait is left out only after a sign
that it is not needed, and all are kept again once a click goes unanswered.

- Once a top-up of some size has shown no animation, the next click follows such a top-up as soon as a few frames
  agree. One frame is not enough, since a short animation may have passed unseen while the button was held.
- Where each capture makes the game draw, two equal frames show that it has stopped. Once a top-up of some size has been
  watched to its end there, the next one gets as long as that took, and those two frames.
- Where drops wobble after they have grown, the bot rests the pointer on the next drop. If that drop wobbles too and the
  game takes the click meanwhile, a click after a top-up waits only for the drop to grow. A click after a chain, or one
  that depends on fine timing, still waits for stillness.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.play.decide.click import Change, PendingClick
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.timer import MIN_REST_S

# How long a board must be still. The less it was expected, the longer.
STILL_S: dict[Change, float] = {
    "predicted": MIN_REST_S, "possible": 0.35, "new level": 0.35, "none": 0.35, "unexplained": 1.0,
}  # fmt: skip
WOBBLE_S = 1.2  # more of one steady reading, when the picture does not come to rest
GROWTH_S = 0.3  # more of one steady reading where motion does no harm: a drop that is still growing takes no click
RESTLESS_WAITS = 2  # in a row, after which the game's drops are known never to rest
PROMPT_S = 0.25  # from a click to the first frame with its result. An animation may have been missed before a later one


@dataclass(frozen=True)
class Pace:
    """What a game has shown about the waits that it needs."""

    restless_waits: int = 0  # in a row, that ended with the drops still moving
    notice_stay_s: float = 0  # how long a notice has been seen to stay before it closed by itself
    notice_closing_s: float = 0  # how much of that came after a press, which may have closed it after all
    is_careful: bool = False  # a click has gone unanswered, so no wait is left out any more
    watched_s: Mapping[int, float] = field(default_factory=dict)  # by size: how long a top-up that needs no rest moves
    top_up_s: float = 0  # the longest that the picture has moved on, once it showed a top-up's result
    takes_clicks_in_motion: bool = False
    tank_searches: int = 0  # top-ups that were given the time to show which number is the tank
    hovers: int = 0  # the times that the pointer was rested on a drop, to find that out
    hovered_at: float | None = None  # if it rests there now
    last_click: Cell | None = None
    shown_at: float | None = None  # when its result first showed, if it was a top-up

    @property
    def never_rests(self) -> bool:
        return self.restless_waits >= RESTLESS_WAITS

    def quick_result(self, click: PendingClick | None, board: Board | None) -> Board | None:
        """Return the last top-up's result, if it may be clicked on before it is still. `board` was last at rest."""
        if not (self._is_watched(click) or self.takes_clicks_in_motion or self.hovered_at is not None):
            return None
        if not click:
            return None if self.shown_at is None else board
        return None if click.is_chain else click.predicted

    def is_at_rest(self, click: PendingClick | None, seen: Observation, needed_s: float, redraws: bool) -> bool:
        """Return whether a board is at rest. In a game that is not known, that takes `needed_s` of stillness."""
        is_expected = needed_s == STILL_S["predicted"]
        has_stopped = seen.still_s > 0 or (redraws and seen.is_unchanged)
        has_played = click and self._shown_s(seen) >= self.watched_s.get(click.before[click.cell], math.inf)
        if seen.still_s >= needed_s or (is_expected and has_played and has_stopped):
            return True
        if seen.scene_s >= needed_s + (GROWTH_S if self.never_rests else WOBBLE_S):
            return True
        grown_s = max(needed_s + GROWTH_S, self.top_up_s / 2)  # a game that runs slowly also grows its drops slowly
        is_wobble = self.takes_clicks_in_motion and self.shown_at is not None  # after a chain, droplets may be moving
        return is_expected and is_wobble and self._shown_s(seen) >= grown_s

    def after_rest(self, seen: Observation, needed_s: float) -> Self:
        """Take in whether a wait has ended in stillness."""
        if seen.still_s >= needed_s:
            return replace(self, restless_waits=0)
        return replace(self, restless_waits=self.restless_waits + (seen.scene_s >= needed_s + WOBBLE_S))

    def after_top_up(self, click: PendingClick, seen: Observation, needed_s: float, redraws: bool) -> Self:
        """Take in how the game has animated a top-up of the bot's own."""
        is_still, shown_s = seen.still_s >= needed_s, self._shown_s(seen)
        moved_s = shown_s - seen.still_s
        was_watched = is_still and (redraws if moved_s > 0 else seen.time - shown_s - click.time < PROMPT_S)
        return replace(
            self,
            watched_s={**self.watched_s, click.before[click.cell]: moved_s} if was_watched else self.watched_s,
            top_up_s=max(self.top_up_s, moved_s) if is_still else self.top_up_s,
            takes_clicks_in_motion=self.takes_clicks_in_motion or click.is_on_moving_drop,
        )

    def after_unanswered_click(self) -> "Pace":
        """Forget which waits the game seemed not to need."""
        return Pace(
            restless_waits=self.restless_waits,
            notice_stay_s=self.notice_stay_s,
            notice_closing_s=self.notice_closing_s,
            tank_searches=self.tank_searches,
            is_careful=True,
        )

    def _is_watched(self, click: PendingClick | None) -> bool:
        return click is not None and click.before[click.cell] in self.watched_s

    def _shown_s(self, seen: Observation) -> float:
        """Return for how long the board has shown. After a top-up, a frame that a wobble blurs does not count."""
        return seen.scene_s if self.shown_at is None else seen.time - self.shown_at
