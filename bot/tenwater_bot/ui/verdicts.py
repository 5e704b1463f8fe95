"""Plans and scenes in words, for the terminal, the report and the app."""

from tenwater_bot.game.rules import KNOWN_GAMES, Rules
from tenwater_bot.solver.plan import Plan

CANNOT_BE_WON = "this deal cannot be won with this tank"
NONE_FOUND = "no clearing plan was found, though one may exist; this comes nearest"
SCENES = {
    "none": "no game",
    "covered": "a board that cannot be read",
    "menu": "a title or a menu",
    "dialog": "a dialog",
    "level-end": "the end of a level",
    "game-over": "a game that is over",
}


def plan_verdict(plan: Plan, rules: Rules, games: list[str] | None) -> str:
    """Say what is known of a plan. Where the rules are unknown, `games` are the known ones that it clears."""
    if games is not None:
        return _verdict_in_games(plan, games)
    if plan.bound is None:
        return CANNOT_BE_WON
    if not plan.cleared and rules.rivals:
        return "no plan was found that clears the board under all the physics that fit; this is the best chance"
    if not plan.cleared:
        return NONE_FOUND
    return "clears the board, " + ("proven best" if plan.proven else f"at most {plan.bound - plan.net} below the best")


def _verdict_in_games(plan: Plan, games: list[str]) -> str:
    if not games:
        return CANNOT_BE_WON if plan.winnable is False else NONE_FOUND
    if not plan.cleared:
        return f"no plan was found that is sure to clear the board; this one does in {', '.join(games)}"
    if others := [game.name for game in KNOWN_GAMES if game.name not in games]:
        return f"clears the board in {', '.join(games)}, but not in {', '.join(others)}"
    return "clears the board in every known game"
