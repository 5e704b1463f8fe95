"""The `replay` command."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.help import OUTPUT
from tenwater_bot.cli.output import BAD_INPUT, announce_compiling, warn
from tenwater_bot.cli.startup import loading
from tenwater_bot.errors import TenwaterError
from tenwater_bot.translation import listed, tr


def replay(
    paths: Annotated[list[Path], options.argument("PATH...")],
    profile: options.ProfileName = None,
    rules_name: options.OfflineRules = None,
    tank: options.Tank = None,
    budget: options.Budget = 0.1,
    annotate: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Save each frame with its grid, reading and click.", rich_help_panel=OUTPUT
        ),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="HTML", help="Save a report to step through.", rich_help_panel=OUTPUT)
    ] = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Show what the bot would click in saved pictures.

    Each PATH is a screenshot, a folder of them, or a recording: the folder that `run` names when it ends. For a
    recording, it says where today's reading or move differs.

    \b
      tenwater-bot replay shots --report report.html
    """
    with loading():
        from tenwater_bot.cli.frames import READ_KEYS, ImageBatch, name_as_text
        from tenwater_bot.play.events import AnyEvent, FrameEvent
        from tenwater_bot.play.replay import Replay
        from tenwater_bot.storage.inputs import load_rules
        from tenwater_bot.storage.outputs import REPORT, Outputs
        from tenwater_bot.storage.recording_folders import PROFILE
        from tenwater_bot.storage.recordings import read_events, recording_at
        from tenwater_bot.ui.annotation import Annotations
        from tenwater_bot.ui.report.page import write_report
        from tenwater_bot.ui.report.parts import Part
        from tenwater_calibration.finder import open_finder

    outputs = Outputs(*paths)
    page = outputs.add_optional(report, REPORT)
    announce_compiling()
    rules, frames = (
        load_rules(rules_name) if rules_name else None,
        ImageBatch(as_json, (*READ_KEYS, "click", "plan", "clears", "net", "rules_assumed", "differs")),
    )
    finder, annotations = open_finder(profile, warn), Annotations(annotate, outputs)
    screenshots = Replay(finder, rules, tank, budget)

    def events(given: list[Path], folder: Path | None) -> Iterator[AnyEvent]:
        if folder and not any(isinstance(event, FrameEvent) for event in read_events(folder, frames=False)):
            warn(tr("{folder}: this run played no board, so there is nothing to replay", folder=folder))
            yield from read_events(folder)
            return
        if folder:
            recorded = Replay(
                open_finder(profile or str(folder.absolute() / PROFILE), warn),
                rules,
                tank,
                budget,
            )
            source = ((event, None) for event in recorded.recording(read_events(folder)))
        for event, picture in source if folder else frames.each(given, finder, screenshots.screenshot):
            if isinstance(event, FrameEvent):
                frames.show(event)
                annotations.save(event, picture)
            is_unread = isinstance(event, FrameEvent) and not event.board and picture is not None
            yield event.replace(view=picture) if is_unread else event

    parts = list[Part]()
    for given, folder in _batches((path, recording_at(path)) for path in paths):
        parts.append(
            Part(name_as_text((folder or given[0]).absolute().name), is_recording=bool(folder), given_rules=rules)
        )
        try:
            for event in events(given, folder):
                if page:
                    parts[-1].add(event)
        except TenwaterError as error:
            frames.fail(str(error))

    if page and frames.status == BAD_INPUT and page.path.is_file():
        warn(
            tr(
                "{report} is left as it was, because of the error above. For a report of the rest, give a new name.",
                report=report,
            )
        )
    elif page and (frames.status != BAD_INPUT or any(part.steps for part in parts)):
        names = [name_as_text(path.absolute().name) for path in paths]
        write_report(
            page, tr("Replay of {names}", names=listed(names if len(names) <= 3 else [*names[:3], "..."])), parts
        )
    raise typer.Exit(frames.status)


def _batches(sources: Iterable[tuple[Path, Path | None]]) -> list[tuple[list[Path], Path | None]]:
    """Group paths, each with the recording that it names, if any. Screenshots that come in a row are one batch."""
    batches: list[tuple[list[Path], Path | None]] = []
    for path, folder in sources:
        if folder or not batches or batches[-1][1]:
            batches.append(([], folder))
        batches[-1][0].append(path)
    return batches
