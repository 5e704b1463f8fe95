"""Plans and scenes in words, for the terminal, the report and the app."""

from tenwater_bot.escaping import escaped
from tenwater_bot.game.rules import KNOWN_GAMES, Rules
from tenwater_bot.solver.plan import Plan
from tenwater_bot.translation import listed, tr, translatable

CANNOT_BE_WON = translatable("this deal cannot be won with this tank")
NONE_FOUND = translatable("no clearing plan was found, though one may exist; this comes nearest")
SCENES = {
    "none": translatable("The picture shows no game"),
    "covered": translatable("The picture seems to show a board that cannot be read"),
    "menu": translatable("The picture seems to show a title or a menu"),
    "dialog": translatable("The picture seems to show a dialog"),
    "level-end": translatable("The picture seems to show the end of a level"),
    "game-over": translatable("The picture seems to show a game that is over"),
}


def plan_verdict(plan: Plan, rules: Rules, games: list[str] | None, strategy: str = "") -> str:
    """Say what is known of a plan. Where the rules are unknown, `games` are the known ones that it clears.

    `strategy` names the plan's maker, unless that is the search.
    """
    if strategy and not (plan.cleared or games):
        return tr("the strategy {name} does not clear the board", name=escaped(strategy))
    if games is not None:
        return _verdict_in_games(plan, games)
    if plan.bound is None:
        return tr(CANNOT_BE_WON)
    if not plan.cleared and rules.rivals:
        return tr("no plan was found that clears the board under all the physics that fit; this is the best chance")
    if not plan.cleared:
        return tr(NONE_FOUND)
    if plan.proven:
        return tr("clears the board, proven best")
    return tr("clears the board, at most {gap} below the best", gap=plan.bound - plan.net)


def _verdict_in_games(plan: Plan, games: list[str]) -> str:
    if not games:
        return tr(CANNOT_BE_WON if plan.winnable is False else NONE_FOUND)
    if not plan.cleared:
        return tr("no plan was found that is sure to clear the board; this one does in {games}", games=listed(games))
    if others := [game.name for game in KNOWN_GAMES if game.name not in games]:
        return tr("clears the board in {games}, but not in {others}", games=listed(games), others=listed(others))
    return tr("clears the board in every known game")
