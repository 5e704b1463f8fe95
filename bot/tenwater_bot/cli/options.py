"""Options that several commands share."""

import logging
import math
from typing import Annotated, Any

import typer

from tenwater_bot.escaping import escaped_lines


def number(metavar: str, least: float, most: float = math.inf, *, help: str) -> Any:
    """Return an option for a number within limits. Typer's own would put them in the help as a formula."""

    def check(value: float | None) -> float | None:
        if value is not None and not (math.isfinite(value) and least <= value <= most):
            span = f"from {least:g} to {most:g}" if most < math.inf else f"of at least {least:g}"
            raise typer.BadParameter(f"must be a number {span}")
        return value

    return typer.Option(metavar=metavar, callback=check, help=help)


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
PROFILE_HELP = "What the bot remembers about one version of the game, by name or path."

Json = Annotated[bool, typer.Option("--json", help="For programs: one JSON object per line, and nothing else.")]
Verbose = Annotated[
    bool,
    typer.Option(
        "--verbose", "-v", callback=start_logging, help="Log each step, and show confidence and places in pixels."
    ),
]
RulesName = Annotated[str, typer.Option("--rules", metavar="RULES", help=RULES_HELP)]
KnownRules = Annotated[
    str | None, typer.Option("--rules", metavar="RULES", help=f"{RULES_HELP} Learnt from play if left out.")
]
OfflineRules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help=f"{RULES_HELP} If left out, the profile's, or else the plan holds in every known game.",
    ),
]
ProfileName = Annotated[
    str | None, typer.Option("--profile", metavar="NAME", help=f"{PROFILE_HELP} Found or learnt if left out.")
]
Tank = Annotated[int | None, number("DROPS", 0, 9999, help="The drops that are left to click with.")]
Size = Annotated[
    str | None,
    typer.Option(metavar="ROWSxCOLUMNS", help="The board's shape, such as 7x6. If left out, the rules', or else 6x6."),
]
Budget = Annotated[float, number("SECONDS", 0, help="How long to think about each board.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same number makes the same random choices.")]
Port = Annotated[int, number("N", 0, 65535, help="The port in the address; 0 takes a free one.")]
Levels = Annotated[int | None, number("N", 1, help="Stop after clearing this many levels.")]
Minutes = Annotated[float | None, number("M", 0, help="Stop after this many minutes.")]
Headless = Annotated[bool, typer.Option("--headless", help="Play in the bot's own browser, and show no window.")]
Phone = Annotated[bool, typer.Option("--phone", help="With --url: give the page a phone's size and touch screen.")]
Ruffle = Annotated[
    str | None, typer.Option(metavar="FOLDER", help="With a Flash file: the player Ruffle, in place of its download.")
]
Adb = Annotated[
    bool,
    typer.Option("--adb", help="Use an Android phone or emulator. If there are several, put its SERIAL after --adb."),
]
Serial = Annotated[str | None, typer.Argument(metavar="SERIAL", hidden=True)]
Record = Annotated[bool, typer.Option(help="Keep a recording and a report of the run.")]
SkinName = Annotated[str, typer.Option(metavar="NAME", help="How the game looks: pond, garden, neon, paper or tiles.")]
GameRules = Annotated[
    str,
    typer.Option(
        "--rules",
        metavar="RULES",
        help="How droplets fly and what the game pays: practice, recursive, tick, ten-drops, bupt, flash or sds.",
    ),
]
Title = Annotated[bool, typer.Option("--title", help="Begin with a title screen and instructions.")]
LevelEnd = Annotated[
    str | None, typer.Option(metavar="KIND", help="What shows after a level: card, sign, picture, banner or alert.")
]
Counter = Annotated[
    str | None, typer.Option(metavar="KIND", help="How the drops left are shown: label, inline, words, flask or none.")
]
Pays = Annotated[
    str | None,
    typer.Option(
        metavar="KIND",
        help="The drops that you get back: usual, nothing, reset (to 10 each level), cap (at most 12), "
        "carry (a quarter of a drop for each burst), or sudden (as usual, but spending the last drop loses).",
    ),
]
Language = Annotated[str | None, typer.Option(metavar="CODE", help="en for English, or zh for Chinese.")]
Speed = Annotated[float | None, number("TIMES", 0.1, 20, help="How fast the game animates; 1 is normal.")]


def argument(metavar: str) -> Any:
    """Return an argument that the command's own text explains."""
    return typer.Argument(metavar=metavar, hidden=True)
