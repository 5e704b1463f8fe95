"""Finding a game's counters among the text beside its board: the tank, the level and the score."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tenwater_bot.game.rules import MAX_TANK
from tenwater_bot.vision.geometry import SIDE, SURROUNDINGS_CELLS, Array, Region
from tenwater_bot.vision.text.numbers import Number, fitted, glyph_boxes, read_number
from tenwater_bot.vision.text.ocr import Text, find_text
from tenwater_bot.vision.text.vocabulary import ROLES, Role, bare_number, is_counter, label_role, labelled_number, says

SEARCH_CELL_PX = (48, 24)  # a large lone digit is often found only at the smaller size
REACH = SURROUNDINGS_CELLS
# Beside the board, in cells. They are searched one by one, since large drops in a picture can hide all of its text.
SIDES = (
    Region(SIDE, -1, REACH, SIDE + 2),
    Region(-REACH, -1, REACH, SIDE + 2),
    Region(-REACH, -REACH, SIDE + 2 * REACH, REACH),
    Region(-REACH, SIDE, SIDE + 2 * REACH, REACH),
)
MIN_TANK_CELLS = 0.3  # the height of a number with no label; a smaller one is a field or a footnote
MIN_TANK_LEAD = 1.25  # times the height of the next such number
MAX_NUMBER_TRIES = 4  # blots beside a label that are read, when no number was found there


@dataclass(frozen=True)
class Counter:
    """A number's place beside the grid."""

    area: Region  # in cells
    has_label: bool = False  # within the area


@dataclass(frozen=True)
class Counters:
    """Where a game shows its numbers."""

    tank: Counter | None = None
    level: Counter | None = None
    score: Counter | None = None
    confirmed: bool = False  # the tank has been seen to count, or the user has marked it

    def read(self, role: Role, picture: Array, grid: Region, expected: Collection[int] = ()) -> Number:
        counter: Counter | None = getattr(self, role)
        if not counter:
            return Number()
        label, is_doubted = role if counter.has_label else None, role == "tank" and not self.confirmed
        number = read_number(picture, grid.part(counter.area), label, is_doubted, expected)
        return number if role == "score" or max(number.values, default=0) <= MAX_TANK else Number()


class _Found(NamedTuple):
    role: Role | None  # None for a number with no label
    value: int
    box: Region
    has_label: bool = False
    is_title: bool = False


def counters_in(picture: Array, grid: Region, known: Counters) -> Counters:
    """Return the known counters if the tank can be read with them, and else search for them."""
    is_readable = bool(known.read("tank", picture, grid).values)
    if is_readable and (known.level or known.score):
        return known
    found = find_counters(picture, grid)
    found = replace(found, level=found.level or known.level, score=found.score or known.score)
    if known.confirmed and (is_readable or not found.tank):
        return replace(found, tank=known.tank, confirmed=True)
    return found


def find_counters(picture: Array, grid: Region) -> Counters:
    """Find the counters around a grid, in about a second. A tank that cannot be told from other numbers is left out."""
    first, second = SEARCH_CELL_PX
    found = _counters_among(picture, grid, _text_beside(picture, grid, first))
    if found.read("tank", picture, grid).values:
        return found
    again = _counters_among(picture, grid, _text_beside(picture, grid, second))
    tank = again.tank
    is_another = tank and not any(it.area.overlaps(tank.area) for it in (found.level, found.score) if it)
    return replace(found, tank=tank) if is_another and again.read("tank", picture, grid).values else found


def _text_beside(picture: Array, grid: Region, cell_px: int) -> list[Text]:
    """Find the text around a grid. A line in a corner, which is found twice, is given once."""
    found: list[Text] = []
    for side in SIDES:
        found += find_text(picture, grid.part(side), cell_px * SIDE / grid.width)
    kept: list[Text] = []
    for line in sorted(found, key=lambda it: -it.box.width * it.box.height):
        if not any(other.box.contains(*line.box.centre) for other in kept):
            kept.append(line)
    return kept


