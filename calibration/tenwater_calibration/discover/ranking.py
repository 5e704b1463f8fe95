"""Telling which size each group of drops is.

Drops grow, so area gives their order. Most versions of the game also share one set of shapes: a dot, two lobes,
three lobes and a full round. Those settle a tie in area, and say which size is missing.
"""

import itertools
import math
import operator
from collections.abc import Sequence

import numpy as np

from tenwater_bot.game.board import CLASSIC, LEAST_MAX_SIZE
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import Numbering, shows_every_size
from tenwater_bot.vision.geometry import CLASSIC_LAYOUT, Layout
from tenwater_calibration.learn.outline import Outline

MIN_RADIUS_STEP = 1.11  # from one size to the next, unless the bigger has gone on to the next shape
LOBE_HANDICAPS = {2: 0.13, 3: 0.09, 4: 0}  # share of its radius, by shape: two lobes, three, or round
MIN_FILLING_STEP, MIN_ROUNDING = 1.04, 2.5  # from a drop with corners to a circle: times as big, and as even
MIN_LOBE = 0.065  # share of the radius; a round drop has less
MIN_FAMILY_LOBE = 0.095  # for three lobes to show that a game has the usual shapes
MIN_DOT_RATIO = 1.8  # of the biggest radius to a dot's
MIN_FULL_RADIUS = 0.3  # in cells, of the circle with the same area
MIN_SURE_SIZES = 3  # fewer are as likely to be sizes that have not been told apart
TYPICAL_RADII = (0.17, 0.29, 0.37, 0.43)


def rank_key(outline: Outline) -> float:
    """Return a number by which outlines sort from the smallest size to the biggest."""
    return math.log(outline.radius) - LOBE_HANDICAPS[_lobed_size(outline)]


def is_next_size(smaller: Outline, bigger: Outline) -> bool:
    """Return whether one outline is plainly a bigger size than another: by area, or else by being rounder."""
    is_rounder = _lobed_size(bigger) > _lobed_size(smaller) and math.dist(smaller.lobes, bigger.lobes) > MIN_LOBE / 2
    two, three = smaller.lobes
    is_rounder &= two >= MIN_FAMILY_LOBE or three > two
    is_rounder &= abs(two - three) > MIN_LOBE / 2  # an outline that has strayed over artwork has both
    ratio = bigger.radius / smaller.radius
    if ratio >= MIN_FILLING_STEP and max(bigger.corners, *bigger.lobes) * MIN_ROUNDING < smaller.corners:
        return True  # it has filled out to a circle. A drop that pulses only squashes
    # Two lobes may be an ellipse of any size, so only three may have more area than the next size.
    least = 1 / MIN_RADIUS_STEP if 3 in (_lobed_size(smaller), _lobed_size(bigger)) else 1
    return ratio >= MIN_RADIUS_STEP or (is_rounder and ratio > least)


def numberings(
    outlines: Sequence[Outline], layout: Layout, drops: int, max_sizes: Sequence[int] = ()
) -> list[Numbering]:
    """Return the ways to number outlines that are in rising order, the likeliest first. Just one means it is sure.

    Many `drops` may show every size that there is. That is taken as sure, except on the classic layout.
    """
    named, count = [_size_by_shape(outline, outlines) for outline in outlines], len(outlines)
    is_given = bool(max_sizes)
    max_sizes = max_sizes or range(max(LEAST_MAX_SIZE, count), max(CLASSIC.max_size, count) + 1)
    ways = [Numbering(it, most) for most in max_sizes for it in itertools.combinations(range(1, most + 1), count)]

    def cost(way: Numbering) -> tuple[bool, float]:
        typical = np.interp(way.sizes, np.linspace(1, way.max_size, len(TYPICAL_RADII)), TYPICAL_RADII)
        gaps = np.log([it.radius for it in outlines] / typical)
        return way.max_size != CLASSIC.max_size, (gaps**2).sum() + sum(map(operator.ne, named, way.sizes))

    ways.sort(key=cost)
    if layout == CLASSIC_LAYOUT:
        is_sure = has_usual_shapes(outlines) and ways[:1] == [(tuple(named), CLASSIC.max_size)]
        may_be_fewer = shows_every_size(count, drops)
        likely = [it for it in ways if it.max_size >= CLASSIC.max_size or (it.is_complete and may_be_fewer) or is_given]
        return ways[:1] if is_sure else likely
    shows_all = count >= MIN_SURE_SIZES and shows_every_size(count, drops)
    return [it for it in ways if it.is_complete and shows_all] or ways


def has_usual_shapes(outlines: Sequence[Outline]) -> bool:
    """Return whether outlines that are in rising order are two or more of the shapes that most versions share."""
    named = [_size_by_shape(outline, outlines) for outline in outlines]
    # An ellipse has two lobes too, and may be any size. It takes three lobes to show that a game has these shapes.
    is_family = any(size == 3 and it.lobes[1] >= MIN_FAMILY_LOBE for it, size in zip(outlines, named, strict=True))
    return is_family and len(named) > 1 and named == sorted(set(filter(None, named)))


def _size_by_shape(outline: Outline, others: Sequence[Outline]) -> int | None:
    if outline.radius < min(limits.MAX_DOT_RADIUS, max(other.radius for other in others) / MIN_DOT_RATIO):
        return 1
    size = _lobed_size(outline)
    return size if size < 4 or outline.radius >= MIN_FULL_RADIUS else None


def _lobed_size(outline: Outline) -> int:
    """Return 2 or 3 for so many lobes, and 4 for a round outline."""
    two, three = outline.lobes
    return 4 if max(two, three) < MIN_LOBE else 2 if two > three else 3
