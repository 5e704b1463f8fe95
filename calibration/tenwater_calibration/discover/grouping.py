"""Sorting the cells of an unknown game into groups of like drops."""

import itertools
from dataclasses import dataclass

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from tenwater_bot.game.board import CLASSIC, MOST_MAX_SIZE
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.shapes import Shapes
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import Array
from tenwater_calibration.learn.outline import EDGE_WIDTH_CELLS, Outline, trace

MIN_EVIDENCE = 0.2  # the mean edge strength round a closed outline; less is artwork
MAX_STRAIGHTNESS = 0.55  # of a drop's edges: a narrow ellipse has half this
MIN_CLEAR_EVIDENCE = 0.7  # of the best outline's, for one to count towards what is typical
MIN_GROUP_EVIDENCE = 0.35  # of the typical drop's, for a shape that repeats
MIN_SINGLE_EVIDENCE = 0.75  # of the typical drop's, for a shape that does not repeat
MIN_MERGED_EVIDENCE = 0.6  # of the typical drop's, for a cell to join others that it is only roughly like
PULSE_CELLS, PULSE_SHARE = 0.018, 0.05  # by which an outline's radius varies within one size: fixed, and of itself
LOBE_CELLS = 0.014  # by which the depth of an outline's lobes varies within one size
MIN_BUNCH_GAP_CELLS, MIN_BUNCH_DROPS = 0.015, 3  # between the radii of two sizes that are near, and the drops of each
MIN_COLOURED_STEP_CELLS = 0.025  # in radius: a clear drop is traced this much smaller over another colour
MIN_EXTRA_SIZE_RADIUS = 0.12  # in cells, of the smallest of more than the classic sizes. A droplet has less
MAX_STEP_RATIO = 2.2  # of the biggest step in radius, from one of those sizes to the next, to the smallest
MIN_STEP_SHARE = 0.2  # of the step up to the next group, by which two sizes in one group differ at least
SAME_DROP_SCORE = 0.75  # a lone cell that shows this much of another group's outline belongs to it


@dataclass(frozen=True, eq=False)
class Group:
    """Cells that show the same drop."""

    members: Array  # their positions
    outline: Outline
    shape: Array  # their mean edge field, within the outline


def straightness(field: Array) -> float:
    """Return how far a field's edges all run one way: 1 for straight lines, and 0 for a circle or half of one."""
    return float(np.hypot(*field.sum(axis=(0, 1))) / (strength(field).sum() + 1e-6))


def group(cells: Array) -> list[Group]:
    """Return the groups of like drops among cells' edge fields. There may be none, or too many."""
    outlines = trace(cells)
    candidates = np.flatnonzero([outline.evidence > MIN_EVIDENCE for outline in outlines])
    flat = np.array([cell * outline.mask(0.15)[..., None] for cell, outline in zip(cells, outlines, strict=True)])
    clusters = clusters_of(pdist(flat.reshape(len(cells), -1)[candidates], "cosine"), limits.SAME_EDGES_GAP)
    groups = groups_of(cells, [candidates[it] for it in clusters] if len(candidates) else [])
    faint = MIN_MERGED_EVIDENCE * typical_evidence(groups) if groups else 0
    groups = [it for it in groups if len(it.members) > 1 or it.outline.evidence >= faint]
    for _ in range(2):
        groups = _without_spare(cells, _merged(cells, groups))
        groups = _reassigned(cells, groups)
    return _without_spare(cells, _merged(cells, groups))


def split_by_colour(cells: Array, whole: Group, tints: Array) -> list[Group]:
    """Return a group as two where its drops differ in both colour and radius: two sizes have passed for one pulse."""
    clusters = clusters_of(pdist(tints, "chebyshev"), limits.OFF_COLOUR)
    if len(clusters) != 2:
        return [whole]
    parts = groups_of(cells, [whole.members[it] for it in clusters])
    smaller, bigger = sorted(it.outline.radius for it in parts)
    return parts if bigger - smaller > max(PULSE_SHARE * smaller, MIN_COLOURED_STEP_CELLS) else [whole]


def split_by_radius(cells: Array, whole: Group, groups: list[Group], radii: Array) -> list[Group]:
    """Return a group as several where its drops' radii fall into tight bunches. Those of drops that pulse do not."""
    bunches = _tight_bunches(whole, radii) if _may_be_two_sizes(whole, groups, radii) else []
    return groups_of(cells, list(map(np.sort, bunches))) if bunches else [whole]


