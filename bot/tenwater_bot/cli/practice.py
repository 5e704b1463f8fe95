"""The `practice` command."""

import time

from tenwater_bot.cli import options
from tenwater_bot.cli.output import print_json, say
from tenwater_bot.errors import InputError


def practice(
    port: options.Port = 0,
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
    as_json: options.Json = False,
) -> None:
    """Serve the practice game on this computer only.

    Open the address that it prints in a browser. Play with the mouse, by touch, or with the arrow keys and Enter.

    \b
    Example:
      tenwater-bot practice --skin garden --language zh
    """
    from tenwater_bot.practice.server import Server

    choices = checked(size, skin=skin, rules=rules, end=end, counter=counter, pays=pays, language=language)
    with Server(port) as server:
        url = server.url(**choices, seed=seed, speed=speed, title=title)
        if as_json:
            print_json(url=url)
        else:
            say(f"Play at {url}")
            say("Ctrl-C stops the server.")
        while True:
            time.sleep(3600)


def checked(size: str | None, **choices: str | None) -> dict[str, str | None]:
    """Return the game's options, or raise if one has a value that the game does not know."""
    from tenwater_bot.game.board import CLASSIC
    from tenwater_bot.practice.server import CHOICES

    for option, value in choices.items():
        if value is not None and value not in CHOICES[option]:
            raise InputError(f"--{option}: {value!r} is not one of {', '.join(CHOICES[option])}")
    return choices | {"size": size and CLASSIC.resized(size).dimensions}
