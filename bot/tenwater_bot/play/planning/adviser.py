"""Advice for the decision: the rules, the tank, and a plan for the board that is ready."""

import logging
import time
from dataclasses import dataclass, replace

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import EMPTY, Board, Cell
from tenwater_bot.game.rules import ASSUMED, Payouts, Rules
from tenwater_bot.learning.rules import RulesLearner
from tenwater_bot.learning.tank import TankCount, TankEstimate
from tenwater_bot.play.observation import Observation, Playing
from tenwater_bot.play.planning.offline import plan_offline
from tenwater_bot.play.planning.planner import BUDGET_S, Planner
from tenwater_bot.play.state import Phase, State

SPARE_DROPS = 10  # that an uncertain tank is assumed to have, when its count is too low to clear the board

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Advice:
    """What has been learnt about the game, and what to click."""

    rules: Rules
    rivals: tuple[Rules, ...]
    tank: TankEstimate
    payouts: frozenset[Payouts]  # all that fit what has been seen
    payouts_known: bool = False
    is_probing: bool = False  # it is unknown whether empty cells take a click
    plan: tuple[Cell, ...] = ()  # only in the phase READY
    clears: bool = False
    winnable: bool | None = None  # None if that is not known
    planning_s: float = 0
    net: int = 0  # of the plan
    may_pay_more: bool = False  # the plan counts on no refund, since the game has had no occasion to show one

    def estimate(self, count: TankCount) -> TankEstimate:
        return count.estimate(self.payouts, self.payouts_known)

    def rival_results(self, board: Board, cell: Cell) -> set[Board]:
        """Return the boards that a click makes under the rivals."""
        return {kernel.click(board, cell, packing.pack(rival))[0] for rival in self.rivals}


class Adviser:
    """Gives the advice for a state. It works it out again only when the board, the tank or the phase has changed."""

    def __init__(self, learner: RulesLearner, planner: Planner) -> None:
        self._learner, self._planner = learner, planner
        self._cached: tuple[object, Advice] | None = None

    def advise(self, state: State) -> Advice:
        board = state.board if state.phase is Phase.READY and not state.has_all_levels else None
        key = (board, state.tank, state.may_probe, self._learner.rules)
        if not self._cached or self._cached[0] != key:
            advice = self._without_plan(state)
            if board and (rules := self._rules_in_doubt(state)):
                advice = self._with_offline_plan(advice, board, rules)
            elif board:
                advice = self._with_plan(advice, board, state.played.rest_of_plan if state.played else ())
            self._cached = key, advice
        return self._cached[1]

    def estimate(self, count: TankCount) -> TankEstimate:
        return count.estimate(self._learner.payouts, self._learner.named is not None)

    def think_ahead(self, state: State) -> None:
        """Start the background search on the board that the pending click should make."""
        if not (click := state.pending) or not click.event.clears:
            return
        tank = self._learner.rules.payouts.after_click(click.tank.low, click.predicted_move.bursts)
        rules, rivals = self._learner.for_planning(tank, state.may_probe)
        self._planner.think_ahead(click.predicted, click.event.plan[1:], rules, rivals, tank)

    def plan_deal(self, state: State, observation: Observation) -> None:
        """Start the search on what looks like a new deal, while the decision still waits for it to hold."""
        scene, click, count = observation.scene, state.pending, state.tank
        if not isinstance(scene, Playing) or state.phase is Phase.READY or not observation.still_s:
            return
        if click and click.change_to(scene.board) == "new level":
            count = count.after(click.predicted_move.model_copy(update={"after": EMPTY}))
        elif click or state.board != EMPTY:
            return
        tank = self.estimate(count).low
        self._planner.plan_ahead(scene.board, *self._learner.for_planning(tank, state.may_probe), tank)

    def _without_plan(self, state: State) -> Advice:
        learner, known, tank = self._learner, self._learner.named is not None, self.estimate(state.tank)
        rules, rivals = learner.for_planning(tank.low, state.may_probe)
        return Advice(rules, rivals, tank, frozenset(learner.payouts), known, learner.is_probing)

    def _rules_in_doubt(self, state: State) -> Rules | None:
        """Return a dry run's rules if they have rivals, since no play follows that could tell them apart."""
        rules = state.settings.rules or self._learner.record().known_rules or ASSUMED
        is_recorded_play = bool(state.settings.rivals)
        return rules if state.settings.once and rules.rivals and not is_recorded_play else None

    def _with_offline_plan(self, advice: Advice, board: Board, rules: Rules) -> Advice:
        plan = plan_offline(board, rules, advice.tank.low, BUDGET_S)
        advice = replace(advice, rules=rules, rivals=(), plan=plan.clicks, clears=plan.cleared, net=plan.net)
        return replace(advice, winnable=plan.winnable if plan.cleared or advice.tank.is_exact else None)

    def _with_plan(self, advice: Advice, board: Board, known: tuple[Cell, ...]) -> Advice:
        """Plan with what the game has been seen to pay. Only if that cannot clear the board, hope for more."""
        began, tank, rules = time.perf_counter(), advice.tank, advice.rules
        hopeful = rules.replace(payouts=self._learner.hoped_for)
        plan = self._planner.plan(board, rules, advice.rivals, tank.low, known)
        clears = plan.cleared
        if not clears and (hopeful != rules or not tank.is_exact):  # else the game is lost anyway
            drops = min(tank.high, tank.low + SPARE_DROPS)
            rivals = [rival.replace(payouts=hopeful.payouts) for rival in advice.rivals]
            plan = self._planner.plan(board, hopeful, rivals, drops)
        seconds = time.perf_counter() - began
        log.debug("planned %s for %s in %.3f s, with %s", " ".join(map(str, plan.clicks)), board, seconds, tank)
        is_lost = plan.winnable is False and tank.is_exact and hopeful == rules and not advice.is_probing
        advice = replace(advice, plan=plan.clicks, clears=clears, winnable=clears or (False if is_lost else None))
        return replace(advice, planning_s=seconds, net=plan.net, may_pay_more=hopeful != rules)
