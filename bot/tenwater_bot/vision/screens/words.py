"""Telling from its words which screen a game shows, and which button goes on. Only the game's own words count."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Grid, Region, crop
from tenwater_bot.vision.motion import differs
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.cards import Card, column_of, read_closely, unknown_lines
from tenwater_bot.vision.screens.covers import MIN_STAGE_PX, read_stage
from tenwater_bot.vision.screens.menus import find_menu, unknown_prose
from tenwater_bot.vision.screens.panels import SLACK_PX, TITLE_BAR_PX, Panels
from tenwater_bot.vision.screens.table import ALERT, CONSENT, GAME_OVER
from tenwater_bot.vision.screens.text import ScreenText, announcement, find_phrase, saying
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.ocr import Text, find_text, read_box
from tenwater_bot.vision.text.sentences import BUTTONS, has_price
from tenwater_bot.vision.text.vocabulary import ROLES, bare_number, is_counter, is_title, says, squash

BROWSER_BARS_PX = 130  # above a page, in which its tab names it
BOARD_FRAME_CELLS = 0.8  # a panel that reaches no further beyond the grid is only the board's frame
SEARCH_SIZES = (1, 0.65)  # the second is tried when the first finds no button
GAME_CELL_PX = 54  # that a running game is shrunk to, at most, to find its words
MAX_WIDENED = 12  # of the tallest lines
HOST = re.compile(r"localhost|\d+\.\d+\.\d+\.\d+|[a-z\d]\.[a-z]{2,}\b")  # by which a browser heads its alerts


def read_screen(
    picture: Array, grid: Grid | None = None, shows_drops: bool = False, monitors: Sequence[Region] = ()
) -> ScreenText:
    """Read a picture with no playable board and no earlier one to go by. `grid` is a board that could not be read."""
    panels, alert, screen = Panels(picture), dialogs.find_alert(picture, grid), ScreenText()
    for shrink in SEARCH_SIZES:
        lines = [
            line
            for monitor in monitors or [Region(0, 0, *picture.shape[1::-1])]
            for line in _lines(picture, monitor, shrink)
        ]
        if alert and (grid or find_phrase(lines, "name")):
            return read_alert(picture, alert)
        found = _first_screen(picture, lines, panels, grid, shows_drops)
        screen = found if found.button or not screen.rule else screen
        if screen.button or screen.unknown or not saying(lines, "drops"):
            break
    return screen


def read_game_screen(picture: Array, grid: Grid, before: Array, then: Grid, counters: Counters) -> ScreenText:
    """Read a running game's surroundings. `before` shows it with a playable board, with its grid at `then`.

    A panel is the game's if it is in its window and has no title bar, and lies on the board or holds a counter.
    """
    window = grid.part(then.in_cells(game_window(before, then))).padded(SLACK_PX, SLACK_PX)
    panels = Panels(picture)
    places = {role: grid.part(it.area) for role in ROLES if (it := getattr(counters, role, None))}
    with_counters = set(map(panels.of, places.values()))

    def is_value(line: Text) -> bool:
        """Return whether a line is a counter's number. In a counter's place, the counter's closer reading decides."""
        if bare_number(line.text) is not None or is_counter(line.text):
            return True
        roles = (role for role, place in places.items() if place.padded(*[place.height / 2] * 2).encloses(line.box))
        return not has_price(line.text) and any(counters.read(role, picture, grid).values for role in roles)

    def owns(box: Region) -> bool:
        panel = panels.of(box)
        bar = panels.title_bar(panel)
        is_another_window = bar and window.contains(*bar.centre) and is_painted_over(bar)
        is_attached = panels.box(panel).overlaps(grid) or (panel in with_counters and not is_new(box))
        return window.encloses(panels.box(panel)) and is_attached and not is_another_window

    def then_and_now(box: Region) -> tuple[Array, Array]:
        size = 4 * SLACK_PX, SLACK_PX
        return crop(before, then.part(grid.in_cells(box)), size), crop(picture, box, size)

    def is_new(box: Region, levels: float = limits.MIN_TEXT_CHANGE) -> bool:
        return differs(*then_and_now(box), levels)

    def is_painted_over(bar: Region) -> bool:
        """Return whether a bar has come with its panel. A strip of the board beside a card's border has not."""
        upper = cv2.absdiff(*then_and_now(bar._replace(height=bar.height / 2)))
        return bool(np.median(upper.max(axis=2)) > limits.MIN_CHANGE)

    @cache
    def is_new_line(line: Text) -> bool:
        if not is_new(line.box, limits.MIN_CHANGE):  # small print can be faint
            return False
        return squash(read_box(before, then.part(grid.in_cells(line.box)))) != squash(line.text)

    def card_among(lines: Sequence[Text]) -> Card | None:
        own = [line for line in lines if owns(line.box)]
        return _card(picture, panels, list(filter(is_new_line, own)), own, lambda line: not is_new_line(line))

    for shrink in SEARCH_SIZES:
        lines = _lines(picture, window, shrink, zoom=GAME_CELL_PX / grid.cell_width)
        card = card_among(lines)
        if card.button if card else find_phrase(lines, *GAME_OVER.buttons):
            break
    area = (card.area if card and card.is_aside else grid.around(card.area if card else grid)).within(window)
    lines = read_closely(picture, area, lines)
    card, own = card_among(lines), [line for line in lines if owns(line.box)]
    beside = [] if card and card.is_aside else [it for it in own if not is_value(it)]  # of a button that has come
    new = [it for it in lines if (area.contains(*it.box.centre) or it in beside) and is_new_line(it)]
    new = [it for it in new if not (is_value(it) and any(map(it.box.overlaps, places.values())))]
    screen = _judged(card, new, own) if card else ScreenText(words=tuple(new), unknown=_texts(unknown_lines(new)))
    restart = screen.button if screen.rule is GAME_OVER else None
    is_title_screen = any(is_title(it.text) and is_new_line(it) for it in own) and not unknown_prose(new)
    if not card and (is_title_screen or not screen.unknown):  # a game can be lost without a word
        restart = _restart_among(picture, panels, grid, own, new)
    window = window.around(window.moved(0, -TITLE_BAR_PX[0]))
    return replace(screen, area=area, restart=restart, window=window, owns=owns)


