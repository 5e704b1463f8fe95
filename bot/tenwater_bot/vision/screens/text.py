"""What the words on one screen say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import cv2

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.screens.cards import is_ornament
from tenwater_bot.vision.screens.marks import Mark
from tenwater_bot.vision.screens.table import GAME_OVER, KNOWN_BY_HEADING, LEVEL_END, SceneRule
from tenwater_bot.vision.text.numbers import Number
from tenwater_bot.vision.text.ocr import Text, read_box
from tenwater_bot.vision.text.sentences import BUTTONS, announces, has_price, without_numbers
from tenwater_bot.vision.text.vocabulary import is_counter, labelled_number, says, squash

MIN_CHANGED_PIXELS = 12  # fewer make no glyph
MAX_PHRASE_LENGTH = 24  # letters; a longer line explains the game, and does not announce anything


@dataclass(frozen=True, eq=False)
class ScreenText:
    """What the words in a picture say."""

    rule: SceneRule | None = None
    button: Text | None = None  # that goes on, if that is beyond doubt
    heading: Text | None = None  # that shows the scene
    words: tuple[Text, ...] = ()  # the game's own; in a running game, those that are new
    unknown: tuple[str, ...] = ()  # what is not understood
    area: Region | None = None  # in which any change could alter the meaning
    restart: Text | None = None  # a button that starts a game, whatever the scene
    is_alert: bool = False
    window: Region | None = None  # the running game's, with its title bar
    owns: Callable[[Region], bool] = field(default=lambda _: False, repr=False)  # whether a place is the game's

    def is_showing(self, picture: Array) -> bool:
        """Return whether the heading and the buttons still read the same in a later picture."""
        lines = [line for line in (self.heading, self.button, self.restart) if line]
        return self.is_alert or all(
            without_numbers(read_box(picture, line.box)) == without_numbers(line.text) for line in lines
        )

    def changed_area(self, read: Array, picture: Array) -> Region | None:
        """Return the part of `area` that has changed since the picture that was `read`. Counters may change."""
        if not self.area or read.shape != picture.shape:
            return None
        changed = (cv2.absdiff(read, picture).max(axis=2) > limits.MIN_TEXT_CHANGE).view("u1")
        x, y, width, height = self.area.within(Region(0, 0, *picture.shape[1::-1])).rounded
        for line in self.words:
            box = line.box.padded(line.box.height, 0)
            if "#" in (usual := without_numbers(line.text)) and usual == without_numbers(read_box(picture, box)):
                cv2.rectangle(changed, box.rounded, (0,), cv2.FILLED)
        part = changed[y : y + height, x : x + width]
        return Region(*cv2.boundingRect(part)).moved(x, y) if part.sum() >= MIN_CHANGED_PIXELS else None

    def fits(self, mark: Mark) -> bool:
        """Return whether all that is not understood was also there when a mark was made."""
        return self.remembered is not None and self.remembered <= mark.words

    @property
    def quoted(self) -> tuple[str, ...]:
        """Return the lines from the top, and then what else is not understood."""
        lines = (it.text for it in sorted(self.words, key=lambda it: it.box.y) if not is_ornament(it.text))
        return tuple(dict.fromkeys((*lines, *self.unknown)))

    @property
    def score(self) -> Number:
        """Return the score that the words give, as at the end of a game."""
        scores = (labelled_number(line.text, "score") for line in self.words if is_counter(line.text))
        return next((Number((score,), is_sure=True) for score in scores if score is not None), Number())

    @property
    def announces_clear(self) -> bool:
        """Return whether the level is said to be cleared. An advert congratulates too, among words of its own."""
        return self.rule is LEVEL_END and (not self.unknown or (self.button is not None and not self.is_alert))

    @property
    def is_sign(self) -> bool:
        """Return whether the words announce a clear and leave no choice to make, so that a click anywhere goes on."""
        return self.announces_clear and not any(says(line.text, kind) for line in self.words for kind in BUTTONS)

    @property
    def remembered(self) -> frozenset[str] | None:
        """Return the unknown lines as a mark keeps them. Return None for a price, which is asked about each time."""
        return None if any(map(has_price, self.unknown)) else frozenset(map(without_numbers, self.unknown))


def announcement(lines: Sequence[Text]) -> tuple[SceneRule | None, Text | None]:
    """Return the scene that some lines announce, and the line that says so.

    A loss is taken from any short line, since that leads to no press by itself. A win must be understood.
    """
    for rule in KNOWN_BY_HEADING:
        if heading := next((it for kind in rule.headings for it in lines if announces(it.text, kind)), None):
            return rule, heading
    heading = find_phrase(lines, *GAME_OVER.headings)
    return (GAME_OVER, heading) if heading else (None, None)


def saying(lines: Sequence[Text], kind: str) -> list[Text]:
    return [line for line in lines if says(line.text, kind)]


def find_phrase(lines: Sequence[Text], *kinds: str) -> Text | None:
    short = (line for line in lines if len(squash(line.text)) <= MAX_PHRASE_LENGTH)
    return next((line for line in short if any(says(line.text, kind) for kind in kinds)), None)
