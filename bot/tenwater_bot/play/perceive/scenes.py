"""Recognising the scene in a frame that shows no playable board. These are pure functions."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tenwater_bot.devices.base import Frame, PageDialog
from tenwater_bot.devices.focus import Focus, Hit
from tenwater_bot.play.observation import Button, Scene
from tenwater_bot.profile import START_MARKS, Profile
from tenwater_bot.reading.shot import Shot
from tenwater_bot.translation import tr
from tenwater_bot.vision.board.matcher import matcher_for
from tenwater_bot.vision.geometry import Array, Grid, Point, Region
from tenwater_bot.vision.locate.grid import GridMatch, inspect, is_game, why_misplaced
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.table import (
    ALERT,
    CONSENT,
    COVERED,
    GAME_OVER,
    LEVEL_END,
    MENU,
    MISSING,
    UNKNOWN_NOTICE,
    SceneRule,
)
from tenwater_bot.vision.screens.text import ScreenText, announcement
from tenwater_bot.vision.text.ocr import Text
from tenwater_bot.vision.text.sentences import asks_only_to_go_on, is_understood, sentences_of
from tenwater_bot.vision.text.vocabulary import says

DEAD_ENDS = ("exit", "restart", "other_button")  # buttons that lead to no next level


class Reference(NamedTuple):
    """The last picture with a playable board. What lies around its grid is the game's own window."""

    picture: Array
    grid: Grid


class MarkedMenu(NamedTuple):
    """A screen before the game that looks like one in a profile. Its words have yet to be read."""

    mark: Mark
    grid: Grid  # where the board will be, on the screen
    button: Button
    is_approved: bool


def closer_look(picture: Array, grid: GridMatch, profile: Profile) -> str:
    """Return what is wrong with a board that reads well: its grid is misplaced, or a pale window lies over it."""
    matcher = matcher_for(profile.skin)
    return why_misplaced(matcher, picture, grid) or inspect(matcher, picture, grid).match.why


def recognise(
    frame: Frame, grid: GridMatch, profile: Profile, reference: Reference | None, text: ScreenText | None, why: str
) -> Scene:
    """Return the scene at the grid's place. `text` is what its words say, and `why` what hides the board."""
    is_empty = grid.match.sure and not any(grid.match.sizes)
    if text and text.rule and text.rule is not LEVEL_END:
        label = text.button if "playing" in text.rule.hold_s else None
        return Scene(text.rule, button=_labelled(text.rule, frame, label, text))
    if known := _known_level_end(frame, grid, profile, text, is_empty):
        return known
    if reference and (notice := _unknown_notice(frame, grid, reference, text, is_empty)):
        return notice
    in_place = is_game(matcher_for(profile.skin), grid) or (
        reference and dialogs.same_window(*reference, frame.pixels, grid.region)
    )
    if is_empty and in_place:
        return Scene(LEVEL_END, detail=tr("the level has ended, and no new one is dealt"), board_empty=True)
    return Scene(COVERED if in_place else MISSING, detail=tr("the board is empty or hidden") if is_empty else why)


def by_words(frame: Frame, text: ScreenText) -> Scene | None:
    """Return the scene that a screen's words alone show: an alert, or what is found before any board."""
    if not text.rule:
        return None
    button = _labelled(ALERT if text.is_alert else text.rule, frame, text.button, text)
    return Scene(text.rule, button=button, is_announced=text.announces_clear)


def before_game(frame: Frame, text: ScreenText, focus: Focus | None) -> Scene | None:
    """Return the scene that words show before any board. A Start button that the layout gives away is an advert's."""
    scene = by_words(frame, text)
    if not (scene and focus) or focus.is_pointed or scene.rule is CONSENT:
        return scene
    hit = focus.hit([scene.button.point]) if scene.button else Hit()
    if hit.is_advert or (hit.leads_away and not text.heading):
        return None
    return replace(scene, names_game=bool(text.heading) and not hit.leads_away, is_painted=hit.is_on_image)


def with_mark(scene: Scene, known: MarkedMenu, words_fit: bool) -> Scene:
    """Return the scene of a screen that a profile knows. The mark vouches for no Start button but its own."""
    if scene.button and math.dist(scene.button.point, known.button.point) > known.grid.cell_width:
        return scene
    return Scene(MENU, button=scene.button or (known.button if words_fit else None), is_known=known.is_approved)


def of_dialog(dialog: PageDialog) -> Scene:
    """Return the scene of a browser's dialog. A question is cancelled, unless it only asks to go on after a clear."""
    rule, _ = announcement([Text(line, Region(0, 0, 0, 0)) for line in sentences_of(dialog.text)])
    is_announced = rule is LEVEL_END and is_understood(dialog.text)
    accepts = (is_announced and asks_only_to_go_on(dialog.text)) or not dialog.is_question
    button = Button(ALERT, (0, 0), "OK" if accepts else "Cancel", accepts=accepts)
    rule = LEVEL_END if is_announced else GAME_OVER if rule is GAME_OVER else ALERT
    return Scene(rule, button=button, is_announced=is_announced)


