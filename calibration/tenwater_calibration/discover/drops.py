"""The drops in a grid of an unknown game, before they have sizes."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.board.shapes import Shapes
from tenwater_bot.vision.edges import FIELD_CELL_PX, MIN_CONTRAST, common, contrast_of, field_of, fine_cells
from tenwater_bot.vision.geometry import Array, Grid, Sizes, halved, view_of
from tenwater_calibration.discover.digits import has_ink, read_digits
from tenwater_calibration.discover.grouping import (
    Group,
    group,
    grow_evenly,
    mean_shape,
    split_by_colour,
    split_by_radius,
)
from tenwater_calibration.discover.ranking import is_next_size, rank_key
from tenwater_calibration.learn.outline import trace

FINE_SHARE = 0.4  # of the fine field in the mix that cells are grouped by
PALE_GAIN, MIN_PALE_DROPS = 4, 3  # times fainter that a pale size may be, and how often it must repeat


class NoGameError(CalibrationError):
    """The cells are not drops."""


@dataclass(frozen=True, eq=False)
class Drops:
    """The drops in a grid, in groups from the smallest size."""

    picture: Array
    region: Grid
    view: Array
    contrast: float  # of its edge fields
    cells: Array  # each cell's edge field, without what nearly every cell has
    fine: Array  # the same from finer detail
    groups: list[Group]
    digits: Sizes | None = None  # by cell, where the drops show their sizes so

    @classmethod
    def at(cls, picture: Array, region: Grid, ignored: Sequence[int] = ()) -> "Drops":
        """Group a grid's cells, but for those that are known to be empty.

        Bold drops can drown a pale size. So where one may be missing, fainter edges are tried as well.
        """
        drops = cls._grouped(picture, region, ignored)
        if not drops.is_plentiful or len(drops.groups) >= CLASSIC.max_size:
            return drops
        paler = cls._grouped(picture, region, ignored, PALE_GAIN)
        known, found = ({tuple(it.members) for it in some.groups} for some in (drops, paler))
        return paler if known < found and min(map(len, found - known)) >= MIN_PALE_DROPS else drops

    @classmethod
    def _grouped(cls, picture: Array, region: Grid, ignored: Sequence[int], gain: float = 1) -> "Drops":
        view = view_of(picture, region)
        contrast = max(MIN_CONTRAST, contrast_of(view) / gain)
        fields = region.layout.cells_of(field_of(view, contrast)), fine_cells(picture, region, gain)
        coarse, fine = (it - common(it) for it in fields)
        coarse[list(ignored)] = fine[list(ignored)] = 0
        cells = coarse + FINE_SHARE * (fine - coarse)
        drops = cls(picture, region, view, contrast, cells, fine, group(cells))
        groups = drops.groups
        if len(groups) < CLASSIC.max_size:
            groups = [part for it in groups for part in split_by_colour(cells, it, drops.tints(it))]
        if drops.is_plentiful:
            radii = np.array([it.radius for it in trace(cells)])
            parts = [part for it in groups for part in split_by_radius(cells, it, groups, radii)]
            if len(parts) <= CLASSIC.max_size or grow_evenly(parts):  # else one size is drawn at two stages of a pulse
                groups = parts
        has_many = len(groups) > CLASSIC.max_size  # so they are not the usual shapes
        return replace(
            drops, groups=sorted(groups, key=lambda it: it.outline.radius if has_many else rank_key(it.outline))
        )

    def numbered(self, digits: Sizes) -> "Drops":
        """Return these drops grouped by the digits on them."""
        drops, labels = replace(self, digits=digits), np.array(digits)
        cells = self.cells - drops.shared(self.cells)
        members = [np.flatnonzero(labels == size) for size in sorted(set(digits) - {0})]
        outline = trace(np.mean([cells[it].mean(axis=0) for it in members], axis=0)[None])[0]
        return replace(
            drops, cells=cells, groups=[Group(it, outline, mean_shape(cells, it, outline)) for it in members]
        )

    def shared(self, cells: Array) -> Array:
        """Return what the cells' fields have that is no drop. Drops of one outline may fill nearly all of them."""
        bare = cells[np.equal(self.digits, 0)] if self.digits else cells
        return common(bare) if len(bare) else np.zeros_like(cells[0])

    def find_digits(self) -> Sizes | None:
        """Return each cell's size if the drops show it as a digit. Raise CalibrationError if the digits are in doubt.

        A drop's gloss can pass for a digit. The cells that are left without one then hold drops too.
        """
        outlines = [it.outline for it in self.groups]
        is_rising = len(outlines) >= 3 and all(itertools.starmap(is_next_size, itertools.pairwise(outlines)))
        if is_rising and not has_ink(self.view, self.region)[self.groups[-1].members].all():
            return None
        if not (digits := read_digits(self.picture, self.region)):
            return None
        bare = np.array(self.sizes(range(1, len(self.groups) + 1)))[np.equal(digits, 0)]  # the group of each, or 0
        if np.count_nonzero(np.bincount(bare) > 1) <= 1:  # empty tiles may have an outline, but all the same one
            return digits
        if is_rising:
            return None
        raise CalibrationError(tr("only some of its drops show a digit"))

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

    def has_copy_between_cells(self) -> bool:
        """Return whether one of the drops shows again away from the cells' middles, as it does in a wrong grid."""
        field, side = self.region.layout.join(self.cells), FIELD_CELL_PX
        corners = np.indices([length - side + 1 for length in field.shape[:2]])  # of a shape, wherever it is tried
        is_centred = np.abs((corners + side / 2) % side - side / 2).max(axis=0) <= limits.MAX_SNAP_CELLS * side
        for it in self.groups:
            fits = cv2.matchTemplate(field, it.shape.astype(field.dtype), cv2.TM_CCORR)
            fits[is_centred] = 0
            y, x = np.unravel_index(fits.argmax(), fits.shape)
            if Shapes(it.shape[None]).scores(field[None, y : y + side, x : x + side]).item() > limits.WEAK_SCORES[1]:
                return True
        return False

    def coarse_shape(self, it: Group) -> Array:
        """Return a group's shape as a skin would hold it."""
        return mean_shape(self.cells - FINE_SHARE * self.fine, it.members, it.outline)

    def tints(self, it: Group) -> Array:
        """Return the mean colour of each of a group's drops."""
        return np.asarray(
            self.region.layout.cells_of(halved(self.view))[it.members][:, it.outline.mask(0)].mean(axis=1)
        )

    def sizes(self, numbering: Sequence[int]) -> Sizes:
        sizes = np.zeros(len(self.cells), int)
        for it, size in zip(self.groups, numbering, strict=False):
            sizes[it.members] = size
        return tuple(sizes.tolist())


def drops_in(picture: Array, region: Grid) -> Drops:
    """Return the drops in a grid. Raise NoGameError if its cells hold something else."""
    drops = Drops.at(picture, region)
    try:
        if digits := drops.find_digits():
            return drops.numbered(digits)
    except CalibrationError as error:
        raise NoGameError(str(error)) from None
    groups = drops.groups
    if not groups:
        raise NoGameError(tr("no cell holds a drop"))
    tints = drops.tints(max(groups, key=lambda it: len(it.members)))
    if np.median(np.abs(tints - np.median(tints, axis=0)).max(axis=1)) > limits.MAX_COLOUR_SPREAD:
        raise NoGameError(tr("shapes of one size come in many colours, as icons do"))
    return drops
