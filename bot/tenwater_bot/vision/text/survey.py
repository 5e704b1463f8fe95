"""Finding a game's counters among the text beside its board: the tank, the level and the score.

One picture gives a tank if one number has a label that names drops or water. It also does if only one number could be
the tank, and that number says what is left or stands large in something like a flask. "TEN DROP" and 十滴水 may be only
the game's name, so they give no number until their place has counted.
"""

import logging
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS, Array, Grid, Region
from tenwater_bot.vision.text.counters import Counter, Counters, is_among
from tenwater_bot.vision.text.numbers import fitted, glyph_boxes, has_icon, is_in_vessel, read_number
from tenwater_bot.vision.text.ocr import Text, find_text_in
from tenwater_bot.vision.text.sentences import is_understood
from tenwater_bot.vision.text.vocabulary import (
    ROLES,
    Role,
    bare_number,
    is_counter,
    label_role,
    labelled_number,
    says,
    squash,
)

SEARCH_CELL_PX = (48, 24)  # a large lone digit is often found only at the smaller size
REACH = SURROUNDINGS_CELLS
MIN_TANK_CELLS = 0.3  # the height of a number with no label; a smaller one is a field or a footnote
MIN_CANDIDATE_CELLS = 0.15  # the height of a number that could be the tank, and so casts doubt on another
UNKNOWN_COUNTER = re.compile(r"\D{0,16}\d{1,3}(?:\W\d+)?\D{0,12}")  # a number whose label, or form, is not known
MAX_NUMBER_TRIES = 4  # blots beside a label that are read, when no number was found there

log = logging.getLogger(__name__)


class _Found(NamedTuple):
    role: Role | None  # None for a number with no label
    value: int
    box: Region
    has_label: bool = False
    label: str = ""  # in the number's own line or beside it

    @property
    def is_title(self) -> bool:
        return says(self.label, "name")


class Survey(NamedTuple):
    """What one search round a board has found."""

    counters: Counters
    others: tuple[Region, ...]  # in cells: the numbers whose labels show that they are not the tank
    is_labelled: bool  # the tank has a label that names water


def counters_in(picture: Array, grid: Grid, known: Counters) -> Counters:
    """Return the known counters if the tank can be read with them, and else search for them."""
    is_readable = bool(known.read("tank", picture, grid).values)
    if is_readable and (known.level or known.score):
        return known
    survey = survey_counters(picture, grid)
    found = survey.counters
    if known.tank and known.confirmed and (is_readable or not found.tank) and not is_among(known.tank, survey.others):
        found = replace(found, tank=known.tank, confirmed=True)
    taken = [it.area for it in (found.tank, found.level, found.score) if it]
    level, score = (it if it and not is_among(it, taken) else None for it in (known.level, known.score))
    return replace(found, level=found.level or level, score=found.score or score)


def counters_fit(picture: Array, grid: Grid, known: Counters) -> bool:
    """Return whether a game shows a number where a profile has seen the tank, with no other label."""
    if not known.tank:
        return True
    if not known.read("tank", picture, grid).values:
        return not known.confirmed  # it may read like the game's name
    return known.tank.has_label or not is_among(known.tank, survey_counters(picture, grid).others)


def survey_counters(picture: Array, grid: Grid) -> Survey:
    """Find the counters around a grid, in about a second. A tank that cannot be told from other numbers is left out."""
    first, second = SEARCH_CELL_PX
    lines = _text_beside(picture, grid, first)
    survey = _survey(picture, grid, lines)
    if survey.counters.read("tank", picture, grid).values and survey.is_labelled:
        return survey
    more = [it for it in _text_beside(picture, grid, second) if not any(it.box.overlaps(old.box) for old in lines)]
    return _survey(picture, grid, [*lines, *more])


def _text_beside(picture: Array, grid: Grid, cell_px: int) -> list[Text]:
    """Find the text around a grid. A line in a corner, which is found twice, is given once."""
    rows, columns = grid.layout
    # The sides are searched one by one, since large drops in a picture can hide all of its text.
    sides = [Region(x, -1, REACH, rows + 2) for x in (columns, -REACH)]
    sides += [Region(-REACH, y, columns + 2 * REACH, REACH) for y in (-REACH, rows)]
    found = find_text_in(picture, [grid.part(side) for side in sides], cell_px / grid.cell_width)
    kept: list[Text] = []
    for line in sorted(found, key=lambda it: -it.box.width * it.box.height):
        if not any(other.box.contains(*line.box.centre) for other in kept):
            kept.append(line)
    return kept


def _survey(picture: Array, grid: Grid, lines: Sequence[Text]) -> Survey:
    lines = _joined(lines)
    found = sorted(_numbers(picture, lines), key=lambda it: -it.box.height)

    def counter(best: _Found | None) -> Counter | None:
        if not best:
            return None
        box = best.box if best.has_label else fitted(picture, best.box, best.value)
        return Counter(grid.in_cells(box), best.has_label)

    level, score = (next((it for it in found if it.role == role), None) for role in ("level", "score"))
    tank = _tank_among(picture, found, lines, grid.cell_height)
    others = tuple(grid.in_cells(it.box) for it in found if it.role not in (None, "tank"))
    is_labelled = bool(tank and says(tank.label, "water"))
    return Survey(Counters(counter(tank), counter(level), counter(score)), others, is_labelled)