def marked_menu(parts: Sequence[Frame], profiles: Sequence[Profile]) -> MarkedMenu | None:
    """Find the screen that looks most like one that has led to a game's first board before, where that was then."""
    found = []
    for part, profile, name in itertools.product(parts, profiles, START_MARKS):
        mark, grid = profile.marks.get(name), profile.region
        if mark and (point := mark.find(part.pixels, grid)) and mark.looks_same(part.pixels, grid):
            button = Button(MENU, part.point_on_screen(point))
            menu = MarkedMenu(mark, part.on_screen(grid), button, profile.is_approved)
            found.append((mark.changed_share(part.pixels, grid), menu))
    return min(found, key=lambda it: it[0])[1] if found else None


def find_restart(frame: Frame, grid: GridMatch, profile: Profile, text: ScreenText | None) -> Button | None:
    """Find the restart button that the profile knows, or else one that says what it is."""
    if not text:
        return None
    marked = _button(GAME_OVER, frame, _remembered(profile.marks.get("restart"), frame, grid, text))
    return marked or _labelled(GAME_OVER, frame, text.restart, text)


def _labelled(rule: SceneRule, frame: Frame, label: Text | None, text: ScreenText) -> Button | None:
    if not label:
        return None
    box = frame.on_screen(label.box)
    return Button(rule, box.centre, label.text, Shot(frame, box, text))


def _remembered(mark: Mark | None, frame: Frame, grid: GridMatch, text: ScreenText) -> Point | None:
    """Return a mark's button, if it looks as it did and its card says nothing new."""
    is_same = mark and text.fits(mark) and mark.looks_same(frame.pixels, grid.region)
    return mark.find(frame.pixels, grid.region) if mark and is_same else None


def _known_level_end(
    frame: Frame, grid: GridMatch, profile: Profile, text: ScreenText | None, is_empty: bool
) -> Scene | None:
    """Find the continue button or the notice that the profile knows. Neither is pressed until its words are read."""
    button, notice = profile.marks.get("continue"), profile.marks.get("notice")
    if not text:
        is_showing = any(mark.find(frame.pixels, grid.region) for mark in (button, notice) if mark)
        return Scene(UNKNOWN_NOTICE, is_known=True) if is_showing else None
    point, why = _remembered(button, frame, grid, text), tr("the continue button is showing")
    if not point and notice and (point := _remembered(notice, frame, grid, text)):
        points = (
            [point] if notice.button else dialogs.buttons_on(frame.pixels, grid.region.part(notice.area)) or [point]
        )
        point, why = points[0] if len(points) == 1 else None, tr(UNKNOWN_NOTICE.why)
    if not point:
        return None
    pressed = _button(LEVEL_END, frame, point)
    return Scene(LEVEL_END, button=pressed, detail=why, board_empty=is_empty, is_announced=text.announces_clear)


def _unknown_notice(
    frame: Frame, grid: GridMatch, reference: Reference, text: ScreenText | None, is_empty: bool
) -> Scene | None:
    """Find a card over the board. Its button is one that is understood, or the heading of a sign that has none."""
    is_announced = bool(text and text.announces_clear)
    if text and is_announced and text.button:
        return Scene(UNKNOWN_NOTICE, button=_labelled(UNKNOWN_NOTICE, frame, text.button, text), is_announced=True)
    has_heading = bool(text and text.rule)
    if is_empty:
        return Scene(UNKNOWN_NOTICE, board_empty=True, is_announced=is_announced) if has_heading else None
    pictures = *reference, frame.pixels, grid.region
    area = dialogs.notice_area(grid.match, *pictures)
    if not area and text and text.window and (cover := dialogs.cover_area(*pictures, text.window)):
        area = cover if text.owns(Region(*grid.region.centre, 0, 0).padded(1, 1)) else None
    if not area:
        return Scene(UNKNOWN_NOTICE, is_announced=is_announced) if has_heading else None
    point = text.heading.box.centre if text and text.heading and text.is_sign else None
    shapes = dialogs.buttons_on(frame.pixels, area)
    if not (point and area.contains(*point)) or shapes:
        labels = [it.box for it in text.words if any(says(it.text, kind) for kind in DEAD_ENDS)] if text else []
        has_buttons = any(not any(label.contains(*shape) for label in labels) for shape in shapes)
        return Scene(UNKNOWN_NOTICE, is_announced=is_announced, has_buttons=has_buttons)
    card = Mark.of(frame.pixels, grid.region, area.within(grid.region), point)
    return Scene(UNKNOWN_NOTICE, button=_button(UNKNOWN_NOTICE, frame, point), card=card, is_announced=True)


def _button(rule: SceneRule, frame: Frame, pixel: Point | None) -> Button | None:
    return Button(rule, frame.point_on_screen(pixel)) if pixel else None
