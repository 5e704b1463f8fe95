"""Judging a card: a button goes on only if everything on the card is understood."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Region, crop
from tenwater_bot.vision.screens.buttons import face_of
from tenwater_bot.vision.screens.panels import Panels
from tenwater_bot.vision.screens.table import SceneRule
from tenwater_bot.vision.text.ocr import Text, read_box, text_boxes
from tenwater_bot.vision.text.sentences import PICTURE, UNREADABLE, has_price, is_offer, is_understood
from tenwater_bot.vision.text.survey import value_area
from tenwater_bot.vision.text.vocabulary import bare_number, label_role, says, squash

MIN_UNREADABLE_LINES = 4  # heights across, for a box that cannot be read to be a line and not an ornament
MAX_OVERHANG_LINES = 0.7  # heights by which two boxes of one line may differ in width
MAX_LINE_GAP = 0.5  # heights between two lines of one paragraph
GROUND_PX = 6  # from a button, clear of its border
NEARBY_LINES = 4  # heights of a label, round it
MAX_CARD_LINES = 40  # that are read; a card with more is not understood


class Verdict(NamedTuple):
    """What may be pressed on a card, and what on it is not understood."""

    button: Text | None
    unknown: tuple[str, ...]


def read_closely(picture: Array, area: Region, lines: Sequence[Text]) -> list[Text]:
    """Return some lines, and those that a look at an area at full size adds: small print, prose and other scripts."""
    boxes, merged = text_boxes(picture, area), list(lines)
    for number, box in enumerate(boxes[: MAX_CARD_LINES + 1]):
        text = read_box(picture, box) if number < MAX_CARD_LINES else ""
        if not text and box.width < MIN_UNREADABLE_LINES * box.height and number < MAX_CARD_LINES:
            continue
        same = [it for it in merged if box.contains(*it.box.centre) or it.box.contains(*box.centre)]
        overhang = box.width - sum(it.box.width for it in same)
        is_covered = overhang < MAX_OVERHANG_LINES * box.height
        reads_better = is_understood(text or UNREADABLE) and not all(is_understood(it.text) for it in same)
        if not is_covered or (reads_better and overhang > -MAX_OVERHANG_LINES * box.height):
            merged = [*(it for it in merged if it not in same), Text(text or UNREADABLE, box)]
    return merged


def unknown_lines(lines: Sequence[Text]) -> list[Text]:
    """Return the lines that are not understood, from the top. A number is understood only beside its label."""
    values = [value_area(line.box) for line in lines if label_role(line.text)]

    def is_known(line: Text) -> bool:
        is_value = bare_number(line.text) is not None and any(it.contains(*line.box.centre) for it in values)
        return is_value or is_ornament(line.text) or is_understood(line.text)

    doubtful = (it for it in paragraphs(lines) if not is_understood(" ".join(line.text for line in it)))
    return [line for paragraph in doubtful for line in paragraph if not is_known(line)]


def paragraphs(lines: Sequence[Text]) -> list[list[Text]]:
    """Group lines that run on from each other, from the top."""
    found = list[list[Text]]()
    for line in sorted(lines, key=lambda it: it.box.y):
        if above := next((it for it in found if _runs_on(it[-1].box, line.box)), None):
            above.append(line)
        else:
            found.append([line])
    return found


def column_of(heading: Text, panels: Panels) -> Region:
    """Return the strip above and below a heading, in which its card's own lines and buttons stand."""
    panel = panels.box(panels.of(heading.box))
    strip = heading.box.padded(NEARBY_LINES * heading.box.height, 0).within(panel)
    return strip.padded(0, panel.height)


def _ground(picture: Array, box: Region) -> Array:
    """Return the colour just outside a box."""
    part = crop(picture, box.padded(GROUND_PX, GROUND_PX), (32, 32))
    return np.asarray(np.median(np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]]), axis=0))


def _runs_on(above: Region, below: Region) -> bool:
    is_alike = abs(above.height - below.height) < MAX_LINE_GAP * min(above.height, below.height)
    return is_alike and above.padded(0, MAX_LINE_GAP * above.height).overlaps(below)


def is_ornament(text: str) -> bool:
    """Return whether a text is what OCR makes of a nail, an icon or a row of drops."""
    letters = squash(text).strip("0o")
    return len(letters) < 2 and not letters.isdigit() and not has_price(text)


