"""The `demo` command."""

from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import warn
from tenwater_bot.cli.practice import checked
from tenwater_bot.errors import DesktopError

BROWSER_START_S = 60


def demo(
    levels: options.Levels = 3,
    minutes: options.Minutes = None,
    skin: options.SkinName = "pond",
    rules: options.GameRules = "practice",
    seed: options.Seed = None,
    speed: options.Speed = None,
    title: options.Title = False,
    end: options.LevelEnd = None,
    counter: options.Counter = None,
    pays: options.Pays = None,
    language: options.Language = None,
    picture: Annotated[Path | None, typer.Option(metavar="PNG", help="Save a picture of the game at the end.")] = None,
    record: options.Record = True,
    yes: Annotated[bool, typer.Option("--yes", hidden=True)] = False,  # as for run; the demo never asks
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Watch the bot play the practice game.

    It opens the game in a browser and takes the mouse. Move the mouse to pause, or into a corner of the screen to stop.

    \b
    Example:
      tenwater-bot demo --skin neon --levels 5
    """
    choices = checked(skin=skin, rules=rules, end=end, counter=counter, pays=pays, language=language)
    from tenwater_bot.cli.session import Session
    from tenwater_bot.play.reader import Reader
    from tenwater_bot.play.state import Settings
    from tenwater_bot.practice.browser import window
    from tenwater_bot.practice.server import Server
    from tenwater_calibration.reader import CALIBRATOR

    reader, settings = Reader([], CALIBRATOR, live=True), Settings(levels=levels, minutes=minutes)
    with Session(reader, settings, as_json, record, is_demo=True) as session, Server() as server:
        warn("Opening the practice game. The bot will take the mouse: move it to pause, or to a corner to stop.")
        with window(server.url(**choices, seed=seed, speed=speed, title=title)):
            if not server.shown.wait(BROWSER_START_S):
                raise DesktopError(f"the browser did not open the game within {BROWSER_START_S} s")
            session.wait_for_picture()
            status = session.play(ask=False)
            if picture:
                session.save_picture(picture)
    raise typer.Exit(status)
