"""The `demo` command."""

import functools
import re
from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import OUTPUT
from tenwater_bot.cli.output import warn
from tenwater_bot.cli.practice_options import with_game_options
from tenwater_bot.errors import DesktopError
from tenwater_bot.translation import tr


@with_game_options
def demo(
    game: dict[str, object],
    levels: options.Levels = 3,
    minutes: options.Minutes = None,
    headless: options.Headless = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a picture of the game at the end.", rich_help_panel=OUTPUT)
    ] = None,
    record: options.Record = True,
    yes: Annotated[bool, typer.Option("--yes", hidden=True)] = False,  # as for run; the demo never asks
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Watch the bot play the practice game.

    It opens the game in a browser and takes the mouse. Move the mouse to pause, or into a corner of the screen to stop.
    With no usable desktop it plays in a browser of its own, as `run --url` does.

    \b
      tenwater-bot demo --skin neon --levels 5
    """
    from tenwater_bot.cli.demo_session import DemoSession
    from tenwater_bot.operations.devices import Browser, Desktop
    from tenwater_bot.practice.server import Server
    from tenwater_bot.storage.outputs import PICTURE, Outputs

    output = Outputs().add_optional(picture, PICTURE)
    with Server() as server:
        url = server.url(**game)
        session = DemoSession(server, url, output, as_json, record)
        play = functools.partial(session.run, levels=levels, minutes=minutes, remember=False)
        if not headless:
            try:
                raise typer.Exit(play(Desktop()))
            except DesktopError as error:  # raised only before play
                cause = re.split(r"\. |\u3002", str(error))[0]  # its first sentence
                warn(
                    tr("The demo runs in a browser of its own, since the desktop cannot be used: {cause}.", cause=cause)
                )
        raise typer.Exit(play(Browser(url, headless)))