class Card:
    """The part of a picture that a heading speaks for, with the buttons that could go on from it.

    `stays` says whether a line is part of the game's window, and was there before the card.
    """

    def __init__(
        self,
        picture: Array,
        panels: Panels,
        rule: SceneRule,
        heading: Text,
        lines: Sequence[Text],
        stays: Callable[[Text], bool],
    ) -> None:
        self._picture, self._panels, self.rule, self.heading = picture, panels, rule, heading
        offered = [line for line in lines if any(says(line.text, kind) for kind in rule.buttons)]
        offered = [it for it in offered if not it.text.endswith((".", "。")) or face_of(picture, it.box)]  # no sentence
        self._panel = panels.at(heading.box.centre)
        if not any(panels.of(line.box) == self._panel for line in lines):  # it is a ribbon, or a button itself
            self._panel = panels.of(heading.box)
        own = [line for line in offered if not stays(line) and self._is_on_card(line)]
        aside = [line for line in offered if stays(line) and not says(line.text, "continue")]  # too common a word
        self._foreign = [line for line in offered if line not in own and not stays(line)]
        best = ([it for it in some if says(it.text, kind)] for some in (own, aside) for kind in rule.buttons)
        self.button = self._choose(next(filter(None, best), []))
        self.is_aside = self.button in aside
        self.area = panels.box(self._panel).around(heading.box)
        if self.button and not self.is_aside:
            self.area = self.area.around(panels.box(panels.of(self.button.box))).around(self.button.box)
        elif self.button and panels.of(self.button.box) == self._panel:  # the card's edges do not show
            below = Region(self.area.x, heading.box.y, self.area.width, self.area.bottom - heading.box.y)
            self.area = column_of(heading, panels).within(below)

    def judge(self, lines: Sequence[Text], nearby: Sequence[Text]) -> Verdict:
        """Judge the card by all of its `lines`. A line `nearby` its button counts too, if it makes an offer."""
        button, unknown = self.button, unknown_lines(lines)
        unknown += [it for it in self._foreign if it in lines]
        around = button.box.padded(*[NEARBY_LINES * button.box.height] * 2) if button else self.area
        offers = (it for it in nearby if around.overlaps(it.box) and is_offer(it.text) and not is_understood(it.text))
        unknown += [it for it in offers if it not in unknown]
        texts = tuple(line.text for line in unknown)
        face = button and face_of(self._picture, button.box)
        if face and face.has_picture:
            return Verdict(None, (*texts, PICTURE))

        def is_another_choice(line: Text) -> bool:
            """Return whether a line is the label of another button, beside one that says where it leads."""
            if not (button and face) or says(button.text, "continue") or says(line.text, "decline"):
                return False
            other = face_of(self._picture, line.box)
            return other is not None and other.is_like(face) and not other.box.overlaps(face.box)

        return Verdict(button if all(map(is_another_choice, unknown)) else None, texts)

    def _is_on_card(self, line: Text) -> bool:
        """Return whether a line is on the card's own ground, or on the body under its heading, and not on a banner."""
        panels, panel = self._panels, self._panels.of(line.box)
        card, own = panels.box(self._panel), panels.box(panel)
        if own.height > card.height and panels.touch(self._panel, panel):
            return True
        face = face_of(self._picture, line.box)
        box = face.box if face else line.box
        above = Region(card.x + card.width / 30, box.y - 1.5 * box.height, card.width / 20, box.height / 2)
        grounds = _ground(self._picture, self.heading.box), _ground(self._picture, above)  # a card may be shaded

        def is_on_ground(place: Region) -> bool:
            gaps = np.abs(np.subtract(grounds, _ground(self._picture, place)))
            return bool(gaps.max(axis=1).min() <= limits.OFF_COLOUR)

        sides = (Region(x, box.centre[1], 1, 1) for x in (box.x - box.height / 2, box.right + box.height / 2))
        is_alike = is_on_ground(box) or all(map(is_on_ground, sides))  # a button may glow
        return is_alike and card.padded(0, card.height + own.height).overlaps(own)

    def _choose(self, labels: Sequence[Text]) -> Text | None:
        """Return the label that is a button. A heading can have the same words."""

        def rank(line: Text) -> tuple[bool, bool, float]:
            distance = math.dist(line.box.centre, self.heading.box.centre)
            return not face_of(self._picture, line.box), line is self.heading, distance

        return min(labels, key=rank, default=None)
