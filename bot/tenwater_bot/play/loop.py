"""The one loop behind play, hints and replay: capture, perceive, decide, guard."""

import collections
import logging
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

from tenwater_bot.devices.base import Clock, Device, bounds
from tenwater_bot.errors import (
    BrowserError,
    DesktopError,
    InstallError,
    NavigationError,
    UnavailableError,
    full_disk_message,
)
from tenwater_bot.play import endings, results
from tenwater_bot.play.actions import TICK_S, AskTank, ClickCell, Decision, Evidence, Finish, Relocate, Scroll, Start
from tenwater_bot.play.decide import decide, pause, with_tank
from tenwater_bot.play.events import AnyEvent, EndedEvent, FrameEvent, GameEvent, Listener, NoteEvent
from tenwater_bot.play.guard import Guard, Stop, Verdict
from tenwater_bot.play.hints import Hint, current_hint
from tenwater_bot.play.learner import Learner
from tenwater_bot.play.observation import DeviceSnapshot, Numbers, Observation
from tenwater_bot.play.perceive import BoardTracker, Needs
from tenwater_bot.play.planning.adviser import Advice, Adviser
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.play.state import Phase, State
from tenwater_bot.profile import Profile
from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS

FAILURES = ("unreadable", "unsettled", "stuck", "error")  # endings whose last frames are worth keeping

log = logging.getLogger(__name__)


