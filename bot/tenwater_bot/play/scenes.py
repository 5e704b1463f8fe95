"""Recognising the scene in a frame that shows no playable board. These are pure functions."""

import re
from dataclasses import dataclass

from tenwater_bot.devices.base import Frame, PageDialog
from tenwater_bot.game.board import EMPTY
from tenwater_bot.play.observation import (
    Button,
    ButtonKind,
    Covered,
    Dialog,
    GameOver,
    LevelEnd,
    Menu,
    NotFound,
    Scene,
    Shot,
)
from tenwater_bot.profile import START_MARKS, Profile
from tenwater_bot.vision.board.matcher import matcher_for
from tenwater_bot.vision.geometry import Array, Point, Region
from tenwater_bot.vision.locate.grid import GridMatch, is_game
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.words import Kind, ScreenText, alert_kind
from tenwater_bot.vision.text.ocr import Text


@dataclass(frozen=True, eq=False)
class Reference:
    """The last picture with a playable board. What lies around its grid is the game's own window."""

    picture: Array
    grid: Region


def recognise(
    frame: Frame, grid: GridMatch, profile: Profile, reference: Reference | None, screen: ScreenText | None, why: str
) -> Scene:
    """Return the scene at the grid's place. `screen` is what its words say, and `why` what hides the board."""
    is_empty = grid.match.sure and grid.match.sizes == EMPTY.cells
    if screen and screen.kind == "game-over":
        return GameOver()
    if known := _known_level_end(frame, grid, profile, is_empty):
        return known
    if reference and (notice := _unknown_notice(frame, grid, profile, reference, screen, is_empty)):
        return notice
    in_place = is_game(matcher_for(profile.skin), grid) or (
        reference is not None and dialogs.same_window(reference.picture, reference.grid, frame.pixels, grid.region)
    )
    if is_empty:
        return LevelEnd(board_empty=True) if in_place else NotFound("the board is empty or hidden")
    return Covered(why) if in_place else NotFound(why)


def by_words(frame: Frame, screen: ScreenText) -> Scene | None:
    """Return the scene that a screen's words alone show: an alert, or what is found before any board."""
    kinds: dict[str, ButtonKind] = {"menu": "start", "level-end": "notice", "game-over": "restart"}
    button = labelled("alert" if screen.is_alert else kinds.get(screen.kind, "notice"), frame, screen.button)
    return None if screen.kind == "none" else _of_kind(screen.kind, button)


def of_dialog(dialog: PageDialog) -> Scene:
    """Return the scene of a browser's dialog. A question is cancelled, unless it says that the level is cleared."""
    sentences = re.split(r"[\n.!?。！？]", dialog.text)  # noqa: RUF001
    kind, _ = alert_kind([Text(sentence, Region(0, 0, 0, 0)) for sentence in sentences])
    accepts = not dialog.is_question or kind == "level-end"
    return _of_kind(kind, Button("alert", (0, 0), "OK" if accepts else "Cancel", accepts=accepts))


def _of_kind(kind: Kind, button: Button | None) -> Scene:
    if kind == "menu":
        return Menu(button)
    if kind == "game-over":
        return GameOver(button)
    if kind == "level-end":
        return LevelEnd(button=button, why="a notice says that the level is cleared", is_announced=True)
    return Dialog(button, why="an alert covers the game")


def known_menu(frame: Frame, profile: Profile) -> Menu | None:
    """Find a screen that has led to this game's first board before, where it was then."""
    marks = (profile.marks[name] for name in START_MARKS if name in profile.marks)
    point = next(filter(None, (mark.find(frame.pixels, profile.region) for mark in marks)), None)
    return Menu(_button("start", frame, point), is_known=True) if point else None


def find_restart(frame: Frame, grid: GridMatch, profile: Profile, screen: ScreenText | None) -> Button | None:
    """Find the restart button that the profile knows, or else one that says what it is."""
    mark = profile.marks.get("restart")
    marked = _button("restart", frame, mark.find(frame.pixels, grid.region)) if mark else None
    return marked or labelled("restart", frame, screen.restart if screen else None)


def labelled(kind: ButtonKind, frame: Frame, label: Text | None) -> Button | None:
    if not label:
        return None
    box = frame.on_screen(label.box)
    return Button(kind, box.centre, label.text, Shot(frame, box))


def _known_level_end(frame: Frame, grid: GridMatch, profile: Profile, is_empty: bool) -> LevelEnd | None:
    """Find the continue button or the notice that the profile knows."""
    if (mark := profile.marks.get("continue")) and (point := mark.find(frame.pixels, grid.region)):
        return LevelEnd(is_empty, _button("notice", frame, point), "the continue button is showing")
    if (mark := profile.marks.get("notice")) and (point := mark.find(frame.pixels, grid.region)):
        points = [point] if mark.button else dialogs.buttons_on(frame.pixels, grid.region.part(mark.area)) or [point]
        button = _button("notice", frame, points[0]) if len(points) == 1 else None
        return LevelEnd(is_empty, button, "a notice covers the board")
    return None


def _unknown_notice(
    frame: Frame, grid: GridMatch, profile: Profile, reference: Reference, screen: ScreenText | None, is_empty: bool
) -> Dialog | None:
    """Find a labelled button that goes on, or a sign or a picture over the board that takes a click anywhere.

    Once the game's notice is known, no other is pressed unless its words say that the level is cleared.
    """
    is_announced = bool(screen and screen.kind == "level-end")
    if screen and is_announced and screen.button:
        return Dialog(labelled("notice", frame, screen.button), is_announced=True)
    if is_empty:
        return None
    pictures = reference.picture, reference.grid, frame.pixels, grid.region
    area = dialogs.notice_area(grid.match, *pictures)
    if not area and screen and screen.window and (cover := dialogs.cover_area(*pictures, screen.window)):
        area = cover if screen.owns(Region(*grid.region.centre, 0, 0).padded(1, 1)) else None
    if not area:
        return Dialog(is_announced=True) if is_announced else None
    is_first = not {"notice", "continue"} & set(profile.marks)
    if not (screen and screen.is_sign and (is_first or is_announced)) or dialogs.buttons_on(frame.pixels, area):
        return Dialog(is_announced=is_announced)
    point = area.within(grid.region).centre
    card = Mark.of(frame.pixels, grid.region, area.within(grid.region), point)
    return Dialog(_button("notice", frame, point), card, is_announced=is_announced)


def _button(kind: ButtonKind, frame: Frame, pixel: Point | None) -> Button | None:
    return Button(kind, frame.point_on_screen(pixel)) if pixel else None
