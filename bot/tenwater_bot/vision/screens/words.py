"""Telling from its words which screen a game shows, and which button goes on. Only the game's own words count."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import SIDE, Array, Region, crop
from tenwater_bot.vision.motion import differs
from tenwater_bot.vision.screens import dialogs
from tenwater_bot.vision.screens.panels import SLACK_PX, TITLE_BAR_PX, Panels
from tenwater_bot.vision.screens.table import ALERT, GAME_OVER, KNOWN_BY_HEADING, LEVEL_END, MENU, SceneRule
from tenwater_bot.vision.text.counters import Counters, shows_tank
from tenwater_bot.vision.text.numbers import Number
from tenwater_bot.vision.text.ocr import Text, find_text, read_box
from tenwater_bot.vision.text.vocabulary import bare_number, is_counter, is_title, labelled_number, says, squash

MAX_PHRASE_LENGTH = 24  # letters; a longer line explains the game, and does not announce anything
BROWSER_BARS_PX = 130  # above a page, in which its tab names it
BOARD_FRAME_CELLS = 0.8  # a panel that reaches no further beyond the grid is only the board's frame
SEARCH_SIZES = (1, 0.65)  # the second is tried when the first finds no button
GAME_CELL_PX = 54  # that a running game is shrunk to, at most, to find its words
MAX_WIDENED = 12  # of the tallest lines
BUTTONS = ("exit", *(kind for rule in (MENU, *KNOWN_BY_HEADING) for kind in rule.buttons))
MIN_TITLE_PX = 26  # the height of a game's name on its title screen; a tab or a terminal shows it smaller


@dataclass(frozen=True, eq=False)
class ScreenText:
    """What the words in a picture say."""

    rule: SceneRule | None = None
    button: Text | None = None  # that goes on, if that is beyond doubt
    heading: Text | None = None  # that shows the scene
    words: tuple[Text, ...] = ()  # the game's own; in a running game, those that are new
    restart: Text | None = None  # a button that starts a game, whatever the scene
    is_alert: bool = False
    window: Region | None = None  # the running game's, with its title bar
    owns: Callable[[Region], bool] = field(default=lambda _: False, repr=False)  # whether a place is the game's

    def is_showing(self, picture: Array) -> bool:
        """Return whether the heading and the buttons still read the same in a later picture."""
        lines = [line for line in (self.heading, self.button, self.restart) if line]
        return self.is_alert or all(squash(read_box(picture, line.box)) == squash(line.text) for line in lines)

    @property
    def score(self) -> Number:
        """Return the score that the words give, as at the end of a game."""
        scores = (labelled_number(line.text, "score") for line in self.words if is_counter(line.text))
        return next((Number((score,), is_sure=True) for score in scores if score is not None), Number())

    @property
    def is_sign(self) -> bool:
        """Return whether the words, if any, leave no choice to make, so that a click anywhere goes on."""
        if any(says(line.text, kind) for line in self.words for kind in ("exit", "restart", "start")):
            return False
        said = [line.text for line in self.words if len(squash(line.text)) > 2]
        return self.rule is LEVEL_END or all(is_counter(text) or bare_number(text) is not None for text in said)


def read_screen(
    picture: Array, grid: Region | None = None, shows_drops: bool = False, monitors: Sequence[Region] = ()
) -> ScreenText:
    """Read a picture with no playable board and no earlier one to go by. `grid` is a board that could not be read."""
    panels, alert, screen = Panels(picture), dialogs.find_alert(picture, grid), ScreenText()
    for shrink in SEARCH_SIZES:
        lines = [
            line
            for monitor in monitors or [Region(0, 0, *picture.shape[1::-1])]
            for line in _lines(picture, monitor, shrink)
        ]
        if alert and (grid or _find(lines, "name")):
            return read_alert(picture, alert)
        found = _first_screen(picture, lines, panels, grid, shows_drops)
        screen = found if found.button or not screen.rule else screen
        if screen.button or not _saying(lines, "drops"):
            break
    return screen


def read_game_screen(picture: Array, grid: Region, before: Array, then: Region, counters: Counters) -> ScreenText:
    """Read a running game's surroundings. `before` shows it with a playable board, with its grid at `then`.

    A panel is the game's if it is in its window and has no title bar, and lies on the board or holds a counter.
    """
    window = grid.part(then.in_cells(game_window(before, then))).padded(SLACK_PX, SLACK_PX)
    panels = Panels(picture)
    with_counters = {panels.of(grid.part(it.area)) for it in (counters.tank, counters.level, counters.score) if it}

    def owns(box: Region) -> bool:
        panel = panels.of(box)
        bar = panels.title_bar(panel)
        is_another_window = bar and window.contains(*bar.centre) and is_new(bar)
        is_attached = panels.box(panel).overlaps(grid) or (panel in with_counters and not is_new(box))
        return window.encloses(panels.box(panel)) and is_attached and not is_another_window

    def is_new(box: Region) -> bool:
        size = 4 * SLACK_PX, SLACK_PX
        earlier = crop(before, then.part(grid.in_cells(box)), size)
        return differs(earlier, crop(picture, box, size), limits.MIN_TEXT_CHANGE)

    def is_new_line(line: Text) -> bool:
        return is_new(line.box) and squash(read_box(before, then.part(grid.in_cells(line.box)))) != squash(line.text)

    for shrink in SEARCH_SIZES:
        lines = _lines(picture, window, shrink, zoom=GAME_CELL_PX * SIDE / grid.width)
        own = [line for line in lines if owns(line.box)]
        new = [line for line in lines if (line in own or grid.overlaps(line.box)) and is_new_line(line)]
        screen = _announced([line for line in new if line in own], own, panels)
        screen = replace(screen, words=tuple(new), restart=_nearest_button(GAME_OVER, own, grid), owns=owns)
        if screen.button or (screen.restart and not screen.rule):
            break
    return replace(screen, window=window.around(window.moved(0, -TITLE_BAR_PX[0])))


def read_alert(picture: Array, alert: dialogs.Alert) -> ScreenText:
    """Read a browser's alert, whose one button always goes on."""
    lines = find_text(picture, alert.panel)
    rule, heading = announcement(lines)
    return ScreenText(rule or ALERT, Text("OK", alert.button), heading, tuple(lines), is_alert=True)


