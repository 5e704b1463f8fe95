"""Proposing a grid where discovery is not sure of one, for a person to check."""

import numpy as np

from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.edges import common
from tenwater_bot.vision.geometry import Array, Grid, Layout
from tenwater_bot.vision.locate.lattice import lattices
from tenwater_bot.vision.locate.lines import squares
from tenwater_calibration.discover.align import Quad, Surroundings
from tenwater_calibration.discover.drops import Drops, NoGameError, drops_in
from tenwater_calibration.discover.grid import MAX_SQUARES, grids_in, snap


def propose_grid(picture: Array, layout: Layout, near: Grid | None = None) -> Grid | None:
    """Return the grid that best centres a few clear drops, or None if none does.

    A sparse board has too few drops to make a lattice, so the frames in the picture are tried as well.
    """
    grids = dict.fromkeys(
        [near] if near else [snap(picture, rough) for rough in lattices(picture, 1, layout=layout)], False
    )
    grids |= {grid: True for frame in squares(picture)[:MAX_SQUARES] for grid in grids_in(frame, layout).values()}
    fits = {
        grid: _fit(picture, grid, is_framed or grid is near)
        for grid, is_framed in grids.items()
        if grid.is_plausible(picture) and (not near or grid.near(near, 0.5))
    }
    best = max(fits, key=fits.__getitem__, default=None)
    return best if best and fits[best] else None


def _fit(picture: Array, grid: Grid, is_placed: bool) -> float:
    """Return how well a grid centres its drops and follows the tiles. Tiles that it cuts pass for many faint drops."""
    around, quad = Surroundings(picture, grid), Quad.of(grid)
    if (centring := around.centring(quad)) < limits.MIN_CENTRING:
        return 0
    try:
        drops = Drops.at(picture, grid) if is_placed else drops_in(picture, grid)  # colour may tell the sizes
    except NoGameError:
        return 0
    if not drops.groups:
        return 0
    rows, columns = np.divmod(np.concatenate([it.members for it in drops.groups]), grid.layout.columns)
    if not (is_placed or (np.ptp(rows) and np.ptp(columns))):  # one line of shapes, as a desktop's icons are
        return 0
    tiling = float(np.linalg.norm(common(around.cells(quad))))
    return centring * (1 + tiling) * drops.weight / drops.count
