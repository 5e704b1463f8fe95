"""The one loop behind `run`, `demo` and hints: wait for a board, plan, click, compare."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from tenwater_bot.devices.base import Clock, Mouse, Screen
from tenwater_bot.errors import DesktopError
from tenwater_bot.game.rules import Rules
from tenwater_bot.play.adviser import Adviser, describe
from tenwater_bot.play.events import AnyEvent, EndedEvent, Listener, MoveEvent, NoteEvent
from tenwater_bot.play.hands import Hands
from tenwater_bot.play.planner import Planner
from tenwater_bot.play.reader import Reader, Reading
from tenwater_bot.play.review import Review
from tenwater_bot.play.stop import Stop
from tenwater_bot.play.tally import Tally, Turn
from tenwater_bot.play.waiting import Waiting
from tenwater_bot.play.watch import Watch

FIRST_PATIENCE = 10.0  # seconds in which to bring the game to the front
SECOND_LOOK = 0.4  # seconds after which a first sighting has to read the same


@dataclass(frozen=True)
class Settings:
    rules: Rules | None = None
    tank: int | None = None
    levels: int | None = None
    minutes: float | None = None
    games: int = 1
    patience: float = 60  # seconds without a readable board
    once: bool = False  # plan one move and stop


class Loop:
    """With no mouse it only advises. `approve` is asked once, and `save` is called when there is news to keep."""

    def __init__(
        self,
        screen: Screen,
        mouse: Mouse | None,
        clock: Clock,
        reader: Reader,
        settings: Settings,
        listener: Listener,
        approve: Callable[[MoveEvent], bool] = lambda _: True,
        save: Callable[[], None] = lambda: None,
    ) -> None:
        self._clock, self._reader, self._settings, self._listener = clock, reader, settings, listener
        self._approve, self._save = approve, save
        self._began = clock.monotonic()
        self._watch = Watch(screen, clock, reader)
        self._hands = Hands(mouse, screen, clock) if mouse else None
        self._waiting = Waiting(self._watch, self._hands, clock, self._emit, settings.patience)
        self._planner = Planner()
        self._tally = Tally(settings.tank)

    def run(self) -> EndedEvent:
        try:
            self._begin()
            try:
                self._play_games()
            finally:
                self._keep()
        except Stop as error:
            stop = error
        except DesktopError as error:
            stop = Stop("desktop", str(error))
        except KeyboardInterrupt:
            stop = Stop("interrupted", "interrupted")
        self._planner.close()
        tally, failed = self._tally, stop.ending in ("unreadable", "unsettled", "stuck")
        views = list(self._watch.last_views) if failed else []
        ended = EndedEvent(
            levels=tally.levels, clicks=tally.clicks, tank=tally.tank, ended=stop.ending, reason=str(stop), views=views
        )
        self._emit(ended)
        return ended

    def _begin(self) -> None:
        reading = self._find()
        self._reader.keep_to(self._reader.profile)
        self._adviser = Adviser(self._reader.profile, self._settings.rules, self._planner, self._emit)
        self._review = Review(self._watch, self._tally, self._adviser, self._waiting.obstacles, self._emit)
        if not self._approve(describe(reading, self._watch.place, None)):
            raise Stop("declined", "nothing was clicked. Agree when asked, or pass --yes")
        if self._settings.minutes is not None:
            self._waiting.deadline = self._clock.monotonic() + 60 * self._settings.minutes
        self._keep()

    def _find(self) -> Reading:
        """A game is taken up only from a board that holds still: droplets would be learnt as background."""
        known = self._reader.profiles
        for attempt in itertools.count():
            if self._hands:
                self._hands.user_has_mouse()
            first = self._watch.search()
            self._clock.sleep(SECOND_LOOK)
            if first.board:
                if first.board.drops and self._watch.poll().board == first.board:
                    return first
                if self._reader.profile not in known:
                    self._reader.forget(self._reader.profile)
            why = first.why or "the board is empty or moving"
            if self._clock.monotonic() - self._began > min(FIRST_PATIENCE, self._settings.patience):
                break
            if not attempt:
                self._emit(NoteEvent(text=f"waiting: {why}. Bring the game to the front, with a level dealt"))
        raise Stop("no-board", f"{why}. Start a new level and try again, or run `tenwater-bot calibrate`")

    def _play_games(self) -> None:
        for game in range(1, self._settings.games + 1):
            try:
                while True:
                    self._step(self._waiting.for_board(self._tally.turn))
            except Stop as stop:
                if stop.ending != "lost" or game == self._settings.games:
                    raise
                self._restart()

    def _restart(self) -> None:
        if not self._waiting.obstacles or "restart" not in self._reader.profile.marks:
            raise Stop("lost", "the game is over. To play on, mark its restart button with `tenwater-bot calibrate`")
        self._emit(NoteEvent(text="the game is over: starting another"))
        self._waiting.for_new_game()
        self._tally.new_game(None)

    def _step(self, reading: Reading) -> None:
        assert reading.board
        tally, rested, settled = self._tally, self._watch.settling.still_since, self._clock.monotonic()
        around = self._watch.around()
        last, read = tally.turn, self._review.compare(reading, around)
        if tally.levels == self._settings.levels:
            raise Stop("levels", f"cleared {tally.levels} level{'s' * (tally.levels != 1)}")
        if tally.exact and tally.tank < 1:
            raise Stop("lost", "the tank is empty and the game is over")
        compared = self._clock.monotonic()
        seen = self._adviser.advise(describe(reading, self._watch.place, read), tally.tank, tally.exact)
        assert seen.click and seen.predicted
        planned, point = self._clock.monotonic(), self._watch.place.centre_of(seen.click.position)
        if self._hands:
            if not self._hands.click(point, lambda: self._watch.poll().board == reading.board):
                self._waiting.last_board = reading.board
                self._watch.start_afresh()
                return
            tally.clicks += 1
            waits = {"settle": settled - rested, "compare": compared - settled, "plan": planned - compared}
            seen.waits = {name: round(seconds, 4) for name, seconds in waits.items()}
        tally.turn = Turn(
            reading.board,
            seen.click,
            seen.predicted,
            tally.tank,
            read,
            self._clock.monotonic(),
            around,
            self._watch.place,
        )
        if last and last.before == reading.board:
            tally.turn.tries, tally.turn.alerts = last.tries + 1, last.alerts
        seen.level = tally.level
        self._emit(seen)
        if self._settings.once:
            raise Stop("planned", "planned one move, and clicked nothing")
        self._adviser.ponder(seen)
        self._review.learn()
        if last and last.change_to(reading.board) == "new level":
            self._keep()

    def _keep(self) -> None:
        self._reader.profile.play = self._adviser.belief.to_save()
        self._save()

    def _emit(self, event: AnyEvent) -> None:
        event.seconds = round(self._clock.monotonic() - self._began, 3)
        self._listener(event)
