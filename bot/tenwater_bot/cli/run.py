"""The `run` command."""

from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.errors import InputError


def run(
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play this web page, HTML file or folder in a browser of the bot's own."),
    ] = None,
    headless: options.Headless = False,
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
    """Play the game on the screen or on a web page, or coach you.

    Open the game and leave all of it in view. For a game that it has not met, the bot shows what it found and asks
    before it takes the mouse. Move the mouse to pause. Ctrl-C, or the pointer in a corner of the screen, stops it.

    With --url it opens the game in a browser of its own, and the mouse and the keyboard stay yours.

    The tank is the drops that you have left: each click costs one, and long chains earn some back.

    \b
    Examples:
      tenwater-bot run --levels 10
      tenwater-bot run --hint
      tenwater-bot run --url https://example.com/ten-drops --headless
    """
    from tenwater_bot.cli.session import Session
    from tenwater_bot.operations.devices import Browser, Desktop

    if headless and url is None:
        raise InputError("--headless needs --url, with the game's address, HTML file or folder")
    device = Desktop() if url is None else Browser(url, headless)
    limits = {"levels": levels, "minutes": minutes, "score": score, "games": games, "patience": patience}
    session = Session(as_json, record, ask=not yes, overlay=overlay)
    raise typer.Exit(
        session.play(device, **limits, profile=profile, rules=rules_name, tank=tank, hint=hint, dry_run=dry_run)
    )
