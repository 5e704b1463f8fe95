"""Fitting a game's payouts to the tank readings of observed moves."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from tenwater_bot.game.board import CELLS
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import NAMED, Payouts

NOTHING = Payouts(every=0, level=0)  # what a game is taken to pay until the tank shows more
KNOWN = tuple(dict.fromkeys(rules.payouts for rules in NAMED.values()))
RECENT_MOVES = 100  # the latest moves, which payouts are judged by


def fit_payouts(moves: Sequence[Move]) -> Payouts:
    """Return the payouts that explain the most tank readings. What none of them shows is not paid."""
    ends = [tank for move in moves for tank in (move.tank_after, move.next_tank) if tank is not None]
    last_drops = [move.lost for move in moves if move.tank_before == 1 and (move.lost or _survived(move))]
    base = NOTHING.replace(ends_at_zero=any(last_drops[-1:]))
    if not ends:
        return base
    refunds = [((), 0), *((it.at, it.every) for it in KNOWN), *(((), every) for every in range(1, 11))]
    refunds += [*(((first,), 1) for first in range(2, 11)), _tabulated(moves, max(ends))]
    schedules = [base.replace(at=at, every=every) for at, every in dict.fromkeys(refunds)]
    options = (
        schedule.replace(cap=cap, **reward)
        for cap in (None, max(1, *ends))
        for schedule in schedules
        for reward in _level_rewards(moves, schedule)
    )
    best, fewest = base, math.inf
    for payouts in sorted(options, key=lambda it: it.start != base.start):  # a cap looks like a reset to it
        if (wrong := wrong_tanks(moves, payouts)) < fewest:
            best, fewest = payouts, wrong
        if not fewest:
            break
    return best


def hoped_for(moves: Sequence[Move], payouts: Payouts) -> Payouts:
    """Return payouts that have shown no refund with the usual one added, unless the readings rule that out."""
    usual = payouts.replace(every=Payouts().every)
    is_possible = not payouts.refund(CELLS) and wrong_tanks(moves, usual) <= wrong_tanks(moves, payouts)
    return usual if is_possible else payouts


def wrong_tanks(moves: Sequence[Move], payouts: Payouts) -> int:
    """Count the tank readings that these payouts do not explain."""
    return sum(_wrong_tanks(move, payouts) for move in moves)


def _wrong_tanks(move: Move, payouts: Payouts) -> int:
    if move.tank_before is None or move.after in (None, move.before):
        return 0
    tank = payouts.after_click(move.tank_before, move.bursts)
    return (move.tank_after not in (None, tank)) + (move.next_tank not in (None, payouts.after_level(tank)))


def _survived(move: Move) -> bool:
    return bool(move.tank_after or move.next_tank)


def _level_rewards(moves: Sequence[Move], payouts: Payouts) -> list[dict[str, object]]:
    options: list[dict[str, object]] = [{}]
    for move in moves:
        if move.tank_before is not None and move.next_tank:
            reward = move.next_tank - payouts.after_click(move.tank_before, move.bursts)
            options += [{"level": max(0, reward), "reset": False}, {"start": move.next_tank, "reset": True}]
    return options[:1] + [dict(it) for it in dict.fromkeys(tuple(it.items()) for it in options[1:][-12:])]


def _tabulated(moves: Sequence[Move], highest: int) -> tuple[tuple[int, ...], int]:
    """Build a refund schedule straight from the moves, for games that follow no simple pattern."""
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    for move in moves:
        if move.bursts and move.tank_before is not None and move.tank_after not in (None, highest):  # maybe capped
            seen[move.bursts][(move.tank_after or 0) - move.tank_before + 1] += 1
    at: list[int] = []
    for bursts in sorted(seen):
        at += [bursts] * (min(bursts, seen[bursts].most_common(1)[0][0]) - len(at))
    every = min(CELLS, max(1, at[-1] - at[-2])) if len(at) > 1 else 0
    return tuple(at), every
