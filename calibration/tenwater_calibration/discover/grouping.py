"""Working out the four drop sizes from one unlabelled view, by grouping its cells."""

import itertools

import numpy as np

from tenwater_bot.vision.edges import common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELLS, Array, Sizes, grid_of, halved, split
from tenwater_bot.vision.shapes import MIN_SCORE, Shapes, same_colours
from tenwater_calibration.learn.outline import Outline, trace

OUTLINE_BAND_CELLS = 0.07  # cells either side of an outline that belong to it
MAX_OUTLINE_GAP_CELLS = 0.024  # cells between two outlines of one size, on average
MIN_OUTLINE_STRENGTH = 0.27  # edge strength all round a group's mean outline; less is artwork
MIN_SINGLE_STRENGTH = 0.8  # of the other groups' outline strength, for a group of one to be believed
MIN_GROUP_STRENGTH = 0.45  # the same, for a bigger group
MIN_AREA_STEP = 1.12  # area from one size to the next
MAX_GROUPS = 8  # artwork and faint drops add a few groups; icons and text give many more
MAX_ABSENT_SCORE, MIN_PRESENT_SCORE = (
    0.48,
    0.55,
)  # of a group's outline: a cell that shows a share between the two is in doubt
MIN_FULL_AREA = 0.18  # of a cell, at least, is what a full drop covers; letters cover less
MIN_TYPICAL_STRENGTH = 0.42  # edge strength round a typical drop
MAX_COLOUR_SPREAD = 55  # grey levels between drops of one size; artwork that shows through makes less
MIN_AREA_RANGE = 1.9  # area from the smallest size to the biggest; icons and draughts are all of a size


class GroupingError(Exception):
    """The cells are not four sizes of drop. `likely_game` is set when they are probably a game anyway."""

    def __init__(self, reason: str, likely_game: bool = False) -> None:
        super().__init__(reason)
        self.likely_game = likely_game


def group(view: Array) -> tuple[Sizes, list[Outline]]:
    """Return each cell's size, and the outline of each size. Raise GroupingError if there is any doubt."""
    cells, labels, outlines = _grouped(view)
    _check_shapes(labels, outlines)
    colours = split(grid_of(halved(view)))
    commonest = int(np.bincount(labels)[1:].argmax())
    tints = colours[labels == commonest + 1][:, outlines[commonest].mask(0)].mean(axis=1)
    if np.median(np.abs(tints - np.median(tints, axis=0)).max(axis=1)) > MAX_COLOUR_SPREAD:
        raise GroupingError("shapes of one size come in many colours, as icons do")
    if not _is_unambiguous(cells, colours, labels, outlines):
        raise GroupingError("some of its cells are unclear", likely_game=True)
    return tuple(labels.tolist()), outlines


def guess(view: Array) -> Sizes:
    """Return the likeliest sizes, for a person to correct."""
    try:
        return tuple(np.minimum(_grouped(view)[1], 4).tolist())
    except GroupingError:
        return (0,) * CELLS


def _grouped(view: Array) -> tuple[Array, Array, list[Outline]]:
    """Return the cells' fields, each cell's group from 1 in order of area, and the groups' outlines."""
    cells = split(grid_of(field_of(view, contrast_of(view))))
    cells = cells - common(cells)
    labels = _first_groups(cells)
    for _ in range(3):
        labels = _reassign(cells, labels)
    while 4 < labels.max() <= MAX_GROUPS:
        labels = _reassign(cells, _without_spare_group(cells, labels))
    if not labels.any():
        raise GroupingError("no cells are alike")
    outlines = trace(_means(cells, labels))
    order = np.argsort([outline.area for outline in outlines])
    return cells, np.concatenate([[0], np.argsort(order) + 1])[labels], [outlines[index] for index in order]


def _check_shapes(labels: Array, outlines: list[Outline]) -> None:
    areas = [outline.area for outline in outlines]
    graded = all(big > MIN_AREA_STEP * small for small, big in itertools.pairwise(areas))
    if len(areas) != 4:
        likely_game = len(areas) == 3 and graded and int(np.count_nonzero(labels)) >= CELLS // 3
        raise GroupingError(
            f"it shows {len(areas)} sizes of drop, and all 4 are needed to tell which is which", likely_game
        )
    if areas[-1] < MIN_FULL_AREA or np.median([outline.evidence for outline in outlines]) < MIN_TYPICAL_STRENGTH:
        raise GroupingError("its shapes are letters or scraps")
    if (np.bincount(labels)[1:] == 1).sum() > 1:
        raise GroupingError("two of its sizes show only once, so they may be no drops at all", graded)
    if not graded or areas[-1] < MIN_AREA_RANGE * areas[0]:
        raise GroupingError(
            "its four shapes are too near in size to be put in order", areas[-1] > MIN_AREA_RANGE * areas[0]
        )


