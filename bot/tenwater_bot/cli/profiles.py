"""The `profiles` commands."""

from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import Command, Group
from tenwater_bot.cli.output import NO_ANSWER, is_verbose, print_json, say
from tenwater_bot.errors import TenwaterError
from tenwater_bot.translation import listed, tr, translatable
from tenwater_bot.ui.wrapping import pad, width

HELP = """List, show and remove the games that the bot knows.

A profile is what the bot remembers about one version of the game: its look, its buttons and its rules.

\b
  tenwater-bot profiles list
"""
app = typer.Typer(cls=Group, help=HELP, no_args_is_help=True, rich_markup_mode=None)
Name = Annotated[str, options.argument("PROFILE")]
FACTS = (  # each is also its fixed key in JSON
    translatable("profile"),
    translatable("path"),
    translatable("region"),
    translatable("rules"),
    translatable("moves"),
    translatable("digits"),
    translatable("counters"),
    translatable("marks"),
)


@app.command("list", cls=Command)
def list_all(as_json: options.Json = False) -> None:
    """List the saved profiles.

    A profile is what the bot remembers about one version of the game.

    \b
      tenwater-bot profiles list
    """
    from tenwater_bot.storage import profiles
    from tenwater_bot.ui.scoreboard import name_text

    damaged = False
    for path in profiles.saved():
        try:
            facts = profiles.facts(path)
            line = tr(
                "{name}: rules {rules}, {moves} moves seen",
                name=path.stem,
                rules=name_text(facts["rules"]),
                moves=facts["moves"],
            )
        except TenwaterError as error:
            facts, line, damaged = {"profile": path.stem, "path": str(path), "error": str(error)}, str(error), True
        if as_json:
            print_json(**facts)
        else:
            say(line)
    if not profiles.saved() and not as_json:
        say(tr("No profiles in {folder}. `tenwater-bot run` saves one for each new game.", folder=profiles.folder()))
    raise typer.Exit(NO_ANSWER if damaged else 0)


@app.command(cls=Command)
def show(name: Name, as_json: options.Json = False, verbose: options.Verbose = False) -> None:
    """Show what a profile knows.

    PROFILE is a name from `profiles list`, or a path. Counters are the numbers that it reads beside the board, and
    marks are the buttons and screens that it knows.

    \b
      tenwater-bot profiles show game-1
    """
    from tenwater_bot.storage import profiles

    facts = profiles.facts(profiles.path_of(name))
    if as_json:
        print_json(**facts)
        return
    if not is_verbose():
        del facts["region"]
    column = max(width(tr(key)) for key in FACTS) + 1
    for key, value in facts.items():
        say(pad(tr(key), column) + ((listed(value) or tr("none")) if isinstance(value, list) else str(value)))


@app.command(cls=Command)
def remove(name: Name, as_json: options.Json = False) -> None:
    """Delete a profile.

    PROFILE is a name from `profiles list`, or a path. The next `run` learns that game afresh.

    \b
      tenwater-bot profiles remove game-1
    """
    from tenwater_bot.storage import profiles

    profiles.remove(path := profiles.path_of(name))
    if as_json:
        print_json(removed=str(path))
    else:
        say(tr("Removed {path}", path=path))