def announcement(lines: Sequence[Text]) -> tuple[SceneRule | None, Text | None]:
    """Return the scene that some lines announce, and the line that says so."""
    headings = ((rule, _find(lines, kind)) for rule in KNOWN_BY_HEADING for kind in rule.headings)
    return next(((rule, heading) for rule, heading in headings if heading), (None, None))


def game_window(picture: Array, grid: Region) -> Region:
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
        if line.text.isalpha() and 1 < len(line.text) < 9 and not _find([line], *BUTTONS):
            box = line.box.padded(0.7 * line.box.height, 0)
            lines[at] = _find([Text(read_box(picture, box), box)], *BUTTONS) or line
    return lines


def _first_screen(
    picture: Array, lines: Sequence[Text], panels: Panels, grid: Region | None, shows_drops: bool
) -> ScreenText:
    def owns(box: Region) -> bool:
        return _is_games(panels.of(box), panels, lines, grid)

    menu = _menu(picture, lines, panels)
    if menu and menu.heading and says(menu.heading.text, "instructions"):
        return menu
    own = [line for line in lines if owns(line.box)]
    screen = _announced(own, own, panels)
    if screen.heading and not (shows_drops and grid and not grid.overlaps(screen.heading.box)):
        return replace(screen, owns=owns)
    return menu if menu and not shows_drops else ScreenText()


def _announced(news: Sequence[Text], lines: Sequence[Text], panels: Panels) -> ScreenText:
    """Return the scene that `news` announces, with its button from among `lines`."""
    rule, heading = announcement(news)
    if not (rule and heading):
        return ScreenText(words=tuple(news))
    if rule is not LEVEL_END:
        return ScreenText(rule, _nearest_button(rule, lines, heading.box), heading, tuple(news))
    beside = [line for line in news if panels.touch(panels.of(line.box), panels.of(heading.box))]
    best, second = rule.buttons  # the second is so common a word that it must stand with the heading
    buttons = _saying(lines, best) or _saying(beside, second)
    button = max(buttons, key=lambda line: (line in news, line.box.y), default=None)  # a heading stands above
    return ScreenText(rule, button, heading, tuple(news))


def _nearest_button(rule: SceneRule, lines: Sequence[Text], near: Region) -> Text | None:
    buttons = next(filter(None, (_saying(lines, kind) for kind in rule.buttons)), list[Text]())

    def rank(line: Text) -> tuple[bool, float]:
        ends_a_sentence = line.text.endswith((".", "。"))  # such as the last line of "Press New game to try again."
        return ends_a_sentence, math.dist(line.box.centre, near.centre)

    return min(buttons, key=rank, default=None)


def _menu(picture: Array, lines: Sequence[Text], panels: Panels) -> ScreenText | None:
    """Find a title screen or a page of instructions. A counter beside the name means that a game is under way."""
    for heading in lines:
        panel = panels.of(heading.box)
        own = [line for line in lines if panels.of(line.box) == panel]
        starts = _saying(own, "start")
        if says(heading.text, "instructions") and _saying(own, "drops"):
            starts = starts or _saying(own, "continue")
        elif not (is_title(heading.text) and heading.box.height >= MIN_TITLE_PX) or any(
            start.box.height > heading.box.height for start in starts
        ):
            continue
        inside = [line for line in lines if panels.holds(panel, panels.of(line.box))]
        has_number = any(bare_number(it.text) and 2 * it.box.height > heading.box.height for it in inside)
        is_under_way = has_number or (not starts and _find(own, "restart")) or shows_tank(picture, inside)
        if not is_under_way:
            button = starts[0] if len(starts) == 1 else None
            return ScreenText(MENU, button, heading, tuple(own), owns=_on_panel(panels, panel))
    return None


def _on_panel(panels: Panels, panel: int) -> Callable[[Region], bool]:
    return lambda box: panels.of(box) == panel


def _is_games(panel: int, panels: Panels, lines: Sequence[Text], grid: Region | None) -> bool:
    """Return whether a panel is part of the game: it lies on the board, or the game is named on or beside it."""
    named = _saying(lines, "drops")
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


def _saying(lines: Sequence[Text], kind: str) -> list[Text]:
    return [line for line in lines if says(line.text, kind)]


def _find(lines: Sequence[Text], *kinds: str) -> Text | None:
    short = (line for line in lines if len(squash(line.text)) <= MAX_PHRASE_LENGTH)
    return next((line for line in short if any(says(line.text, kind) for kind in kinds)), None)
