import threading

from support.runs import run_of
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import TICK
from tenwater_bot.learning.rules import RulesLearner
from tenwater_bot.play.decide.phase import Ready
from tenwater_bot.play.planning import planner
from tenwater_bot.play.planning.adviser import Adviser
from tenwater_bot.play.planning.planner import Planner
from tenwater_bot.profile import PlayRecord
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search


def test_a_better_plan_is_used_even_while_the_background_search_is_still_running(monkeypatch):
    board = Board.parse("440000" + "/000000" * 5)
    wasteful = [Cell(6, 6)] * 5 + [Cell(1, 1)]
    found, may_return = threading.Event(), threading.Event()

    def slow_to_return(*arguments, **options):
        plan = search(*arguments, **options)
        found.set()
        may_return.wait()
        return plan

    monkeypatch.setattr(planner, "search", slow_to_return)
    with Planner() as plans:
        plans.think_ahead(board, wasteful, TICK, (), 20)
        found.wait()
        try:
            assert len(plans.plan(board, TICK, (), 20).clicks) == 1
        finally:
            may_return.set()


def test_a_plan_that_needs_no_refund_gets_the_long_search_before_one_is_hoped_for(monkeypatch):
    searches = []

    def finds_nothing(board, rules, tank, budget, **options):
        searches.append((rules.payouts.refund(3), budget > planner.BUDGET_S))
        return Plan.of(board, (), rules, tank)

    monkeypatch.setattr(planner, "search", finds_nothing)
    run = run_of(tank=1).entering(Ready()).with_game(board=Board.parse("110000" + "/000000" * 5))
    with Planner() as plans:
        Adviser(RulesLearner(PlayRecord()), plans).advise(run)
    assert searches == [(0, False), (0, True), (1, False), (1, True)]
