"""Is each cell visible? A view is compared with what the skin expects, and what is left over is named."""

from collections.abc import Callable

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.colours import brightest, difference, tint_of
from tenwater_bot.vision.board.skin import CENTRE, NEIGHBOURS, Skin, grown, shrunk
from tenwater_bot.vision.board.verdict import Match, Reason
from tenwater_bot.vision.edges import FIELD_CELL_PX, field_of, strength
from tenwater_bot.vision.geometry import Array, Sizes, halved

CELL_EDGE = np.pad(np.zeros((FIELD_CELL_PX - 4,) * 2, bool), 2, constant_values=True)  # where a tile may end
RING = np.pad(np.zeros((FIELD_CELL_PX + 4,) * 2, bool), 3, constant_values=True)  # round a cell, clear of its edge
LANE = np.abs(np.arange(FIELD_CELL_PX) - (FIELD_CELL_PX - 1) / 2) < 3
LANES = LANE | LANE[:, None]  # where droplets fly
TRANSLUCENCY = 0.7  # of the background's edges show inside a drop; fair to opaque and translucent drops alike
MIN_SEEN_SHARE = 0.9  # of a cell's background, for no artwork to be expected in the rest
MIN_MARK_PIXELS = 6  # with a stray edge or colour, in a cell of 400
MAX_MARK_PIXELS = 110  # a pointer, an arrow or a word makes fewer, and the corner of a window more
MIN_DROPLET_PIXELS = 4  # of a mark that have a drop's colour
MIN_HIGHLIGHT_SHARE, MAX_HIGHLIGHT_SPILL = 0.75, 0.1  # that change colour: of a cell, and of a ring round it
MIN_CHANGED_SHARE = 0.75  # of the cells, whose background differs, in a new backdrop; fewer are something on top
MAX_DIMMED_SHARE = 0.56  # of the usual brightness: a browser's alert leaves 0.4, a night light more than 0.7


