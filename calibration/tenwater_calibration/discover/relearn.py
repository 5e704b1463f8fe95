"""Learning a known game's skin afresh: it has a new backdrop or colours, or shows a size for the first time.

A board at rest that the templates cannot read is read as an unknown game's, and is accepted if its drops have the same
shapes. A change to only part of the background is taken for something on top, and is never learnt. A picture that never
rests must give the same board twice, a second apart, since a droplet can look like a small drop.
"""

import itertools
from dataclasses import replace

import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.reading.reading import Relearnt
from tenwater_bot.translation import tr
from tenwater_bot.vision.board.matcher import Matcher, matcher_for
from tenwater_bot.vision.board.skin import Numbering, Skin, to_view_pixels
from tenwater_bot.vision.board.verdict import HIDDEN, READABLE, Match, Reason
from tenwater_bot.vision.geometry import Array, Grid, Sizes
from tenwater_bot.vision.locate.grid import GridMatch, match_grid
from tenwater_calibration.discover.digits import read_digits
from tenwater_calibration.discover.drops import Drops
from tenwater_calibration.discover.grouping import likeness
from tenwater_calibration.discover.labels import check_order, checked, checked_digits, labels_of
from tenwater_calibration.discover.ranking import is_next_size, numberings, rank_key
from tenwater_calibration.learn.outline import Outline, trace


def relearn(
    picture: Array, region: Grid, skin: Skin, min_likeness: float, if_it_differs: bool = False
) -> Relearnt | None:
    """Read a grid as an unknown game's, and name its drops by a skin's. Return None if there is any doubt.

    With `if_it_differs`, also return None as soon as the sizes turn out as the skin reads them.
    """
    matcher = matcher_for(skin)
    known = match_grid(matcher, picture, region).match
    same_backdrop, unseen = not known.new_backdrop, matcher.expectation.unseen
    bare = [at for at in known.cells(Reason.CLEAR) if same_backdrop and not known.sizes[at] and not unseen[at]]
    drops = Drops.at(picture, region, ignored=bare)
    if skin.has_one_outline:
        return _relearn_digits(drops, skin, known)
    try:
        check_order(drops, max(skin.max_size, CLASSIC.max_size))
        shown, carried, ways = _numbered(drops, skin, min_likeness)
    except CalibrationError:
        return None
    matched = len(set(shown) & set(carried))
    if not (matched or same_backdrop):
        return None
    numbering, renumbering = Numbering(shown, ways[0].max_size), dict(zip(skin.sizes, carried, strict=True))
    usual = tuple(renumbering.get(it, 0) for it in known.sizes)
    if if_it_differs and (labels := labels_of(drops, numbering)).sizes == labels.by_shape == usual:
        return None
    grid, fresh = checked(drops, numbering, is_guess=len(ways) > 1)
    old, new = np.array(usual), np.array(grid.match.sizes)
    hidden, flying, plain = known.cells(*HIDDEN, Reason.UNKNOWN), known.cells(Reason.DROPLET), known.cells(*READABLE)
    # What the old skin has seen must be explained. A new size can look like droplets round an old one.
    has_droplet = matched == len(shown) and (new == old)[flying].any()
    is_unexplained = same_backdrop and (has_droplet or not new[hidden].all())
    # One new size may pass for an old one. With several, artwork has more likely been taken for drops.
    is_at_odds = len(shown) - matched > 1 and ((new != old) & (old > 0))[plain].any()
    if not grid.match.sure or is_unexplained or is_at_odds:
        return None
    fresh = _with_drops_of(fresh, skin.renumbered([Numbering(carried, fresh.max_size)]))
    return _on_backdrop(grid, replace(fresh, alternatives=tuple(ways[1:])), skin, renumbering, same_backdrop)


def _relearn_digits(drops: Drops, skin: Skin, known: Match) -> Relearnt | None:
    """Read drops of one outline by their digits. A colour that has not been taught tells nothing."""
    try:
        digits = read_digits(drops.picture, drops.region, least=1)
        if not digits or max(digits) > skin.max_size:
            return None
        grid, fresh = checked_digits(drops.numbered(digits), skin.max_size)
    except CalibrationError:
        return None
    fresh = _with_drops_of(fresh, skin)
    is_unexplained = not known.new_backdrop and not np.array(digits)[known.cells(*HIDDEN, Reason.UNKNOWN)].all()
    if not grid.match.sure or is_unexplained:
        return None
    return _on_backdrop(grid, fresh, skin, {size: size for size in skin.sizes}, not known.new_backdrop)


def _on_backdrop(
    grid: GridMatch, fresh: Skin, skin: Skin, renumbering: dict[int, int], same_backdrop: bool
) -> Relearnt:
    """Return a fresh skin with the background that the old one has seen, if it still reads the grid so."""
    if same_backdrop:
        background = np.where(to_view_pixels(skin.known)[..., None], skin.background, fresh.background)
        merged = replace(fresh, background=background, known=skin.known | fresh.known)
        if (match := Matcher(merged).read(grid.view)).sure and match.sizes == grid.match.sizes:
            return Relearnt(GridMatch(grid.region, match, grid.view), merged, renumbering)
    return Relearnt(grid, fresh, renumbering, new_backdrop=not same_backdrop, is_overlaid=same_backdrop)


def _numbered(drops: Drops, skin: Skin, min_likeness: float) -> tuple[Sizes, Sizes, list[Numbering]]:
    """Return the sizes of the drops that show, those of the skin's drops, and the ways to number all of them."""
    shapes = skin.shapes[list(skin.sizes)]
    outlines = trace(shapes)
    own, possible = list(outlines), (skin.numbering, *skin.alternatives)
    max_sizes = sorted({way.max_size for way in possible})
    alike = np.array([[likeness(drops.coarse_shape(it), shape) for shape in shapes] for it in drops.groups])
    shown: list[Outline] = []
    for it, row in zip(drops.groups, alike, strict=True):
        usual = own[int(row.argmax())]
        is_new = len(own) < max_sizes[-1] and all(
            is_next_size(*sorted((it.outline, other), key=rank_key)) for other in own
        )
        if is_new:
            outlines.append(it.outline)
        elif row.max() < min_likeness:
            raise CalibrationError(tr("these are another game's drops"))
        shown.append(it.outline if is_new else usual)
    if len(outlines) > len(own):
        outlines.sort(key=rank_key)
    old, new = ([outlines.index(it) for it in some] for some in (own, shown))
    if (
        not shown
        or len(outlines) > max_sizes[-1]
        or any(a >= b for a, b in itertools.pairwise(new))
        or old != sorted(old)
    ):
        raise CalibrationError(tr("these are another game's drops"))
    likely = numberings(outlines, skin.layout, 0, max_sizes) if len(outlines) > len(own) else possible
    ways = [way for way in likely if (tuple(way.sizes[at] for at in old), way.max_size) in possible]
    if not ways:
        raise CalibrationError(tr("the new drop fits no size that is missing"))
    return tuple(ways[0].sizes[at] for at in new), tuple(ways[0].sizes[at] for at in old), ways


def _with_drops_of(skin: Skin, other: Skin) -> Skin:
    """Return a skin with the sizes that it lacks taken from another."""
    templates, masks, counts, sprites = map(np.copy, (skin.templates, skin.masks, skin.counts, skin.sprites))
    for size in set(other.sizes) - set(skin.sizes):
        templates[size] = skin.templates[0] + other.shapes[size]
        masks[size], counts[size], sprites[size] = other.masks[size], other.counts[size], other.sprites[size]
    return replace(skin, templates=templates, masks=masks, counts=counts, sprites=sprites)
