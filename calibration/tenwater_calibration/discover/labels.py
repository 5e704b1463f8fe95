"""Labelling the cells of a grid whose place is known, and checking the labels with the skin that they give."""

import contextlib
import itertools
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import CLASSIC, MOST_MAX_SIZE
from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.boxes import boxed_cells
from tenwater_bot.vision.board.matcher import MIN_CONFIDENCE, Matcher, doubtful_between
from tenwater_bot.vision.board.shapes import Shapes
from tenwater_bot.vision.board.skin import Numbering, Skin, shows_every_size
from tenwater_bot.vision.board.verdict import READABLE, SENTENCES, Match, Reason, name_cells
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import CLASSIC_LAYOUT, Array, Grid, Layout, Sizes, grid_of, halved
from tenwater_bot.vision.locate.grid import GridMatch, inspect
from tenwater_calibration.discover.drops import Drops
from tenwater_calibration.discover.empties import suspects, without_a_digit
from tenwater_calibration.discover.grouping import by_shade, grow_evenly, mean_shape, misfits, of_another_size
from tenwater_calibration.discover.ranking import is_next_size, numberings
from tenwater_calibration.learn.outline import trace
from tenwater_calibration.learn.skin import learn_skin

FINE_DOUBT = (
    0.25,
    0.47,
)  # an outline's score in the fine field: below the first a cell is empty, above the second a drop
FAINTEST_EDGE = 0.08  # whose direction counts, for a dot
MIN_EXTRA_SIZE_DROPS = 2  # of each size, where there are more than the classic ones


def check_order(drops: Drops, max_size: int = CLASSIC.max_size) -> None:
    """Raise CalibrationError unless each group is a size plainly bigger than the one before.

    There may be more than `max_size` only if each of them repeats, and they grow evenly.
    """
    groups, layout = drops.groups, drops.region.layout
    may_be_sizes = len(groups) <= max_size or min(len(it.members) for it in groups) >= MIN_EXTRA_SIZE_DROPS
    if len(groups) > CLASSIC.max_size and may_be_sizes and grow_evenly(groups):
        return
    if len(groups) > max_size:
        rarest = name_cells(sorted(min(groups, key=lambda it: len(it.members)).members), layout)
        raise CalibrationError(tr("it shows {count} shapes; the rarest is on {cells}", count=len(groups), cells=rarest))
    for smaller, bigger in itertools.pairwise(groups):
        if not is_next_size(smaller.outline, bigger.outline):
            cells = name_cells([smaller.members.min(), bigger.members.min()], layout)
            raise CalibrationError(tr("the drops on {cells} are too near in size to be put in order", cells=cells))


class Labels(NamedTuple):
    """The sizes that a grid's own groups give its cells, before any check."""

    sizes: Sizes  # by a cell's group, or else by its shape
    by_shape: Sizes
    shapes: Shapes
    plain: Array  # scores by cell and group: from the view, and with finer detail where those are weak
    scores: Array


def labels_of(drops: Drops, numbering: Numbering) -> Labels:
    shapes = Shapes(np.array([it.shape for it in drops.groups]))
    plain, fine = shapes.scores(drops.cells), _fine_scores(drops)
    weak = (plain.max(axis=1) < limits.WEAK_SCORES[1]) | (fine.max(axis=1) < FINE_DOUBT[1])
    scores = np.where(weak[:, None], doubtful_between(fine, FINE_DOUBT), plain)
    best = np.array([0, *numbering.sizes])[shapes.match(scores)[0]]
    sizes = np.where(grouped := drops.sizes(numbering.sizes), grouped, best)
    return Labels(tuple(sizes.tolist()), tuple(best.tolist()), shapes, plain, scores)


def checked(drops: Drops, numbering: Numbering, is_guess: bool) -> tuple[GridMatch, Skin]:
    """Give every cell a size and a reason, with the groups so numbered. Return that, and the skin that it gives."""
    view, (sizes, _, shapes, plain, scores) = drops.view, labels_of(drops, numbering)
    matcher = Matcher(learn_skin(view, sizes, numbering.max_size, trusts_empty=False, contrast=drops.contrast))
    grid = inspect(matcher, drops.picture, GridMatch(drops.region, matcher.read(view, scores), view))
    match = grid.match.with_reasons(dict.fromkeys(suspects(drops, grid.match, is_guess), Reason.UNKNOWN))
    match = match.with_reasons(dict.fromkeys(_faint_drops(matcher, match, shapes, plain, view), Reason.PARTIAL))
    may_lack_size = match.shape != CLASSIC or (is_guess and drops.is_plentiful)
    doubtful = _doubtful_drops(drops, numbering, sizes) if may_lack_size else misfits(trace(drops.cells), drops.groups)
    match = match.with_reasons(dict.fromkeys(set(doubtful) & set(match.cells(*READABLE)), Reason.AMBIGUOUS))
    grid = replace(grid, match=replace(match, dimmed=_is_dimmed(view, matcher.skin)))
    return grid, learn_skin(view, sizes, numbering.max_size, contrast=drops.contrast)


