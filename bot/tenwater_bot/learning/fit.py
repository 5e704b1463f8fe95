"""Fitting a game's whole rules to a list of moves."""

from collections.abc import Sequence

from tenwater_bot.game import kernel
from tenwater_bot.game.moves import Move, in_shape
from tenwater_bot.game.rules import Rules
from tenwater_bot.learning.payouts import fit_payouts
from tenwater_bot.learning.physics import fit_physics


def fit_rules(moves: Sequence[Move], name: str = "fitted") -> Rules:
    """Return the rules that best explain the moves. It pays only what their tank readings show."""
    physics = fit_physics(moves)
    moves = in_shape(moves, physics.shape)
    empty_click = takes_empty_clicks(moves)
    return physics.replace(
        name=name,
        payouts=fit_payouts(moves),
        empty_click=bool(empty_click),  # never plan a click that has not been seen to work
    )


def agreement(moves: Sequence[Move], rules: Rules) -> float:
    """Return the share of moves whose resulting board the rules predict exactly."""
    return sum(kernel.click(move.before, move.click, rules)[0] == move.after for move in moves) / len(moves)


def takes_empty_clicks(moves: Sequence[Move]) -> bool | None:
    """Return whether a click has ever filled an empty cell, or None if none was tried."""
    tries = [move.after[move.click] for move in moves if move.after and not move.before[move.click]]
    return any(tries) if tries else None
