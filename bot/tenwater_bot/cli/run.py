"""The `run` command."""

from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.devices import chosen_device, parse_region
from tenwater_bot.cli.help import GAME, LIMITS, MODE, OUTPUT, PLACE


def run(
    serial: options.Serial = None,
    url: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Play this web page, HTML file, folder or Flash file in its own browser.",
            rich_help_panel=PLACE,
        ),
    ] = None,
    headless: options.Headless = False,
    phone: options.Phone = False,
    ruffle: options.Ruffle = None,
    adb: options.Adb = False,
    region: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y,W,H", help="Where the game is: its left, top, width and height.", rich_help_panel=PLACE
        ),
    ] = None,
    profile: options.ProfileName = None,
    rules_name: options.KnownRules = None,
    tank: Annotated[
        int | None,
        options.number("DROPS", 1, 9999, help="The drops that are left now, if they cannot be read.", group=GAME),
    ] = None,
    levels: options.Levels = None,
    minutes: options.Minutes = None,
    score: Annotated[
        int | None, options.number("N", 1, help="Stop once the game shows this score or more.", group=LIMITS)
    ] = None,
    games: Annotated[
        int, options.number("N", 1, help="How many games to play: a lost one is restarted.", group=LIMITS)
    ] = 1,
    patience: Annotated[
        float,
        options.number(
            "SECONDS",
            1,
            help="How long to wait for the game to show, or for a hidden board to show again.",
            group=LIMITS,
        ),
    ] = 60,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.", rich_help_panel=MODE)] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Plan once and stop, without the mouse.", rich_help_panel=MODE)
    ] = False,
    hint: Annotated[
        bool, typer.Option("--hint", help="You play, and the bot draws its advice on the game.", rich_help_panel=MODE)
    ] = False,
    strategy: options.Strategy = "search",
    overlay: Annotated[
        bool,
        typer.Option(help="Draw the advice on top of the game, and not only in the terminal.", rich_help_panel=OUTPUT),
    ] = True,
    record: options.Record = True,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Let the bot play your game, or give you hints.

    Open the game and leave all of it in view. For a game that it has not met, the bot shows what it found and asks
    before it takes the mouse. Move the mouse to pause. Ctrl-C, or the pointer in a corner of the screen, stops it.

    With --url it opens the game in a browser of its own, and the mouse and the keyboard stay yours.

    The tank is the drops that you have left: each click costs one, and long chains earn some back.

    \b
      tenwater-bot run --levels 10
      tenwater-bot run --hint
      tenwater-bot run --url https://example.com/ten-drops --headless
      tenwater-bot run --url game.swf
      tenwater-bot run --adb
    """
    from tenwater_bot.cli.session import TerminalSession

    device = chosen_device(url, headless, phone, ruffle, adb, serial, yes)
    place = None if region is None else parse_region(region)
    limits = {"levels": levels, "minutes": minutes, "score": score, "games": games, "patience": patience}
    session = TerminalSession(as_json, record, ask=not yes, overlay=overlay)
    mode = {"hint": hint, "dry_run": dry_run, "strategy": strategy}
    raise typer.Exit(session.run(device, **limits, **mode, region=place, profile=profile, rules=rules_name, tank=tank))
