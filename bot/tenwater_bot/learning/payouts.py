"""Fitting a game's payouts to the tank readings of observed moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tenwater_bot.game.board import CELLS
from tenwater_bot.game.moves import Move
from tenwater_bot.game.rules import NAMED, Payouts


def fit_payouts(moves: Sequence[Move], guess: Payouts) -> Payouts:
    """Return the payouts that explain the most tank readings. `guess` wins a tie."""
    ends = [tank for move in moves for tank in (move.tank_after, move.next_tank) if tank is not None]
    if not ends:
        return guess
    schedules = [guess, *(rules.payouts for rules in NAMED.values())]
    schedules += [guess.model_copy(update={"at": (), "every": every}) for every in range(11)]
    schedules += [guess.model_copy(update={"at": (first,), "every": 1}) for first in range(2, 11)]
    schedules.append(_tabulated(moves, guess, max(ends)))
    options = [
        schedule.model_copy(update={"cap": cap, **reward})
        for schedule in schedules
        for cap in (schedule.cap, None, max(1, *ends))
        for reward in _level_rewards(moves, schedule)
    ]
    return min(dict.fromkeys(options), key=lambda payouts: wrong_tanks(moves, payouts))


def wrong_tanks(moves: Sequence[Move], payouts: Payouts) -> int:
    """Count the tank readings that these payouts do not explain."""
    return sum(_wrong_tanks(move, payouts) for move in moves)


def _wrong_tanks(move: Move, payouts: Payouts) -> int:
    if move.tank_before is None or move.after in (None, move.before):
        return 0
    tank = payouts.after_click(move.tank_before, move.bursts)
    return (move.tank_after not in (None, tank)) + (move.next_tank not in (None, payouts.after_level(tank)))


def _level_rewards(moves: Sequence[Move], payouts: Payouts) -> list[dict[str, object]]:
    options: list[dict[str, object]] = [{}]
    for move in moves:
        if move.tank_before is not None and move.next_tank:
            reward = move.next_tank - payouts.after_click(move.tank_before, move.bursts)
            options += [{"level": max(0, reward), "reset": False}, {"start": move.next_tank, "reset": True}]
    return options[:1] + options[1:][-12:]


def _tabulated(moves: Sequence[Move], guess: Payouts, highest: int) -> Payouts:
    """Build a refund schedule straight from the moves, for games that follow no simple pattern."""
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    for move in moves:
        if move.bursts and move.tank_before is not None and move.tank_after not in (None, highest):  # maybe capped
            seen[move.bursts][(move.tank_after or 0) - move.tank_before + 1] += 1
    at: list[int] = []
    for bursts in sorted(seen):
        at += [bursts] * (min(bursts, seen[bursts].most_common(1)[0][0]) - len(at))
    every = min(CELLS, max(1, at[-1] - at[-2])) if len(at) > 1 else 0
    return guess.model_copy(update={"at": tuple(at), "every": every})
