"""The `calibrate` command."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.devices import chosen_device, parse_region
from tenwater_bot.cli.help import GAME, PLACE
from tenwater_bot.cli.output import NO_ANSWER, console, is_verbose, print_json, say, warn
from tenwater_bot.errors import InputError
from tenwater_bot.escaping import escaped
from tenwater_bot.translation import tr

if TYPE_CHECKING:
    from tenwater_bot.devices.base import BuiltInDevice
    from tenwater_bot.vision.geometry import Array, Layout, Region
    from tenwater_calibration.wizard.sources import WizardSource

PAGE_S = 60


def calibrate(
    serial: options.Serial = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help=options.PROFILE_HELP, rich_help_panel=GAME)
    ] = None,
    image: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A screenshot to use in place of the screen.", rich_help_panel=PLACE),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Use this page or file, in the bot's own browser.", rich_help_panel=PLACE),
    ] = None,
    phone: options.Phone = False,
    ruffle: options.Ruffle = None,
    adb: options.Adb = False,
    region: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y,W,H", help="The grid's left, top, width and height in pixels.", rich_help_panel=PLACE
        ),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            metavar="ROWS", help="The drops' sizes, 0 for none: rows of digits, joined by /.", rich_help_panel=GAME
        ),
    ] = None,
    size: options.Size = None,
    rules_name: options.KnownRules = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing: find what is left out, and save.")] = False,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Teach the bot how a game looks.

    You need this only if `run` misreads your game or misses a button. A wizard lets you correct the grid and the drops,
    and mark the counters and the buttons. The result is saved as a profile. An existing profile is opened with all that
    it holds.

    \b
      tenwater-bot calibrate --profile mygame
      tenwater-bot calibrate --profile mygame --image shot.png --yes
      tenwater-bot calibrate --url https://example.com/ten-drops
    """
    from dataclasses import replace

    from tenwater_bot.devices.screen import check_display
    from tenwater_bot.game.board import CLASSIC
    from tenwater_bot.storage import profiles
    from tenwater_bot.storage.images import load_image, shrunk
    from tenwater_bot.storage.inputs import load_board, load_rules
    from tenwater_bot.ui.terminal import board_text
    from tenwater_bot.vision.geometry import Layout
    from tenwater_calibration.draft import Draft
    from tenwater_calibration.wizard.launch import run_wizard

    if image and (url is not None or adb):
        raise InputError(tr("--image does not go with --url or --adb. Leave one out"))
    device = chosen_device(url, yes and url is not None, phone, ruffle, adb, serial, yes)
    path = profiles.path_of(profile) if profile else profiles.unused_path()
    saved = profiles.check_replaceable(path)
    rules = load_rules(rules_name) if rules_name else None
    shape = rules.shape if rules and rules.shape != CLASSIC else saved.skin.shape if saved and board else None
    shape = (shape or CLASSIC).resized(size) if size else shape
    sizes, layout = load_board(board, shape or CLASSIC).cells if board else None, shape and Layout.of(shape)

    def save(draft: Draft) -> None:
        nonlocal path
        play = draft.play.replace(rules=rules, named=True) if rules else draft.play
        edited = replace(draft.profile(), play=play)
        if profile:
            profiles.save_changes(path, saved, edited)
        else:  # a run may have taken the name meanwhile
            path = profiles.save_as_new(edited)

    with contextlib.ExitStack() as stack:
        if not yes and (url is not None or adb):  # before a search that takes a while
            check_display()
        live = None if image else stack.enter_context(_open_source(device, not yes, yes and not region))
        picture = live.capture() if live else load_image(Path(image or ""))
        if not yes:
            check_display()
        scale = live.scale if live else 1
        grid = _region(region, scale, picture, layout or Layout()) if region else None
        picture, factor = shrunk(picture)
        draft = Draft.of(picture, grid and grid.scaled(1 / factor), sizes, None if yes else saved, layout)
        if rules and rules.shape != CLASSIC and max(draft.sizes) <= rules.max_size:
            draft = draft.with_shape(draft.shape._replace(max_size=rules.max_size))
        made = draft if yes else run_wizard(draft, escaped(path.stem), live, save)
    if not made:
        warn(tr("Nothing was saved."))
        raise typer.Exit(NO_ANSWER)
    if yes and (problem := made.doubt or made.problem):
        fix = tr("Check --region and --board, or use the wizard")
        if flags := [flag for flag, given in (("--region", region), ("--board", board)) if not given]:
            fix = tr(
                "Give {options}, or use the wizard", options=tr("{first} and {second}", first="", second="").join(flags)
            )
        problem = tr("{subject}: {problem}", subject=image or url or tr("the screen"), problem=problem)
        warn(tr("{problem}. Nothing was saved. {fix}.", problem=problem, fix=fix))
        raise typer.Exit(2 if region and board else NO_ANSWER)
    if yes:
        save(made.with_rest_of(saved) if saved else made)
    found, place = made.board, made.region.scaled(factor / scale).rounded
    if as_json:
        print_json(profile=profile or path.stem, path=str(path), region=place, board=str(found))
        return
    if found.drops:
        console().print(board_text(found, None))
    say(tr("Saved {path}", path=path))
    if is_verbose():
        console().print(tr("grid at {region}", region=",".join(map(str, place))))


@contextlib.contextmanager
def _open_source(device: "BuiltInDevice", with_mouse: bool, needs_board: bool) -> "Iterator[WizardSource]":
    from tenwater_bot.devices.desktop import open_screen
    from tenwater_bot.operations.devices import Desktop
    from tenwater_bot.storage.consent import ConsentTokens
    from tenwater_calibration.wizard.sources import WizardDesktop, WizardSource

    if isinstance(device, Desktop):
        with open_screen(with_mouse, ConsentTokens()) as screen:
            yield WizardDesktop(screen)
        return
    from tenwater_bot.app.window import Window

    with device.open(True, PAGE_S) as opened, Window(warn).attach(opened) as driver:
        if not driver.capabilities.is_users:
            from tenwater_bot.operations.searching import bring_into_view

            warn(tr("Looking for the game on the page."))
            if not bring_into_view(driver) and needs_board:  # what shows now may be a thumbnail
                warn(tr("No game was found on the page. Nothing was saved. Leave out --yes, and use the wizard."))
                raise typer.Exit(NO_ANSWER)
        yield WizardSource(driver)


def _region(text: str, scale: float, picture: "Array", layout: "Layout") -> "Region":
    from tenwater_bot.vision.geometry import MIN_CELL_PX, Grid, Region

    region = Region(*parse_region(text)).scaled(scale)
    if not Grid(*region, layout).is_plausible(picture):
        size = f"{picture.shape[1] / scale:.0f}x{picture.shape[0] / scale:.0f}"
        raise InputError(
            tr(
                "--region: {region} must lie inside the {size} picture, and its {layout} cells must be roughly square "
                "and at least {least} px wide",
                region=text,
                size=size,
                layout=layout,
                least=MIN_CELL_PX,
            )
        )
    return region
