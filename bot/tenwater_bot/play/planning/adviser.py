"""Advice for the decision: the rules, the tank, and a plan for the board that is ready."""

import logging
import time
from dataclasses import replace

from tenwater_bot.game.board import Board, Cell, is_cleared
from tenwater_bot.game.position import Position
from tenwater_bot.game.rules import ASSUMED, Rules
from tenwater_bot.learning.rules import RulesLearner
from tenwater_bot.learning.tank import TankCount, TankEstimate
from tenwater_bot.play.advice import Advice
from tenwater_bot.play.decide.phase import Ready
from tenwater_bot.play.decide.state import Run
from tenwater_bot.play.observation import Observation
from tenwater_bot.play.planning.offline import plan_offline
from tenwater_bot.play.planning.planner import BUDGET_S, Planner
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.strategies import NamedStrategy

SPARE_DROPS = 10  # that an uncertain tank is assumed to have, when its count is too low to clear the board

log = logging.getLogger(__name__)


class Adviser:
    """Gives the advice for a run. It works it out again only when the board, the tank or the phase has changed."""

    def __init__(self, learner: RulesLearner, planner: Planner) -> None:
        self._learner, self._planner = learner, planner
        self._cached: tuple[object, Advice] | None = None

    def advise(self, run: Run) -> Advice:
        board = run.game.board if isinstance(run.phase, Ready) and not run.has_all_levels else None
        key = (board, run.game.tank, run.may_probe, self._learner.rules)
        if not self._cached or self._cached[0] != key:
            advice = self._without_plan(run)
            if board and run.settings.strategy:
                advice = _with_choice(advice, board, run.settings.strategy)
            elif board and (rules := self._rules_in_doubt(run)):
                advice = self._with_offline_plan(advice, board, rules)
            elif board:
                advice = self._with_plan(advice, board, run.player.plan_to_beat())
            self._cached = key, advice
        return self._cached[1]

    def estimate(self, count: TankCount) -> TankEstimate:
        return count.estimate(self._learner.payouts, self._learner.named is not None)

    def think_ahead(self, run: Run) -> None:
        """Start the background search on the board that the pending click should make."""
        if not (click := run.click) or not click.event.clears:
            return
        tank = self._learner.rules.payouts.after_click(click.tank.water, click.predicted_move.bursts)
        rules, rivals = self._learner.for_planning(int(tank), run.may_probe)
        self._planner.think_ahead(click.predicted, click.event.plan[1:], rules, rivals, tank)

    def plan_deal(self, run: Run, observation: Observation) -> None:
        """Start the search on what looks like a new deal, while the decision still waits for it to hold."""
        board, click, count = observation.scene.board, run.click, run.game.tank
        if not board or isinstance(run.phase, Ready) or not observation.still_s or run.settings.strategy:
            return
        if click and click.change_to(board) == "new level":
            count = count.after(click.predicted_move.replace(after=board.cleared()))
        elif click or not is_cleared(run.game.board):
            return
        tank = self.estimate(count)
        self._planner.plan_ahead(board, *self._learner.for_planning(tank.low, run.may_probe), tank.water)

    def _without_plan(self, run: Run) -> Advice:
        learner, known, tank = self._learner, self._learner.named is not None, self.estimate(run.game.tank)
        rules, rivals = learner.for_planning(tank.low, run.may_probe)
        return Advice(rules, rivals, tank, frozenset(learner.payouts), known, learner.is_probing)

    def _rules_in_doubt(self, run: Run) -> Rules | None:
        """Return a dry run's rules if they have rivals, since no play follows that could tell them apart."""
        rules = run.settings.rules or self._learner.record().known_rules or ASSUMED
        is_recorded_play = bool(run.settings.rivals)
        return rules if run.settings.once and rules.rivals and not is_recorded_play else None

    def _with_offline_plan(self, advice: Advice, board: Board, rules: Rules) -> Advice:
        plan = plan_offline(board, rules, advice.tank.low, BUDGET_S)
        winnable = plan.winnable if plan.cleared or advice.tank.is_exact else None
        return replace(advice, rules=rules, rivals=(), plan=replace(plan, winnable=winnable))

    def _with_plan(self, advice: Advice, board: Board, known: tuple[Cell, ...]) -> Advice:
        """Plan with what the game has been seen to pay. Only if that cannot clear the board, hope for more."""
        began, tank, rules = time.perf_counter(), advice.tank, advice.rules
        hopeful = rules.replace(payouts=self._learner.hoped_for)
        plan = self._planner.plan(board, rules, advice.rivals, tank.water, known)
        clears = plan.cleared
        if not clears and (hopeful != rules or not tank.is_exact):  # else the game is lost anyway
            drops = min(tank.high, tank.low + SPARE_DROPS) + tank.fraction
            rivals = [rival.replace(payouts=hopeful.payouts) for rival in advice.rivals]
            plan = self._planner.plan(board, hopeful, rivals, drops)
        seconds = time.perf_counter() - began
        log.debug("planned %s for %s in %.3f s, with %s", " ".join(map(str, plan.clicks)), board, seconds, tank)
        is_lost = plan.winnable is False and tank.is_exact and hopeful == rules and not advice.is_probing
        plan = replace(plan, cleared=clears, winnable=clears or (False if is_lost else None))
        return replace(advice, plan=plan, planning_s=seconds, may_pay_more=hopeful != rules)


def _with_choice(advice: Advice, board: Board, strategy: NamedStrategy) -> Advice:
    """Ask a strategy for one click. A tank that may not be empty is taken to hold a drop."""
    if advice.tank.high < 1 or not board.drops:
        return advice
    began, position = time.perf_counter(), Position.of(board, max(1, advice.tank.water), advice.rules)
    plan = Plan.of(board, [strategy.choose(position)], position.rules, position.water)
    return replace(advice, plan=plan, planning_s=time.perf_counter() - began)
