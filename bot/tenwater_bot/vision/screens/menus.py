"""Judging a title screen or a page of instructions. Its prose may be new, but must be about the game."""

from collections.abc import Sequence

from tenwater_bot.vision.geometry import Array, Grid
from tenwater_bot.vision.screens.buttons import face_of
from tenwater_bot.vision.screens.cards import paragraphs, read_closely, unknown_lines
from tenwater_bot.vision.screens.dialogs import NEAR_CELLS
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.panels import Panels
from tenwater_bot.vision.screens.table import MENU
from tenwater_bot.vision.screens.text import ScreenText, find_phrase, saying
from tenwater_bot.vision.text.ocr import Text
from tenwater_bot.vision.text.sentences import PICTURE, off_topic
from tenwater_bot.vision.text.survey import shows_tank
from tenwater_bot.vision.text.vocabulary import bare_number, is_title, says

MIN_TITLE_PX = 26  # the height of a game's name on its title screen; a tab or a terminal shows it smaller
REACH_LINES = 4  # heights of the button's label, round it and the heading, in which a line bears on the press


def find_menu(picture: Array, lines: Sequence[Text], panels: Panels) -> ScreenText | None:
    """Find a title screen or a page of instructions. A counter beside the name means that a game is under way."""
    for heading in lines:
        panel = panels.of(heading.box)
        own = [line for line in lines if panels.of(line.box) == panel]
        starts = saying(own, "start")
        if says(heading.text, "instructions") and saying(own, "drops"):
            starts = starts or saying(own, "continue")
        elif not (is_title(heading.text) and heading.box.height >= MIN_TITLE_PX) or any(
            start.box.height > heading.box.height for start in starts
        ):
            continue
        inside = [line for line in lines if panels.holds(panel, panels.of(line.box))]
        has_number = any(bare_number(it.text) and 2 * it.box.height > heading.box.height for it in inside)
        is_under_way = has_number or (not starts and find_phrase(own, "restart")) or shows_tank(picture, inside)
        if not is_under_way:
            return _judged(picture, panels, heading, starts[0] if len(starts) == 1 else None, inside)
    return None


def read_menu(picture: Array, grid: Grid, mark: Mark) -> ScreenText:
    """Read in and around the mark of a menu, whatever its heading. The game's board will be at `grid`."""
    area = grid.part(mark.area.padded(NEAR_CELLS, NEAR_CELLS))
    lines = read_closely(picture, area, ())
    return ScreenText(words=tuple(lines), unknown=unknown_prose(lines), area=area, owns=area.overlaps)


def _judged(picture: Array, panels: Panels, heading: Text, button: Text | None, lines: Sequence[Text]) -> ScreenText:
    panel = panels.of(heading.box)
    area = panels.box(panel)
    if button:
        area = heading.box.around(button.box).padded(*[REACH_LINES * button.box.height] * 2).within(area)
    lines = [it for it in read_closely(picture, area, lines) if it.box.overlaps(area)]
    unknown = unknown_prose([it for it in lines if it is not heading])
    if button and (face := face_of(picture, button.box)) and face.has_picture:
        unknown = (*unknown, PICTURE)
    button = None if unknown else button
    return ScreenText(MENU, button, heading, tuple(lines), unknown, area, owns=lambda box: panels.of(box) == panel)


def unknown_prose(lines: Sequence[Text]) -> tuple[str, ...]:
    """Return the sentences that are not about the game, once the lines of each paragraph are joined."""
    unknown = unknown_lines(lines)
    prose = (" ".join(line.text for line in it) for it in paragraphs(lines) if any(line in unknown for line in it))
    return tuple(sentence for text in prose for sentence in off_topic(text))