def checked_digits(drops: Drops, max_size: int) -> tuple[GridMatch, Skin]:
    """Check that cells with the same digit look alike. Return that reading, and the skin that it gives."""
    assert drops.digits
    if all(drops.digits):
        raise CalibrationError(tr("no cell is empty, so its digits may be those of a puzzle"))
    matcher = Matcher(learn_skin(drops.view, drops.digits, max_size, has_digits=True))
    grid = inspect(matcher, drops.picture, GridMatch(drops.region, matcher.read(drops.view), drops.view))
    misread = np.flatnonzero(np.not_equal(grid.match.sizes, drops.digits)).tolist()
    match = grid.match.with_reasons(dict.fromkeys(misread, Reason.AMBIGUOUS))
    match = match.with_reasons(dict.fromkeys(without_a_digit(drops), Reason.UNKNOWN))
    return replace(grid, match=replace(match, dimmed=_is_dimmed(drops.view, matcher.skin))), matcher.skin


def likely_max_size(sizes: Sizes, layout: Layout) -> int:
    """Return a game's biggest size, as far as one board whose sizes are known can show it."""
    biggest, drops = max(sizes), np.count_nonzero(sizes)
    is_shown = layout != CLASSIC_LAYOUT and biggest > 1 and shows_every_size(biggest, int(drops))
    return biggest if is_shown else max(biggest, CLASSIC.max_size)


def label(drops: Drops) -> tuple[GridMatch, Skin]:
    """Read a grid of drops. Where their sizes are a guess, the skin has alternatives."""
    layout = drops.region.layout
    if drops.digits:
        return checked_digits(drops, likely_max_size(drops.digits, layout))
    try:
        check_order(drops)
    except CalibrationError:  # what is left of a drop under a window looks like one more shape
        if covered := boxed_cells(drops.picture, drops.region, drops.sizes((1,) * len(drops.groups))):
            raise CalibrationError(tr(SENTENCES[Reason.COVERED], cells=name_cells(sorted(covered), layout))) from None
        raise
    ways = numberings([it.outline for it in drops.groups], layout, drops.count)
    grid, skin = checked(drops, ways[0], is_guess=len(ways) > 1)
    return grid, replace(skin, alternatives=tuple(ways[1:]))


def guess(picture: Array, region: Grid) -> Sizes:
    """Return the likeliest sizes, for a person to correct."""
    drops = Drops.at(picture, region)
    with contextlib.suppress(CalibrationError):
        if digits := drops.find_digits():
            return digits
    if len(drops.groups) == 1:
        drops = replace(drops, groups=by_shade(drops.cells, drops.groups[0], drops.tints(drops.groups[0])))
    outlines = [it.outline for it in drops.groups[:MOST_MAX_SIZE]]
    return drops.sizes(numberings(outlines, region.layout, drops.count)[0].sizes)


def _fine_scores(drops: Drops) -> Array:
    """Return how much of each group's outline shows in each cell's fine detail.

    For a dot the directions of the edges are enough, however faint: artwork seldom draws so small a ring.
    """
    cells = drops.fine
    shapes = np.array([mean_shape(cells, it.members, it.outline) for it in drops.groups])
    scores = Shapes(shapes).scores(cells)
    if drops.groups[0].outline.radius < limits.MAX_DOT_RADIUS:
        directions = cells / (strength(cells)[..., None] + FAINTEST_EDGE) * strength(shapes[0])[..., None]
        scores[:, 0] = np.maximum(scores[:, 0], Shapes(shapes[:1]).scores(directions)[:, 0])
    return scores


def _doubtful_drops(drops: Drops, numbering: Numbering, sizes: Sizes) -> list[int]:
    """Return the drops that may belong to another group, or to a size that has none."""
    outlines, members = trace(drops.cells), (np.flatnonzero(np.equal(sizes, size)) for size in numbering.sizes)
    groups = [replace(it, members=own) for it, own in zip(drops.groups, members, strict=True)]
    return misfits(outlines, groups) + [
        at for it in groups for at in of_another_size(outlines, it, groups, drops.tints(it))
    ]


def _faint_drops(matcher: Matcher, match: Match, shapes: Shapes, scores: Array, view: Array) -> list[int]:
    """Return the empty-looking cells with part of a drop's outline and its highlights, on artwork of its colour."""
    detailed = matcher.with_detail(scores, view)
    best, margins = shapes.match(np.where(detailed != scores, detailed, 0))  # only those that were judged again
    return [at for at in match.cells(*READABLE) if not match.sizes[at] and (best[at] or margins[at] < MIN_CONFIDENCE)]


def _is_dimmed(view: Array, skin: Skin) -> bool:
    """Return whether both the drops and most of the rest are dark, as under a dialog."""
    levels = [np.percentile(halved(skin.sprites[size])[skin.masks[size]].max(axis=1), 95) for size in skin.sizes]
    return bool(max(np.percentile(grid_of(view).max(axis=2), 80), *levels) < limits.MAX_DIMMED_LEVEL)
