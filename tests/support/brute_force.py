"""Every sequence of clicks, with no bound and no rule of dominance: the referee of the search's promises."""

import random

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import CELLS, Board
from tenwater_bot.game.rules import NAMED, Payouts, Rules, Timing
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import bounded, search

PAYOUTS = (
    *(Payouts(every=every) for every in (0, 3, 4)),
    Payouts(every=2, cap=3),
    Payouts(every=2, cap=2),
    Payouts(at=(4,), every=1, cap=3),
    Payouts(at=(5,), every=1),
    Payouts(every=3, ends_at_zero=True),
)
POWERS = 5 ** np.arange(CELLS // 2)


def fullest_tank(board, rules, tank):
    """The fullest tank that any clearing plan ends with, or -1."""
    code, work, payouts = packing.pack(rules), packing.scratch(), rules.payouts
    after_click = np.array([[payouts.after_click(had, bursts) for bursts in range(CELLS + 1)] for had in range(40)])
    boards, tanks, best = np.array([board.cells], np.uint8), np.array([tank]), -1
    while len(boards := boards[tanks > payouts.ends_at_zero]):
        before, tanks = boards.repeat(CELLS, axis=0), tanks[tanks > payouts.ends_at_zero].repeat(CELLS)
        after = before.copy()
        kernel.apply_each(after, np.tile(np.arange(CELLS), len(boards)), code, work)
        tanks = after_click[tanks, (before > after).sum(axis=1)]
        best = max(best, tanks[~after.any(axis=1)].max(initial=-1))
        going = np.flatnonzero(after.any(axis=1) & (after != before).any(axis=1) & (tanks > 0))
        keys = np.column_stack([after[going].reshape(-1, 2, CELLS // 2) @ POWERS, tanks[going]])
        distinct = going[np.unique(keys.view("V24"), return_index=True)[1]]
        boards, tanks = after[distinct], tanks[distinct]
    return int(best)


def small_case(seed):
    """A board of a few rows and columns, rules of any kind, and a tank that brute force can exhaust."""
    rng = random.Random(seed)
    rows, columns = rng.sample(range(6), rng.randint(2, 4)), rng.sample(range(6), rng.randint(2, 4))
    sizes = [0, 0, 1, 2, 3, 3, 4, 4, 4, 4]
    board = Board.of(rng.choice(sizes) * (at // 6 in rows and at % 6 in columns) for at in range(CELLS))
    reach = rng.choice([(400,) * 4, tuple(sorted(rng.sample(range(900), 4)))])
    timing = Timing(
        speed=rng.choice([60, 130, 500, 1000]),
        reach_across=reach,
        reach_down=reach,
        joins=rng.choice(["later", "at once", "counted"]),
        **{name: rng.choice([0, 0, 1, 4]) for name in ("growth", "pause", "delay")},
        **{name: rng.random() < 0.3 for name, it in Timing.model_fields.items() if it.annotation is bool},
    )
    rules = rng.choice([rng.choice(list(NAMED.values())), Rules(physics="timed", timing=timing)])
    rules = rules.replace(payouts=rng.choice(PAYOUTS), empty_click=rng.random() < 0.5)
    tank = rng.randint(2, 4) if rules.empty_click else rng.randint(2, 6)
    most_clicks = tank + rules.payouts.refund(board.drops) - rules.payouts.ends_at_zero
    is_small = most_clicks <= (5 if rules.empty_click else 8)
    return (board, rules, tank) if board.drops and is_small else small_case(rng.random())


def check_promises(board, rules, tank):
    """Hold a hurried plan, the bound that needs no search, and a full search to brute force. Return if it is won."""
    best = fullest_tank(board, rules, tank)
    hurried, full = search(board, rules, tank, 0), search(board, rules, tank, 60)
    for plan in hurried, bounded(Plan.of(board, (), rules, tank), board, rules, tank), full:
        assert plan.winnable in (None, best >= 0) and (plan.bound is None) == (plan.winnable is False)
        assert best < 0 or tank + plan.bound >= best
        assert not plan.proven or tank + plan.net == best
    assert (full.cleared, full.proven, full.winnable) == (best >= 0,) * 3
    return best >= 0
