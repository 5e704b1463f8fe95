"""A click that is under way, and the ways in which a board can follow from it."""

from dataclasses import dataclass
from typing import Literal

from tenwater_bot.game.board import Board, Cell, is_cleared
from tenwater_bot.game.moves import Move, can_clear, can_follow, drops_stayed
from tenwater_bot.learning.tank import TankEstimate
from tenwater_bot.play.events import FrameEvent
from tenwater_bot.play.observation import Observation

Change = Literal["predicted", "possible", "new level", "none", "unexplained"]


@dataclass(frozen=True)
class PendingClick:
    """A click on a cell whose result has not been recorded yet."""

    before: Board
    cell: Cell
    predicted: Board
    tank: TankEstimate  # before the click
    observation: Observation  # just before the click
    event: FrameEvent
    time: float
    is_on_moving_drop: bool = False
    tries: int = 1
    alerts: int = 0  # tries that were answered by an alert
    alerted: bool = False  # since the latest try
    emptied: bool = False  # a frame since the click has shown no drops
    was_hidden: bool = False  # by something that may be the notice of a clear
    is_unwatched: bool = False  # the device is so slow that a cleared board may pass between two frames
    disturbed: bool = False  # another click may have had a part in the result
    is_inferred: bool = False  # from the board that a person has made, in place of the advised click
    earlier: tuple[Move, ...] = ()  # that person's moves up to `before`, which came too quickly to be seen at rest

    @property
    def is_clean(self) -> bool:
        """Return whether this click alone can have made the result."""
        return not self.disturbed and self.tries == 1

    @property
    def is_chain(self) -> bool:
        return self.before.is_full(self.cell)

    @property
    def predicted_move(self) -> Move:
        return Move(before=self.before, click=self.cell, after=self.predicted)

    @property
    def can_clear(self) -> bool:
        """Return whether this click could clear the board in any version of the game."""
        return can_clear(self.before, self.cell)

    @property
    def may_have_cleared(self) -> bool:
        return is_cleared(self.predicted) or ((self.emptied or self.was_hidden) and self.can_clear)

    def change_to(self, board: Board) -> Change:
        """Classify a board by how this click could have led to it."""
        if board == self.before:
            return "none"
        if board == self.predicted:
            return "predicted"
        if can_follow(self.before, self.cell, board):
            return "possible"
        is_deal = self.emptied or self.was_hidden or not drops_stayed(self.before, board)
        may_have_cleared = self.may_have_cleared or (self.is_unwatched and self.can_clear)
        return "new level" if may_have_cleared and is_deal else "unexplained"
