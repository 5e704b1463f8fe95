"""Options that several commands share."""

import logging
import math
from pathlib import Path
from typing import Annotated

import typer


def finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("must be a number")
    return value


def start_logging(verbose: bool) -> bool:
    """Send the bot's own log to standard error, if asked."""
    if verbose:
        logging.basicConfig(format="%(relativeCreated)7.0f ms  %(name)s: %(message)s")
        for package in ("tenwater_bot", "tenwater_calibration"):
            logging.getLogger(package).setLevel(logging.DEBUG)
    return verbose


RULES_HELP = "recursive, tick, ten-drops, bupt, flash or a rules file."

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per line, and nothing else.")]
Verbose = Annotated[
    bool, typer.Option("--verbose", "-v", callback=start_logging, help="Log each step to standard error.")
]
RulesName = Annotated[str, typer.Option("--rules", help=RULES_HELP)]
KnownRules = Annotated[str | None, typer.Option("--rules", help=f"{RULES_HELP} Learnt from play if left out.")]
ProfileName = Annotated[
    str | None, typer.Option("--profile", help="A profile's name or path. Found or learnt if left out.")
]
Tank = Annotated[int | None, typer.Option(min=0, max=9999, help="Drops in the tank now.")]
Budget = Annotated[float, typer.Option(min=0, callback=finite, help="Seconds of search per board.")]
Seed = Annotated[int | None, typer.Option(help="Makes random choices repeatable.")]
Levels = Annotated[int | None, typer.Option(min=1, help="Stop after clearing this many levels.")]
Minutes = Annotated[float | None, typer.Option(min=0, callback=finite, help="Stop after this long.")]
Record = Annotated[bool, typer.Option(help="Keep a recording and a report of the run.")]
SkinName = Annotated[str, typer.Option(help="pond, garden, neon or paper.")]
GameRules = Annotated[
    str, typer.Option("--rules", help="The game's rules: practice, recursive, tick, ten-drops, bupt or flash.")
]
Title = Annotated[bool, typer.Option("--title", help="Begin with a title screen and instructions.")]
LevelEnd = Annotated[str | None, typer.Option(help="After a level: card, sign, picture, banner or alert.")]
Counter = Annotated[str | None, typer.Option(help="How the tank shows: label, inline, words, flask or none.")]
Pays = Annotated[str | None, typer.Option(help="usual, nothing, reset, cap, or sudden: lost the moment it shows 0.")]
Language = Annotated[str | None, typer.Option(help="en or zh.")]
Speed = Annotated[float | None, typer.Option(min=0.1, max=20, help="How fast the game animates; 1 is normal.")]
Images = Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")]
