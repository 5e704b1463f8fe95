"""The `history` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import NO_ANSWER, console, print_json, say, warn
from tenwater_bot.escaping import escaped
from tenwater_bot.translation import tr

if TYPE_CHECKING:
    from tenwater_bot.storage.history import Entry


def history(
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Show only this profile's games.")] = None,
    last: Annotated[int, options.number("N", 0, help="How many of the latest games to list.")] = 20,
    as_json: options.Json = False,
) -> None:
    """Show past games and the best results.

    A profile is what the bot remembers about one version of the game. The bot's games and your own, played with
    `run --hint`, each have their best level and best score.

    \b
      tenwater-bot history --profile game-1 --last 5
    """
    from tenwater_bot.storage import history, profiles

    faults: list[str] = []
    games = history.load(faults.append)
    for fault in faults:
        warn(fault)
    if profile:
        games = [game for game in games if game.profile in (profile, profiles.name_of(profiles.path_of(profile)))]
    latest, bests = games[max(0, len(games) - last) :], history.bests(games)
    if as_json:
        for game in latest:
            print_json(kind="game", **game.model_dump(mode="json", exclude={"format"}))
        for count, by_level, by_score in bests:
            level = by_level.model_dump(include={"profile", "player", "level", "level_source"})
            print_json(kind="best", games=count, **level, **by_score.model_dump(include={"score", "score_is_final"}))
    elif games:
        _show(latest, len(games), bests)
    else:
        say(
            tr("No games of {profile!r} yet.", profile=profile)
            if profile
            else tr("No games yet. `tenwater-bot run` plays one.")
        )
    raise typer.Exit(NO_ANSWER if faults else 0)


def _show(latest: list["Entry"], total: int, bests: list[tuple[int, "Entry", "Entry"]]) -> None:
    from tenwater_bot.ui.scoreboard import PLAYERS, game_row, headings, level_cell, name_text, score_cell
    from tenwater_bot.ui.terminal import table

    def who(game: "Entry") -> tuple[str, str]:
        return escaped(name_text(game.profile)), tr(PLAYERS[game.player])

    if latest:
        title = tr("The last {count} of {total} games", count=len(latest), total=total)
        console().print(tr("Games") if len(latest) == total else title, style="bold")
        rows = [(f"{game.time:%Y-%m-%d %H:%M}", *who(game), *game_row(game)) for game in latest]
        console().print(table((tr("When"), tr("Profile"), tr("By"), *headings()), rows), "", sep="\n", soft_wrap=True)
    console().print(tr("Best"), style="bold")
    rows = [(*who(level), str(count), level_cell(level), score_cell(score)) for count, level, score in bests]
    console().print(table((tr("Profile"), tr("By"), tr("Games"), tr("Level"), tr("Score")), rows), soft_wrap=True)
