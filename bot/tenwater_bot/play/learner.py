"""Handing evidence to the learners, and making a new profile of what they learn."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from tenwater_bot.game.moves import Move
from tenwater_bot.learning.counters import CounterLearner
from tenwater_bot.learning.rules import RulesLearner
from tenwater_bot.learning.skin import SkinLearner
from tenwater_bot.play.actions import ConfirmedFrames, Evidence, WayToClick
from tenwater_bot.play.decide.state import Settings
from tenwater_bot.play.events import Listener, NoteEvent
from tenwater_bot.profile import Profile
from tenwater_bot.reading.reading import Relearnt
from tenwater_bot.translation import tr
from tenwater_bot.vision.board.skin import Skin
from tenwater_bot.vision.text.counters import Counters

log = logging.getLogger(__name__)


class Learner:
    """Owns the profile during a run."""

    def __init__(self, profile: Profile, settings: Settings, emit: Listener) -> None:
        self.profile, self._emit = profile, emit
        self.rules = RulesLearner(profile.play, settings.rules, settings.rivals, profile.skin.shape)
        self._counters, self._skin = CounterLearner(), SkinLearner()
        self._frames: list[ConfirmedFrames] = []
        self._first_look: Skin | None = None  # once the backdrop has changed. The next run will meet this one

    def take(self, evidence: Iterable[Evidence]) -> None:
        """Learn from moves and notices at once, since the next plan depends on them. Frames are kept for later.

        Frames in which the tank has failed to count are not kept waiting, since plans rest on the tank.
        """
        for item in evidence:
            if isinstance(item, ConfirmedFrames):
                self._frames.append(item)
                if item.has_counted is False:
                    self.learn_frames()
            elif isinstance(item, Move):
                self._learn_move(item)
            elif isinstance(item, Counters):
                self.profile = replace(self.profile, counters=item)
            elif isinstance(item, WayToClick):
                self.profile = replace(self.profile, needs_taps=item.needs_taps)
            elif isinstance(item, Skin):
                self._use_skin(item)
            elif isinstance(item, Relearnt):
                if item.new_backdrop and not self.profile.skin.alternatives:
                    self._first_look = self._first_look or self.profile.skin
                self._use_skin(item.skin)
            else:
                log.debug("remembering the mark %s at %s", item.name, item.mark.area)
                self.profile = replace(self.profile, marks={**self.profile.marks, item.name: item.mark})

    def learn_frames(self) -> None:
        """Learn from the kept frames. This is called just after a click, while the game answers it."""
        while self._frames:
            self._learn_frames(self._frames.pop(0))

    @property
    def counted_clicks(self) -> int:
        """Return how many clicks the tank has been seen to count."""
        return self._counters.counted_clicks

    def profile_to_save(self) -> Profile:
        return replace(self.profile, skin=self._first_look or self.profile.skin, play=self.rules.record())

    def _use_skin(self, skin: Skin) -> None:
        self.profile, self._skin, self._frames = replace(self.profile, skin=skin), SkinLearner(), []
        if skin.shape != self.rules.shape:
            self.rules.reshape(skin.shape)
            self._first_look = None

    def _learn_move(self, move: Move) -> None:
        if self.profile.skin.alternatives:  # its boards are a guess
            return
        had_payouts = self.rules.explains_tank
        self.rules.observe(move)
        if had_payouts and not self.rules.explains_tank:
            self._emit(
                NoteEvent(text=tr("no payouts that the bot knows fit the tank's readings, so it counts on none"))
            )
        if self.rules.needs_fit():
            self._emit(NoteEvent(text=tr("fitting the rules to the chains seen so far")))
            self.rules.fit()

    def _learn_frames(self, frames: ConfirmedFrames) -> None:
        before, after, reading = frames.before.frame, frames.after.frame, frames.after.reading
        if not (before and after and reading.grid and reading.board):
            return
        skin = self._skin.improve(self.profile.skin, reading.grid.view, reading.board, frames.cell)
        counters = self.profile.counters
        if frames.cost_one_drop and before.area == after.area:
            grid, gap_s = reading.grid.region, frames.after.time - frames.before.time
            counters = self._counters.step(counters, before.pixels, after.pixels, grid, frames.has_counted, gap_s)
        self.profile = replace(self.profile, skin=skin, counters=counters)
