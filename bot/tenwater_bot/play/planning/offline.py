"""Planning for `solve`, `replay` and dry runs.

Live play looks at the board after every click, and plans again. These plans are followed to their end with no second
look, so a plan clears the board only if it does so under every physics that the game may have.

That search runs at a fixed width on one thread, so a board always gets the same plan.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from tenwater_bot.game import kernel
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import ASSUMED, KNOWN_GAMES, TICK, Payouts, Rules, Water
from tenwater_bot.learning.timings import rivals_of
from tenwater_bot.solver.baselines import greedy
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import bounded, cautious_search, search
from tenwater_bot.solver.values import ValueSearch

WITHOUT_REFUNDS = ASSUMED.replace(payouts=Payouts(every=0))


def plan_offline(board: Board, rules: Rules, tank: Water, budget_s: float) -> Plan:
    """Return the best plan that holds under the rules and their rivals. It has a click if the tank can pay for one."""
    if rules == ASSUMED:
        plan = _plan_for_any_game(board, tank, budget_s)
    elif rules.rivals:
        plan = bounded(cautious_search(board, rules, tank, budget_s), board, rules, tank, budget_s)
    else:
        plan = search(board, rules, tank, budget_s, others=rivals_of(rules))
    if not plan.clicks and not plan.cleared:  # the search prunes a hopeless board whole
        nearest = greedy(board, rules, tank)
        return replace(plan, clicks=nearest.clicks, net=nearest.net)
    return plan


def value_search(board: Board, rules: Rules, tank: Water, plan: Plan, known: Sequence[Cell]) -> ValueSearch:
    """Return the search of every first click, which holds its plans to what `plan_offline` held `plan` to."""
    most_clicks = int(tank) if rules == ASSUMED and plan.cleared and len(plan.clicks) <= tank else math.inf
    return ValueSearch(board, rules, tank, plan, known, () if rules.rivals else rivals_of(rules), most_clicks)


def games_cleared(board: Board, clicks: tuple[Cell, ...], tank: Water) -> list[str]:
    """Return the known games in which these clicks can be paid for, and clear the board."""
    return [game.name for game in KNOWN_GAMES if _clears(board, clicks, game, tank)]


def _plan_for_any_game(board: Board, tank: Water, budget_s: float) -> Plan:
    """Plan for a game whose rules are unknown. Net and bound are those of `tick` rules.

    Some games pay no refund, so a plan counts on one only if the tank alone is too small for any plan that is found.
    """
    plan = cautious_search(board, ASSUMED, tank, budget_s)
    if len(plan.clicks) > tank and (short := cautious_search(board, WITHOUT_REFUNDS, tank, budget_s)).cleared:
        plan = Plan.of(board, short.clicks, ASSUMED, tank)
    share_s = budget_s / len(KNOWN_GAMES)
    if not plan.cleared and all(bounded(plan, board, it, tank, share_s).winnable is False for it in KNOWN_GAMES):
        return plan.with_bound(None)
    return replace(bounded(plan, board, TICK, tank, 0), winnable=plan.winnable)


def _clears(board: Board, clicks: tuple[Cell, ...], rules: Rules, tank: Water) -> bool:
    for cell in clicks:
        if tank < 1 or not board.drops:
            break
        board, bursts = kernel.click(board, cell, rules)
        tank = rules.payouts.after_click(tank, bursts)
    return not board.drops
