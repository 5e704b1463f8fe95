"""Finding a game whose skin is known, wherever it is and at any size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest
from tenwater_bot.vision.board.matcher import Matcher
from tenwater_bot.vision.board.occlusion import inspected
from tenwater_bot.vision.board.verdict import HIDDEN, READABLE, Match, Reason
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import (
    CELL_PX,
    CELLS,
    MARGIN_PX,
    SIDE,
    VIEW_PX,
    Array,
    Region,
    Sizes,
    grid_of,
    halved,
    resized,
    view_of,
)
from tenwater_bot.vision.locate.lattice import PITCHES, lattices

SHIFTS = ((1, 0), (-1, 0), (0, 1), (0, -1))
MARGIN = np.pad(np.zeros((SIDE * CELL_PX,) * 2, bool), MARGIN_PX, constant_values=True)
SEARCH_CELL_PX = 6  # pixels per cell at which a whole view is slid over the screen
MIN_CORRELATION = 0.45  # with the skin's picture, for a closer look
MIN_ALIGNED_SHARE = 0.15  # of the expected edges, for a rough grid to be worth fitting
MIN_EXPLAINED_SHARE = 0.35  # of the expected edges must show, or this is some other thing
MIN_EXPLAINED_EMPTY = 0.87  # of the expected edges must show where there is no drop to go by
FULL_STRENGTH = 0.7  # of the expected edges, that fainter ones are scaled up to
MIN_LEAD = 0.4  # over the grid one cell away, in small drops: a lead that noise does not give


@dataclass(frozen=True)
class GridMatch:
    """A grid's place in a picture, its view, and what the templates read there."""

    region: Region
    match: Match
    view: Array


