"""Fitting a game's whole rules to a list of moves."""

from collections.abc import Sequence

from tenwater_bot.game import kernel
from tenwater_bot.game.moves import Move, in_shape
from tenwater_bot.game.rules import NAMED, Rules
from tenwater_bot.learning.chains import Chains
from tenwater_bot.learning.payouts import fit_payouts, wrong_tanks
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


def plausible_rules(moves: Sequence[Move], learnt: Rules, rivals: Sequence[Rules], is_probing: bool) -> list[Rules]:
    """Return all the rules at hand that explain a game's moves and tanks as well as the `learnt` ones.

    If known games do, and pay just what was learnt, the game is taken to be one of those.
    """
    shape, empty_click = learnt.shape, takes_empty_clicks(moves)
    chains = Chains.of(in_shape(moves, shape), shape)

    def fits(rules: Rules) -> bool:
        predicts_chains = chains.count_mispredicted(rules) <= chains.count_mispredicted(learnt)
        return predicts_chains and wrong_tanks(moves, rules.payouts) <= wrong_tanks(moves, learnt.payouts)

    known = [it for it in NAMED.values() if it.shape == shape and empty_click in (None, it.empty_click) and fits(it)]
    if alike := [it for it in known if it.payouts == learnt.payouts and len(chains)]:
        return alike
    own = [learnt.replace(**dict(it.physics_alone()), rivals=()) for it in (learnt, *rivals)]
    open_questions = [it.replace(empty_click=not it.empty_click) for it in own[:is_probing]]
    return list(dict.fromkeys([*filter(fits, own), *open_questions, *known]))


def agreement(moves: Sequence[Move], rules: Rules) -> float:
    """Return the share of moves whose resulting board the rules predict exactly."""
    return sum(kernel.click(move.before, move.click, rules)[0] == move.after for move in moves) / len(moves)


def takes_empty_clicks(moves: Sequence[Move]) -> bool | None:
    """Return whether a click has ever filled an empty cell, or None if none was tried."""
    tries = [move.after[move.click] for move in moves if move.after and not move.before[move.click]]
    return any(tries) if tries else None
