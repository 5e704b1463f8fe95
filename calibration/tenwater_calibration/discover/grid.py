"""Finding and learning games that have never been seen, from one picture."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import cv2
import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.profile import Profile
from tenwater_bot.reading.reading import Reading
from tenwater_bot.translation import tr
from tenwater_bot.vision import thresholds as limits
from tenwater_bot.vision.geometry import CLASSIC_LAYOUT, Array, Grid, Layout, Region, Sizes
from tenwater_bot.vision.locate.lattice import lattices
from tenwater_bot.vision.locate.lines import is_framed, squares
from tenwater_calibration.discover.align import Quad, Surroundings
from tenwater_calibration.discover.drops import Drops, NoGameError, drops_in
from tenwater_calibration.discover.extent import ShapeError, board_grid, check_whole
from tenwater_calibration.discover.grouping import Group, groups_of
from tenwater_calibration.discover.labels import label
from tenwater_calibration.discover.ranking import has_usual_shapes

MAX_LATTICES, MAX_SQUARES, MAX_RESHAPES = 3, 4, 3
STRETCHES = (1.27, 1 / 1.27)  # tried when no square lattice is a board. Each covers a tenth either way
SMALL_LAYOUT = Layout(4, 4)  # tried last, for a board that is much smaller than the classic one
FRAME_GAPS_CELLS = np.arange(0, limits.MAX_FRAME_GAP_CELLS, 0.05)
MIN_REPEATS = 5  # cells that look alike, for a closer look at a lattice
MIN_WHOLE_BOARD = 1.5  # in clear drops, weighed by their evidence cubed, for a board to need no search by its frame
MAX_OFF_CENTRE_CELLS = 0.1  # of the bigger drops, in a grid that only its frame has placed
MAX_SKEW_CELLS = 0.04  # from an upright grid; with more, the picture is straightened
MAX_OVERLAP_CELLS = 0.7  # of two grids that are not the same game
MAX_WEIGHT_RATIO = 3  # of an unreadable grid's drops to those of another at its place, which may replace it
MIN_BIGGEST_RADIUS = 0.24  # in cells, of three sizes or more; digits on keys have less

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Finding:
    reading: Reading
    region: Grid
    weight: float  # how many clear drops it has

    @property
    def is_settled(self) -> bool:
        """Return whether no other grid at this place is worth trying."""
        return bool(self.reading.board or (self.reading.grid and self.weight >= MIN_WHOLE_BOARD))


def discover(picture: Array, known: Sequence[Region] = ()) -> list[Reading]:
    """Return a reading of each game in a picture, but for those at `known` places.

    If none can be read, the readings are of what looks like a game, the likeliest first, and each says why not.
    """
    found: list[_Finding] = []

    def is_free(region: Grid) -> bool:
        taken = (*known, *(it.region for it in found if it.is_settled))
        return not any(region.grown(-MAX_OVERLAP_CELLS).overlaps(other) for other in taken)

    def examine(quads: Iterator[Quad], is_placed: bool = False) -> None:
        for quad in quads:
            if is_placed and not is_free(quad.region):
                continue
            try:
                new = _examine(picture, quad, is_placed)
            except NoGameError as error:
                log.debug("the grid at %s is no board: %s", quad.region.rounded, error)
                continue
            log.debug("the grid at %s: %s", new.region.rounded, new.reading.board or new.reading.why)
            apart = [it for it in found if not it.region.grown(-MAX_OVERLAP_CELLS).overlaps(new.region)]
            is_outweighed = any(it.weight > MAX_WEIGHT_RATIO * new.weight for it in found if it not in apart)
            if is_free(new.region) and not is_outweighed:
                found[:] = [*apart, new]

    def is_done() -> bool:
        return bool(known) or any(it.reading.grid and it.weight >= MIN_WHOLE_BOARD for it in found)

    examine(_on_lattices(picture, filter(is_free, lattices(picture, MAX_LATTICES))))
    if not is_done():
        examine(
            _in_squares(picture, (it for it in squares(picture)[:MAX_SQUARES] if is_free(Grid(*it)))), is_placed=True
        )
    for stretch, layout in (*((it, CLASSIC_LAYOUT) for it in STRETCHES), (1, SMALL_LAYOUT)):
        if not is_done() and not any(it.reading.board for it in found):
            examine(_on_lattices(picture, iter(lattices(picture, 1, stretch, layout))))
    likely = [it for it in found if it.reading.grid or it.weight >= MIN_WHOLE_BOARD]
    readings = [it.reading for it in sorted(likely, key=lambda it: -it.weight)]
    return [it for it in readings if it.board] or readings


def read_afresh(picture: Array, region: Grid) -> Reading:
    """Read a grid whose place is known as an unknown game's."""
    try:
        drops = drops_in(picture, region)
        grid, skin = label(drops)
    except CalibrationError as doubt:
        return Reading(why=str(doubt))
    reading = Reading.of(grid, Profile(skin, region))
    return (
        reading if drops.is_plentiful else replace(reading, why=tr("it has too few drops to compare with each other"))
    )


def snap(picture: Array, rough: Grid) -> Grid:
    """Return the upright grid that the drops near a rough one suggest."""
    around = Surroundings(picture, rough)
    grid = around.refined(around.lattice(), upright=True).region
    return grid.shifted(*map(round, grid.in_cells(rough)[:2]))  # the lattice does not tell one cell from the next


