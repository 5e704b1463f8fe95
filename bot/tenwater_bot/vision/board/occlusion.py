"""A closer look at cells, for what the background cannot show: a pale window, or a thing over unseen parts."""

import cv2
import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.boxes import boxed_cells
from tenwater_bot.vision.board.pointer import find_pointer
from tenwater_bot.vision.board.skin import CENTRE, Skin, grown, shrunk, to_view_pixels
from tenwater_bot.vision.board.verdict import READABLE, Match, Reason
from tenwater_bot.vision.edges import strength
from tenwater_bot.vision.geometry import Array, Grid, halved

SIDES = [np.rot90(np.pad(np.ones((2, 8), bool), ((3, 15), (6, 6))), turn) for turn in range(4)]  # round the centre
MAX_POINTER_CELLS = 4  # that are unclear, for the pointer to be looked for as the cause


def inspected(match: Match, skin: Skin, picture: Array, region: Grid, view: Array) -> Match:
    """Return a match with the cells that may be hidden marked so, and with the pointer named."""
    sizes, found = np.array(match.sizes), dict[int, Reason]()
    seen = skin.seen_centres
    if boxed := boxed_cells(picture, region, match.sizes):
        own = {at for at in boxed_cells(skin.background, skin.layout.grid_in_view, match.sizes) if seen[at]}
        found |= dict.fromkeys(boxed - own, Reason.COVERED)
    unproven = [at for at in match.cells(*READABLE) if not sizes[at] and not seen[at] and at not in found]
    found |= dict.fromkeys(_odd_centres(match, skin, halved(view), unproven), Reason.UNKNOWN)
    match = match.with_reasons(found)
    unclear = [at for at, reason in enumerate(match.reasons) if reason not in READABLE]
    if len(unclear) > MAX_POINTER_CELLS:
        return match
    pointed = [at for at in unclear if found.get(at) is not Reason.COVERED and find_pointer(picture, region.cell(at))]
    stakes = dict.fromkeys(busy_centres(match, skin), CENTRE)  # what the pointer may be hiding
    stakes |= {at: shrunk(skin.masks[sizes[at]], 2) for at in _least_typical(match, skin, view)}
    pointed += [at for at, drop in stakes.items() if _is_under_pointer(picture, region, at, drop)]
    return match.with_reasons(dict.fromkeys(pointed, Reason.POINTER))


def busy_centres(match: Match, skin: Skin) -> list[int]:
    """Return the cells that read as empty, and have edges in a middle whose background has never been seen."""
    edges, seen = skin.layout.cells_of(strength(match.field))[:, CENTRE].max(axis=1), skin.seen_centres
    return [at for at in match.cells(*READABLE) if not (match.sizes[at] or seen[at]) and edges[at] > limits.STRAY_EDGE]


def _least_typical(match: Match, skin: Skin, view: Array) -> set[int]:
    """Return the drops that are least like their size, in outline and in colour. A pointer can reshape a drop."""
    drops, cells = [at for at in match.cells(*READABLE) if match.sizes[at]], skin.layout.cells_of(view)

    def colour_gap(at: int) -> float:
        size = match.sizes[at]
        return float(cv2.absdiff(cells[at], skin.sprites[size])[to_view_pixels(skin.masks[size])].mean())

    return {min(drops, key=match.score), max(drops, key=colour_gap)} if drops else set()


def _is_under_pointer(picture: Array, region: Grid, position: int, drop: Array) -> bool:
    """Return whether the pointer lies on a cell's middle, and is big enough to hide much of a drop with this mask."""
    box = find_pointer(picture, region.cell(position, 0.1))
    return box is not None and box.width * box.height > drop.mean() * region.cell_width**2


def _odd_centres(match: Match, skin: Skin, colours: Array, positions: list[int]) -> list[int]:
    """Return the cells with a spot in the middle, where the background is otherwise smooth."""
    cells = skin.layout.cells_of(colours).astype(int)
    taken = np.array([grown(mask | grown(CENTRE, 1), 1) for mask in skin.masks])  # by a drop, or by such a spot
    bare = ~taken[list(match.sizes)] & shrunk(np.ones_like(CENTRE), 2)
    samples = [cell[part] for cell, part in zip(cells, bare, strict=True) if part.sum() > CENTRE.sum()]
    spreads = [np.percentile(_gaps(it, it), 90) for it in samples]
    if not spreads or np.percentile(spreads, 70) > limits.OFF_CENTRE_COLOUR:
        return []
    gaps = (np.min([_gaps(cells[at][CENTRE], cells[at][side]) for side in SIDES], axis=0) for at in positions)
    shares = ((gap > limits.OFF_CENTRE_COLOUR).mean() for gap in gaps)
    return [at for at, share in zip(positions, shares, strict=True) if share > limits.MAX_HIDDEN_CENTRE]


def _gaps(colours: Array, usual: Array) -> Array:
    return np.asarray(np.abs(colours - np.median(usual, axis=0)).max(axis=1))