def _may_be_two_sizes(own: Group, groups: list[Group], radii: Array) -> bool:
    """Return whether a group's radii vary enough, beside the step up to the next group, to be those of two sizes.

    A clear drop's traced radius varies a little with its ground. The biggest sizes can be as near as that.
    """
    radius = own.outline.radius
    step = min((it.outline.radius - radius for it in groups if it.outline.radius > radius), default=0)
    return bool(np.ptp(radii[own.members]) > MIN_STEP_SHARE * step)


def _tight_bunches(whole: Group, radii: Array) -> list[Array]:
    """Return a group's bunches if there are several, each much narrower than the gaps between them, and else none."""
    bunches = _bunches(whole, radii)
    gap = min((radii[upper[0]] - radii[lower[-1]] for lower, upper in itertools.pairwise(bunches)), default=0)
    return bunches if all(len(it) >= MIN_BUNCH_DROPS and 2 * np.ptp(radii[it]) < gap for it in bunches) else []


def _bunches(whole: Group, radii: Array) -> list[Array]:
    """Return a group's members, parted wherever their radii leave a gap."""
    members = whole.members[np.argsort(radii[whole.members])]
    return np.split(members, np.flatnonzero(np.diff(radii[members]) > MIN_BUNCH_GAP_CELLS) + 1)


def grow_evenly(groups: list[Group]) -> bool:
    """Return whether many groups differ by such even steps that they may be the sizes of one game."""
    radii = np.sort([it.outline.radius for it in groups])
    is_even = np.diff(radii).min() * MAX_STEP_RATIO > np.diff(radii).max()
    return bool(is_even and radii[0] >= MIN_EXTRA_SIZE_RADIUS and len(groups) <= MOST_MAX_SIZE)


def by_shade(cells: Array, whole: Group, tints: Array) -> list[Group]:
    """Return a group as one for each colour of its drops, the palest first."""
    clusters = clusters_of(pdist(tints, "chebyshev"), limits.OFF_COLOUR / 2)
    return groups_of(cells, [whole.members[it] for it in sorted(clusters, key=lambda it: -tints[it].mean())])


def distance(first: Outline, second: Outline) -> float:
    """Return how unlike two outlines are. Below 1 they are one size of drop, which may pulse, squash and sway."""
    swell, sway, squash, *lobes = np.abs(np.fft.rfft(first.radii - second.radii, norm="forward")[:6])
    play = _play(first, second)
    return float(np.linalg.norm([swell / play, sway / play, 2 * squash / play, *np.divide(lobes, LOBE_CELLS)]))


def misfits(outlines: list[Outline], groups: list[Group]) -> list[int]:
    """Return the drops whose outline is nearer to another group's, and too big or too small for their own."""
    return [
        at
        for own in groups
        for at in own.members.tolist()
        if abs(outlines[at].radius - own.outline.radius) > _play(outlines[at], own.outline)
        and min(groups, key=lambda it: distance(outlines[at], it.outline)) is not own
    ]


def of_another_size(outlines: list[Outline], own: Group, groups: list[Group], tints: Array) -> list[int]:
    """Return a group's drops that stand apart in radius, width or colour, or all if they vary more than pulses do."""
    radii, half_widths = np.array([(it.radius, it.half_width) for it in outlines]).T
    apart = sorted(_tight_bunches(own, half_widths), key=len)[:-1]
    if _may_be_two_sizes(own, groups, radii):
        *rare, usual = sorted(_bunches(own, radii), key=len)
        apart += rare + sorted(_coloured_bunches(own, tints, radii), key=len)[:-1]
        if np.ptp(radii[usual]) > _play(own.outline, own.outline):
            apart.append(usual)
    return [at for bunch in apart for at in bunch.tolist()]


def _coloured_bunches(whole: Group, tints: Array, radii: Array) -> list[Array]:
    """Return a group's drops by colour, or none if they have one radius: a clear drop has its ground's colour."""
    if np.ptp(radii[whole.members]) <= MIN_BUNCH_GAP_CELLS:
        return []
    clusters = clusters_of(pdist(tints, "chebyshev"), limits.OFF_COLOUR)
    return [whole.members[it] for it in clusters if len(it) >= MIN_BUNCH_DROPS]


def _play(first: Outline, second: Outline) -> float:
    """Return by how many cells two outlines of one size may differ in radius."""
    return float(PULSE_CELLS + PULSE_SHARE * np.mean([first.radii, second.radii]))