def snap_labelled(picture: Array, rough: Grid, sizes: Sizes) -> Grid:
    """Return a grid that is a few pixels off, moved onto its drops. One that already fits them is left as it is."""
    region, labels = rough, np.array(sizes)
    if np.count_nonzero(labels) >= limits.MIN_UNFRAMED_DROPS:
        region = Surroundings(picture, rough).refined(Quad.of(rough), upright=True).region
    if labels.any():
        cells = Drops.at(picture, region).cells
        region = centred(region, groups_of(cells, [np.flatnonzero(labels == it) for it in sorted(set(sizes) - {0})]))
    is_off = not region.near(rough, MAX_SKEW_CELLS) and region.near(rough, limits.MAX_SNAP_CELLS)
    return region if is_off else rough


def centred(region: Grid, groups: list[Group]) -> Grid:
    """Move a grid so that its drops are in the middle of their cells, as games draw them."""
    across, down = np.median([it.outline.centre for it in groups[len(groups) // 4 :]], axis=0)  # a dot may lie aside
    return region.shifted(float(across), float(down))


def grids_in(frame: Region, layout: Layout = CLASSIC_LAYOUT) -> dict[float, Grid]:
    """Return the grids that a frame may hold, by their gap from it in cells."""
    whole = Grid(*frame, layout)
    return {gap: whole.zoomed(*(it / (it + 2 * gap) for it in layout[::-1])) for gap in FRAME_GAPS_CELLS.tolist()}


def _on_lattices(picture: Array, regions: Iterator[Grid]) -> Iterator[Quad]:
    for rough in regions:
        around = Surroundings(picture, rough)
        if around.repeats(quad := around.lattice()) >= MIN_REPEATS:
            yield around.refined(quad)


def _in_squares(picture: Array, frames: Iterator[Region]) -> Iterator[Quad]:
    """Yield the grid within each frame that holds round things, those that centre them best first."""
    fits = []
    for frame in frames:
        around = Surroundings(picture, Grid(*frame))
        grids = {gap: Quad.of(grid) for gap, grid in grids_in(frame).items()}
        # Drops near the middle fit any gap about as well, and most frames have none.
        fits.append(max(((around.centring(it) * (1 - gap / 2), it) for gap, it in grids.items()), key=itemgetter(0)))
    for centring, quad in sorted(fits, key=itemgetter(0), reverse=True):
        if centring >= limits.MIN_CENTRING:
            yield quad


def _examine(picture: Array, quad: Quad, is_placed: bool) -> _Finding:
    """Read the game near a grid, or say what is wrong with it. Raise NoGameError if there is none."""
    region, straightened = quad.region, None
    if not region.has_squarish_cells or not region.zoomed(1 / 3, 1 / 3).inside(picture):
        raise NoGameError(tr("its cells are not square, or lie outside the picture"))
    if quad.skew_cells > MAX_SKEW_CELLS:
        picture = straightened = cv2.warpPerspective(
            picture, quad.straightening, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
        )
    drops = drops_in(picture, region)
    if is_placed and any(np.abs(it.outline.centre).max() > MAX_OFF_CENTRE_CELLS for it in drops.groups[-2:]):
        raise NoGameError(tr("its shapes do not sit in the middle of its cells"))
    if is_placed and drops.has_copy_between_cells():
        raise NoGameError(tr("its shapes also lie between its cells"))
    if not is_placed:
        if drops.count < MIN_REPEATS:
            raise NoGameError(tr("it has too few drops to place a grid by"))
        drops = drops_in(picture, centred(region, drops.groups))
    _check_variety(drops)
    try:
        drops = _whole_board(drops)
        grid, skin = label(drops)
    except NoGameError:
        raise
    except CalibrationError as doubt:
        if not drops.is_plentiful:
            raise NoGameError(str(doubt)) from None
        place = "{},{}".format(*region.rounded[:2])
        why = tr("there is something like a board at {place}, but {doubt}", place=place, doubt=doubt)
        return _Finding(Reading(why=why, is_unplayable=isinstance(doubt, ShapeError)), drops.region, drops.weight)
    reading = replace(Reading.of(grid, Profile(skin, grid.region)), straightened=straightened)
    return _Finding(reading, grid.region, drops.weight)


def _whole_board(drops: Drops) -> Drops:
    """Return the drops of the board that a grid lies on. A grid of another shape must be found again from its own."""
    for _ in range(MAX_RESHAPES):
        picture, layout, board = drops.picture, drops.region.layout, board_grid(drops)
        if board.layout != layout or not board.near(drops.region, 0.5):
            drops = drops_in(picture, Surroundings(picture, board).refined(Quad.of(board), upright=True).region)
            _check_variety(drops)
            if board.layout == layout:
                check_whole(drops)
        if board.layout == layout:
            return drops
        drops = drops_in(picture, centred(drops.region, drops.groups))
    raise CalibrationError(tr("its edges are in doubt"))


def _check_variety(drops: Drops) -> None:
    """Raise NoGameError for lone shapes, for letters, and for shapes of one size such as keys or draughts."""
    if drops.digits:
        if len(drops.groups) < max(2, max(drops.digits) - 1):
            raise NoGameError(tr("its digits skip sizes, as those of other games do"))
        return
    is_usual = len(drops.groups) >= 3 and has_usual_shapes([it.outline for it in drops.groups])
    if drops.count == len(drops.groups) and not is_usual:
        raise NoGameError(tr("no shape repeats, and they are not three of the usual ones"))
    if len(drops.groups) == 4 and sum(len(it.members) > 1 for it in drops.groups) < 2 and not is_usual:
        raise NoGameError(tr("three of its four shapes do not repeat, so two of them may be one size"))
    if len(drops.groups) >= 3 and drops.groups[-1].outline.radius < MIN_BIGGEST_RADIUS:
        raise NoGameError(tr("its shapes are letters or digits"))
    if len(drops.groups) == 1 and not is_framed(drops.picture, drops.region):
        raise NoGameError(tr("its shapes are all of a size, as keys and draughts are"))
