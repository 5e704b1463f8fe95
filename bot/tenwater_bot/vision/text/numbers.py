"""Reading a counter's number. OCR can be sure of a wrong digit, so it is shown the number in several ways."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import Array, Region, crop
from tenwater_bot.vision.text.ocr import LINE_PX, line_of, read_line
from tenwater_bot.vision.text.vocabulary import Role, bare_number, labelled_number, says

SIDE_ROOM_LINES = 3.0  # heights either side of a box, into which a longer number may reach
ICON_ROOM_LINES = 2.0  # heights either side of a box, within which its icon lies
VESSEL_LINES = 1.5  # heights either side of a box, within which its flask shows
MIN_PLAIN_SHARE = 0.55  # of a box that is in one colour, where the number is on a plain ground
MAX_GAP_LINES = 0.35  # heights between two digits of one number
GLYPH_LINES = (0.3, 1.0)  # the least and the most that a digit is high, in heights of its box
MAX_VOTES = 3  # of the ways of reading, the surest; these must agree
LOOK_ALIKES = str.maketrans("OoIlSsB", "0011558")  # what OCR makes of a lone digit after a word
SURE_TEXT_SCORE = 0.995  # two readings that agree with this confidence need no third
MAX_INK_DISTANCE = 70  # colour distance from a text's ink, at which a pixel is half background
MIN_SEVEN_WIDTH = 0.5  # of its height
MIN_SEVEN_BAR = 0.8  # of a glyph's width that is inked in its top eighth
MAX_ONE_BAR = 0.6


@dataclass(frozen=True)
class Number:
    """What a counter shows: each value that some way of reading gave, the likeliest first."""

    values: tuple[int, ...] = ()
    is_sure: bool = False  # the ways agree

    @property
    def value(self) -> int | None:
        return self.values[0] if self.is_sure else None


def read_number(
    picture: Array, box: Region, label: Role | None = None, may_be_title: bool = False, expected: Collection[int] = ()
) -> Number:
    """Read the number in or beside a box: a bare one, or the one with this kind of `label`.

    A first reading that gives an `expected` value needs no second.
    """
    if not Region(0, 0, picture.shape[1], picture.shape[0]).encloses(_padded(box, -0.2, -0.2)):
        return Number()
    box, inked = _digits(picture, box)
    glyphs, votes, plain, guesses = _glyphs(inked), list[tuple[float, int]](), set[int](), list[int]()
    tries = 0
    for line in _labelled_lines(picture, box) if label else _bare_lines(picture, box, inked):
        (text, score), tries = read_line(line), tries + 1
        if may_be_title and says(text, "spelled_name"):  # which reads as a tank of ten
            return Number()
        if (value := labelled_number(text, label) if label else bare_number(text)) is None:
            guess = labelled_number(text[:-1] + text[-1:].translate(LOOK_ALIKES), label) if label else None
            guesses += [] if guess is None else [guess]
            continue
        own = glyphs if not label else glyphs[-len(str(value)) :] if text.endswith(str(value)) else []
        plain.add(value)
        votes.append((score, _by_shape(value, own)))
        is_whole = label or inked.size  # else the number may go on beyond its box
        if (
            len(votes) == 1
            and is_whole
            and value == votes[0][1]
            and value in expected
            and score >= limits.MIN_TEXT_SCORE
        ):
            return Number((value,), is_sure=True)
        if len(votes) == 2 and plain == {votes[0][1]} and min(votes)[0] >= SURE_TEXT_SCORE:
            break
    credible = [value for score, value in sorted(votes, reverse=True)[:MAX_VOTES] if score >= limits.MIN_TEXT_SCORE]
    values = tuple(dict.fromkeys([*(value for _, value in sorted(votes, reverse=True)), *plain, *guesses]))
    is_sure = len(credible) >= 2 and len(set(credible)) == 1 and values[0] in plain
    if is_sure and not label and not (inked.size and len(votes) == tries):
        is_sure = not _is_cut_short(picture, box, values[0])
    return Number(values, is_sure)


def glyph_boxes(picture: Array, area: Region, like: Region) -> list[Region]:
    """Find the runs of glyphs in an area that have the ink, and about the height, of the text in the box `like`."""
    zoom = LINE_PX / like.height
    part = crop(picture, area, (round(area.width * zoom), round(area.height * zoom)))
    inside = Region(0, 0, part.shape[1], part.shape[0]).padded(-1, -1)  # a blot that the edge cuts is artwork
    runs = filter(inside.encloses, _runs(_inked(part, line_of(picture, like)), 2))
    return [_padded(run, 0.2, 0.2).scaled(1 / zoom).moved(area.x, area.y) for run in runs]


def has_icon(picture: Array, box: Region) -> bool:
    """Return whether a number on a plain ground has a small picture with it: outside its box, or in another ink."""
    strip = _padded(box, ICON_ROOM_LINES, 0.25)
    part, own_box = (
        line_of(picture, strip).astype(np.int16),
        box.moved(-strip.x, -strip.y).scaled(LINE_PX / strip.height),
    )
    own = line_of(picture, box)
    paper = np.median(own, axis=(0, 1))
    if np.mean(np.abs(own - paper).max(axis=2) <= limits.OFF_CENTRE_COLOUR) < MIN_PLAIN_SHARE:
        return False
    gaps = np.abs(part - paper).max(axis=2)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((gaps > limits.OFF_COLOUR).view("u1"))
    grounds = cv2.connectedComponents((labels == 0).view("u1"), connectivity=4)[1]
    x, y, width, height = own_box.rounded
    ground = grounds == np.bincount(grounds[y : y + height, x : x + width].ravel(), minlength=2)[1:].argmax() + 1
    beside = set(labels[cv2.dilate(ground.view("u1"), np.ones((3, 3), np.uint8)) > 0].tolist()) - {0}
    inside, inks = Region(1, 1, part.shape[1] - 2, LINE_PX - 2), []
    for number, blot in enumerate(Region(*it) for it in stats[:, :4].tolist()):
        if number in beside and inside.encloses(blot) and blot.height >= GLYPH_LINES[0] * own_box.height:
            if not own_box.contains(*blot.centre):
                return True
            mask = labels == number
            inks.append(np.median(part[mask & (gaps >= 0.8 * gaps[mask].max())], axis=0))
    return bool(inks and np.ptp(inks, axis=0).max() > MAX_INK_DISTANCE)


def is_in_vessel(picture: Array, box: Region) -> bool:
    """Return whether something is drawn on both sides of a number and below it, as a flask or a bubble is."""
    paper, reach = np.median(line_of(picture, box), axis=(0, 1)), VESSEL_LINES * box.height
    sides = [Region(x, box.y, reach, box.height) for x in (box.x - reach, box.right)]
    sides.append(Region(box.centre[0] - box.height / 4, box.bottom, box.height / 2, reach))
    gaps = (np.abs(line_of(picture, side) - paper).max(axis=2) for side in sides)
    return all(np.percentile(gap, 98) > limits.MAX_FLAT_SPREAD for gap in gaps)


def fitted(picture: Array, box: Region, value: int) -> Region:
    """Return a number's box with room above and below its glyphs. A lone digit is often found in too small a one.

    A box in which `value` can no longer be read has taken in artwork, and is passed over.
    """
    samples = box, _padded(box, 0.25, 0.25)  # a box that its glyph fills shows no paper
    runs = (run for sample in samples for run in glyph_boxes(picture, _padded(box, 0.6, 0.6), sample))
    larger = (box.around(run) for run in runs if run.contains(*box.centre))
    return next((it for it in larger if read_number(picture, it).value == value), box)


def _is_cut_short(picture: Array, box: Region, value: int) -> bool:
    """Return whether a number goes on beyond its box. This is for one that its ink does not bear out."""
    text, _ = read_line(line_of(picture, _padded(box, SIDE_ROOM_LINES, 0.2)))
    return re.search(rf"\d{value}|{value}\d", text) is not None


def _labelled_lines(picture: Array, box: Region) -> Iterator[Array]:
    for across, down in ((0.6, 0.05), (1.2, 0), (0.9, 0.15), (0.2, 0.05)):
        yield line_of(picture, _padded(box, across, down))


def _bare_lines(picture: Array, box: Region, inked: Array) -> Iterator[Array]:
    """Yield the number as it is, and as its ink alone, which leaves out the artwork behind it."""
    yield line_of(picture, _padded(box, 0.3, 0.12))
    if inked.size:
        yield _printed(inked, 0.3)
    yield line_of(picture, _padded(box, 0.6 if inked.size else 1.5, 0.05))  # with no ink, its length is unknown
    if inked.size:  # thinner strokes open up a heavy font
        yield _printed(cv2.erode(inked, np.ones((3, 3), np.uint8), borderValue=0), 0.1)


def _digits(picture: Array, box: Region) -> tuple[Region, Array]:
    """Return a box that is widened to hold all the glyphs that now run through it, and their ink."""
    strip, zoom = _padded(box, SIDE_ROOM_LINES, 0), LINE_PX / box.height
    inked = _inked(line_of(picture, strip), line_of(picture, box))
    middle = Region(SIDE_ROOM_LINES * LINE_PX, 0, box.width * zoom, LINE_PX)
    runs = [run for run in _runs(inked, 1) if run.overlaps(middle)]
    if not runs:
        return box, inked[:0]
    digits = runs[0].around(runs[-1])
    x, y, width, height = digits.rounded
    return box.around(digits.scaled(1 / zoom).moved(strip.x, strip.y)), inked[y : y + height, x : x + width]


def _glyphs(inked: Array) -> list[Array]:
    """Return the mask of each glyph, from left to right."""
    if not inked.size:
        return []
    _, labels, stats, _ = cv2.connectedComponentsWithStats((inked > 0.5).astype(np.uint8))
    blots = sorted((*box, number) for number, box in enumerate(stats[:, :4].tolist()) if number)
    return [labels[y : y + h, x : x + w] == number for x, y, w, h, number in blots if h >= GLYPH_LINES[0] * LINE_PX]


def _by_shape(value: int, glyphs: list[Array]) -> int:
    """Settle each 1 or 7 of a number, which OCR confuses most, by whether its glyph has a bar across the top."""
    digits = list(str(value))
    for at, glyph in enumerate(glyphs if len(glyphs) == len(digits) else []):
        height, width = glyph.shape
        bar = glyph[: max(1, height // 8)].any(axis=0).mean()
        if digits[at] in "17" and width > MIN_SEVEN_WIDTH * height and bar >= MIN_SEVEN_BAR:
            digits[at] = "7"
        elif digits[at] == "7" and bar <= MAX_ONE_BAR:
            digits[at] = "1"
    return int("".join(digits))


def _inked(line: Array, sample: Array) -> Array:
    """Return how near each pixel is to the ink of a sample of text, from 0 to 1."""
    paper = np.median(np.concatenate([sample[0], sample[-1], sample[:, 0], sample[:, -1]]), axis=0)
    colours = sample.reshape(-1, 3).astype(int)
    # The commonest colour, with a lead for those far from the paper: that leaves out a shadow or artwork.
    bins = (colours // 32) @ (64, 8, 1)
    ink = np.median(colours[bins == np.bincount(bins, ((colours - paper) ** 2).sum(axis=1) + 1).argmax()], axis=0)
    tolerance = np.clip(np.linalg.norm(ink - paper) / 2, 1, MAX_INK_DISTANCE)
    return np.asarray(np.clip(1.5 - np.linalg.norm(line - ink, axis=2) / tolerance, 0, 1), np.float32)


def _runs(inked: Array, taller: float) -> list[Region]:
    """Group the blots that are as high as a digit, or so many times `taller`, into runs from left to right."""
    blots = cv2.connectedComponentsWithStats((inked > 0.5).astype(np.uint8))[2][1:, :4]
    runs: list[Region] = []
    for blot in sorted(Region(*map(float, it)) for it in blots):
        if not GLYPH_LINES[0] * LINE_PX <= blot.height < GLYPH_LINES[1] * LINE_PX * taller:
            continue
        reach = blot._replace(x=blot.x - MAX_GAP_LINES * LINE_PX)._replace(width=blot.width + MAX_GAP_LINES * LINE_PX)
        joined = next((at for at, run in enumerate(runs) if run.overlaps(reach)), None)
        if joined is None:
            runs.append(blot)
        else:
            runs[joined] = runs[joined].around(blot)
    return runs


def _printed(inked: Array, margin: float) -> Array:
    """Return ink as black on white, at the height that the model reads."""
    page = cv2.cvtColor((255 - 255 * np.pad(inked, round(margin * len(inked)))).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return line_of(page, Region(0, 0, page.shape[1], page.shape[0]))


def _padded(box: Region, across: float, down: float) -> Region:
    return box.padded(across * box.height, down * box.height)