def read_alert(picture: Array, alert: dialogs.Alert) -> ScreenText:
    """Read an alert. A browser's is headed by the page's address, and its one button offers no choice.

    A page can draw a card of the same shape, so without that heading all of it must be understood.
    """
    lines = sorted(read_closely(picture, alert.panel, ()), key=lambda line: line.box.y)
    is_browsers = bool(lines and (says(lines[0].text, "alert_title") or HOST.search(lines[0].text)))
    lines = [line for line in lines[is_browsers:] if not alert.button.contains(*line.box.centre)]
    (rule, heading), unknown = announcement(lines), _texts(unknown_lines(lines))
    button = Text("OK", alert.button) if is_browsers or not unknown else None
    return ScreenText(rule or ALERT, button, heading, tuple(lines), unknown, alert.panel, is_alert=True)


def game_window(picture: Array, grid: Grid) -> Region:
    """Return the window, or the page, that a grid lies in."""
    panels = Panels(picture, ignored=grid.grown(0.12))
    inner = panels.at(grid.centre)
    while grid.grown(BOARD_FRAME_CELLS).encloses(panels.box(inner)) and (outer := panels.parent(inner)):
        inner = outer
    return panels.box(inner)


def _lines(picture: Array, area: Region, shrink: float, zoom: float = 1) -> list[Text]:
    """Find the text. A word over artwork is often found short of a letter, so a button's is looked for in more room."""
    lines = find_text(picture, area, min(1, zoom), shrink)
    for at, line in enumerate(lines[:MAX_WIDENED]):
        if line.text.isalpha() and 1 < len(line.text) < 9 and not find_phrase([line], *BUTTONS):
            box = line.box.padded(0.7 * line.box.height, 0)
            lines[at] = find_phrase([Text(read_box(picture, box), box)], *BUTTONS) or line
    return lines


