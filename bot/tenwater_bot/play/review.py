"""Comparing a board at rest with what the last click should have made of it."""

from collections.abc import Callable
from functools import partial

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import FULL
from tenwater_bot.game.moves import Move
from tenwater_bot.learning.digits import DigitLearner
from tenwater_bot.play.adviser import Adviser
from tenwater_bot.play.events import ClearedEvent, Listener, NoteEvent, ResultEvent
from tenwater_bot.play.obstacles import Obstacles
from tenwater_bot.play.reader import Reading
from tenwater_bot.play.stop import Stop
from tenwater_bot.play.tally import Tally, Turn
from tenwater_bot.play.watch import Watch

MOST_TRIES = 3  # clicks in a row that change nothing


class Review:
    """Without `obstacles` the bot has no mouse, and the clicks are a person's."""

    def __init__(
        self, watch: Watch, tally: Tally, adviser: Adviser, obstacles: Obstacles | None, emit: Listener
    ) -> None:
        self._watch, self._tally, self._adviser, self._obstacles, self._emit = watch, tally, adviser, obstacles, emit
        self._meter = DigitLearner(watch.reader.profile.meter)
        self._lesson: Callable[[], None] | None = None

    def compare(self, reading: Reading, around: Frame) -> int | None:
        """Book what the last click did, and learn from it. Returns the tank, if it can be read."""
        assert reading.board
        tally, board, belief = self._tally, reading.board, self._adviser.belief
        turn, tally.turn, grid = tally.turn, None, around.in_pixels(self._watch.place)
        if turn and not self._obstacles:
            turn.follow_person(board, belief.rules)
        change = turn.change_to(board) if turn else None
        if turn and change == "predicted":
            self._lesson = partial(self._learn, turn, reading, around, tally.exact)
        read = self._watch.reader.tank(around.pixels, grid)
        if turn and change == "none":
            self._nothing_happened(turn)
        elif change == "unexplained":
            tally.exact = False
            self._emit(NoteEvent(text="the board is not what the last click could have made: planning afresh"))
        elif turn:
            move = tally.account(turn, board, read, certain=bool(belief.named))
            self._emit(ResultEvent(move=move, surprise=move.after != turn.predicted))
            if not turn.disturbed:
                self._adviser.observe(move)
        if read is not None:
            tally.know(read)
        tally.count(belief.payouts)
        if change == "new level":
            self._emit(ClearedEvent(levels=tally.levels, tank=tally.tank))
        if self._obstacles:
            self._obstacles.passed(change == "new level")
        return read

    def learn(self) -> None:
        """For after the next click, where it costs no waiting."""
        if self._lesson:
            self._lesson()
            self._lesson = None

    def _learn(self, turn: Turn, reading: Reading, around: Frame, exact: bool) -> None:
        """From a frame that the simulator has confirmed. A click that burst nothing cost exactly one drop."""
        self._watch.reader.learn(reading)
        if turn.before[turn.click] < FULL and turn.place == self._watch.place and not turn.disturbed:
            self._meter.step(
                turn.around.pixels, around.pixels, around.in_pixels(turn.place), turn.tank if exact else None
            )
            self._watch.reader.profile.meter = self._meter.meter

    def _nothing_happened(self, turn: Turn) -> None:
        alerted = bool(self._obstacles and self._obstacles.met_alert)
        turn.alerts += alerted
        if turn.alerts >= 2 or (turn.tank < 1 and (alerted or turn.tries >= 2)):
            self._tally.tank = 0
            raise Stop("lost", "the game takes no more clicks: the tank is empty")
        if not turn.before[turn.click] and not alerted and self._adviser.belief.is_probing:
            turn.tries -= 1
            self._adviser.observe(Move(before=turn.before, click=turn.click, after=turn.before))
        elif turn.tries >= MOST_TRIES:
            raise Stop("stuck", f"{MOST_TRIES} clicks in a row changed nothing, the last on cell {turn.click}")
        else:
            self._emit(NoteEvent(text=f"the click on {turn.click} changed nothing: trying again"))