class Loop:
    """One run, from `state` to its ending.

    `approve` is asked before the first click and at the first board, and `ask_tank` if the tank cannot be read.
    `save` is given each profile worth keeping, and `show` the hint that holds in each frame, if any.
    """

    def __init__(
        self,
        device: Device,
        clock: Clock,
        tracker: BoardTracker,
        planner: Planner,
        state: State,
        listener: Listener,
        approve: Callable[[FrameEvent], bool] = lambda _: True,
        save: Callable[[Profile], None] = lambda _: None,
        ask_tank: Callable[[], int | None] = lambda: None,
        show: Callable[[Hint | None], None] = lambda _: None,
    ) -> None:
        self._device, self._clock, self._tracker, self._planner = device, clock, tracker, planner
        self._state, self._listener, self._save, self._ask_tank = state, listener, save, ask_tank
        self._show = show
        clickable = None if state.settings.hints else device
        self._guard = Guard(clickable, clock, state.settings.patience_s, approve, device.page)
        self._began = clock.monotonic()
        self._searching = False  # whether this tick searches the whole screen
        self._ready: tuple[Observation, float] | None = None  # and when the decision on it was made
        self._learner: Learner | None = None  # these two exist once the run has started
        self._adviser: Adviser | None = None
        self._saved_levels = state.levels_cleared
        self.ended: EndedEvent | None = None

    def run(self) -> EndedEvent:
        """Play to the end, and return the last event."""
        collections.deque(self.ticks(), maxlen=0)
        assert self.ended
        return self.ended

    def ticks(self) -> Generator[None, None, None]:
        """Play, and yield after each frame. However the run ends, the profile is saved and `ended` comes last."""
        try:
            finish = yield from self._play()
        except Stop as stop:
            finish = stop.finish
        except DesktopError as error:
            finish = Finish("desktop", str(error))
        except BrowserError as error:
            finish = Finish("navigated" if isinstance(error, NavigationError) else "browser", str(error))
        except (KeyboardInterrupt, GeneratorExit):
            finish = Finish("interrupted", "interrupted")
        except BaseException as error:
            cause = str(error) if isinstance(error, InstallError) else full_disk_message(error)
            self._end(Finish("error", cause or f"internal error: {error!r}"))
            raise
        self._end(finish)

    def _play(self) -> Generator[None, None, Finish]:
        while True:
            try:
                decision = self._tick()
            except UnavailableError as error:
                self._guard.wait_for_device()
                decision = pause(self._state, str(error))
                if finish := endings.limit_reached(decision.state, self._clock.monotonic()):
                    decision = replace(decision, action=finish)
            if decision:
                self._commit(decision)
                if isinstance(decision.action, Finish):
                    return decision.action
                yield

    def _tick(self) -> Decision | None:
        """Take one frame through to its action. Return the decision that then holds, or None if it was refused."""
        advice = self._advise()
        observation = self._frame_at_rest() or self._observe()
        self._show(current_hint(self._state, observation))
        decision = decide(self._state, observation, advice)
        if self._adviser:
            self._adviser.plan_deal(decision.state, observation)
        verdict = self._guard.carry_out(decision.action, self._state.progress_at, self._observe)
        self._searching = verdict is Verdict.DONE and isinstance(decision.action, Relocate | Scroll)
        if verdict is Verdict.PAUSED:
            return pause(self._state)
        if verdict is Verdict.GAVE_UP:
            return endings.give_up(self._state, observation, advice)
        if verdict is not Verdict.DONE:
            return None
        if decision.state.phase is Phase.READY and self._state.phase is not Phase.READY:
            self._ready = observation, self._clock.monotonic()
        return decision

    def _advise(self) -> Advice | None:
        return self._adviser.advise(self._state) if self._adviser else None

    def _frame_at_rest(self) -> Observation | None:
        """Return the frame that has just made a board ready, unless planning took time. The guard looks once more."""
        ready, self._ready = self._ready, None
        return ready[0] if ready and self._clock.monotonic() - ready[1] < TICK_S else None

    def _observe(self) -> Observation:
        """Capture one frame, and perceive it."""
        state, monitors, now = self._state, self._device.monitors(), self._clock.monotonic()
        place, whole_screen = state.place, self._searching or self._tracker.suspects_alert
        frame = self._device.capture(
            place.grown(SURROUNDINGS_CELLS) if place and not whole_screen else bounds(monitors)
        )
        pointer, page = self._device.pointer, self._device.page
        view = DeviceSnapshot(
            frame, now, monitors, pointer.position() if pointer else None, page.state if page else None
        )
        for text in page.take_notes() if page else ():
            self._emit(NoteEvent(text=text))
        if view.page and view.page.dialog:
            return self._tracker.read_dialog(view.page.dialog, now)
        if not place:
            return self._tracker.find_game(view)
        is_over, wants_score = state.phase is Phase.GAME_OVER, state.settings.score is not None
        count, quick = self._count(), state.quick_result
        needs = Needs(self._searching, state.may_look_for_counters, is_over, count, wants_score, quick)
        return self._tracker.perceive(view, place, state.expected, needs)

    def _count(self) -> int | None:
        """Return what the tank should show after the pending click, if it was read before it."""
        if not (self._adviser and self._state.pending and self._state.tank.read):
            return None
        return self._adviser.estimate(results.last_count(self._state)).low

    def _commit(self, decision: Decision) -> None:
        """Take on a decision's state, and pass its events to the listener and its evidence to the learners."""
        if decision.state.phase is not self._state.phase:
            log.debug("%s -> %s", self._state.phase.name, decision.state.phase.name)
        self._state = decision.state
        for event in decision.events:
            self._emit(event)
        if isinstance(decision.action, Start):
            self._start(decision.evidence)
        elif self._learner:
            self._learner.take(decision.evidence)
        if isinstance(decision.action, AskTank) and (drops := self._ask_tank()):
            self._state = with_tank(self._state, drops)
        if self._learner and self._adviser:
            if isinstance(decision.action, ClickCell):  # the game is busy for a moment, so slow work costs no waiting
                self._adviser.think_ahead(self._state)
                self._tracker.forget_clicks()
                self._learner.learn_frames()
                if self._state.levels_cleared != self._saved_levels:
                    self._save_profile()
            self._tracker.use(self._learner.profile)

    def _start(self, evidence: Iterable[Evidence]) -> None:
        profile = self._tracker.profile
        assert profile
        self._learner = Learner(profile, self._state.settings, self._emit)
        self._learner.take(evidence)
        self._adviser = Adviser(self._learner.rules, self._planner)
        self._save_profile()

    def _save_profile(self) -> None:
        if self._learner:
            self._saved_levels = self._state.levels_cleared
            self._save(self._learner.profile_to_save())

    def _end(self, finish: Finish) -> None:
        """Count a clear that was seen and not yet recorded, save the profile, and report the ending."""
        try:
            if self._state.phase is Phase.LEVEL_END and self._state.pending and (advice := self._advise()):
                self._commit(results.record_clear(self._state, advice, Numbers(), dealt=False))
            self._save_profile()
        finally:
            state = self._state
            if is_playing := self._adviser is not None and state.phase is not Phase.GAME_OVER:
                state = state.with_game_ended(finish.ending, self._clock.monotonic())
            count = results.last_count(state)
            if self._guard.clicks > state.clicks:  # the run was cut short in mid-click
                count = replace(count, source="counted")
            tank = self._adviser.estimate(count) if self._adviser else None
            self.ended = EndedEvent(
                levels=state.levels_cleared,
                clicks=state.clicks if state.settings.hints else self._guard.clicks,
                tank=tank.low if tank else state.tank.start or 0,
                tank_source=tank.source if tank else state.tank.source,
                ended=finish.ending,
                reason=finish.reason,
                games=state.games,
                views=self._tracker.last_views if finish.ending in FAILURES else (),
            )
            try:
                if is_playing:
                    self._emit(GameEvent(game=state.games[-1]))
            finally:
                self._emit(self.ended)

    def _emit(self, event: AnyEvent) -> None:
        self._listener(event.model_copy(update={"seconds": round(self._clock.monotonic() - self._began, 3)}))
