"""The `demo` command."""

import functools
from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import warn
from tenwater_bot.cli.practice import checked
from tenwater_bot.errors import DesktopError


def demo(
    levels: options.Levels = 3,
    minutes: options.Minutes = None,
    skin: options.SkinName = "pond",
    rules: options.GameRules = "practice",
    size: options.Size = None,
    seed: options.Seed = None,
    speed: options.Speed = None,
    title: options.Title = False,
    end: options.LevelEnd = None,
    counter: options.Counter = None,
    pays: options.Pays = None,
    language: options.Language = None,
    headless: options.Headless = False,
    picture: Annotated[Path | None, typer.Option(metavar="PNG", help="Save a picture of the game at the end.")] = None,
    record: options.Record = True,
    yes: Annotated[bool, typer.Option("--yes", hidden=True)] = False,  # as for run; the demo never asks
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Watch the bot play the practice game.

    It opens the game in a browser and takes the mouse. Move the mouse to pause, or into a corner of the screen to stop.
    With no usable desktop it plays in a browser of its own, as `run --url` does.

    \b
    Example:
      tenwater-bot demo --skin neon --levels 5
    """
    choices = checked(size, skin=skin, rules=rules, end=end, counter=counter, pays=pays, language=language)
    from tenwater_bot.cli.demo_session import DemoSession
    from tenwater_bot.operations.devices import Browser, Desktop
    from tenwater_bot.practice.server import Server
    from tenwater_bot.storage.outputs import PICTURE, Outputs

    output = Outputs().add_optional(picture, PICTURE)
    with Server() as server:
        url = server.url(**choices, seed=seed, speed=speed, title=title)
        session = DemoSession(server, url, output, as_json, record)
        play = functools.partial(session.run, levels=levels, minutes=minutes, remember=False)
        if not headless:
            try:
                raise typer.Exit(play(Desktop()))
            except DesktopError as error:  # raised only before play
                cause = str(error).partition(". ")[0]
                warn(f"The demo runs in a browser of its own, since the desktop cannot be used: {cause}.")
        raise typer.Exit(play(Browser(url, headless)))