class Expectation:
    """The edges and colours that each cell would show at each size."""

    def __init__(self, skin: Skin) -> None:
        self._skin, trusted = skin, cv2.erode(skin.known.astype(np.uint8), NEIGHBOURS) > 0
        self._layout = layout = skin.layout
        self._cells = np.arange(layout.cell_count)
        self._borders, self._lanes = np.tile(CELL_EDGE, layout), np.tile(LANES, layout)
        # A frame just outside the grid may be a pixel out.
        self._inner = np.pad(np.ones_like(self._lanes)[2:, 2:], 1)
        self._behind = field_of(skin.background, skin.contrast) * trusted[..., None]
        seen = layout.cells_of(trusted)
        behind = np.where(seen[..., None], layout.cells_of(self._behind), skin.templates[0])
        artwork = behind - skin.templates[0]
        self.backdrop = skin.templates[0] + TRANSLUCENCY * artwork  # what to take from a cell before matching
        self._models = np.where(
            skin.masks[..., None], skin.templates + TRANSLUCENCY * artwork[:, None], behind[:, None]
        )
        # Where the background is unknown, edges a little stronger than its known ones are no surprise.
        inner = seen & ~CELL_EDGE
        clutter = 1.2 * np.percentile(strength(artwork)[inner], 99.5) if inner.any() else 1.0
        self._colours = halved(skin.background)
        # Where the background is plain, its guess is as good as seen. Between two colours it is not.
        shades = np.ptp(layout.cells_of(cv2.medianBlur(self._colours, 5))[:, ~CELL_EDGE], axis=1).max(axis=1)
        is_mixed = (shades > limits.OFF_COLOUR) & (clutter < limits.STRAY_EDGE)
        # Artwork can run on into the next cell, where a drop may hide nearly all of it.
        is_mixed |= grown(is_mixed.reshape(layout), 1).ravel() & (shades > limits.OFF_CENTRE_COLOUR)
        clutters = np.where(is_mixed, 1.0, clutter)[:, None, None]
        self._plain = layout.join(np.broadcast_to(clutters < limits.STRAY_EDGE, seen.shape))
        is_unseen = seen.mean(axis=(1, 2)) < MIN_SEEN_SHARE
        self.unseen = is_unseen & (clutters.ravel() >= limits.STRAY_EDGE)  # by cell: artwork may be there
        hidden = strength(behind) + np.maximum(clutters, CELL_EDGE) * ~seen
        self._allowed = np.maximum(strength(self._models) + strength(skin.shapes), hidden[:, None])
        bare = layout.cells_of(self._colours)[inner]
        self._is_flat = (
            inner.any() and np.percentile(np.abs(bare - np.median(bare, axis=0)), 90) <= limits.MAX_FLAT_SPREAD
        )
        if self._is_flat:
            layout.grid_of(self._colours)[~layout.grid_of(skin.known) & ~self._borders] = np.median(bare, axis=0)
        drawn = (layout.grid_of(halved(skin.drawn((size,) * layout.cell_count))) for size in range(skin.max_size + 1))
        self._levels = np.stack([layout.split(brightest(it)[1::2, 1::2]) for it in drawn], axis=1)

    def field(self, sizes: Sizes) -> Array:
        """Return the edge field that a view of this board would have."""
        field, layout = self._behind.copy(), self._layout
        layout.grid_of(field)[:] = layout.join(self._models[self._cells, list(sizes)])
        return field

    def compare(
        self, field: Array, colours: Array, drop_colour_mask: Callable[[], Array], sizes: Array, scores: Array
    ) -> Match:
        """Judge each cell's visibility, given the sizes that fit best and the pixels that have a drop's colour."""
        layout = self._layout
        drops = layout.join(self._skin.masks[sizes])
        bare = self._skin.known.copy()
        layout.grid_of(bare)[:] &= ~drops
        sample = np.nonzero(layout.grid_of(bare)[::3, ::3])
        now, then = (layout.grid_of(it)[::3, ::3][sample] for it in (colours, self._colours))
        off = difference(colours, self._colours, tint_of(now, then))
        judged = (~drops & self._plain) | layout.grid_of(bare)
        painted = (layout.grid_of(off) > limits.OFF_COLOUR) & judged
        away = ~grown(drops, 1)
        unexplained = (self._stray_edges(field, sizes, drops) | (painted & away)) & self._inner
        noise = 3 * np.median(layout.grid_of(off)[::3, ::3][sample]) if len(now) else 0
        faint = painted | (
            (layout.grid_of(off) > limits.OFF_CENTRE_COLOUR + noise)
            & (judged if self._is_flat else layout.grid_of(bare))
        )
        spots = _without_lines(away & self._lanes & (faint | grown(unexplained, 1) & ~judged))
        spots = _without_lines(spots & drop_colour_mask()) if spots.any() else spots
        marks, paint, droplets = (layout.split(it).sum(axis=(1, 2)) for it in (unexplained, painted, spots))
        hidden = (sizes == 0) & (layout.split(faint)[:, CENTRE].mean(axis=1) > limits.MAX_HIDDEN_CENTRE)
        swamped = (marks > MAX_MARK_PIXELS) | (paint > MAX_MARK_PIXELS)
        reasons = [Reason.CLEAR] * len(sizes)
        for at in np.flatnonzero(hidden | swamped | (marks >= MIN_MARK_PIXELS) | (droplets > 0)).tolist():
            parts = (layout.split(it)[at] for it in (faint, judged, unexplained & ~painted))
            if _is_highlighted(divmod(at, layout.columns), off, bare, *parts):
                reasons[at] = Reason.HIGHLIGHTED
            elif swamped[at]:
                reasons[at] = Reason.COVERED
            elif hidden[at]:
                reasons[at] = Reason.UNKNOWN
            elif droplets[at] >= MIN_DROPLET_PIXELS:
                reasons[at] = Reason.DROPLET
            elif marks[at] >= MIN_MARK_PIXELS:
                reasons[at] = Reason.MARKED
        changed = layout.split(
            layout.grid_of(difference(colours, self._colours, np.eye(3, 4)) > limits.OFF_CENTRE_COLOUR) & judged
        )
        new_backdrop = (changed.sum(axis=(1, 2)) >= MIN_MARK_PIXELS).mean() >= MIN_CHANGED_SHARE
        dimmed = self._is_dimmed(layout.grid_of(colours), sizes, drops)
        return Match(
            tuple(sizes.tolist()),
            scores,
            tuple(reasons),
            unexplained,
            painted,
            judged,
            dimmed,
            new_backdrop,
            field,
            self._skin.shape,
        )

    def _stray_edges(self, field: Array, sizes: Array, drops: Array) -> Array:
        layout = self._layout
        allowed = cv2.dilate(layout.join(self._allowed[self._cells, sizes]).astype(np.float32), NEIGHBOURS)
        spill = grown(drops, 2) & self._borders  # the edge of a big drop reaches into the next cell
        return np.asarray((strength(layout.grid_of(field)) > allowed + limits.STRAY_EDGE) & ~spill)

    def _is_dimmed(self, colours: Array, sizes: Array, drops: Array) -> bool:
        """Return whether the parts that should be bright are dark. In dark mode the drops stay bright."""
        usual, levels = self._layout.join(self._levels[self._cells, sizes]), brightest(colours)[1::2, 1::2]
        parts = (usual >= 0.7 * usual.max(), shrunk(drops)[1::2, 1::2])
        if (levels[parts[0]] >= limits.MAX_DIMMED_LEVEL).mean() > 0.5:  # the usual case, and quick
            return False
        return all(
            np.median(levels[part]) < min(limits.MAX_DIMMED_LEVEL, MAX_DIMMED_SHARE * np.median(usual[part]))
            for part in parts
            if part.any()
        )


def _without_lines(mask: Array) -> Array:
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0)


def _is_highlighted(
    cell: tuple[int, int], off: Array, bare: Array, changed: Array, judged: Array, edges: Array
) -> bool:
    """Return whether one whole cell has changed colour, with nothing new inside it and nothing changed round it."""
    top, left = (FIELD_CELL_PX * index + FIELD_CELL_PX // 4 for index in cell)
    around = np.s_[top : top + len(RING), left : left + len(RING)]
    outside = off[around][RING & bare[around]] > limits.OFF_CENTRE_COLOUR
    whole = changed.sum() > MIN_HIGHLIGHT_SHARE * judged.sum()
    alone = outside.sum() <= MAX_HIGHLIGHT_SPILL * len(outside)
    return bool(whole and alone and edges[~CELL_EDGE].sum() < MIN_MARK_PIXELS)
