"""Template matching: a view of a located board becomes 36 sizes, each with a confidence."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np

from tenwater_bot.vision.edges import FIELD_CELL_PX, field_of, strength
from tenwater_bot.vision.geometry import CELLS, SIDE, Array, Sizes, grid_of, halved, join, split
from tenwater_bot.vision.shapes import MIN_SCORE, Shapes, same_colours
from tenwater_bot.vision.skin import NEIGHBOURS, Skin

MIN_CONFIDENCE = 0.3  # confidence: 1 is a template exactly, 0 is halfway between two
TRANSLUCENCY = 0.7  # of the background's edges inside a drop; fair to opaque and translucent drops alike
UNKNOWN_EDGE_FACTOR = 1.2  # times the known artwork's edges is what its unknown part may have
STRAY_EDGE = 0.3  # strength above anything that the skin explains
MIN_SPOT_CONTRAST, MAX_SPOT_COLOUR_GAP = (
    50,
    80,
)  # grey levels: a spot is that much nearer the drops' colour than its surroundings, and this near
SPOT_EDGE = 0.05  # in place of STRAY_EDGE, round such a spot
STRAY_PIXELS = 6  # field pixels of such edges in a cell: the smallest droplets have about ten
OFF_COLOUR = 45  # grey levels from the known background, once a tint is allowed for
OFF_COLOUR_PIXELS = 70  # field pixels in a cell, of 400: more than a glow, less than the corner of a window
MAX_DIMMED_SHARE = 0.56  # of the usual brightness: a browser's alert leaves 0.4, a night light more than 0.7
MAX_DIMMED_LEVEL = 112  # grey level: a page under a browser's alert has nothing brighter than 102
MIN_DROPLET_CONTRAST = 38  # grey levels by which a droplet stands out from the known background around it
MIN_DROPLET_PIXELS = 5  # field pixels of that in a cell
DROPLET_KERNEL = np.ones((7, 7), np.uint8)
CELL_EDGE = np.pad(np.zeros((FIELD_CELL_PX - 4,) * 2), 2, constant_values=1)  # where a frame or a tile may end
# How much of an outline shows, and what that counts as over unknown artwork: the doubtful band moves up.
ARTWORK_DISCOUNT = ((0, 0.39, 0.49, 0.7, 1), (0, 0.21, 0.39, 0.7, 1))
BORDERS = np.tile(CELL_EDGE, (SIDE, SIDE)) > 0  # where the edge of a big drop spills into the next cell
INNER = np.pad(np.ones((SIDE * FIELD_CELL_PX - 2,) * 2, bool), 1)  # a frame just outside the grid may be a pixel out
ALL_CELLS = np.arange(CELLS)


@dataclass(frozen=True, eq=False)
class Match:
    """What the templates read in one view."""

    sizes: Sizes
    confidences: Array  # per cell
    foreign: Array  # per cell: it shows something that is no part of the game at rest
    painted: Array  # per field pixel of the grid: the background should show there, and does not
    judged: Array  # per field pixel of the grid: the background is known there, and no drop was read
    dimmed: bool
    field: Array

    @property
    def confidence(self) -> float:
        return float(self.confidences.min())

    @property
    def sure(self) -> bool:
        return self.confidence >= MIN_CONFIDENCE

    @property
    def unclear_cells(self) -> int:
        return int((self.confidences < MIN_CONFIDENCE).sum())

    @property
    def state(self) -> Literal["board", "doubtful", "covered", "dimmed"]:
        if self.dimmed:
            return "dimmed"
        return "board" if self.sure else "doubtful" if self.foreign.sum() <= CELLS // 2 else "covered"


class Matcher:
    """Reads views with one skin. It holds the edges that each cell would show at each size."""

    def __init__(self, skin: Skin) -> None:
        self.skin = skin
        trusted = cv2.erode(skin.known.astype(np.uint8), NEIGHBOURS) > 0
        self.behind = field_of(skin.background, skin.contrast) * trusted[..., None]
        seen = split(grid_of(trusted))
        behind = np.where(seen[..., None], split(grid_of(self.behind)), skin.templates[0])
        artwork = (behind - skin.templates[0])[:, None]
        self.models = np.where(skin.masks[..., None], skin.templates + TRANSLUCENCY * artwork, behind[:, None])
        shapes = (skin.templates - skin.templates[0]) * skin.masks[..., None]
        self._shapes = Shapes(shapes[1:])
        self._backdrop = skin.templates[0] + TRANSLUCENCY * artwork[:, 0]
        # Where the background is unknown, edges as strong as its known ones are no surprise.
        inner = seen & (CELL_EDGE == 0)
        clutter = UNKNOWN_EDGE_FACTOR * np.percentile(strength(artwork[:, 0])[inner], 99.5) if inner.any() else 1.0
        self._plain_background = bool(clutter < STRAY_EDGE)  # so the guessed background is as good as seen
        self._background_unknown = (seen.mean(axis=(1, 2)) < 0.9) & (not self._plain_background)
        hidden = strength(behind) + np.maximum(clutter, CELL_EDGE) * ~seen
        self._allowed = np.maximum(strength(self.models) + strength(shapes), hidden[:, None])
        self._colours = grid_of(halved(skin.background))
        self._drop_colour = np.full_like(self._colours, np.median(halved(skin.sprites[3])[skin.masks[1]], axis=0))
        self._levels = np.stack(
            [split(_levels(grid_of(halved(skin.drawn((size,) * CELLS))))) for size in range(5)], axis=1
        )

    def read(self, view: Array, watched: bool = False) -> Match:
        """Read the 36 cells of a view.

        A view that is `watched` for motion needs no close search for droplets, since they are seen to move.
        """
        field = field_of(view, self.skin.contrast)
        colours = grid_of(halved(view))
        scores = self._shapes.scores(split(grid_of(field)) - self._backdrop)
        best, margins = self._shapes.match(self._discounted(scores, colours))
        off_colour, painted, judged = self._off_colour(colours, best)
        foreign = (
            self._stray_edges(field, best, STRAY_EDGE if watched else self._droplet_edge_limit(colours)) | off_colour
        )
        dimmed = self._is_dimmed(colours, best)
        confidences = np.where(foreign | dimmed, 0, margins)
        return Match(tuple(best.tolist()), confidences, foreign, painted, judged, dimmed, field)

    def expected(self, sizes: Sizes) -> Array:
        """Return the edge field that a view of this board would have."""
        field = self.behind.copy()
        grid_of(field)[:] = join(self.models[ALL_CELLS, list(sizes)])
        return field

    def _discounted(self, scores: Array, colours: Array) -> Array:
        """Lower the score of a weak outline over unseen artwork, unless it also has a drop's colour."""
        cells = split(colours)
        for position, index in np.argwhere(
            self._background_unknown[:, None] & (scores > MIN_SCORE) & (scores < ARTWORK_DISCOUNT[0][-2])
        ):
            inside = cv2.erode(self.skin.masks[index + 1].astype(np.uint8), NEIGHBOURS, borderValue=(0,)) > 0
            if not same_colours(cells[position], halved(self.skin.sprites[index + 1]), inside):
                scores[position, index] = np.interp(scores[position, index], *ARTWORK_DISCOUNT)
        return scores

    def _droplet_edge_limit(self, colours: Array) -> Array:
        """Return the limit on stray edges per pixel. It is lower round a spot of the drops' colour."""
        unlike = _brightest(cv2.absdiff(colours, self._drop_colour))
        spots = (cv2.morphologyEx(unlike, cv2.MORPH_BLACKHAT, DROPLET_KERNEL) > MIN_SPOT_CONTRAST) & (
            unlike < MAX_SPOT_COLOUR_GAP
        )
        return np.where(cv2.dilate(spots.astype(np.uint8), NEIGHBOURS), SPOT_EDGE, STRAY_EDGE)

    def _stray_edges(self, field: Array, sizes: Array, limit: Array | float) -> Array:
        allowed = cv2.dilate(join(self._allowed[ALL_CELLS, sizes]).astype(np.float32), NEIGHBOURS)
        stray = strength(grid_of(field)) > allowed + limit
        spill = (cv2.dilate(join(self.skin.masks[sizes]).astype(np.uint8), NEIGHBOURS, iterations=2) > 0) & BORDERS
        return np.asarray(split(stray & INNER & ~spill).sum(axis=(1, 2)) >= STRAY_PIXELS)

    def _off_colour(self, colours: Array, sizes: Array) -> tuple[Array, Array, Array]:
        """Return which cells, and which pixels, differ from the background; and which pixels could be judged."""
        drops = join(self.skin.masks[sizes])
        bare = grid_of(self.skin.known) & ~drops
        sample = np.nonzero(bare[::3, ::3])
        now, then = (picture[::3, ::3][sample] + np.float32(20) for picture in (colours, self._colours))
        gain = np.median(now / then, axis=0) if len(now) else np.ones(3)
        tinted = cv2.transform(self._colours, np.column_stack([np.diag(gain), 20 * gain - 20]))
        # A background edge may be a pixel out after a zoom.
        above, below = (
            cv2.subtract(colours, cv2.dilate(tinted, NEIGHBOURS)),
            cv2.subtract(cv2.erode(tinted, NEIGHBOURS), colours),
        )
        off = _brightest(cv2.max(above, below))
        clear = bare & INNER & (cv2.dilate(drops.astype(np.uint8), NEIGHBOURS) == 0)
        droplets = ((cv2.morphologyEx(off, cv2.MORPH_TOPHAT, DROPLET_KERNEL) > MIN_DROPLET_CONTRAST) & clear).astype(
            np.uint8
        )
        droplets = cv2.morphologyEx(droplets, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))  # a line is no droplet
        patches = split((off > OFF_COLOUR) & bare).sum(axis=(1, 2)) >= OFF_COLOUR_PIXELS
        judged = ~drops if self._plain_background else bare
        cells = patches | (split(droplets).sum(axis=(1, 2)) >= MIN_DROPLET_PIXELS)
        return cells, (off > MIN_DROPLET_CONTRAST) & judged, judged

    def _is_dimmed(self, colours: Array, sizes: Array) -> bool:
        """Return whether the parts that should be bright are dark. A dialog over a third of them is allowed."""
        usual = join(self._levels[ALL_CELLS, sizes])
        bright = usual >= 0.7 * usual.max()
        level = float(np.median(_levels(colours)[bright]))
        return level < min(MAX_DIMMED_LEVEL, MAX_DIMMED_SHARE * float(np.median(usual[bright])))


@lru_cache(maxsize=8)
def matcher_for(skin: Skin) -> Matcher:
    """Return the skin's matcher, which takes some milliseconds to build."""
    return Matcher(skin)


def _brightest(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def _levels(colours: Array) -> Array:
    return _brightest(colours)[2::4, 2::4]
