"""Template matching: what does each cell of a located board hold? `visibility` asks whether it can be seen."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import bins_of, like_drops
from tenwater_bot.vision.board.faces import Faces
from tenwater_bot.vision.board.shapes import Shapes, SwollenShapes
from tenwater_bot.vision.board.skin import Skin, shrunk, to_view_pixels
from tenwater_bot.vision.board.verdict import READABLE, Match, Reason
from tenwater_bot.vision.board.visibility import Expectation
from tenwater_bot.vision.edges import detail, field_of
from tenwater_bot.vision.geometry import Array, Sizes, halved

MIN_CONFIDENCE = 0.3  # 1 is a template exactly, and 0 is halfway between two
SWOLLEN_DOUBT = (0.42, 0.58)  # a swollen outline's score: below the first it is chance, above the second a drop
DETAIL_DOUBT = (0.31, 0.45)  # mean of outline and detail: below the first a cell is empty, above the second a drop
MAX_DETAIL_DISCOUNT = 0.15  # from the score: a drop that wobbles shows little of its usual detail
MIN_PARTIAL_SKIN_SCORE = 0.7  # while a size is unseen: it may give another size's template less than this
MIN_PARTIAL_SCORE = 0.7  # of a quarter of an outline with a drop's colour inside it: a drop that is partly hidden
MIN_PARTIAL_COLOUR = 0.5  # share of that quarter's inside


class Glance(NamedTuple):
    """The parts of a `Match` that say how well a grid fits."""

    sizes: Sizes
    scores: Array
    field: Array


class Matcher:
    """Reads views with one skin."""

    def __init__(self, skin: Skin) -> None:
        self.skin, self.expectation = skin, Expectation(skin)
        self._layout, self._is_complete = skin.layout, skin.numbering.is_complete
        self._cells, self._faces = np.arange(skin.layout.cell_count), Faces(skin) if skin.has_one_outline else None
        self._sizes = np.array([0, *skin.sizes])
        self._shapes = Shapes(skin.shapes[self._sizes[1:]])
        self._swollen = SwollenShapes(skin.shapes[self._sizes[1:]])
        self._seen = skin.seen_centres
        self._insides = np.array([shrunk(mask) for mask in skin.masks])
        self._sprite_bins = np.concatenate([bins_of(halved(skin.sprites[it]))[self._insides[it]] for it in skin.sizes])

    def glance(self, view: Array) -> Glance:
        """Return the sizes that fit a view best, in half the time of `read`. It does not ask what may hide a cell."""
        field = field_of(view, self.skin.contrast)
        best, margins = self._faces.match(view)[:2] if self._faces else self._shapes.match(self._scores(view, field)[0])
        return Glance(tuple(self._sizes[best].tolist()), margins, field)

    def read(self, view: Array, scores: Array | None = None) -> Match:
        """Read the cells of a view. `scores`, by cell and size, are for a caller that has better ones."""
        field, colours = field_of(view, self.skin.contrast), halved(view)
        if self._faces:
            return self._read_faces(self._faces, view, field, colours)
        is_own = scores is None  # a caller with scores has looked for other sizes itself
        scores, sectors, swollen = self._scores(view, field, scores)
        # Most views need none of this mask.
        drop_colour_mask = cache(partial(self._drop_coloured, self._layout.grid_of(colours), scores))
        best, margins = self._shapes.match(scores)
        sizes = self._sizes[best]
        match = self.expectation.compare(field, colours, drop_colour_mask, sizes, margins)
        big = [at for at in match.cells(Reason.CLEAR, Reason.DROPLET) if best[at] and swollen[at, best[at] - 1]]
        match = match.with_reasons(dict.fromkeys(big, Reason.MARKED))
        doubts = dict.fromkeys(np.flatnonzero(margins < MIN_CONFIDENCE).tolist(), Reason.AMBIGUOUS)
        for position in np.flatnonzero(sizes == 0).tolist():
            if position in doubts or self._shows_part(sectors[position], drop_colour_mask, position):
                doubts[position] = Reason.PARTIAL
        if not self._is_complete:
            weak = (best > 0) & (scores[self._cells, best - 1] < MIN_PARTIAL_SKIN_SCORE)
            weak |= self._filled(sizes, drop_colour_mask) & is_own
            doubts |= dict.fromkeys(np.flatnonzero(weak).tolist(), Reason.UNKNOWN)
        return match.with_reasons({at: doubt for at, doubt in doubts.items() if match.reasons[at] in READABLE})

    def expected(self, sizes: Sizes) -> Array:
        """Return the edge field that a view of this board would have."""
        return self.expectation.field(sizes)

    def with_detail(self, scores: Array, view: Array) -> Array:
        """Judge weak outlines over unseen artwork again. It can draw a drop's outline, but not its highlights."""
        low, high = limits.WEAK_SCORES
        weak = (self.expectation.unseen & (scores.max(axis=1) < high))[:, None] & (scores > low)
        scores, pictures = scores.copy(), self._layout.cells_of(view)
        for at, shape in np.argwhere(weak):
            size = self._sizes[shape + 1]
            usual, seen = (
                detail(it)[to_view_pixels(self.skin.masks[size])] for it in (self.skin.sprites[size], pictures[at])
            )
            likeness = (usual * seen).sum() / (usual * usual).sum()
            evidence = max((scores[at, shape] + likeness) / 2, scores[at, shape] - MAX_DETAIL_DISCOUNT)
            scores[at, shape] = doubtful_between(evidence, DETAIL_DOUBT)
        return scores

    def _scores(self, view: Array, field: Array, given: Array | None = None) -> tuple[Array, Array, Array]:
        """Return, by cell and size, the score, the scores of the outline's sectors, and the score when swollen."""
        cells = self._layout.cells_of(field) - self.expectation.backdrop
        sectors = self._shapes.sectors(cells)
        plain = Shapes.scores_of(sectors)
        swollen = self._swollen_scores(cells, plain)
        scores = self.with_detail(plain, view) if given is None else given
        return np.where(swollen > 0, np.maximum(scores, swollen), scores), sectors, swollen

    def _read_faces(self, faces: Faces, view: Array, field: Array, colours: Array) -> Match:
        """Read the cells of a skin whose outlines tell nothing about their size."""
        best, margins, is_strange = faces.match(view)
        scores = np.eye(len(self._sizes))[best, 1:]
        drop_colour_mask = cache(partial(self._drop_coloured, self._layout.grid_of(colours), scores))
        match = self.expectation.compare(field, colours, drop_colour_mask, self._sizes[best], margins)
        doubts = dict.fromkeys(np.flatnonzero(margins < MIN_CONFIDENCE).tolist(), Reason.AMBIGUOUS)
        doubts |= dict.fromkeys(np.flatnonzero(is_strange).tolist(), Reason.UNKNOWN)
        return match.with_reasons({at: doubt for at, doubt in doubts.items() if match.reasons[at] in READABLE})

    def _swollen_scores(self, cells: Array, plain: Array) -> Array:
        """Return how strongly each drop shows swollen, or 0 where that is no more than chance."""
        if not self._is_complete:  # it may be the size that has not been seen
            return np.zeros_like(plain)
        scores = self._swollen.scores(cells, plain)
        return np.where(scores > SWOLLEN_DOUBT[0], doubtful_between(scores, SWOLLEN_DOUBT), 0)

    def _drop_coloured(self, colours: Array, scores: Array) -> Array:
        """Return the pixels that have the colours of this view's plain drops, or of the skin's."""
        best, bins = self._shapes.match(scores)[0], bins_of(colours)
        plain = scores[self._cells, best - 1] > limits.WEAK_SCORES[1]
        drops = np.concatenate([bins[self._layout.join(self._insides[self._sizes[best * plain]])], self._sprite_bins])
        return like_drops(bins, drops, bins[~self._layout.join(self.skin.masks[self._sizes[best]])])

    def _filled(self, sizes: Array, drop_colour_mask: Callable[[], Array]) -> Array:
        """Return which empty-looking cells are full of the drops' colour. So big a drop has no outline of its own."""
        unproven = (sizes == 0) & ~self._seen
        if not unproven.any():
            return np.asarray(unproven)
        shares = self._layout.split(drop_colour_mask())[:, self._insides[self._sizes[-1]]].mean(axis=1)
        return np.asarray(unproven & (shares > limits.MIN_OPAQUE_SHARE))

    def _shows_part(self, sectors: Array, drop_colour_mask: Callable[[], Array], position: int) -> bool:
        """Return whether a quarter of an outline shows, with a drop's colour inside it."""
        if self._seen[position]:
            return False
        quarters = np.argwhere(np.minimum(sectors, np.roll(sectors, -1, axis=1)) >= MIN_PARTIAL_SCORE)
        insides = (
            self._shapes.quarter(shape, first) & self._insides[self._sizes[shape + 1]] for shape, first in quarters
        )
        return any(
            inside.any() and self._layout.split(drop_colour_mask())[position][inside].mean() >= MIN_PARTIAL_COLOUR
            for inside in insides
        )


def doubtful_between(scores: Array, band: tuple[float, float]) -> Array:
    """Stretch scores so that those within a band give too low a confidence, whether for a drop or for none."""
    low, high = (limits.MIN_STRENGTH * (1 + sign * MIN_CONFIDENCE) / 2 for sign in (-1, 1))
    return np.asarray(np.interp(scores, (0, *band, 0.7, 1), (0, low, high, 0.7, 1)))


@lru_cache(maxsize=8)
def matcher_for(skin: Skin) -> Matcher:
    """Return the skin's matcher, which takes some milliseconds to build."""
    return Matcher(skin)