def match_grid(matcher: Matcher, picture: Array, region: Region) -> GridMatch:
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
    enough = energy > _small_drop_energy(matcher) and _score(matcher, found) > MIN_EXPLAINED_SHARE * energy
    return enough and (found.match.dimmed or len(found.match.cells(*HIDDEN)) <= CELLS // 2)


def position_is_unambiguous(matcher: Matcher, found: GridMatch) -> bool:
    """Return whether a grid has a plain drop, or else the game's own margin and nearly all of its unhidden edges."""
    match, showing = found.match, np.ones(CELLS, bool)
    if any(match.sizes[at] for at in match.cells(*READABLE)):
        return True
    gaps = brightest(cv2.absdiff(found.view, matcher.skin.background))[MARGIN]
    if np.percentile(gaps, 75) > limits.OFF_CENTRE_COLOUR and not match.dimmed:
        return False
    showing[match.cells(*HIDDEN, Reason.UNKNOWN)] = False
    expected = matcher.expected((0,) * CELLS)
    grid_of(expected)[:] *= np.kron(showing.reshape(SIDE, SIDE), np.ones((CELL_PX // 2,) * 2, bool))[..., None]
    strong = strength(expected) > limits.STRAY_EDGE
    error = float(((match.field - expected)[strong] ** 2).sum())
    energy = float((expected[strong] ** 2).sum())
    return energy > _small_drop_energy(matcher) and error < (1 - MIN_EXPLAINED_EMPTY) * energy


def has_slipped(matcher: Matcher, picture: Array, found: GridMatch) -> bool:
    """Return whether the grid fits clearly better one cell over. A page scrolled by a whole cell still reads.

    Drops that have turned pale show less than half of their edges, so that a grid with fewer of them would fit better.
    """
    expected = matcher.expected(found.match.sizes)
    shown = float((expected * found.match.field).sum() / ((expected**2).sum() + 1e-6))
    return _lead(matcher, picture, found, gain=1 / np.clip(shown / FULL_STRENGTH, 0.1, 1))[0] < -MIN_LEAD


def locate(matcher: Matcher, picture: Array, last: Region, expected: Sequence[Sizes] = ()) -> GridMatch | None:
    """Search a picture for the game. Return a sure match if there is one, else a doubtful one, else None.

    A few drops on a plain page could be any cells of the grid. Such a board counts only if it is `expected`.
    """
    doubtful = None
    for region in _candidates(matcher, picture, last, expected):
        found = _align(matcher, picture, region)
        if not found or not is_game(matcher, found):
            continue
        lead, shifted_grid = _lead(matcher, picture, found)
        for _ in range(3):
            if lead < -MIN_LEAD:
                found = shifted_grid
                lead, shifted_grid = _lead(matcher, picture, found)
        if not found.region.inside(picture) or not position_is_unambiguous(matcher, found):
            continue
        if found.match.sure and (lead > MIN_LEAD or (any(found.match.sizes) and found.match.sizes in expected)):
            return found
        if not found.match.sure and lead > MIN_LEAD:
            doubtful = doubtful or found
    return doubtful


def _candidates(matcher: Matcher, picture: Array, last: Region, expected: Sequence[Sizes]) -> Iterator[Region]:
    def shaped(region: Region) -> Region:
        stretch = float(np.sqrt(last.width / last.height))
        width, height = SIDE * stretch, SIDE / stretch
        return region.part(Region((SIDE - width) / 2, (SIDE - height) / 2, width, height))

    for region in map(shaped, lattices(picture, 2)):
        yield max((region, region.shifted(0.5, 0.5)), key=lambda it: _score(matcher, match_grid(matcher, picture, it)))
    pyramid = [picture]
    for sizes in (*expected, (0,) * SIDE**2):
        yield from _similar_regions(matcher.skin.drawn(sizes), pyramid, last)
    if (0,) * SIDE**2 in expected:  # a notice may hide the middle of a cleared board
        yield from _similar_regions(matcher.skin.background, pyramid, last, hollow=True)


def _similar_regions(view: Array, pyramid: list[Array], last: Region, hollow: bool = False) -> list[Region]:
    """Return where the screen looks most like this view: at the last size, and at the best of all sizes."""
    side = SEARCH_CELL_PX * VIEW_PX // CELL_PX
    template = resized(view, (side, round(side * last.height / last.width)))
    if template.std(axis=(0, 1)).max() < 1:  # a flat template scores 1 everywhere
        return []
    found, rim = [], np.ones(template.shape[:2], np.uint8)
    rim[2 * SEARCH_CELL_PX : -2 * SEARCH_CELL_PX, 3 * SEARCH_CELL_PX // 2 : -3 * SEARCH_CELL_PX // 2] = 0
    for pitch in (last.width / SIDE, *PITCHES[::2]):
        level = max(0, int(np.log2(pitch / SEARCH_CELL_PX) - 0.2))
        while len(pyramid) <= level and min(pyramid[-1].shape[:2]) > 1:
            pyramid.append(halved(pyramid[-1]))
        zoom = SEARCH_CELL_PX * 2**level / pitch
        if len(pyramid) <= level or min(pyramid[level].shape[:2]) * zoom < 0.9 * SIDE * SEARCH_CELL_PX:
            continue
        pad = SEARCH_CELL_PX
        small = cv2.copyMakeBorder(
            cv2.resize(pyramid[level], None, fx=zoom, fy=zoom), pad, pad, pad, pad, cv2.BORDER_REPLICATE
        )
        if small.shape[0] < template.shape[0] or small.shape[1] < template.shape[1]:
            continue
        scores = cv2.matchTemplate(small, template, cv2.TM_CCOEFF_NORMED, mask=rim if hollow else None)
        _, score, _, (x, y) = cv2.minMaxLoc(np.where(scores <= 1, scores, 0))  # a mask gives NaN over flat areas
        entire = Region(x - pad, y - pad, side, len(template)).scaled(float(pitch) / SEARCH_CELL_PX)
        found.append((score, entire.grown(-SIDE * MARGIN_PX / VIEW_PX)))
    return [region for score, region in (*found[:1], *sorted(found[1:], reverse=True)[:2]) if score > MIN_CORRELATION]


def _align(matcher: Matcher, picture: Array, region: Region) -> GridMatch | None:
    """Slide and scale the grid onto the edges that its own reading expects, from coarse to fine."""
    side = VIEW_PX // 2
    y, x = np.mgrid[:side, :side].astype(np.float32) - (side - 1) / 2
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
        region = region.shifted(float(right), float(lower)).grown(float(wider) * SIDE * CELL_PX / VIEW_PX)
    return match_grid(matcher, picture, region)


def _score(matcher: Matcher, found: GridMatch, gain: float = 1) -> float:
    """Return the edge energy that the reading explains, less what it expects in vain."""
    expected = matcher.expected(found.match.sizes)
    return float((expected * (2 * gain * found.match.field - expected)).sum())


def _small_drop_energy(matcher: Matcher) -> float:
    return 0.9 * float((matcher.skin.shapes[matcher.skin.sizes[0]] ** 2).sum()) + 1e-6


def _lead(matcher: Matcher, picture: Array, found: GridMatch, gain: float = 1) -> tuple[float, GridMatch]:
    """Return how much better this grid fits than the best one a cell away, in small drops; and that other one."""
    shifted_grid = max(
        (match_grid(matcher, picture, found.region.shifted(*shift)) for shift in SHIFTS),
        key=lambda it: _score(matcher, it, gain),
    )
    lead = _score(matcher, found, gain) - _score(matcher, shifted_grid, gain)
    return lead / _small_drop_energy(matcher), shifted_grid
