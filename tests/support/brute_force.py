"""Every sequence of clicks, with no bound and no rule of dominance: the referee of the search's promises."""

import random
from fractions import Fraction

import numpy as np

from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import CLASSIC, Board, Shape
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
    Payouts(every=3, carry=True),
    Payouts(every=4, carry=True, cap=3),
)


def fullest_tank(board, rules, tank):
    """The most whole drops that any clearing plan ends with, or -1. Tanks are counted in parts of a drop."""
    code, work, payouts, count = packing.pack(rules, board.shape), packing.scratch(), rules.payouts, len(board.cells)
    parts, least = payouts.parts, payouts.parts * (1 + payouts.ends_at_zero)
    after_click = np.array(
        [[int(parts * payouts.after_click(Fraction(had, parts), n)) for n in range(30)] for had in range(12 * parts)]
    )
    boards, tanks, best = np.array([board.cells], np.uint8), np.array([int(tank * parts)]), -1
    while len(boards := boards[tanks >= least]):
        before, tanks = boards.repeat(count, axis=0), tanks[tanks >= least].repeat(count)
        after = before.copy()
        kernel.apply_each(after, np.tile(np.arange(count), len(boards)), code, work)
        tanks = after_click[tanks, (before > after).sum(axis=1)]
        best = max(best, tanks[~after.any(axis=1)].max(initial=-1))
        going = np.flatnonzero(after.any(axis=1) & (after != before).any(axis=1) & (tanks > 0))
        keys = np.column_stack([after[going], tanks[going].astype(np.uint8)])
        distinct = going[np.unique(keys.view(f"V{count + 1}"), return_index=True)[1]]
        boards, tanks = after[distinct], tanks[distinct]
    return int(best // parts)


def small_case(seed):
    """A few drops on a board of any shape, rules of any kind, and a tank that brute force can exhaust."""
    rng = random.Random(seed)
    sides = [3, 3, 4, 4, 5, 7, 9, 12]
    shape = rng.choice([CLASSIC, *(Shape(*rng.choices(sides, k=2), rng.randint(2, 6)) for _ in range(3))])
    rows, columns = (rng.sample(range(1, side + 1), rng.randint(2, min(4, side))) for side in shape[:2])
    sizes = [max(0, shape.max_size - lacking) for lacking in (9, 9, 3, 2, 1, 1, 0, 0, 0, 0)]
    board = Board.of((rng.choice(sizes) * (it.row in rows and it.column in columns) for it in shape.all_cells()), shape)
    reach = rng.choice([(400,) * 4, tuple(sorted(rng.sample(range(900), 4)))])
    timing = Timing(
        speed=rng.choice([60, 130, 500, 1000]),
        reach_across=reach,
        reach_down=reach,
        lead=rng.choice([0, 0, -200]),
        aimed_ways=rng.choice(["LURD", "R"]),
        joins=rng.choice(["later", "at once", "counted"]),
        **{name: rng.choice([0, 0, 1, 4]) for name in ("growth", "pause", "delay")},
        **{name: rng.random() < 0.3 for name, it in Timing.model_fields.items() if it.annotation is bool},
    )
    rules = rng.choice([rng.choice(list(NAMED.values())), Rules(physics="timed", timing=timing)])
    rules = rules.replace(payouts=rng.choice(PAYOUTS), empty_click=rng.random() < 0.5)
    tank = rng.randint(2, 4) if rules.empty_click else rng.randint(2, 6)
    tank += Fraction(rng.randrange(rules.payouts.parts), rules.payouts.parts)
    most_clicks = int(tank + rules.payouts.refund(board.drops)) - rules.payouts.ends_at_zero
    is_small = most_clicks <= (
        8 if not rules.empty_click else 7 if shape.cell_count <= 12 else 5 if shape.cell_count <= 36 else 3
    )
    return (board, rules, tank) if board.drops and is_small else small_case(rng.random())


def check_promises(board, rules, tank):
    """Hold a hurried plan, the bound that needs no search, and a full search to brute force. Return if it is won."""
    best = fullest_tank(board, rules, tank)
    hurried, full = search(board, rules, tank, 0), search(board, rules, tank, 60)
    for plan in hurried, bounded(Plan.of(board, (), rules, tank), board, rules, tank), full:
        assert plan.winnable in (None, best >= 0) and (plan.bound is None) == (plan.winnable is False)
        assert best < 0 or int(tank) + plan.bound >= best
        assert not plan.proven or int(tank) + plan.net == best
    assert (full.cleared, full.proven, full.winnable) == (best >= 0,) * 3
    return best >= 0
