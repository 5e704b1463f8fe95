"""The `read` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import OUTPUT
from tenwater_bot.cli.output import warn
from tenwater_bot.translation import tr

if TYPE_CHECKING:
    from tenwater_bot.reading.reading import Sighting
    from tenwater_bot.storage.outputs import Outputs
    from tenwater_bot.vision.geometry import Array


def read(
    images: Annotated[list[Path], options.argument("IMAGE...")],
    profile: options.ProfileName = None,
    csv: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save the grid; several boards are saved one per line.", rich_help_panel=OUTPUT
        ),
    ] = None,
    debug: Annotated[
        bool,
        typer.Option(
            "--debug", help="Draw the evidence for each cell, as NAME.debug.png in this folder.", rich_help_panel=OUTPUT
        ),
    ] = False,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Turn screenshots into boards.

    Each IMAGE is a screenshot, or a folder of them. A board shows each drop's size, from 1. The biggest bursts at the
    next click. The tank is the drops that are left to click with.

    \b
      tenwater-bot read shot.png --csv board.csv
    """
    from tenwater_bot.cli.frames import READ_KEYS, ImageBatch
    from tenwater_bot.game.board_text import to_csv
    from tenwater_bot.storage.outputs import BOARDS, Outputs
    from tenwater_calibration.finder import open_finder

    outputs = Outputs(*images)
    table = outputs.add_optional(csv, BOARDS)
    finder, frames, boards = open_finder(profile, warn), ImageBatch(as_json, READ_KEYS), []
    for seen, picture in frames.each(images, finder):
        evidence = _save_evidence(seen, picture, outputs) if debug and picture is not None else {}
        frames.show(seen, **evidence)
        if evidence and not as_json:
            warn(tr("The evidence: {path}", path=evidence["debug"]))
        boards += [seen.board] if seen.board else []
    if table and boards:
        text = to_csv(boards[0]) if len(boards) == 1 else "".join(f"{board}\n" for board in boards)
        table.write(text.encode())
    raise typer.Exit(frames.status)


def _save_evidence(seen: "Sighting", picture: "Array", outputs: "Outputs") -> dict[str, object]:
    """Draw a reading's evidence in the current folder. Return the JSON keys for it."""
    from tenwater_bot.storage.images import png
    from tenwater_bot.ui.evidence import draw_evidence

    output = outputs.add_picture(Path(), Path(seen.file or "").stem[:80], ".debug.png")
    output.write(png(draw_evidence(picture, seen.reading)))
    match = seen.reading.grid.match if seen.reading.grid else None
    cells = (
        [
            {
                "cell": match.shape.cell_at(at),
                "size": match.sizes[at],
                "score": round(match.score(at), 3),
                "reason": reason,
            }
            for at, reason in enumerate(match.reasons)
        ]
        if match
        else []
    )
    return {"debug": str(output.path), "cells": cells}
