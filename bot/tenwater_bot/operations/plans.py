"""Solving boards, and finding what each first click is worth."""

from collections.abc import Callable, Iterator, Sequence

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.position import Position
from tenwater_bot.game.rules import ASSUMED, TICK, Rules, Water
from tenwater_bot.operations.arguments import Duration, RulesLike, Tank, as_rules, checked
from tenwater_bot.operations.boards import BoardLike, board_for
from tenwater_bot.operations.strategies import StrategyLike, as_strategy
from tenwater_bot.play.planning.offline import plan_offline, value_search
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import bounded
from tenwater_bot.solver.strategies import SEARCH
from tenwater_bot.solver.values import Values

PLAN_SHARE, MAX_PLAN_S = 0.15, 0.3  # of the budget for values, and at most, that goes on a first plan


@checked
def solve(
    board: BoardLike,
    rules: RulesLike | None = "tick",
    tank: Tank | None = 10,
    budget: Duration = 1.0,
    strategy: StrategyLike = SEARCH,
) -> Plan:
    """Return the best plan found in `budget` seconds, or the clicks of another strategy.

    With no rules, the search's plan holds in every known game, and another strategy plays under `tick` rules. With no
    tank, it is the one that the rules start with.
    """
    player = as_strategy(strategy, budget)
    loaded = as_rules(rules) if rules is not None else ASSUMED if player.is_search else TICK
    start, drops = board_for(board, loaded), loaded.payouts.start if tank is None else tank
    if player.is_search:
        return plan_offline(start, loaded, drops, budget)
    return bounded(player.plan(Position(start, drops, loaded)), start, loaded, drops)


@checked
def values(
    board: BoardLike, rules: RulesLike | None = "tick", tank: Tank | None = 10, budget: Duration = 1.0
) -> Values:
    """Return the best plan, and what each cell is worth as the first click. The arguments are those of `solve`."""
    loaded = ASSUMED if rules is None else as_rules(rules)
    *_, last = deepening(board_for(board, loaded), loaded, loaded.payouts.start if tank is None else tank, budget)
    return last


def deepening(
    board: Board,
    rules: Rules,
    tank: Water,
    budget_s: float,
    known: Sequence[Cell] = (),
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Values]:
    """Yield a first plan with the values that follow from it, and then the values after each step of the search.

    `known` is a plan that is kept unless a better one is found.
    """
    plan_s = min(MAX_PLAN_S, PLAN_SHARE * budget_s)
    search = value_search(board, rules, tank, plan_offline(board, rules, tank, plan_s), known)
    yield search.result
    for _ in search.deepen(budget_s - plan_s, cancelled):
        yield search.result
