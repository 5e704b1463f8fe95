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
        int | None, typer.Option(min=1, max=9999, help="Drops in the tank now, if they cannot be read.")
    ] = None,
    levels: options.Levels = None,
    minutes: options.Minutes = None,
    games: Annotated[int, typer.Option(min=1, help="Games to play: a lost one is restarted.")] = 1,
    patience: Annotated[
        float, typer.Option(min=1, callback=options.finite, help="Seconds to wait for the game, or for a hidden board.")
    ] = 60,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Plan once and stop, without the mouse.")] = False,
    hint: Annotated[bool, typer.Option("--hint", help="Advise you move by move, without the mouse.")] = False,
    record: options.Record = True,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Play the game that is on the screen.

    Move the mouse to pause. Ctrl-C, or the pointer in a corner of the screen, stops it.
    """
    from tenwater_bot.cli.session import Session
    from tenwater_bot.play.state import Settings
    from tenwater_bot.storage.inputs import load_rules
    from tenwater_calibration.reader import open_reader

    if dry_run and hint:
        raise InputError("--dry-run and --hint do not go together")
    rules = load_rules(rules_name) if rules_name else None
    settings = Settings(rules, tank, levels, minutes, games, patience, hints=hint or dry_run, once=dry_run)
    with Session(open_reader(profile, warn, live=True), settings, as_json, record, keep_profile=True) as session:
        status = session.play(ask=not yes)
    raise typer.Exit(status)