def _first_screen(
    picture: Array, lines: Sequence[Text], panels: Panels, grid: Grid | None, shows_drops: bool
) -> ScreenText:
    def owns(box: Region) -> bool:
        return _is_games(panels.of(box), panels, lines, grid)

    def stays(line: Text) -> bool:
        """Return whether a line lies aside, on the window round the card. A card's buttons are under its heading."""
        assert heading
        outer, inner = panels.of(line.box), panels.of(heading.box)
        return panels.holds(outer, inner) and not column_of(heading, panels).overlaps(line.box)

    menu = find_menu(picture, lines, panels)
    if menu and menu.heading and says(menu.heading.text, "instructions"):
        return menu
    own = [line for line in lines if owns(line.box)]
    heading = announcement(own)[1]
    card = _card(picture, panels, own, own, stays)
    if card and not (shows_drops and grid and not grid.overlaps(card.heading.box)):
        on_card = [line for line in read_closely(picture, card.area, lines) if card.area.contains(*line.box.centre)]
        return replace(_judged(card, on_card, own), owns=owns)
    if shows_drops:
        return ScreenText()
    if not (menu and menu.button) and (stage := _click_to_play(picture, lines, panels)):
        return stage
    if (
        not (menu and menu.button)
        and saying(lines, "name")
        and saying(lines, "accept")
        and (topics := saying(lines, "consent"))
    ):
        return ScreenText(CONSENT, words=tuple(topics))
    return menu or ScreenText()


def _click_to_play(picture: Array, lines: Sequence[Text], panels: Panels) -> ScreenText | None:
    """Find the one panel with a Start button in its middle that is big enough for a game, on a page that names it."""
    stages, names = set(), saying(lines, "name")
    for start in saying(lines, "start"):
        box = panels.box(panel := panels.of(start.box))
        is_central = abs(start.box.centre[0] - box.centre[0]) < start.box.height
        if is_central and min(box.width, box.height) >= MIN_STAGE_PX and _is_on_games_page(panel, panels, names):
            stages.add(box)
    screens = [it for box in stages if (it := read_stage(picture, box, lines)) and it.button]
    return screens[0] if len(screens) == 1 else None


def _is_on_games_page(panel: int, panels: Panels, names: Sequence[Text]) -> bool:
    """Return whether a panel is no window, and lies on a page that names the game, or whose tab does."""
    if panels.title_bar(panel) or not (outer := panels.parent(panel)):
        return False
    page = panels.box(outer)
    bars = page._replace(y=page.y - BROWSER_BARS_PX, height=BROWSER_BARS_PX)
    is_named = any(panels.of(it.box) == outer or bars.contains(*it.box.centre) for it in names)
    return is_named or _is_on_games_page(outer, panels, names)


def _card(
    picture: Array, panels: Panels, news: Sequence[Text], lines: Sequence[Text], stays: Callable[[Text], bool]
) -> Card | None:
    """Return the card that `news` announces, with its buttons from among `lines`."""
    rule, heading = announcement(news)
    return Card(picture, panels, rule, heading, lines, stays) if rule and heading else None


def _judged(card: Card, on_card: Sequence[Text], own: Sequence[Text]) -> ScreenText:
    button, unknown = card.judge(on_card, own)
    return ScreenText(card.rule, button, card.heading, tuple(on_card), unknown, card.area)


def _restart_among(picture: Array, panels: Panels, grid: Grid, own: Sequence[Text], new: Sequence[Text]) -> Text | None:
    """Return the button that starts a game, on a screen with no heading whose `new` lines are understood."""
    card = Card(picture, panels, GAME_OVER, Text("", Region(*grid.centre, 0, 1)), own, lambda line: line not in new)
    return card.judge((), own).button


def _texts(lines: Sequence[Text]) -> tuple[str, ...]:
    return tuple(line.text for line in lines)


def _is_games(panel: int, panels: Panels, lines: Sequence[Text], grid: Grid | None) -> bool:
    """Return whether a panel is part of the game: it lies on the board, or the game is named on or beside it."""
    named = saying(lines, "drops")
    if any(panels.of(line.box) == panel for line in named):
        return True
    if bar := panels.title_bar(panel):  # a window speaks for itself, whatever lies behind it
        bars = bar._replace(y=bar.bottom - BROWSER_BARS_PX, height=BROWSER_BARS_PX)
        is_around_grid = grid is not None and panels.box(panel).encloses(grid)
        return is_around_grid or any(bars.contains(*it.box.centre) and says(it.text, "name") for it in named)
    if grid and grid.overlaps(panels.box(panel)):
        return True
    if any(panels.touch(panel, panels.of(line.box)) and is_counter(line.text.lstrip("+")) for line in named):
        return True
    outer = panels.parent(panel)
    return outer is not None and _is_games(outer, panels, lines, None)
