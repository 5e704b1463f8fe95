import threading

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import TICK
from tenwater_bot.play import planner
from tenwater_bot.play.planner import Planner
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