def _counters_among(picture: Array, grid: Region, lines: Sequence[Text]) -> Counters:
    found = sorted(_numbers(picture, lines), key=lambda it: -it.box.height)

    def counter(best: _Found | None) -> Counter | None:
        if not best:
            return None
        box = best.box if best.has_label else fitted(picture, best.box, best.value)
        return Counter(grid.in_cells(box), best.has_label)

    level, score = (next((it for it in found if it.role == role), None) for role in ("level", "score"))
    return Counters(counter(_tank_among(found, grid.height / SIDE)), counter(level), counter(score))


def shows_tank(picture: Array, lines: Sequence[Text]) -> bool:
    """Return whether some text is a labelled tank, other than the game's name."""
    return any(it.role == "tank" and not it.is_title for it in _numbers(picture, lines))


def _tank_among(found: Sequence[_Found], cell_px: float) -> _Found | None:
    """Return the labelled tank, or else the one large number with no label, or else what may be only the title."""
    labelled = [it for it in found if it.role == "tank"]
    bare = [it for it in found if not it.role and it.value > 1 and it.box.height >= MIN_TANK_CELLS * cell_px]
    if len(bare) > 1 and bare[0].box.height < MIN_TANK_LEAD * bare[1].box.height:
        bare = []
    return next(iter([it for it in labelled if not it.is_title] or bare or labelled), None)


def _numbers(picture: Array, lines: Sequence[Text]) -> Iterator[_Found]:
    """Yield every number in some lines, with the label that it has in its own line or beside it."""
    lines = _joined(lines)
    for line in lines:
        for role in ROLES if is_counter(line.text) else ():
            if (value := labelled_number(line.text, role)) is not None:
                yield _Found(role, value, line.box, True, says(line.text, "name"))
    bare = [_Found(None, value, line.box) for line in lines if (value := bare_number(line.text)) is not None]
    labels = [(named, line.box) for line in lines if (named := label_role(line.text))]
    for role, label in labels:
        others = [box for _, box in labels if box != label]
        number = listed = _nearest(label, others, bare)
        if not listed or listed.value < 10:
            inked = _by_ink(picture, label, lines)
            number = _nearest(label, others, [it for it in inked if not listed or _is_whole(it, listed)]) or listed
        if number:
            bare = [it for it in bare if it != listed]
            yield number._replace(role=role)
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


def _value_area(label: Region) -> Region:
    """Return where a label's number may be: to its right, or below it."""
    return Region(label.x - label.height / 2, label.y, label.width + 4 * label.height, 3.4 * label.height)


def _nearest(label: Region, others: Sequence[Region], numbers: Sequence[_Found]) -> _Found | None:
    """Return the number that is nearest to a label, unless it follows one of the other labels more closely."""

    def gap(start: Region, box: Region) -> float:
        follows = _value_area(start).contains(*box.centre) and not start.contains(*box.centre)
        return max(box.x - start.right, box.y - start.bottom, start.x - box.right) if follows else math.inf

    own = [it for it in numbers if gap(label, it.box) < min((gap(other, it.box) for other in others), default=math.inf)]
    return min(own, key=lambda it: gap(label, it.box), default=None)


def _is_whole(number: _Found, part: _Found) -> bool:
    return number.box.contains(*part.box.centre) and number.box.height > part.box.height


def _by_ink(picture: Array, label: Region, lines: Sequence[Text]) -> list[_Found]:
    """Look for a label's number by its ink. Finding text often misses a lone digit, or finds a part of it."""
    words = [line.box for line in lines if len(line.text) > 1]
    boxes = glyph_boxes(picture, _value_area(label), label)
    boxes = [box for box in boxes if not any(word.contains(*box.centre) for word in words)]
    numbers = ((read_number(picture, box), box) for box in boxes[:MAX_NUMBER_TRIES])
    return [_Found(None, number.values[0], box) for number, box in numbers if number.values]