def _means(cells: Array, labels: Array) -> Array:
    return np.array([cells[labels == label].mean(axis=0) for label in range(1, labels.max() + 1)])


def _outline_gaps(outlines: list[Outline]) -> Array:
    radii = np.array([outline.radii for outline in outlines])
    return np.asarray(np.abs(radii[:, None] - radii).mean(axis=2))


def _first_groups(cells: Array) -> Array:
    """Group the cells that share an outline, strongest first. Artwork gives weak ones that do not repeat."""
    outlines = trace(cells)
    alike, evidence = (
        _outline_gaps(outlines) < MAX_OUTLINE_GAP_CELLS,
        np.array([outline.evidence for outline in outlines]),
    )
    labels, free, strengths = np.zeros(CELLS, int), evidence > MIN_OUTLINE_STRENGTH, list[float]()
    while free.any():
        members = alike[np.argmax((alike @ (free * evidence**3) + evidence**3) * free)] & free
        free &= ~members
        found = trace(cells[members].mean(axis=0)[None])[0].evidence
        needed = (
            float(np.median(strengths)) * (MIN_SINGLE_STRENGTH if members.sum() == 1 else MIN_GROUP_STRENGTH)
            if strengths
            else 0
        )
        if found > needed:
            labels[members] = labels.max() + 1
            strengths.append(found)
    return labels


def _without_spare_group(cells: Array, labels: Array) -> Array:
    """Drop a group that is one cell, or weak, or that another can stand in for."""
    gains, outlines = _gains(cells, labels)
    usual = np.median([outline.evidence for outline in outlines])
    for label in sorted(range(1, labels.max() + 1), key=lambda label: outlines[label - 1].evidence):
        members = labels == label
        unmatched = np.delete(gains[members], label, axis=1).max(axis=1) <= 0
        if unmatched.sum() <= 1 or outlines[label - 1].evidence < MIN_SINGLE_STRENGTH * usual:
            return np.where(members, 0, labels - (labels > label))
    raise GroupingError("it shows more than 4 shapes")


def _is_unambiguous(cells: Array, colours: Array, labels: Array, outlines: list[Outline]) -> bool:
    """Return whether every drop matches the rest of its group well, and every other cell no group."""
    masks = np.array([outline.mask(OUTLINE_BAND_CELLS)[..., None] for outline in outlines])
    means, counts = _means(cells, labels) * masks, np.bincount(labels)[1:]
    scores, sprites = Shapes(means).scores(cells), _means(colours, labels)
    for position, index in np.argwhere((labels == 0)[:, None] & (scores > MIN_SCORE)):
        if scores[position, index] > MAX_ABSENT_SCORE or same_colours(
            colours[position], sprites[index], outlines[index].mask(0)
        ):
            return False  # a drop can all but vanish over artwork of its own colour
    for cell, index in zip(cells, labels - 1, strict=True):
        if index >= 0 and counts[index] > 1:
            rest = (means[index] * counts[index] - cell * masks[index]) / (counts[index] - 1)
            if Shapes(rest[None]).scores(cell[None])[0, 0] < MIN_PRESENT_SCORE:
                return False
    return True


def _gains(cells: Array, labels: Array) -> tuple[Array, list[Outline]]:
    """Return how much of each cell each group's outline explains, and the outlines."""
    means = _means(cells, labels)
    outlines = trace(means)
    shapes = np.array(
        [mean * outline.mask(OUTLINE_BAND_CELLS)[..., None] for mean, outline in zip(means, outlines, strict=True)]
    )
    matching = Shapes(shapes)
    return matching.gains(matching.scores(cells), MAX_ABSENT_SCORE + MIN_PRESENT_SCORE), outlines


def _reassign(cells: Array, labels: Array) -> Array:
    """Give each cell to the nearest group, or to none. Groups that are one shape are joined."""
    if not labels.any():
        return labels
    gains, outlines = _gains(cells, labels)
    labels = gains.argmax(axis=1)
    for first, second in np.argwhere(np.triu(_outline_gaps(outlines) < MAX_OUTLINE_GAP_CELLS, 1))[::-1]:
        labels[labels == second + 1] = first + 1
    return np.asarray(np.unique(np.append(labels, 0), return_inverse=True)[1][:-1])
