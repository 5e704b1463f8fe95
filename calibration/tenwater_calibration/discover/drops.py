"""The drops in a grid of an unknown game, before they have sizes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.skin import Numbering
from tenwater_bot.vision.edges import common, contrast_of, field_of, fine_cells
from tenwater_bot.vision.geometry import CELLS, Array, Region, Sizes, grid_of, halved, split, view_of
from tenwater_calibration.discover.grouping import Group, group, mean_shape, split_by_colour
from tenwater_calibration.discover.ranking import rank_key

FINE_SHARE = 0.4  # of the fine field in the mix that cells are grouped by


class NoGameError(CalibrationError):
    """The cells are not drops."""


@dataclass(frozen=True, eq=False)
class Drops:
    """The drops in a grid, in groups from the smallest size."""

    picture: Array
    region: Region
    view: Array
    cells: Array  # each cell's edge field, without what nearly every cell has
    fine: Array  # the same from finer detail
    groups: list[Group]

    @classmethod
    def at(cls, picture: Array, region: Region, ignored: Sequence[int] = ()) -> "Drops":
        """Group a grid's cells, but for those that are known to be empty."""
        view = view_of(picture, region)
        fields = split(grid_of(field_of(view, contrast_of(view)))), fine_cells(picture, region)
        coarse, fine = (it - common(it) for it in fields)
        coarse[list(ignored)] = fine[list(ignored)] = 0
        cells = coarse + FINE_SHARE * (fine - coarse)
        drops = cls(picture, region, view, cells, fine, group(cells))
        groups = drops.groups
        if len(groups) < 4:
            groups = [part for it in groups for part in split_by_colour(cells, it, drops.tints(it))]
        return replace(drops, groups=sorted(groups, key=lambda it: rank_key(it.outline)))

    @property
    def count(self) -> int:
        return sum(len(it.members) for it in self.groups)

    @property
    def weight(self) -> float:
        """Return how many clear drops there are, counting a weak outline as far less than a strong one."""
        return sum(len(it.members) * it.outline.evidence**3 for it in self.groups)

    @property
    def is_plentiful(self) -> bool:
        """Return whether enough drops repeat to vouch for each other."""
        return sum(len(it.members) > 1 for it in self.groups) >= 2 and self.count >= limits.MIN_UNFRAMED_DROPS

    def coarse_shape(self, it: Group) -> Array:
        """Return a group's shape as a skin would hold it."""
        return mean_shape(self.cells - FINE_SHARE * self.fine, it.members, it.outline)

    def tints(self, it: Group) -> Array:
        """Return the mean colour of each of a group's drops."""
        return np.asarray(split(grid_of(halved(self.view)))[it.members][:, it.outline.mask(0)].mean(axis=1))

    def sizes(self, numbering: Numbering) -> Sizes:
        sizes = np.zeros(CELLS, int)
        for it, size in zip(self.groups, numbering, strict=False):
            sizes[it.members] = size
        return tuple(sizes.tolist())


def drops_in(picture: Array, region: Region) -> Drops:
    """Return the drops in a grid. Raise NoGameError if its cells hold something else."""
    drops = Drops.at(picture, region)
    groups = drops.groups
    if not groups:
        raise NoGameError("no cell holds a drop")
    tints = drops.tints(max(groups, key=lambda it: len(it.members)))
    if np.median(np.abs(tints - np.median(tints, axis=0)).max(axis=1)) > limits.MAX_COLOUR_SPREAD:
        raise NoGameError("shapes of one size come in many colours, as icons do")
    return drops
