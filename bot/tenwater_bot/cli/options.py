"""Options that several commands share."""

import logging
import math
from typing import Annotated, Any

import typer

from tenwater_bot.cli.help import GAME, LIMITS, MODE, OUTPUT, PLACE
from tenwater_bot.errors import InputError
from tenwater_bot.escaping import escaped_lines
from tenwater_bot.translation import tr


def number(metavar: str, least: float, most: float = math.inf, *, help: str, group: str | None = None) -> Any:
    """Return an option for a number within limits."""

    def check(parameter: typer.CallbackParam, value: float | None) -> float | None:
        if value is None or (math.isfinite(value) and least <= value <= most):
            return value
        name = parameter.opts[0]
        if most < math.inf:
            raise InputError(
                tr("{name} must be a number from {least:g} to {most:g}", name=name, least=least, most=most)
            )
        raise InputError(tr("{name} must be a number of at least {least:g}", name=name, least=least))

    return typer.Option(metavar=metavar, callback=check, help=help, rich_help_panel=group)


class _EscapingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return escaped_lines(super().format(record))


def start_logging(verbose: bool) -> bool:
    """Send the bot's own log to standard error, if asked."""
    if verbose:
        handler = logging.StreamHandler()
        handler.setFormatter(_EscapingFormatter("%(relativeCreated)7.0f ms  %(name)s: %(message)s"))
        logging.basicConfig(handlers=[handler])
        for package in ("tenwater_bot", "tenwater_calibration"):
            logging.getLogger(package).setLevel(logging.DEBUG)
    return verbose


RULES_HELP = "How droplets fly and what the game pays: recursive, tick, ten-drops, bupt, flash, sds or a rules file."
STRATEGY_HELP = "Who chooses the clicks: search, rollouts, greedy, heuristic, or your own FILE.py:FUNCTION."
PROFILE_HELP = "What the bot remembers about one version of the game, by name or path."

Json = Annotated[
    bool,
    typer.Option("--json", help="For programs: one JSON object per line, and nothing else.", rich_help_panel=OUTPUT),
]
Verbose = Annotated[
    bool,
    typer.Option(
        "--verbose",
        "-v",
        callback=start_logging,
        help="Log each step, and show confidence and places in pixels.",
        rich_help_panel=OUTPUT,
    ),
]
RulesName = Annotated[str, typer.Option("--rules", metavar="RULES", help=RULES_HELP, rich_help_panel=GAME)]
KnownRules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help=f"{RULES_HELP} Without it the bot learns them as it plays.",
        rich_help_panel=GAME,
    ),
]
OfflineRules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help=f"{RULES_HELP} Without it the bot uses the profile's rules, or plans for every known game.",
        rich_help_panel=GAME,
    ),
]
ProfileName = Annotated[
    str | None,
    typer.Option(
        "--profile", metavar="NAME", help=f"{PROFILE_HELP} Without it the bot finds or makes one.", rich_help_panel=GAME
    ),
]
Tank = Annotated[int | None, number("DROPS", 0, 9999, help="The drops that are left to click with.", group=GAME)]
Size = Annotated[
    str | None,
    typer.Option(
        metavar="ROWSxCOLUMNS",
        help="The board's shape, such as 7x6. Without it the rules give the shape, or it is 6x6.",
        rich_help_panel=GAME,
    ),
]
Strategy = Annotated[str, typer.Option("--strategy", metavar="STRATEGY", help=STRATEGY_HELP, rich_help_panel=MODE)]
Budget = Annotated[float, number("SECONDS", 0, help="How long to think about each board.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same number makes the same random choices.")]
Port = Annotated[int, number("N", 0, 65535, help="The port in the address; 0 takes a free one.")]
Levels = Annotated[int | None, number("N", 1, help="Stop after clearing this many levels.", group=LIMITS)]
Minutes = Annotated[float | None, number("M", 0, help="Stop after this many minutes.", group=LIMITS)]
Headless = Annotated[
    bool, typer.Option("--headless", help="Play in the bot's own browser, and show no window.", rich_help_panel=PLACE)
]
Phone = Annotated[
    bool,
    typer.Option("--phone", help="With --url: give the page a phone's size and touch screen.", rich_help_panel=PLACE),
]
Ruffle = Annotated[
    str | None,
    typer.Option(
        metavar="FOLDER",
        help="With a Flash file: the folder of the player Ruffle, so that it is not downloaded.",
        rich_help_panel=PLACE,
    ),
]
Adb = Annotated[
    bool,
    typer.Option(
        "--adb",
        help="Use an Android phone or emulator. If there are several, put its SERIAL after --adb.",
        rich_help_panel=PLACE,
    ),
]
Serial = Annotated[str | None, typer.Argument(metavar="SERIAL", hidden=True)]
Record = Annotated[bool, typer.Option(help="Keep a recording and a report of the run.", rich_help_panel=OUTPUT)]


def argument(metavar: str) -> Any:
    """Return an argument that the command's own text explains."""
    return typer.Argument(metavar=metavar, hidden=True)
