"""Solving boards."""

from tenwater_bot.game.rules import ASSUMED
from tenwater_bot.operations.arguments import Duration, RulesLike, Tank, as_rules, checked
from tenwater_bot.operations.boards import BoardLike, board_for
from tenwater_bot.play.planning.offline import plan_offline
from tenwater_bot.solver.plan import Plan


@checked
def solve(board: BoardLike, rules: RulesLike | None = "tick", tank: Tank | None = 10, budget: Duration = 1.0) -> Plan:
    """Return the best plan found in `budget` seconds.

    With no rules, the plan holds in every known game. With no tank, it is the one that the rules start with.
    """
    loaded = ASSUMED if rules is None else as_rules(rules)
    return plan_offline(board_for(board, loaded), loaded, loaded.payouts.start if tank is None else tank, budget)
