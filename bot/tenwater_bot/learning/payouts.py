"""Fitting a game's payouts to the tank readings of observed moves."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from tenwater_bot.game.board import MAX_CELLS, is_cleared
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import NAMED, Payouts, Water

NOTHING = Payouts(every=0, level=0)  # what a game is taken to pay until the tank shows more
KNOWN = tuple(dict.fromkeys(rules.payouts for rules in NAMED.values()))
RECENT_MOVES = 100  # the latest moves, which payouts are judged by
MAX_WRONG_READINGS, MAX_WRONG_SHARE = 2, 0.15  # of those after a chain: so many may have been misread


def fit_payouts(moves: Sequence[Move]) -> Payouts:
    """Return the payouts that explain the most tank readings. What none of them shows is not paid.

    If no payouts explain nearly all of the readings, nothing is paid.
    """
    ends = [tank for move in moves for tank in (move.tank_after, move.next_tank) if tank is not None]
    last_drops = [move.lost for move in moves if move.tank_before == 1 and (move.lost or _survived(move))]
    base = NOTHING.replace(ends_at_zero=any(last_drops[-1:]))
    if not ends:
        return base
    refunds = [((), 0), *((it.at, it.every) for it in KNOWN), *(((), every) for every in range(1, 11))]
    refunds += [((first,), 1) for first in range(2, 11)]
    simple = [base.replace(at=at, every=every) for at, every in dict.fromkeys(refunds)]
    simple += [base.replace(every=every, carry=True) for every in range(10, 1, -1)]
    at, every = _tabulated(moves, max(ends))
    options = (
        schedule.replace(cap=cap, **reward)
        for cap in (None, max(1, *ends))
        for schedule in (*simple, base.replace(at=at, every=every))
        for reward in _level_rewards(moves, schedule)
    )
    best, fewest = base, _tolerance(moves) + 1
    # A cap looks like a reset to it. A carry and a reward together explain almost any two readings.
    for payouts in sorted(options, key=lambda it: (it.start != base.start, it.carry and it.level > 0)):
        wrong = wrong_tanks(moves, payouts, fewest)
        # Some cap explains any one reading by chance, and a table explains many, so they must explain more.
        is_table = (payouts.at, payouts.every) not in refunds
        wrong += payouts.cap is not None or payouts.start != base.start or (is_table and wrong > 0)
        if wrong < fewest:
            best, fewest = payouts, wrong
        if not fewest:
            break
    return best


def payouts_fit(moves: Sequence[Move], payouts: Payouts) -> bool:
    """Return whether payouts explain all of the tank readings, but for a few that may have been misread."""
    return wrong_tanks(moves, payouts) <= _tolerance(moves)


def hoped_for(moves: Sequence[Move], payouts: Payouts) -> Payouts:
    """Return payouts that have shown no refund with the usual one added, unless the readings rule that out."""
    usual = payouts.replace(every=Payouts().every)
    is_possible = not payouts.refund(MAX_CELLS) and wrong_tanks(moves, usual) <= wrong_tanks(moves, payouts)
    return usual if is_possible else payouts


def wrong_tanks(moves: Sequence[Move], payouts: Payouts, enough: float = math.inf) -> int:
    """Count the tank readings that these payouts do not explain. The count stops once it has reached `enough`."""
    tanks, wrong = _PossibleTanks(payouts), 0
    for move in moves:
        wrong += tanks.follow(move)
        if wrong >= enough:
            break
    return wrong


def least_water(moves: Sequence[Move], shown: int, payouts: Payouts) -> Water:
    """Return the least that a tank holds which shows a number after these moves, with any fraction of a drop."""
    tanks = _PossibleTanks(payouts)
    for move in moves if payouts.carry else ():
        tanks.follow(move)
    tanks.narrow(shown)
    return min(tanks.amounts)


class _PossibleTanks:
    """The amounts that a tank may hold under some payouts. A reading leaves the fraction of a drop open."""

    def __init__(self, payouts: Payouts) -> None:
        self._payouts, self.amounts = payouts, set[Water]()

    def follow(self, move: Move) -> int:
        """Pay for a move, and return how many of the readings after it no amount explains."""
        self.narrow(move.tank_before)
        if move.after in (None, move.before):
            return 0
        self.amounts = {self._payouts.after_click(tank, move.bursts) for tank in self.amounts}
        wrong = int(not self.narrow(move.tank_after))
        if is_cleared(move.after):
            self.amounts = {self._payouts.after_level(tank) for tank in self.amounts}
        wrong += not self.narrow(move.next_tank)
        return 0 if move.tank_before is None else wrong

    def narrow(self, shown: int | None) -> bool:
        """Keep the amounts that show as this number, and return whether any did. If none did, take all that could."""
        if shown is None:
            return True
        fitting, parts = {tank for tank in self.amounts if shown <= tank < shown + 1}, self._payouts.parts
        self.amounts = fitting or {shown, *(shown + Fraction(part, parts) for part in range(1, parts))}
        return bool(fitting)


def _tolerance(moves: Sequence[Move]) -> int:
    """Return how many readings may be left unexplained by payouts that fit."""
    telling = sum(move.bursts > 0 and move.tank_before is not None for move in moves)
    return max(MAX_WRONG_READINGS, int(MAX_WRONG_SHARE * telling))


def _survived(move: Move) -> bool:
    return bool(move.tank_after or move.next_tank)


def _level_rewards(moves: Sequence[Move], payouts: Payouts) -> list[dict[str, object]]:
    options: list[dict[str, object]] = [{}]
    for move in moves:
        if move.tank_before is not None and move.next_tank:
            reward = move.next_tank - int(payouts.after_click(move.tank_before, move.bursts))
            options += [{"level": max(0, reward - carried), "reset": False} for carried in range(1 + payouts.carry)]
            options += [{"start": move.next_tank, "reset": True}]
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
    every = min(MAX_CELLS, max(1, at[-1] - at[-2])) if len(at) > 1 else 0
    return tuple(at), every
