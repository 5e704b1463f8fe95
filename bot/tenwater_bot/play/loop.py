"""The one loop behind play, hints and replay: capture, perceive, decide, guard."""

import collections
import logging
import statistics
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

from tenwater_bot.devices.base import Clock, DeviceSnapshot, Driver, bounds
from tenwater_bot.errors import (
    BrowserError,
    DesktopError,
    NavigationError,
    PhoneError,
    UnavailableError,
    describe_failure,
)
from tenwater_bot.game.board import is_cleared
from tenwater_bot.learning.tank import TankCount
from tenwater_bot.play.actions import AskTank, ClickCell, Evidence, Finish, Leave, Relocate, Scroll, Start
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide import confirmation, endings, results
from tenwater_bot.play.decide.hypotheses import Status
from tenwater_bot.play.decide.phase import Confirming, GameLost, LevelEnding, Ready, Searching
from tenwater_bot.play.decide.state import Decision, Run
from tenwater_bot.play.decide.step import decide, pause
from tenwater_bot.play.events import AnyEvent, EndedEvent, GameEvent, Listener, NoteEvent
from tenwater_bot.play.guard import Guard, Stop, Verdict
from tenwater_bot.play.hints import Hint, current_hint
from tenwater_bot.play.learner import Learner
from tenwater_bot.play.observation import Numbers, Observation
from tenwater_bot.play.perceive.perceiver import Needs, Perceiver
from tenwater_bot.play.planning.adviser import Adviser
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.play.timer import SLOW_CAPTURE_S, TICK_S, Timer
from tenwater_bot.profile import Profile
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS, Region
from tenwater_bot.vision.text.counters import Counters

FAILURES = ("unreadable", "unsettled", "unsure", "stuck", "error")  # endings whose last frames are worth keeping
FRESH_SHARE = 0.25  # of a capture's time, for which a frame is used again in place of a new one
TIMED_CAPTURES = 5  # the latest, whose median is the device's capture time

log = logging.getLogger(__name__)


