"""The `tenwater-bot` command: its subcommands, and how errors become messages and exit statuses."""

import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from tenwater_bot.cli import app as app_command
from tenwater_bot.cli import (
    bench,
    calibrate,
    demo,
    doctor,
    history,
    options,
    practice,
    profiles,
    read,
    replay,
    rules,
    run,
    simulate,
    solve,
)
from tenwater_bot.cli.help import CHECK, OUTPUT, PLAY, STUDY, TEACH, Command, Group
from tenwater_bot.cli.output import BAD_INPUT, INTERRUPTED, NO_ANSWER, describe_import_error, say, warn
from tenwater_bot.cli.startup import exit_quickly
from tenwater_bot.errors import TenwaterError, full_disk_message
from tenwater_bot.translation import tr

app = typer.Typer(
    cls=Group,
    rich_markup_mode=None,  # importing rich would double the time that --help takes
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group, commands in {
    PLAY: (app_command.app, run.run, demo.demo, practice.practice),
    STUDY: (solve.solve, read.read, simulate.simulate, replay.replay, history.history),
    TEACH: (calibrate.calibrate,),
    CHECK: (doctor.doctor, bench.bench),
}.items():
    for command in commands:
        app.command(cls=Command, rich_help_panel=group)(command)
app.add_typer(profiles.app, name="profiles", rich_help_panel=TEACH)
app.add_typer(rules.app, name="rules", rich_help_panel=TEACH)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"tenwater-bot {version('tenwater-bot')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version.", rich_help_panel=OUTPUT
        ),
    ] = False,
    verbose: options.Verbose = False,
) -> None:
    """Plays Ten Drops (Splash Back) by looking at the screen.

    With no command, it opens the app. Every command has its own --help.

    \b
      tenwater-bot demo
      tenwater-bot run --hint
      tenwater-bot solve shot.png
    """
    if context.invoked_subcommand:
        return
    from tenwater_bot.devices.screen import can_open_window

    if not can_open_window():
        typer.echo(context.get_help(), err=True)
        raise typer.Exit(BAD_INPUT)
    app_command.app()


def _on_hangup(number: int, _: object) -> None:
    """Stop as for Ctrl-C. A closing terminal sends the signal twice, and the second must not cut the report short."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _set_encodings() -> None:
    """Let any file name through. Windows gives a pipe the local code page, which lacks most characters."""
    encoding = "utf-8" if sys.platform == "win32" and not os.getenv("PYTHONIOENCODING") else None
    for stream, errors in (sys.stdout, "replace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors)


def _flush_output() -> None:
    """Raise if the disk is full, which would otherwise show only as Python exits. A closed terminal is no error."""
    try:
        print(end="", flush=True)  # noqa: T201
    except OSError as error:
        if full_disk_message(error):
            raise


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle threads spin
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, _on_hangup)
    _set_encodings()
    exit_quickly()
    try:
        try:
            app(prog_name="tenwater-bot")
        finally:
            _flush_output()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (TenwaterError, ImportError) as error:
        warn(tr("error: {message}", message=describe_import_error(error) if isinstance(error, ImportError) else error))
        sys.exit(BAD_INPUT)
    except Exception as error:
        if message := full_disk_message(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what is still buffered would fail again
            warn(tr("error: {message}", message=message))
            sys.exit(BAD_INPUT)
        if os.environ.get("TENWATER_DEBUG"):
            raise
        logging.getLogger(__name__).debug("internal error", exc_info=True)
        warn(tr("internal error: {error!r}. Please report it; --verbose shows where it happened", error=error))
        sys.exit(NO_ANSWER)
