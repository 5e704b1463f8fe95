"""The `tenwater-bot` command: its subcommands, and how errors become messages and exit statuses."""

import os
import signal
import sys
from typing import Annotated

import typer

from tenwater_bot.cli import (
    bench,
    calibrate,
    demo,
    doctor,
    practice,
    profiles,
    read,
    replay,
    rules,
    run,
    simulate,
    solve,
)
from tenwater_bot.cli.output import BAD_INPUT, INTERRUPTED, NO_ANSWER, describe_import_error, warn
from tenwater_bot.errors import TenwaterError

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,  # importing rich would double the time that --help takes
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    run.run, demo.demo, practice.practice, calibrate.calibrate, read.read, replay.replay,
    solve.solve, simulate.simulate, bench.bench, doctor.doctor,
):  # fmt: skip
    app.command()(command)
app.add_typer(rules.app, name="rules")
app.add_typer(profiles.app, name="profiles")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tenwater-bot {version('tenwater-bot')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Plays Ten Drops (Splash Back) by looking at the screen."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle threads spin
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # a file name need not fit the terminal's encoding
    try:
        app(prog_name="tenwater-bot")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (TenwaterError, ImportError) as error:
        warn(f"error: {describe_import_error(error) if isinstance(error, ImportError) else error}")
        sys.exit(BAD_INPUT)
    except Exception as error:
        if os.environ.get("TENWATER_DEBUG"):
            raise
        warn(f"internal error: {error!r}. Please report it; TENWATER_DEBUG=1 shows where it happened")
        sys.exit(NO_ANSWER)