class Loop:
    """One run, from the state `run` to its ending.

    `approve` is asked before the first click and at the first board, and `ask_tank` if the tank cannot be read.
    `save` is given what has been learnt, and whether the game has confirmed it. `show` is given the hint that holds in
    each frame, if any.
    """

    def __init__(
        self,
        driver: Driver,
        clock: Clock,
        perceiver: Perceiver,
        planner: Planner,
        run: Run,
        listener: Listener,
        approve: Callable[[Sighting], bool] = lambda _: True,
        save: Callable[[Profile, bool], None] = lambda *_: None,
        ask_tank: Callable[[], int | None] = lambda: None,
        show: Callable[[Hint | None], None] = lambda _: None,
    ) -> None:
        self._driver, self._clock, self._perceiver, self._planner = driver, clock, perceiver, planner
        self._run, self._listener, self._save, self._ask_tank = run, listener, save, ask_tank
        self._show = show
        self._guard = Guard(driver, clock, run.player.needs_mouse, run.settings.patience_s, approve)
        self._began = clock.monotonic()
        self._searching = False  # whether this tick searches the whole screen
        self._ready: tuple[Observation, Timer] | None = None  # and for how long it is fresh
        self._capture_times: collections.deque[float] = collections.deque(maxlen=TIMED_CAPTURES)
        self._captured_at = self._began  # when the latest capture ended
        self._learner: Learner | None = None  # these two exist once the run has started
        self._adviser: Adviser | None = None
        self._saved = run.levels_cleared, False  # the levels, and whether the profile was confirmed, at the last save
        self._counters, self._counted_clicks = Counters(), 0  # as the run last took them from the learner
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
        except PhoneError as error:
            finish = Finish("phone", str(error))
        except BrowserError as error:
            finish = Finish("navigated" if isinstance(error, NavigationError) else "browser", str(error))
        except (KeyboardInterrupt, GeneratorExit):
            finish = Finish("interrupted", tr("you stopped it"))
        except BaseException as error:
            self._end(Finish("error", describe_failure(error)))
            raise
        self._end(finish)

    def _play(self) -> Generator[None, None, Finish]:
        while True:
            try:
                decision = self._tick()
            except UnavailableError as error:
                self._guard.wait_for_device()
                decision = pause(self._run, str(error))
                if finish := endings.limit_reached(decision.run, self._clock.monotonic()):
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
        self._show(current_hint(self._run, observation))
        decision = decide(self._run, observation, advice)
        if self._adviser:
            self._adviser.plan_deal(decision.run, observation)
        verdict = self._guard.carry_out(
            decision.action, self._run.stall.since, lambda: self._last_look(observation), decision.run.taps
        )
        decision = replace(decision, run=replace(decision.run, capabilities=self._run.capabilities))
        self._searching = verdict is Verdict.DONE and isinstance(decision.action, Relocate | Scroll)
        if verdict is Verdict.PAUSED:
            return pause(self._run, self._guard.why_paused)
        if verdict is Verdict.GAVE_UP:
            return endings.give_up(self._run, observation, advice)
        if verdict is not Verdict.DONE:
            return None
        if isinstance(decision.run.phase, Ready) and not isinstance(self._run.phase, Ready):
            fresh_s = FRESH_SHARE * self._run.capabilities.capture_s
            self._ready = observation, Timer(self._clock.monotonic(), max(TICK_S, fresh_s))
        return decision

    def _advise(self) -> Advice | None:
        return self._adviser.advise(self._run) if self._adviser else None

    def _frame_at_rest(self) -> Observation | None:
        """Return the frame that has just made a board ready, unless planning took time. The guard looks once more."""
        ready, self._ready = self._ready, None
        return ready[0] if ready and not ready[1].reached(self._clock.monotonic()) else None

    def _last_look(self, latest: Observation) -> Observation:
        """Take a fresh frame, unless it would be nearly as old when it came as the latest is now.

        That holds on a slow device, and where a capture has to wait for the game's next frame.
        """
        device, age_s = self._run.capabilities, self._clock.monotonic() - self._captured_at
        is_slow = device.capture_s >= SLOW_CAPTURE_S
        fresh_s = FRESH_SHARE * device.capture_s if is_slow else TICK_S if device.redraws else 0
        return latest if age_s < fresh_s else self._observe()

    def _capture(self, area: Region) -> DeviceSnapshot:
        """Take a snapshot, and tell the run and the guard how long one takes."""
        snapshot = self._driver.snapshot(area, self._clock.monotonic())
        self._captured_at = self._clock.monotonic()
        self._capture_times.append(self._captured_at - snapshot.time)
        times = self._capture_times
        capture_s = statistics.median_low(times) if len(times) > 1 else 0  # the first may have waited for a page
        self._guard.allow_for(capture_s)
        self._run = replace(self._run, capabilities=self._run.capabilities._replace(capture_s=capture_s))
        return snapshot

    def _observe(self) -> Observation:
        """Capture one frame, and perceive it."""
        run, is_searching = self._run, isinstance(self._run.phase, Searching)
        whole_screen = is_searching or self._searching or self._perceiver.suspects_alert
        area = bounds(self._driver.monitors()) if whole_screen else run.place.grown(SURROUNDINGS_CELLS)
        snapshot = self._capture(area)
        for text in snapshot.notes:
            self._emit(NoteEvent(text=text))
        if snapshot.dialog:
            return self._perceiver.read_dialog(snapshot.dialog, snapshot.time)
        if is_searching:
            return self._perceiver.find_game(snapshot, run.pictures)
        expected = () if isinstance(run.phase, Confirming) else run.expected  # a first board gets a closer look
        return self._perceiver.perceive(snapshot, run.place, expected, self._needs(run))

    def _needs(self, run: Run) -> Needs:
        """Return the slow work for this frame. After a top-up the tank is found by what has changed, with no search."""
        click, game, adviser = run.click, run.game, self._adviser
        is_first_burst = click and click.is_chain and run.hypotheses.max_size is not Status.CONFIRMED
        return Needs(
            search=self._searching,
            counters=isinstance(run.phase, Confirming) or is_cleared(game.board) or bool(click and click.is_chain),
            restart=isinstance(run.phase, GameLost),
            tank=adviser.estimate(results.last_count(run)).low if adviser and click and game.tank.read else None,
            score=run.settings.score is not None,
            at_once=run.pace.quick_result(click, game.board),
            may_grow=(click.before, click.cell) if click and is_first_burst else None,
        )

    def _commit(self, decision: Decision) -> None:
        """Take on a decision's run, and pass its events to the listener and its evidence to the learners."""
        if type(decision.run.phase) is not type(self._run.phase):
            log.debug("%s -> %s", type(self._run.phase).__name__, type(decision.run.phase).__name__)
        self._run = decision.run
        for event in decision.events:
            self._emit(event)
        if isinstance(decision.action, Start):
            self._start(decision.evidence)
        elif isinstance(decision.action, Leave):
            self._learner = self._adviser = None
            self._counters, self._counted_clicks = Counters(), 0
        elif self._learner:
            self._learner.take(decision.evidence)
        if isinstance(decision.action, AskTank) and (drops := self._ask_tank()):
            self._run = self._run.with_game(tank=TankCount(drops, "given"))
        if self._learner and self._adviser:
            if isinstance(decision.action, ClickCell):  # the game is busy for a moment, so slow work costs no waiting
                self._adviser.think_ahead(self._run)
                self._perceiver.forget_clicks()
                self._learner.learn_frames()
            self._take_counters(self._learner)
            is_idle = isinstance(decision.action, ClickCell)
            if is_idle and self._saved != (self._run.levels_cleared, self._run.hypotheses.may_save):
                self._save_profile()
            self._perceiver.use(self._learner.profile)

    def _take_counters(self, learner: Learner) -> None:
        """Tell the run what the learner has found out about the tank's place."""
        before, has_counted = self._counters, learner.counted_clicks > self._counted_clicks
        self._counters, self._counted_clicks = learner.profile.counters, learner.counted_clicks
        if has_counted or self._counters != before:
            decision = confirmation.with_counters(self._run, before, self._counters, has_counted)
            self._run = decision.run
            for event in decision.events:
                self._ready = None
                self._emit(event)

    def _start(self, evidence: Iterable[Evidence]) -> None:
        profile = self._perceiver.profile
        assert profile
        self._learner = Learner(profile, self._run.settings, self._emit)
        self._learner.take(evidence)
        self._adviser = Adviser(self._learner.rules, self._planner)
        self._save_profile()

    def _save_profile(self) -> None:
        if self._learner:
            self._saved = self._run.levels_cleared, self._run.hypotheses.may_save
            self._save(self._learner.profile_to_save(), self._run.hypotheses.may_save)

    def _end(self, finish: Finish) -> None:
        """Count a clear that was seen and not yet recorded, save the profile, and report the ending."""
        try:
            if isinstance(phase := self._run.phase, LevelEnding) and phase.click and (advice := self._advise()):
                self._commit(results.record_clear(self._run.entering(phase), advice, Numbers(), dealt=False))
            self._save_profile()
        finally:
            run = self._run
            if is_playing := self._adviser is not None and not isinstance(run.phase, GameLost):
                run = run.with_game_ended(finish.ending, self._clock.monotonic())
            count, clicks = results.last_count(run), sum(game.clicks for game in run.games)
            if self._guard.clicks > clicks or not count.complete:  # cut short in mid-click, or before a reward
                count = replace(count, source="counted")
            tank = self._adviser.estimate(count) if self._adviser else None
            self.ended = EndedEvent(
                levels=run.levels_cleared,
                clicks=max(clicks, self._guard.clicks),
                tank=tank.low if tank else count.start or 0,
                tank_source=tank.source if tank else count.source,
                ended=finish.ending,
                reason=finish.reason,
                games=run.games,
                views=tuple(self._perceiver.last_views) if finish.ending in FAILURES else (),
            )
            try:
                if is_playing:
                    self._emit(GameEvent(game=run.games[-1], is_confirmed=run.hypotheses.is_game))
            finally:
                self._emit(self.ended)

    def _emit(self, event: AnyEvent) -> None:
        self._listener(event.replace(seconds=round(self._clock.monotonic() - self._began, 3)))
