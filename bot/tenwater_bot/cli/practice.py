"""The `practice` command."""

import time
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import print_json
from tenwater_bot.errors import InputError


def practice(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 0,
    skin: options.SkinName = "pond",
    rules: options.GameRules = "practice",
    seed: options.Seed = None,
    speed: options.Speed = None,
    as_json: options.Json = False,
) -> None:
    """Serve the practice game on this computer only."""
    from tenwater_bot.practice.server import Server

    check_choices(skin, rules)
    with Server(port) as server:
        url = server.url(skin=skin, rules=rules, seed=seed, speed=speed)
        if as_json:
            print_json(url=url)
        else:
            print(f"Play at {url}\nCtrl-C stops the server.", flush=True)
        while True:
            time.sleep(3600)


def check_choices(skin: str, rules: str) -> None:
    from tenwater_bot.practice.server import RULES, SKINS

    for option, value, choices in (("--skin", skin, SKINS), ("--rules", rules, RULES)):
        if value not in choices:
            raise InputError(f"{option}: {value!r} is not one of {', '.join(choices)}")
