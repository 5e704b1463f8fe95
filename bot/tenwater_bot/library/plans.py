"""Solving boards."""

from tenwater_bot.learning.timings import rivals_of
from tenwater_bot.library.arguments import Duration, RulesLike, Tank, as_rules, checked
from tenwater_bot.library.boards import BoardLike, parse_board
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search


@checked
def solve(board: BoardLike, rules: RulesLike = "tick", tank: Tank | None = 10, budget: Duration = 1.0) -> Plan:
    """Return the best plan found in `budget` seconds. With no tank, it is the one that the rules start with.

    As in play, a plan that holds under the rules' rivals too is preferred.
    """
    loaded = as_rules(rules)
    tank = loaded.payouts.start if tank is None else tank
    return search(parse_board(board), loaded, tank, budget, others=rivals_of(loaded))
