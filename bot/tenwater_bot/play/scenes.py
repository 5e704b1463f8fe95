"""Recognising the scene in a frame that shows no playable board. These are pure functions."""

from dataclasses import dataclass

from tenwater_bot.devices.base import Frame
from tenwater_bot.game.board import EMPTY
from tenwater_bot.play.observation import Button, ButtonKind, Covered, Dialog, LevelEnd, NotFound, Scene
from tenwater_bot.profile import Profile
from tenwater_bot.vision import dialogs
from tenwater_bot.vision.geometry import Array, Point, Region
from tenwater_bot.vision.locate import GridMatch, is_game
from tenwater_bot.vision.marks import Mark
from tenwater_bot.vision.matcher import matcher_for


@dataclass(frozen=True, eq=False)
class Reference:
    """The last picture with a playable board. What lies around its grid is the game's own window."""

    picture: Array
    grid: Region


def recognise(frame: Frame, grid: GridMatch, profile: Profile, reference: Reference | None, why: str) -> Scene:
    """Return the scene at the grid's place. `why` says what keeps the board from being read."""
    is_empty = grid.match.sure and grid.match.sizes == EMPTY.cells
    if known := _known_level_end(frame, grid, profile, is_empty):
        return known
    if reference and (card := _unknown_card(frame, grid, profile, reference)):
        return card
    in_place = is_game(matcher_for(profile.skin), grid) or (
        reference is not None and dialogs.same_window(reference.picture, reference.grid, frame.pixels, grid.region)
    )
    if is_empty:
        return LevelEnd(board_empty=True) if in_place else NotFound("the board is empty or hidden")
    return Covered(why) if in_place else NotFound(why)


def find_alert(frame: Frame, grid: GridMatch) -> Dialog | None:
    """Find a browser's alert. The frame must show the whole screen, or a second button could be cut off."""
    if not grid.match.dimmed:
        return None
    button = _button("alert", frame, dialogs.alert_button(frame.pixels, grid.region))
    return Dialog(button, why="an alert covers the game") if button else None


def find_restart(frame: Frame, grid: GridMatch, profile: Profile) -> Button | None:
    """Find the restart button that the user has marked."""
    mark = profile.marks.get("restart")
    return _button("restart", frame, mark.find(frame.pixels, grid.region)) if mark else None


def _known_level_end(frame: Frame, grid: GridMatch, profile: Profile, is_empty: bool) -> LevelEnd | None:
    """Find the continue button that the user has marked, or the notice that has led to a new level before."""
    if (mark := profile.marks.get("continue")) and (point := mark.find(frame.pixels, grid.region)):
        return LevelEnd(is_empty, _button("notice", frame, point), "the continue button is showing")
    if (mark := profile.marks.get("notice")) and mark.find(frame.pixels, grid.region):
        point = dialogs.notice_button(frame.pixels, grid.region.part(mark.area))
        return LevelEnd(is_empty, _button("notice", frame, point), "a notice covers the board")
    return None


def _unknown_card(frame: Frame, grid: GridMatch, profile: Profile, reference: Reference) -> Dialog | None:
    """Find a card within the board. Once the game's notice is known, any other card gets no button."""
    area = dialogs.notice_area(grid.match, reference.picture, reference.grid, frame.pixels, grid.region)
    if not area:
        return None
    point = None if "notice" in profile.marks else dialogs.notice_button(frame.pixels, area)
    return Dialog(_button("notice", frame, point), Mark.of(frame.pixels, grid.region, area))


def _button(kind: ButtonKind, frame: Frame, pixel: Point | None) -> Button | None:
    return Button(kind, frame.point_on_screen(pixel)) if pixel else None
