"""Finding a game whose skin is known, wherever it is and at any size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest
from tenwater_bot.vision.board.matcher import Glance, Matcher
from tenwater_bot.vision.board.occlusion import inspected
from tenwater_bot.vision.board.verdict import HIDDEN, READABLE, Match, Reason
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import (
    CELL_PX,
    MARGIN_PX,
    Array,
    Grid,
    Layout,
    Sizes,
    grid_of,
    halved,
    resized,
    view_of,
)
from tenwater_bot.vision.locate.lattice import PITCHES, lattices

SHIFTS = ((1, 0), (-1, 0), (0, 1), (0, -1))
SEARCH_CELL_PX = 6  # pixels per cell at which a whole view is slid over the screen
MIN_CORRELATION = 0.45  # with the skin's picture, for a closer look
MIN_ALIGNED_SHARE = 0.15  # of the expected edges, for a rough grid to be worth fitting
MIN_EXPLAINED_SHARE = 0.35  # of the expected edges must show, or this is some other thing
MIN_EXPLAINED_EMPTY = 0.87  # of the expected edges must show where there is no drop to go by
FULL_STRENGTH = 0.7  # of the expected edges, that fainter ones are scaled up to
MIN_LEAD = 0.4  # over the grid one cell away, in small drops: a lead that noise does not give
MIN_OUTSIDE_DROPS = 2  # along one side of a grid, to show that the board is bigger. A tank or a logo can pass for one
MIN_OUTSIDE_SCORE = 0.6


@dataclass(frozen=True)
class GridMatch:
    """A grid's place in a picture, its view, and what the templates read there."""

    region: Grid
    match: Match
    view: Array


def match_grid(matcher: Matcher, picture: Array, region: Grid) -> GridMatch:
    """Read the grid at a given place."""
    view = view_of(picture, region)
    return GridMatch(region, matcher.read(view), view)


def inspect(matcher: Matcher, picture: Array, found: GridMatch) -> GridMatch:
    """Return a grid after a closer look for what may hide its cells. That is too slow for every frame."""
    return replace(found, match=inspected(found.match, matcher.skin, picture, found.region, found.view))


