"""Doubting the empty-looking cells of an unknown game: one may hold a size that has no group."""

import itertools

import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.verdict import READABLE, Match
from tenwater_bot.vision.geometry import CELLS, grid_of, halved, split
from tenwater_calibration.discover.drops import Drops
from tenwater_calibration.discover.grouping import likeness
from tenwater_calibration.discover.ranking import numberings
from tenwater_calibration.learn.outline import trace

MIN_LEFTOVER_EVIDENCE = 0.4  # of the typical drop's, round an outline's weakest third, for a size not yet seen
MIN_REPEATED_ENERGY = 0.2  # of the smallest drop's edges, for like empty cells to be a size not yet seen
MIN_TWIN_CLOSURE = 0.5  # of the better drop's evidence, for the other of only two drops
MAX_STRAY_PAINT = 0.25  # of an empty cell may have a drop's exact colours


def suspects(drops: Drops, match: Match) -> list[int]:
    """Return the cells that were read, but may hold something else."""
    empty = [at for at in match.cells(*READABLE) if not match.sizes[at]]
    return _leftovers(drops, match, empty) + _repeated(drops, empty) + _painted_like_drops(drops, empty)


def _leftovers(drops: Drops, match: Match, empty: list[int]) -> list[int]:
    """Return the empty-looking cells with a closed outline. Beside four sizes, one such may be artwork."""
    closure = np.array([outline.weakest for outline in trace(drops.fine)])
    least = MIN_LEFTOVER_EVIDENCE * np.median(closure[np.concatenate([it.members for it in drops.groups])])
    found = [at for at in empty if closure[at] > least]
    if drops.count == 2:  # one drop alone does not set the contrast, so artwork can pass for its twin
        found += [at for at in range(CELLS) if match.sizes[at] and closure[at] < MIN_TWIN_CLOSURE * closure.max()]
    if len(drops.groups) == 4 and (len(found) < 2 or all(len(it.members) > 1 for it in drops.groups)):
        return []
    return found


def _repeated(drops: Drops, empty: list[int]) -> list[int]:
    """Return the empty-looking cells that share strong edges, while a size is missing. It may fill its whole cell."""
    if not drops.is_plentiful or len(numberings([it.outline for it in drops.groups])) == 1:
        return []  # a sparse board is expected to lack a size, and the usual shapes fill no cell
    energy = (drops.cells**2).sum(axis=(1, 2, 3))
    least = MIN_REPEATED_ENERGY * min((it.shape**2).sum() for it in drops.groups)
    busy = [at for at in empty if energy[at] > least]
    pairs = itertools.combinations(busy, 2)
    alike = {at for pair in pairs if likeness(*drops.cells[list(pair)]) > 1 - limits.SAME_EDGES_GAP for at in pair}
    return sorted(alike) if len(alike) < len(empty) else []  # what all of them have is how an empty cell is drawn


def _painted_like_drops(drops: Drops, empty: list[int]) -> list[int]:
    """Return the empty-looking cells that have much of an opaque drop's exact colours."""
    colours, found = split(grid_of(halved(drops.view))), np.zeros(CELLS, bool)
    for it in drops.groups:
        inside, sprite = it.outline.mask(0), np.median(colours[it.members], axis=0)
        flat, shaded = (
            np.abs(colours - own).max(axis=3) <= 2 * limits.MAX_FLAT_SPREAD
            for own in (np.median(sprite[inside], axis=0), sprite)
        )
        around = flat[it.members][:, ~it.outline.mask(0.1)]
        is_opaque = len(it.members) > 1 and shaded[it.members][:, inside].mean() > limits.MIN_OPAQUE_SHARE
        if is_opaque and around.sum() <= MAX_STRAY_PAINT * around.size:  # the colour is the drop's alone
            found |= (flat | (shaded & inside)).mean(axis=(1, 2)) > MAX_STRAY_PAINT
    return [at for at in empty if found[at]]
