"""Labelling the cells of a grid whose place is known, and checking the labels with the skin that they give."""

import itertools
from dataclasses import replace

import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.boxes import boxed_cells
from tenwater_bot.vision.board.matcher import Matcher, doubtful_between
from tenwater_bot.vision.board.shapes import Shapes
from tenwater_bot.vision.board.skin import Numbering, Skin
from tenwater_bot.vision.board.verdict import READABLE, SENTENCES, Reason, name_cells
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import Array, Region, Sizes, grid_of, halved
from tenwater_bot.vision.locate.grid import GridMatch, inspect
from tenwater_calibration.discover.drops import Drops
from tenwater_calibration.discover.empties import suspects
from tenwater_calibration.discover.grouping import Group, mean_shape, misfits
from tenwater_calibration.discover.ranking import is_next_size, numberings
from tenwater_calibration.learn.skin import learn_skin

FINE_DOUBT = (
    0.25,
    0.47,
)  # an outline's score in the fine field: below the first a cell is empty, above the second a drop
FAINTEST_EDGE = 0.08  # whose direction counts, for a dot


def check_order(groups: list[Group]) -> None:
    """Raise CalibrationError unless the groups are up to four sizes, each plainly bigger than the one before."""
    if len(groups) > 4:
        rarest = min(groups, key=lambda it: len(it.members))
        raise CalibrationError(f"it shows {len(groups)} shapes; the rarest is on {name_cells(sorted(rarest.members))}")
    for smaller, bigger in itertools.pairwise(groups):
        if not is_next_size(smaller.outline, bigger.outline):
            cells = name_cells([smaller.members.min(), bigger.members.min()])
            raise CalibrationError(f"the drops on {cells} are too near in size to be put in order")


def checked(drops: Drops, numbering: Numbering) -> tuple[GridMatch, Skin]:
    """Give every cell a size and a reason, with the groups so numbered. Return that, and the skin that it gives."""
    view, shapes = drops.view, Shapes(np.array([it.shape for it in drops.groups]))
    scores, fine = shapes.scores(drops.cells), _fine_scores(drops)
    weak = (scores.max(axis=1) < limits.WEAK_SCORES[1]) | (fine.max(axis=1) < FINE_DOUBT[1])
    scores[weak] = doubtful_between(fine[weak], FINE_DOUBT)
    best = np.array([0, *numbering])[shapes.match(scores)[0]]
    sizes = tuple(np.where(drops.sizes(numbering), drops.sizes(numbering), best).tolist())
    matcher = Matcher(learn_skin(view, sizes, trusts_empty=False))
    grid = inspect(matcher, drops.picture, GridMatch(drops.region, matcher.read(view, scores), view))
    match = grid.match.with_reasons(dict.fromkeys(suspects(drops, grid.match), Reason.UNKNOWN))
    doubtful = set(misfits(drops.cells, drops.groups)) & set(match.cells(*READABLE))
    match = match.with_reasons(dict.fromkeys(doubtful, Reason.AMBIGUOUS))
    return replace(grid, match=replace(match, dimmed=_is_dimmed(view, matcher.skin))), learn_skin(view, sizes)


def label(drops: Drops) -> tuple[GridMatch, Skin]:
    """Read a grid of drops. Where their sizes are a guess, the skin has alternatives."""
    try:
        check_order(drops.groups)
    except CalibrationError:  # what is left of a drop under a window looks like one more shape
        if covered := boxed_cells(drops.picture, drops.region, drops.sizes((1,) * len(drops.groups))):
            raise CalibrationError(SENTENCES[Reason.COVERED].format(name_cells(sorted(covered)))) from None
        raise
    ways = numberings([it.outline for it in drops.groups])
    grid, skin = checked(drops, ways[0])
    return grid, replace(skin, alternatives=tuple(ways[1:]))


def guess(picture: Array, region: Region) -> Sizes:
    """Return the likeliest sizes, for a person to correct."""
    drops = Drops.at(picture, region)
    return drops.sizes(numberings([it.outline for it in drops.groups[:4]])[0])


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


def _is_dimmed(view: Array, skin: Skin) -> bool:
    """Return whether both the drops and most of the rest are dark, as under a dialog."""
    levels = [np.percentile(halved(skin.sprites[size])[skin.masks[size]].max(axis=1), 95) for size in skin.sizes]
    return bool(max(np.percentile(grid_of(view).max(axis=2), 80), *levels) < limits.MAX_DIMMED_LEVEL)
