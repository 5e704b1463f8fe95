"""The state of the game as the bot knows it: the click under way, the tank, and the levels cleared."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tenwater_bot.devices.base import Frame
from tenwater_bot.game import simulator
from tenwater_bot.game.board import CELLS, EMPTY, FULL, Board, Cell
from tenwater_bot.game.moves import Move, can_follow
from tenwater_bot.game.rules import MAX_TANK, Payouts, Rules
from tenwater_bot.vision.geometry import Region

Change = Literal["predicted", "possible", "new level", "none", "unexplained"]


@dataclass
class Turn:
    """A click whose result has not been seen yet."""

    before: Board
    click: Cell
    predicted: Board
    tank: int
    tank_read: int | None
    time: float
    around: Frame  # the game just before it
    place: Region
    tries: int = 1  # clicks in a row on this board
    alerts: int = 0  # raised by them
    emptied: bool = False  # a frame since then showed no drops
    disturbed: bool = False  # the user has had the mouse, so whatever follows proves nothing

    @property
    def has_cleared(self) -> bool:
        """With the last drop spent, the notice that follows could as well be that of a loss."""
        return self.before[self.click] == FULL and (self.emptied or (self.predicted == EMPTY and self.tank > 1))

    def change_to(self, board: Board) -> Change:
        if board == self.before:
            return "none"
        if board == self.predicted:
            return "predicted"
        if can_follow(self.before, self.click, board):
            return "possible"
        return "new level" if self.has_cleared or self.predicted == EMPTY else "unexplained"

    def follow_person(self, board: Board, rules: Rules) -> None:
        """In place of the advised click, take the one that best explains `board`."""
        cells = [self.click, *map(Cell.at, range(CELLS))]
        results = {cell: simulator.click(self.before, cell, rules)[0] for cell in cells}
        ways = (
            (cell for cell in cells if results[cell] == board),
            (cell for cell in cells if can_follow(self.before, cell, board)),
            (cell for cell in cells if results[cell] == EMPTY and board.drops > self.before.drops),
        )
        self.click = next((cell for way in ways for cell in way), self.click)
        self.predicted, self.disturbed = results[self.click], True


class Tally:
    def __init__(self, tank: int | None) -> None:
        self.levels = self.clicks = 0
        self.new_game(tank)

    def new_game(self, tank: int | None) -> None:
        self.level = 1
        self.turn: Turn | None = None
        self.know(tank)

    def know(self, tank: int | None) -> None:
        """The tank as read or given. None is the start of a game."""
        self._known, self._since = tank, list[Move]()
        self.tank = tank or 0
        self.exact = tank is not None  # stays so while only certain costs and payouts change it

    def count(self, possible: Iterable[Payouts]) -> None:
        """From the last known tank, so that payouts learnt later correct the whole count."""
        self.tank = min(MAX_TANK, *map(self._counted, possible))

    def _counted(self, payouts: Payouts) -> int:
        tank = payouts.start if self._known is None else self._known
        for move in self._since:
            tank = max(0, payouts.after_click(tank, move.bursts))
            tank = payouts.after_level(tank) if move.after == EMPTY else tank
        return tank

    def account(self, turn: Turn, board: Board, read: int | None, certain: bool) -> Move:
        """Book a click that led to `board`. `certain` says that the game's payouts are known."""
        if turn.change_to(board) == "new level":
            move = Move(before=turn.before, click=turn.click, after=EMPTY, tank_before=turn.tank_read, next_tank=read)
            self.levels, self.level = self.levels + 1, self.level + 1
        else:
            move = Move(before=turn.before, click=turn.click, after=board, tank_before=turn.tank_read, tank_after=read)
        self._since.append(move)
        self.exact &= (certain or not move.is_chain) and not turn.disturbed
        return move
