"""Doubting the empty-looking cells of an unknown game: one may hold a size that has no group."""

import itertools

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from tenwater_bot.game.board import CLASSIC
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.verdict import READABLE, Match
from tenwater_bot.vision.geometry import Array, halved
from tenwater_calibration.discover.drops import Drops
from tenwater_calibration.discover.grouping import MAX_STRAIGHTNESS, likeness, straightness
from tenwater_calibration.learn.outline import ACROSS, DOWN, EDGE_WIDTH_CELLS, trace

MIN_LEFTOVER_EVIDENCE = 0.33  # of the typical drop's, round an outline's weakest third, for a size not yet seen
MIN_REPEATED_ENERGY = 0.2  # of the smallest drop's edges, for like empty cells to be a size not yet seen
MIN_TWIN_CLOSURE = 0.5  # of the better drop's evidence, for the other of only two drops
MAX_STRAY_PAINT = 0.25  # of an empty cell may have a drop's exact colours
MIN_FOREIGN_COLOUR = 60  # grey levels from the ground's colours; the blue flask behind the Flash game is 48 from them
FULL_DROP = np.hypot(ACROSS, DOWN) < 0.42  # the pixels that a drop covers when it fills its cell
CORNERS = np.hypot(ACROSS, DOWN) > 0.5  # the pixels that it leaves
SPILL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))  # of a drop's colour, in a grid that is a little off


def suspects(drops: Drops, match: Match, is_guess: bool) -> list[int]:
    """Return the cells that were read, but may hold something else."""
    empty = [at for at in match.cells(*READABLE) if not match.sizes[at]]
    by_edges = _leftovers(drops, match, empty) + (_repeated(drops, empty) if is_guess or match.shape != CLASSIC else [])
    return by_edges + _painted_like_drops(drops, empty) + _unlike_the_ground(drops, empty)


def without_a_digit(drops: Drops) -> list[int]:
    """Return the cells that have no digit, but have the outline of the numbered drops, however faintly."""
    rim = drops.groups[0].outline.mask(EDGE_WIDTH_CELLS) & ~drops.groups[0].outline.mask(-EDGE_WIDTH_CELLS)
    rims, shapes = drops.cells * rim[..., None], [it.shape * rim[..., None] for it in drops.groups]
    bare = np.flatnonzero(np.equal(drops.digits or (), 0)).tolist()
    return [at for at in bare if max(abs(likeness(rims[at], it)) for it in shapes) > 1 - limits.SAME_EDGES_GAP]


def _leftovers(drops: Drops, match: Match, empty: list[int]) -> list[int]:
    """Return the empty-looking cells with a closed outline. Beside four sizes, one such may be artwork."""
    closure = np.array([outline.weakest for outline in trace(drops.fine)])
    least = MIN_LEFTOVER_EVIDENCE * np.median(closure[np.concatenate([it.members for it in drops.groups])])
    found = [at for at in empty if closure[at] > least]
    if drops.count == 2:  # one drop alone does not set the contrast, so artwork can pass for its twin
        found += [
            at for at in range(len(closure)) if match.sizes[at] and closure[at] < MIN_TWIN_CLOSURE * closure.max()
        ]
    if len(drops.groups) >= CLASSIC.max_size and (len(found) < 2 or all(len(it.members) > 1 for it in drops.groups)):
        return []
    return found


def _repeated(drops: Drops, empty: list[int]) -> list[int]:
    """Return the empty-looking cells that share strong edges, while a size is missing. It may fill its whole cell."""
    if not drops.is_plentiful:
        return []  # a sparse board is expected to lack a size
    energy = (drops.cells**2).sum(axis=(1, 2, 3))
    least = MIN_REPEATED_ENERGY * min((it.shape**2).sum() for it in drops.groups)
    busy = [at for at in empty if energy[at] > least and straightness(drops.cells[at]) < MAX_STRAIGHTNESS]
    pairs = itertools.combinations(busy, 2)
    alike = {at for pair in pairs if likeness(*drops.cells[list(pair)]) > 1 - limits.SAME_EDGES_GAP for at in pair}
    # What all of them have is how an empty cell is drawn, unless the board is full.
    return sorted(alike) if len(alike) < len(empty) or (alike and _look_filled(drops, empty)) else []


def _look_filled(drops: Drops, empty: list[int]) -> bool:
    """Return whether empty-looking cells are nearer in colour to the drops than to the ground round the smallest."""
    colours, smallest = drops.region.layout.cells_of(halved(drops.view)), drops.groups[0]
    around = FULL_DROP & ~smallest.outline.mask(EDGE_WIDTH_CELLS)
    if not around.any():
        return False
    inside, ground = (
        np.median(colours[empty][:, FULL_DROP], (0, 1)),
        np.median(colours[smallest.members][:, around], (0, 1)),
    )
    tints = [np.median(drops.tints(it), axis=0) for it in drops.groups]
    return bool(cdist([inside], [ground, *tints], "chebyshev").argmin())


def _painted_like_drops(drops: Drops, empty: list[int]) -> list[int]:
    """Return the empty-looking cells that have much of an opaque drop's exact colours."""
    colours, found = drops.region.layout.cells_of(halved(drops.view)), np.zeros(len(drops.cells), bool)
    for it in drops.groups:
        inside, sprite = it.outline.mask(0), np.median(colours[it.members], axis=0)
        flat, shaded = (
            np.abs(colours - own).max(axis=3) <= 2 * limits.MAX_FLAT_SPREAD
            for own in (np.median(sprite[inside], axis=0), sprite)
        )
        around = flat[it.members][:, ~it.outline.mask(0.1)]
        is_opaque = shaded[it.members][:, inside].mean() > limits.MIN_OPAQUE_SHARE
        stray = MAX_STRAY_PAINT if len(it.members) > 1 else 0  # a lone drop passes for opaque, whatever it is
        if is_opaque and around.sum() <= stray * around.size:  # the colour is the drop's alone
            found |= (flat | (shaded & inside)).mean(axis=(1, 2)) > MAX_STRAY_PAINT
    return [at for at in empty if found[at]]


def _unlike_the_ground(drops: Drops, empty: list[int]) -> list[int]:
    """Return the empty-looking cells that are full of colours which the rest of the ground lacks.

    A drop that fills its cell has no outline apart from the grid's lines. A smaller spot is not doubted, since real
    artwork has those. Nor is a colour that reaches the corners, as a highlight under the pointer does.
    """
    layout = drops.region.layout
    colours, found = layout.grid_of(halved(drops.view)), []
    drawn = np.zeros((layout.cell_count, *FULL_DROP.shape), bool)
    for it in drops.groups:
        drawn[it.members] = it.outline.mask(0)
    for at in empty:
        hidden = drawn.copy()
        hidden[at] = True
        ground = colours[cv2.dilate(layout.join(hidden).astype(np.uint8), SPILL) == 0]
        inside, corners = (layout.split(colours)[at][part] for part in (FULL_DROP, CORNERS))
        typical = np.median(inside, axis=0, keepdims=True)  # tried first, since that is quick
        is_full = _foreign_share(typical, ground) and _foreign_share(inside, ground) > limits.MIN_OPAQUE_SHARE
        if is_full and _foreign_share(corners, ground) < 0.5:
            found.append(at)
    return found


def _foreign_share(colours: Array, ground: Array) -> float:
    """Return the share of some colours that are far from every colour of the ground."""
    return float((cdist(colours, ground, "chebyshev") > MIN_FOREIGN_COLOUR).all(axis=1).mean())
