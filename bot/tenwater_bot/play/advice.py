"""What planning tells the decision: the rules, the tank, and a plan for the board that is ready."""

from dataclasses import dataclass

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import Payouts, Rules
from tenwater_bot.learning.tank import TankCount, TankEstimate
from tenwater_bot.solver.plan import Plan

NO_PLAN = Plan((), 0, cleared=False)


@dataclass(frozen=True)
class Advice:
    """What has been learnt about the game, and what to click."""

    rules: Rules
    rivals: tuple[Rules, ...]
    tank: TankEstimate
    payouts: frozenset[Payouts]  # all that fit what has been seen
    payouts_known: bool = False
    is_probing: bool = False  # it is unknown whether empty cells take a click
    plan: Plan = NO_PLAN  # only for a board that is ready
    planning_s: float = 0
    may_pay_more: bool = False  # the plan counts on no refund, since the game has had no occasion to show one

    def estimate(self, count: TankCount) -> TankEstimate:
        return count.estimate(self.payouts, self.payouts_known)

    def rival_results(self, board: Board, cell: Cell) -> set[Board]:
        """Return the boards that a click makes under the rivals."""
        return {kernel.click(board, cell, rival)[0] for rival in self.rivals}
