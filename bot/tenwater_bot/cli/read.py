"""The `read` command."""

from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import warn


def read(
    images: options.Images,
    profile: options.ProfileName = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the grid; several boards are saved one per line.")
    ] = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Turn screenshots into boards."""
    from tenwater_bot.cli.frames import READ_KEYS, ImageBatch
    from tenwater_bot.game.board_text import to_csv
    from tenwater_bot.play.replay import read_picture
    from tenwater_bot.storage.files import write_atomically
    from tenwater_calibration.reader import open_reader

    reader, frames, boards = open_reader(profile, warn), ImageBatch(as_json, READ_KEYS), []
    for given in images:
        for seen, _ in frames.each(given, lambda picture: read_picture(reader, picture)):
            frames.show(seen)
            boards += [seen.board] if seen.board else []
    if csv and boards:
        text = to_csv(boards[0]) if len(boards) == 1 else "".join(f"{board}\n" for board in boards)
        write_atomically(csv, text.encode())
    raise typer.Exit(frames.status)
