"""The `run` command."""

from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import warn
from tenwater_bot.errors import InputError


def run(
    profile: options.ProfileName = None,
    rules_name: options.KnownRules = None,
    tank: Annotated[
        int | None, options.number("DROPS", 1, 9999, help="The drops that are left now, if they cannot be read.")
    ] = None,
    levels: options.Levels = None,
    minutes: options.Minutes = None,
    score: Annotated[int | None, options.number("N", 1, help="Stop once the game shows this score or more.")] = None,
    games: Annotated[int, options.number("N", 1, help="How many games to play: a lost one is restarted.")] = 1,
    patience: Annotated[
        float, options.number("SECONDS", 1, help="How long to wait for the game to show, or for a hidden board.")
    ] = 60,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Plan once and stop, without the mouse.")] = False,
    hint: Annotated[bool, typer.Option("--hint", help="You play, and the bot draws its advice on the game.")] = False,
    overlay: Annotated[bool, typer.Option(help="Draw on top of the game. Without it, read the terminal.")] = True,
    record: options.Record = True,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Play the game that is on the screen, or coach you.

    Open the game and leave all of it in view. For a game that it has not met, the bot shows what it found and asks
    before it takes the mouse. Move the mouse to pause. Ctrl-C, or the pointer in a corner of the screen, stops it.

    The tank is the drops that you have left: each click costs one, and long chains earn some back.

    \b
    Examples:
      tenwater-bot run --levels 10
      tenwater-bot run --hint
    """
    from tenwater_bot.cli.session import Session
    from tenwater_bot.play.state import Settings
    from tenwater_bot.storage.inputs import load_rules
    from tenwater_calibration.reader import open_reader

    if dry_run and hint:
        raise InputError("--dry-run and --hint do not go together")
    rules = load_rules(rules_name) if rules_name else None
    settings = Settings(rules, tank, levels, minutes, games, patience, hints=hint or dry_run, once=dry_run, score=score)
    with Session(open_reader(profile, warn, live=True), settings, as_json, record, overlay=overlay) as session:
        status = session.play(ask=not yes)
    raise typer.Exit(status)