def shows_tank(picture: Array, lines: Sequence[Text]) -> bool:
    """Return whether some text is a labelled tank, other than the game's name."""
    return any(it.role == "tank" and not it.is_title for it in _numbers(picture, _joined(lines)))


def _tank_among(picture: Array, found: Sequence[_Found], lines: Sequence[Text], cell_px: float) -> _Found | None:
    """Return the one number whose label names water, or else the only candidate, or else what may be only the title."""
    titles = [it for it in found if it.is_title]
    candidates = [it for it in found if it.role in (None, "tank") and not it.is_title]
    if named := [it for it in candidates if says(it.label, "water")]:
        return named[0] if len({it.value for it in named}) == 1 else None
    apart = (it for it in lines if not any(it.box.overlaps(number.box) for number in found))
    unknown = [it.box for it in apart if UNKNOWN_COUNTER.fullmatch(squash(it.text))]
    known = [it.box for it in candidates if it.label or it.value]  # anything round reads as a zero
    boxes = [box for box in (*known, *unknown) if box.height >= MIN_CANDIDATE_CELLS * cell_px]
    log.debug("numbers that could be the tank: %s", [box.rounded for box in boxes])
    only = next((it for it in candidates if [it.box] == boxes), None)
    return only if only and _could_be_tank(picture, only, lines, cell_px) else next(iter(titles), None)


def _could_be_tank(picture: Array, number: _Found, lines: Sequence[Text], cell_px: float) -> bool:
    """Return whether a number says what is left, or stands large in something like a flask.

    "Moves" can count up, and an icon or an unknown word beside a number may name coins or lives.
    """
    if has_icon(picture, number.box):
        return False
    if number.label:
        return number.value > 0 and says(number.label, "remaining")
    words = (
        it for it in lines if len(squash(it.text)) > 1 and not (it.box.overlaps(number.box) or is_understood(it.text))
    )
    has_label = any(value_area(it.box).contains(*number.box.centre) for it in words)
    is_large = number.value > 1 and number.box.height >= MIN_TANK_CELLS * cell_px
    return is_large and not has_label and is_in_vessel(picture, number.box)


def _numbers(picture: Array, lines: Sequence[Text]) -> Iterator[_Found]:
    """Yield every number in some lines, with the label that it has in its own line or beside it."""
    for line in lines:
        for role in ROLES if is_counter(line.text) else ():
            if (value := labelled_number(line.text, role)) is not None:
                yield _Found(role, value, line.box, True, line.text)
    bare = [_Found(None, value, line.box) for line in lines if (value := bare_number(line.text)) is not None]
    labels = [(named, line) for line in lines if (named := label_role(line.text))]
    for role, line in labels:
        label, others = line.box, [other.box for _, other in labels if other != line]
        number = listed = _nearest(label, others, bare)
        if not listed or listed.value < 10:
            inked = _by_ink(picture, label, lines)
            number = _nearest(label, others, [it for it in inked if not listed or _is_whole(it, listed)]) or listed
        if number:
            bare = [it for it in bare if it != listed]
            yield number._replace(role=role, label=line.text)
    yield from bare


def _joined(lines: Sequence[Text]) -> list[Text]:
    """Join the pieces of a line that make a counter together, such as "SEVEN" and "DROP"."""
    joined: list[Text] = []
    for line in sorted(lines, key=lambda it: it.box.x):
        for at, left in enumerate(joined):
            text, height = f"{left.text} {line.text}", max(left.box.height, line.box.height)
            is_next = (
                abs(left.box.centre[1] - line.box.centre[1]) < height / 2 > line.box.x - left.box.right - height / 2
            )
            if is_next and is_counter(text) and not is_counter(left.text) and not is_counter(line.text):
                joined[at] = replace(left, text=text, box=left.box.around(line.box))
                break
        else:
            joined.append(line)
    return joined


def value_area(label: Region) -> Region:
    """Return where a label's number may be: to its right, or below it."""
    return Region(label.x - label.height / 2, label.y, label.width + 4 * label.height, 3.4 * label.height)


def _nearest(label: Region, others: Sequence[Region], numbers: Sequence[_Found]) -> _Found | None:
    """Return the number that is nearest to a label, unless it follows one of the other labels more closely."""

    def gap(start: Region, box: Region) -> float:
        follows = value_area(start).contains(*box.centre) and not start.contains(*box.centre)
        return max(box.x - start.right, box.y - start.bottom, start.x - box.right) if follows else math.inf

    own = [it for it in numbers if gap(label, it.box) < min((gap(other, it.box) for other in others), default=math.inf)]
    return min(own, key=lambda it: gap(label, it.box), default=None)


def _is_whole(number: _Found, part: _Found) -> bool:
    return number.box.contains(*part.box.centre) and number.box.height > part.box.height


def _by_ink(picture: Array, label: Region, lines: Sequence[Text]) -> list[_Found]:
    """Look for a label's number by its ink. Finding text often misses a lone digit, or finds a part of it."""
    words = [line.box for line in lines if len(line.text) > 1]
    boxes = glyph_boxes(picture, value_area(label), label)
    boxes = [box for box in boxes if not any(word.contains(*box.centre) for word in words)]
    numbers = ((read_number(picture, box), box) for box in boxes[:MAX_NUMBER_TRIES])
    return [_Found(None, number.values[0], box) for number, box in numbers if number.values]
