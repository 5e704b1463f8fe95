"""Recognising the scene in a frame that shows no playable board. These are pure functions."""

import re
from typing import NamedTuple

from tenwater_bot.devices.base import Frame, PageDialog
from tenwater_bot.game.board import EMPTY
from tenwater_bot.play.observation import Button, Scene
from tenwater_bot.profile import START_MARKS, Profile
from tenwater_bot.reading.shot import Shot
from tenwater_bot.vision.board.matcher import matcher_for
from tenwater_bot.vision.geometry import Array, Point, Region
from tenwater_bot.vision.locate.grid import GridMatch, has_slipped, inspect, is_game
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.table import (
    ALERT,
    COVERED,
    GAME_OVER,
    LEVEL_END,
    MENU,
    MISSING,
    UNKNOWN_NOTICE,
    SceneRule,
)
from tenwater_bot.vision.screens.words import ScreenText, announcement
from tenwater_bot.vision.text.ocr import Text


class Reference(NamedTuple):
    """The last picture with a playable board. What lies around its grid is the game's own window."""

    picture: Array
    grid: Region


def closer_look(picture: Array, grid: GridMatch, profile: Profile) -> str:
    """Return what is wrong with a board that reads well: its grid is a cell out, or a pale window lies over it."""
    matcher = matcher_for(profile.skin)
    return "the board has shifted" if has_slipped(matcher, picture, grid) else inspect(matcher, picture, grid).match.why


def recognise(
    frame: Frame, grid: GridMatch, profile: Profile, reference: Reference | None, text: ScreenText | None, why: str
) -> Scene:
    """Return the scene at the grid's place. `text` is what its words say, and `why` what hides the board."""
    is_empty = grid.match.sure and grid.match.sizes == EMPTY.cells
    if text and text.rule and text.rule is not LEVEL_END:
        label = text.button if "playing" in text.rule.hold_s else None
        return Scene(text.rule, button=_labelled(text.rule, frame, label))
    if known := _known_level_end(frame, grid, profile, is_empty):
        return known
    if reference and (notice := _unknown_notice(frame, grid, profile, reference, text, is_empty)):
        return notice
    in_place = is_game(matcher_for(profile.skin), grid) or (
        reference and dialogs.same_window(*reference, frame.pixels, grid.region)
    )
    if is_empty and in_place:
        return Scene(LEVEL_END, detail="the level has ended, and no new one is dealt", board_empty=True)
    return Scene(COVERED if in_place else MISSING, detail="the board is empty or hidden" if is_empty else why)


def by_words(frame: Frame, text: ScreenText) -> Scene | None:
    """Return the scene that a screen's words alone show: an alert, or what is found before any board."""
    if not text.rule:
        return None
    button = _labelled(ALERT if text.is_alert else text.rule, frame, text.button)
    return Scene(text.rule, button=button, is_announced=text.rule is LEVEL_END)


def of_dialog(dialog: PageDialog) -> Scene:
    """Return the scene of a browser's dialog. A question is cancelled, unless it says that the level is cleared."""
    sentences = re.split(r"[\n.!?。！？]", dialog.text)  # noqa: RUF001
    rule, _ = announcement([Text(sentence, Region(0, 0, 0, 0)) for sentence in sentences])
    accepts = not dialog.is_question or rule is LEVEL_END
    button = Button(ALERT, (0, 0), "OK" if accepts else "Cancel", accepts=accepts)
    return Scene(rule or ALERT, button=button, is_announced=rule is LEVEL_END)


def known_menu(frame: Frame, profile: Profile) -> Scene | None:
    """Find a screen that has led to this game's first board before, where it was then."""
    marks = (profile.marks[name] for name in START_MARKS if name in profile.marks)
    point = next(filter(None, (mark.find(frame.pixels, profile.region) for mark in marks)), None)
    return Scene(MENU, button=_button(MENU, frame, point), is_known=True) if point else None


def find_restart(frame: Frame, grid: GridMatch, profile: Profile, text: ScreenText | None) -> Button | None:
    """Find the restart button that the profile knows, or else one that says what it is."""
    mark = profile.marks.get("restart")
    marked = _button(GAME_OVER, frame, mark.find(frame.pixels, grid.region)) if mark else None
    return marked or _labelled(GAME_OVER, frame, text.restart if text else None)


def _labelled(rule: SceneRule, frame: Frame, label: Text | None) -> Button | None:
    if not label:
        return None
    box = frame.on_screen(label.box)
    return Button(rule, box.centre, label.text, Shot(frame, box))


def _known_level_end(frame: Frame, grid: GridMatch, profile: Profile, is_empty: bool) -> Scene | None:
    """Find the continue button or the notice that the profile knows."""
    if (mark := profile.marks.get("continue")) and (point := mark.find(frame.pixels, grid.region)):
        button = _button(LEVEL_END, frame, point)
        return Scene(LEVEL_END, button=button, detail="the continue button is showing", board_empty=is_empty)
    if (mark := profile.marks.get("notice")) and (point := mark.find(frame.pixels, grid.region)):
        points = [point] if mark.button else dialogs.buttons_on(frame.pixels, grid.region.part(mark.area)) or [point]
        button = _button(LEVEL_END, frame, points[0]) if len(points) == 1 else None
        return Scene(LEVEL_END, button=button, detail=UNKNOWN_NOTICE.why, board_empty=is_empty)
    return None


def _unknown_notice(
    frame: Frame, grid: GridMatch, profile: Profile, reference: Reference, text: ScreenText | None, is_empty: bool
) -> Scene | None:
    """Find a labelled button that goes on, or a sign or a picture over the board that takes a click anywhere.

    Once the game's notice is known, no other is pressed unless its words say that the level is cleared.
    """
    is_announced = bool(text and text.rule is LEVEL_END)
    if text and is_announced and text.button:
        return Scene(UNKNOWN_NOTICE, button=_labelled(UNKNOWN_NOTICE, frame, text.button), is_announced=True)
    if is_empty:
        return None
    pictures = *reference, frame.pixels, grid.region
    area = dialogs.notice_area(grid.match, *pictures)
    if not area and text and text.window and (cover := dialogs.cover_area(*pictures, text.window)):
        area = cover if text.owns(Region(*grid.region.centre, 0, 0).padded(1, 1)) else None
    if not area:
        return Scene(UNKNOWN_NOTICE, is_announced=True) if is_announced else None
    is_first = not {"notice", "continue"} & set(profile.marks)
    if not (text and text.is_sign and (is_first or is_announced)) or dialogs.buttons_on(frame.pixels, area):
        return Scene(UNKNOWN_NOTICE, is_announced=is_announced)
    point = area.within(grid.region).centre
    card = Mark.of(frame.pixels, grid.region, area.within(grid.region), point)
    return Scene(UNKNOWN_NOTICE, button=_button(UNKNOWN_NOTICE, frame, point), card=card, is_announced=is_announced)


def _button(rule: SceneRule, frame: Frame, pixel: Point | None) -> Button | None:
    return Button(rule, frame.point_on_screen(pixel)) if pixel else None