def clusters_of(distances: Array, within: float) -> list[Array]:
    """Return the indices in each cluster, given the distance between each pair of items."""
    if not len(distances):
        return [np.array([0])]
    labels = hierarchy.fcluster(hierarchy.linkage(distances, "average"), within, "distance")
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def groups_of(cells: Array, members: list[Array]) -> list[Group]:
    """Return the groups that have these members."""
    means = np.array([cells[positions].mean(axis=0) for positions in members])
    outlines = trace(means) if members else []
    return [Group(at, outline, mean_shape(cells, at, outline)) for at, outline in zip(members, outlines, strict=True)]


def mean_shape(cells: Array, members: Array, outline: Outline) -> Array:
    """Return the mean edge field of some cells, within an outline."""
    return np.asarray(cells[members].mean(axis=0) * outline.mask(EDGE_WIDTH_CELLS)[..., None])


def _merged(cells: Array, groups: list[Group]) -> list[Group]:
    """Join the groups that have one outline."""
    clusters = clusters_of(np.array([_unlikeness(*pair) for pair in itertools.combinations(groups, 2)]), 1)
    if len(clusters) >= len(groups):
        return groups
    return _merged(cells, groups_of(cells, [np.concatenate([groups[n].members for n in it]) for it in clusters]))


def _reassigned(cells: Array, groups: list[Group]) -> list[Group]:
    """Give each cell to the group that explains most of it, or to none."""
    if not groups:
        return groups
    shapes = Shapes(np.array([it.shape for it in groups]))
    labels = shapes.gains(shapes.scores(cells), 2 * limits.WEAK_SCORES[1]).argmax(axis=1)
    return groups_of(cells, [np.flatnonzero(labels == label) for label in np.unique(labels[labels > 0])])


def typical_evidence(groups: list[Group]) -> float:
    """Return the strength of a typical clear outline."""
    evidence = np.concatenate([[it.outline.evidence] * len(it.members) for it in groups])
    return float(np.median(evidence[evidence >= MIN_CLEAR_EVIDENCE * evidence.max()]))


def _without_spare(cells: Array, groups: list[Group]) -> list[Group]:
    """Leave out the groups that are artwork, or another group's drop seen less clearly. The best comes first."""
    groups = [it for it in groups if straightness(it.shape) < MAX_STRAIGHTNESS]
    if len(groups) < 2:
        return groups
    typical, kept = typical_evidence(groups), list[Group]()
    shown, explained = np.zeros(len(cells)), dict[Group, float]()  # how much of a better group's outline they show
    for it in sorted(groups, key=lambda it: -it.outline.evidence * len(it.members) ** 0.5):
        explained[it], share = shown[it.members].mean(), it.outline.evidence / typical
        if len(it.members) > 1:
            is_drop = share >= MIN_GROUP_EVIDENCE
        else:
            # One that could be another group's drop must be clear all the way round.
            is_new = explained[it] < SAME_DROP_SCORE
            is_drop = (share if is_new else it.outline.weakest / typical) >= MIN_SINGLE_EVIDENCE
        if is_drop:
            kept.append(it)
            shown = np.maximum(shown, Shapes(it.shape[None]).scores(cells)[:, 0])
    # Few games have a fifth size, so it must be plain. The cells of a group that is left out must still pass as empty
    # or as another size.
    spare = [it for it in reversed(kept) if len(it.members) == 1]
    spare += sorted((it for it in kept if explained[it] >= limits.WEAK_SCORES[1]), key=lambda it: -explained[it])
    spare += [it for it in reversed(kept) if it not in spare and it.outline.evidence < MIN_MERGED_EVIDENCE * typical]
    spare = [it for it in spare if len(it.members) < MIN_BUNCH_DROPS or not _is_apart(it, kept)]
    return [it for it in kept if it not in spare[: max(0, len(kept) - CLASSIC.max_size)]]


def _is_apart(own: Group, groups: list[Group]) -> bool:
    """Return whether a group is plainly bigger or smaller than each other one, and no fainter than most."""
    gaps = (
        abs(it.outline.radius - own.outline.radius) - _play(it.outline, own.outline) for it in groups if it is not own
    )
    return all(gap > 0 for gap in gaps) and own.outline.evidence >= MIN_MERGED_EVIDENCE * typical_evidence(groups)


def likeness(first: Array, second: Array) -> float:
    """Return the correlation of two edge fields."""
    return float((first * second).sum() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def _unlikeness(first: Group, second: Group) -> float:
    """Return how unlike two groups are. Below 1, either their outlines or their edges show them to be one size."""
    edges_gap = 1 - likeness(first.shape, second.shape)
    return max(0, min(distance(first.outline, second.outline), edges_gap / limits.SAME_EDGES_GAP))
