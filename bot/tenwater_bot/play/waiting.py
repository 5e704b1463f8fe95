"""The wait between a click and the next board at rest, with everything that can get in the way."""

from tenwater_bot.devices.base import Clock
from tenwater_bot.game.board import EMPTY, Board
from tenwater_bot.play.events import Listener, NoteEvent
from tenwater_bot.play.hands import Hands
from tenwater_bot.play.obstacles import RETRY_AFTER, Obstacles
from tenwater_bot.play.reader import SAME_GAME, Reading
from tenwater_bot.play.stop import Stop
from tenwater_bot.play.tally import Change, Turn
from tenwater_bot.play.watch import Watch
from tenwater_bot.vision.dialogs import card

POLL = 0.015  # seconds between frames
# Seconds of stillness, by what the board shows. The less it was expected, the longer it has to hold.
STILL: dict[Change, float] = {"predicted": 0.1, "possible": 0.35, "new level": 0.35, "none": 0.35, "unexplained": 1.0}
WOBBLE = 1.2  # seconds more of one steady reading, when the picture does not come to rest
GROWTH = 0.3  # the same in a game that is known to wobble: a drop that is still growing takes no click
PROBE_WAIT = 1.5  # seconds for a click on an empty cell to show; it is not repeated, so this can be short
STALLED = 0.3  # seconds of stillness without a board before the cause is looked for
RESTLESS = 4.0  # seconds before the same is done for something that lies over the board and moves
LONGEST_CHAIN = 15.0  # seconds, after which any motion is looked into
LOOK_EVERY = 0.4  # seconds between such looks, each of which searches the screen
MENTION_AFTER = 2.0  # seconds: shorter waits are part of the game
LOSS_SHOWN = 2.0  # seconds without a board, after the last drop was spent


class Waiting:
    def __init__(self, watch: Watch, hands: Hands | None, clock: Clock, emit: Listener, patience: float) -> None:
        self._watch, self._hands, self._clock, self._emit, self._patience = watch, hands, clock, emit, patience
        self.obstacles = Obstacles(watch, hands, clock, emit) if hands else None
        self.deadline = float("inf")
        self.last_board: Board | None = None  # helps to find a sparse board again when no click is under way
        self._said = ""
        self._wobbles = 0  # waits in a row that ended with the drops still moving

    def for_board(self, turn: Turn | None) -> Reading:
        """The next board at rest that has drops. It is `turn`'s own again only if the click came to nothing."""
        began = boardless = looked = self._clock.monotonic()
        self._said = ""
        while True:
            now = self._clock.monotonic()
            if now > self.deadline:
                raise Stop("minutes", "the time is up")
            if self._gives_way(turn):
                began = boardless = now
            elif (reading := self._watch.poll()).board and reading.board.drops:
                boardless = now
                if self._is_ready(reading, turn, now):
                    return reading
                if now - began > self._patience + RETRY_AFTER and self._hands:
                    raise Stop("unsettled", f"the board has not come to rest in {now - began:.0f} s")
            else:
                if turn and _shows_no_drops(reading):
                    turn.emptied = True
                still = self._watch.settling.still_for(STALLED)
                if now - looked > LOOK_EVERY * (1 if still else 4) and (still or _is_overdue(reading, now - boardless)):
                    if self._look_into(reading, turn, now - boardless):
                        began = now
                    looked = self._clock.monotonic()
                if now - began > self._patience and self._hands:
                    why = reading.why or "the board is empty or hidden"
                    raise Stop("unreadable" if still else "unsettled", f"gave up after {now - began:.0f} s: {why}")
            self._clock.sleep(POLL)

    def for_new_game(self) -> None:
        """Press the marked restart button until another board shows. A notice of the loss may take the first click."""
        assert self.obstacles
        began, old, pressed = self._clock.monotonic(), self._watch.poll().board, False
        while self._clock.monotonic() - began < self._patience + RETRY_AFTER:
            if not self._gives_way(None):
                reading = self._watch.poll()
                if pressed and reading.board not in (None, old, EMPTY):
                    return
                if self._watch.settling.still_for(STALLED):
                    pressed |= self.obstacles.dismiss_alert() if reading.dimmed else self.obstacles.restart()
            self._clock.sleep(POLL)
        raise Stop("lost", "the game is over, and its marked restart button is not showing")

    def _gives_way(self, turn: Turn | None) -> bool:
        if not (self._hands and self._hands.user_has_mouse()):
            return False
        self._say("paused: you have the mouse. Let go of it to resume, or move it to a corner to stop")
        self._watch.start_afresh()
        if turn:
            turn.disturbed = True
        return True

    def _is_ready(self, reading: Reading, turn: Turn | None, now: float) -> bool:
        assert reading.board
        change = turn.change_to(reading.board) if turn else "possible"
        if turn and change == "none":
            if not self._hands:
                return False
            alerted = self.obstacles and self.obstacles.met_alert
            if not alerted and now - turn.time < (RETRY_AFTER if turn.before[turn.click] else PROBE_WAIT):
                return False
        if not self._is_at_rest(STILL[change if self._hands else "possible"]):
            return False
        if change not in ("predicted", "none") and self._watch.has_slipped(self._watch.around()):
            self._search(turn)
            self._watch.start_afresh()
            return False
        return True

    def _is_at_rest(self, seconds: float) -> bool:
        """A wobble is waited out, since it can change a chain, until it is plain that these drops never stop."""
        if self._watch.settling.still_for(seconds):
            self._wobbles = 0
        elif self._watch.settling.steady_for(seconds + (WOBBLE if self._wobbles < 2 else GROWTH)):
            self._wobbles += 1
        else:
            return False
        return True

    def _look_into(self, reading: Reading, turn: Turn | None, waited: float) -> bool:
        """True when an obstacle is being dealt with."""
        place = self._watch.place
        if self.obstacles and reading.dimmed and self.obstacles.dismiss_alert():
            return True
        found = self._search(turn)
        if (found.board and found.board.drops) or place != self._watch.place:
            return False
        if self.obstacles:
            if turn and turn.has_cleared and self.obstacles.dismiss_notice(reading, turn):
                return True
            if turn and turn.tank <= 1 and not turn.has_cleared and waited > LOSS_SHOWN:
                raise Stop("lost", "the tank ran dry and the game is over")
            if not reading.board and self._watch.settling.still_for(STALLED):
                self.obstacles.park()
        if waited > MENTION_AFTER:
            self._say(f"waiting: {reading.why or 'the board is empty or hidden'}")
        return False

    def _search(self, turn: Turn | None) -> Reading:
        place = self._watch.place
        found = self._watch.search(
            [turn.predicted, turn.before] if turn else [self.last_board or EMPTY], trust_place=False
        )
        if not self._watch.place.near(place, 0.1):
            self._say("the game has moved: its board is now at {},{}, {} wide".format(*self._watch.place.rounded))
        return found

    def _say(self, text: str) -> None:
        if text != self._said:
            self._said = text
            self._emit(NoteEvent(text=text))


def _is_overdue(reading: Reading, waited: float) -> bool:
    return waited > LONGEST_CHAIN or (waited > RESTLESS and (not reading.grid or bool(card(reading.grid.match))))


def _shows_no_drops(reading: Reading) -> bool:
    """Droplets may still be leaving, and the next level may be dealt before they have."""
    match = reading.grid.match if reading.grid else None
    return bool(match and not any(match.sizes) and not match.dimmed and match.foreign.sum() <= SAME_GAME)