def is_game(matcher: Matcher, found: GridMatch) -> bool:
    """Return whether this game's edges show here, whether or not its board can be read just now."""
    expected = matcher.expected(found.match.sizes)
    energy = float((expected**2).sum())
    enough = energy > _small_drop_energy(matcher) and _score(matcher, found.match) > MIN_EXPLAINED_SHARE * energy
    return enough and (found.match.dimmed or len(found.match.cells(*HIDDEN)) <= len(found.match.sizes) // 2)


def position_is_unambiguous(matcher: Matcher, found: GridMatch) -> bool:
    """Return whether a grid has a plain drop, or else the game's own margin and nearly all of its unhidden edges."""
    match, layout = found.match, found.region.layout
    showing = np.ones(layout.cell_count, bool)
    if any(match.sizes[at] for at in match.cells(*READABLE)):
        return True
    margin = np.pad(np.zeros(grid_of(found.view).shape[:2], bool), MARGIN_PX, constant_values=True)
    gaps = brightest(cv2.absdiff(found.view, matcher.skin.background))[margin]
    if np.percentile(gaps, 75) > limits.OFF_CENTRE_COLOUR and not match.dimmed:
        return False
    showing[match.cells(*HIDDEN, Reason.UNKNOWN)] = False
    expected = matcher.expected((0,) * layout.cell_count)
    layout.grid_of(expected)[:] *= np.kron(showing.reshape(layout), np.ones((CELL_PX // 2,) * 2, bool))[..., None]
    strong = strength(expected) > limits.STRAY_EDGE
    error = float(((match.field - expected)[strong] ** 2).sum())
    energy = float((expected[strong] ** 2).sum())
    return energy > _small_drop_energy(matcher) and error < (1 - MIN_EXPLAINED_EMPTY) * energy


def why_misplaced(matcher: Matcher, picture: Array, found: GridMatch) -> str:
    """Return why a grid that reads well is not the whole board, or an empty string.

    A page scrolled by a whole cell still reads, but the grid then fits clearly better one cell over.

    Drops that have turned pale show less than half of their edges, so that a grid with fewer of them would fit better.
    """
    expected = matcher.expected(found.match.sizes)
    shown = float((expected * found.match.field).sum() / ((expected**2).sum() + 1e-6))
    beside = _beside(matcher, picture, found)
    if _lead(matcher, found, beside, gain=1 / np.clip(shown / FULL_STRENGTH, 0.1, 1))[0] < -MIN_LEAD:
        return tr("the board has shifted")
    return (
        tr("the board has more cells than the {layout} that were found", layout=found.region.layout)
        if _goes_on(beside, found.region.layout)
        else ""
    )


def locate(matcher: Matcher, picture: Array, last: Grid, expected: Sequence[Sizes] = ()) -> GridMatch | None:
    """Search a picture for the game. Return a sure match if there is one, else a doubtful one, else None.

    A few drops on a plain page could be any cells of the grid. Such a board counts only if it is `expected`.
    """
    doubtful = None
    for region in _candidates(matcher, picture, last, expected):
        found = _align(matcher, picture, region)
        if not found or not is_game(matcher, found):
            continue
        lead, shifted_grid = _lead(matcher, found, beside := _beside(matcher, picture, found))
        for _ in range(3):
            if lead < -MIN_LEAD:
                found = match_grid(matcher, picture, shifted_grid)
                lead, shifted_grid = _lead(matcher, found, beside := _beside(matcher, picture, found))
        if (
            not found.region.inside(picture)
            or not position_is_unambiguous(matcher, found)
            or _goes_on(beside, last.layout)
        ):
            continue
        if found.match.sure and (lead > MIN_LEAD or (any(found.match.sizes) and found.match.sizes in expected)):
            return found
        if not found.match.sure and lead > MIN_LEAD:
            doubtful = doubtful or found
    return doubtful


def _candidates(matcher: Matcher, picture: Array, last: Grid, expected: Sequence[Sizes]) -> Iterator[Grid]:
    stretch, empty = float(np.sqrt(last.cell_width / last.cell_height)), (0,) * last.layout.cell_count
    for region in (it.zoomed(stretch, 1 / stretch) for it in lattices(picture, 2, layout=last.layout)):
        yield max(
            (region, region.shifted(0.5, 0.5)), key=lambda it: _score(matcher, matcher.glance(view_of(picture, it)))
        )
    pyramid = [picture]
    for sizes in (*expected, empty):
        yield from _similar_regions(matcher.skin.drawn(sizes), pyramid, last)
    if empty in expected:  # a notice may hide the middle of a cleared board
        yield from _similar_regions(matcher.skin.background, pyramid, last, hollow=True)


def _similar_regions(view: Array, pyramid: list[Array], last: Grid, hollow: bool = False) -> list[Grid]:
    """Return where the screen looks most like this view: at the last size, and at the best of all sizes."""
    layout, (side, height) = last.layout, last.layout.size_at(SEARCH_CELL_PX, MARGIN_PX / CELL_PX)
    template = resized(view, (side, round(height * last.cell_height / last.cell_width)))
    if template.std(axis=(0, 1)).max() < 1:  # a flat template scores 1 everywhere
        return []
    found, rim = [], np.ones(template.shape[:2], np.uint8)
    rim[2 * SEARCH_CELL_PX : -2 * SEARCH_CELL_PX, 3 * SEARCH_CELL_PX // 2 : -3 * SEARCH_CELL_PX // 2] = 0
    for pitch in (last.cell_width, *PITCHES[::2]):
        level = max(0, int(np.log2(pitch / SEARCH_CELL_PX) - 0.2))
        while len(pyramid) <= level and min(pyramid[-1].shape[:2]) > 1:
            pyramid.append(halved(pyramid[-1]))
        zoom = SEARCH_CELL_PX * 2**level / pitch
        if len(pyramid) <= level or min(pyramid[level].shape[:2]) * zoom < 0.9 * min(layout) * SEARCH_CELL_PX:
            continue
        pad = SEARCH_CELL_PX
        small = cv2.copyMakeBorder(
            cv2.resize(pyramid[level], None, fx=zoom, fy=zoom), pad, pad, pad, pad, cv2.BORDER_REPLICATE
        )
        if small.shape[0] < template.shape[0] or small.shape[1] < template.shape[1]:
            continue
        scores = cv2.matchTemplate(small, template, cv2.TM_CCOEFF_NORMED, mask=rim if hollow else None)
        _, score, _, (x, y) = cv2.minMaxLoc(np.where(scores <= 1, scores, 0))  # a mask gives NaN over flat areas
        entire = Grid(x - pad, y - pad, side, len(template), layout).scaled(float(pitch) / SEARCH_CELL_PX)
        found.append((score, entire.zoomed(*np.divide(layout.size_at(CELL_PX), layout.view_size).tolist())))
    return [region for score, region in (*found[:1], *sorted(found[1:], reverse=True)[:2]) if score > MIN_CORRELATION]


def _align(matcher: Matcher, picture: Array, region: Grid) -> GridMatch | None:
    """Slide and scale the grid onto the edges that its own reading expects, from coarse to fine."""
    width, height = (it // 2 for it in region.layout.view_size)
    y, x = (it.astype(np.float32) - it.mean(dtype=np.float32) for it in np.mgrid[:height, :width])
    side = max(width, height)
    for blur in (2.0, 1.6, 1.2, 0.8):
        if not region.grown(-0.5).inside(picture):
            return None
        match = match_grid(matcher, picture, region).match
        found, expected = (
            cv2.GaussianBlur(field, (0, 0), blur) for field in (match.field, matcher.expected(match.sizes))
        )
        across, down = (cv2.Sobel(expected, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        outward = (across * x[..., None] + down * y[..., None]) / (side / 2)
        terms = np.stack([across, down, outward, expected]).reshape(4, -1)
        normal = terms @ terms.T
        # The ridge keeps the size of a board with one or two drops from running away.
        *step, gain = np.linalg.solve(
            normal + np.diag([0, 0, 0.01 * normal[0, 0], 0]) + 1e-3 * np.eye(4), terms @ found.ravel()
        )
        if gain < MIN_ALIGNED_SHARE:
            return None
        right, lower, wider = np.clip(np.negative(step) / gain, -2.5, 2.5).astype(float) / (CELL_PX / 2)
        zoom = 1 + float(wider) * CELL_PX / side
        region = region.shifted(float(right), float(lower)).zoomed(zoom, zoom)
    return match_grid(matcher, picture, region)


def _score(matcher: Matcher, match: Match | Glance, gain: float = 1) -> float:
    """Return the edge energy that the reading explains, less what it expects in vain."""
    expected = matcher.expected(match.sizes)
    return float((expected * (2 * gain * match.field - expected)).sum())


def _small_drop_energy(matcher: Matcher) -> float:
    return 0.9 * float((matcher.skin.shapes[matcher.skin.sizes[0]] ** 2).sum()) + 1e-6


def _beside(matcher: Matcher, picture: Array, found: GridMatch) -> list[Glance]:
    """Glance at the four grids that lie a cell away."""
    return [matcher.glance(view_of(picture, found.region.shifted(*shift))) for shift in SHIFTS]


def _goes_on(beside: Sequence[Glance], layout: Layout) -> bool:
    """Return whether the line of cells beyond any side of a grid holds drops."""
    for (across, down), it in zip(SHIFTS, beside, strict=True):
        drops = np.reshape(np.array(it.sizes, bool) & (it.scores >= MIN_OUTSIDE_SCORE), layout)
        if drops.take(-max(across, down), axis=abs(across)).sum() >= MIN_OUTSIDE_DROPS:
            return True
    return False


def _lead(matcher: Matcher, found: GridMatch, beside: Sequence[Glance], gain: float = 1) -> tuple[float, Grid]:
    """Return how much better this grid fits than the best one a cell away, in small drops; and that other one."""
    scores = [_score(matcher, it, gain) for it in beside]
    lead = _score(matcher, found.match, gain) - max(scores)
    return lead / _small_drop_energy(matcher), found.region.shifted(*SHIFTS[scores.index(max(scores))])
