"""Printing and exit statuses, shared by all commands. All printing goes through here, so that it is escaped."""

import json
import logging
import sys
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from tenwater_bot.escaping import escaped
from tenwater_bot.packages import OPENCV_LIBRARIES, how_to_install
from tenwater_bot.translation import sentences, tr

if TYPE_CHECKING:
    from rich.console import Console

DONE, NO_ANSWER, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


@cache
def console(stderr: bool = False) -> "Console":
    """Return the shared console of standard output, or of standard error."""
    from tenwater_bot.ui.console import EscapingConsole

    return EscapingConsole(stderr)


def is_verbose() -> bool:
    """Return whether --verbose was given, before the command's name or after it."""
    return logging.getLogger("tenwater_bot").level == logging.DEBUG


def print_json(**data: object) -> None:
    print(json.dumps(data), flush=True)


def say(line: str) -> None:
    print(escaped(line), flush=True)


def warn(line: str) -> None:
    print(escaped(line), file=sys.stderr, flush=True)


def agrees(question: str) -> bool:
    """Ask the user. Anything but yes is no."""
    warn(f"{question} " + tr("[y/N]"))
    return unicodedata.normalize("NFKC", sys.stdin.readline()).strip().lower() in ("y", "yes", tr("yes"))


def announce_compiling() -> None:
    from tenwater_bot.game.jit import before_compiling, can_keep_compiled_code

    def announce() -> None:
        if can_keep_compiled_code():
            warn(tr("Compiling the solver. This happens once, and takes 10 to 30 seconds."))
        else:
            warn(
                tr(
                    "Compiling the solver, which takes 10 to 30 seconds. No folder here can keep the result, so this "
                    "happens at every start. Set NUMBA_CACHE_DIR to a folder that can be written to."
                )
            )

    before_compiling(announce)


def describe_import_error(error: ImportError) -> str:
    if any(library in str(error) for library in ("libGL", "libglib", "libgthread", "libxcb")):
        return sentences(
            tr("OpenCV lacks a system library ({error})", error=error), how_to_install(OPENCV_LIBRARIES.values())
        )
    if "DLL load failed" in str(error):
        return tr(
            "a library cannot be loaded ({error}). Install Microsoft's Visual C++ Redistributable, and on an N "
            "edition of Windows the Media Feature Pack",
            error=error,
        )
    return tr("a library cannot be loaded ({error}). Install tenwater-bot again", error=error)
