"""Finding and learning a game that has never been seen, from one picture of a well-filled board."""

import logging
from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.profile import Profile
from tenwater_bot.vision.edges import FIELD_CELL_PX, common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELLS, SIDE, Array, Region, Sizes, grid_of, split, view_of
from tenwater_bot.vision.lattice import lattices
from tenwater_bot.vision.locate import SHIFTS
from tenwater_bot.vision.matcher import MAX_DIMMED_LEVEL, Matcher
from tenwater_bot.vision.skin import Skin
from tenwater_calibration.discover.grouping import GroupingError, group
from tenwater_calibration.learn.skin import learn_skin

MAX_CANDIDATES = 5
MIN_DROPS = 15  # fewer may be a corner of the board and a column of icons
NO_BOARD = "no game board was found"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Discovery:
    region: Region
    sizes: Sizes
    skin: Skin


def discover(picture: Array) -> Discovery:
    """Find and learn the game in a picture. Raise CalibrationError, with the reason, if there is any doubt."""
    reason = NO_BOARD
    for candidate in lattices(picture, MAX_CANDIDATES):
        try:
            return _examine(picture, candidate)
        except GroupingError as doubt:
            log.debug("the grid at %s is no board: %s", candidate.rounded, doubt)
            if doubt.likely_game and reason == NO_BOARD:
                reason = (
                    f"there is something like a board at {candidate.rounded[0]},{candidate.rounded[1]}, but {doubt}"
                )
    raise CalibrationError(reason)


def discover_profile(picture: Array) -> Profile:
    """Return a new profile for the game in a picture."""
    found = discover(picture)
    return Profile(found.skin, found.region)


def label(picture: Array, region: Region) -> Sizes:
    """Read the board of an unknown game in a grid whose place is given."""
    try:
        return group(view_of(picture, region))[0]
    except GroupingError as doubt:
        raise CalibrationError(f"the grid cannot be read: {doubt}") from None


def snap(picture: Array, region: Region) -> Region:
    """Stretch a rough grid until like cells line up with each other."""
    view = view_of(picture, region)
    field = field_of(view, contrast_of(view))
    centre, side = (len(field) - 1) / 2, SIDE * FIELD_CELL_PX

    def similarity(stretch: tuple[float, float], source: Array) -> float:
        warp = np.column_stack([np.diag(stretch), centre - np.multiply(stretch, (side - 1) / 2)])
        cells = split(cv2.warpAffine(source, warp, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))
        flat = cells.reshape(CELLS, -1)
        flat = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1)
        return float((np.maximum(np.triu(flat @ flat.T, 1), 0) ** 3).sum())

    across = down = 1.0
    for blur, step in ((1.0, 0.015), (0.6, 0.004)):
        soft, steps = cv2.GaussianBlur(field, (0, 0), blur), step * np.arange(-5, 6)
        across, down = max(((across + s, down + s) for s in steps), key=lambda it: similarity(it, soft))
        across, down = max(((across + s, down) for s in steps), key=lambda it: similarity(it, soft))
        across, down = max(((across, down + s) for s in steps), key=lambda it: similarity(it, soft))
    width, height = SIDE * float(across), SIDE * float(down)
    return region.part(Region((SIDE - width) / 2, (SIDE - height) / 2, width, height))


def _examine(picture: Array, region: Region) -> Discovery:
    region = snap(picture, region)
    if (
        not region.grown(-0.3).inside(picture)
        or np.percentile(grid_of(view_of(picture, region)).max(axis=2), 99) < MAX_DIMMED_LEVEL
    ):
        raise GroupingError("it is dimmed or off the screen")
    points = np.array([outline.points for outline in group(view_of(picture, region))[1][1:]])
    across, down = np.median((points.min(axis=1) + points.max(axis=1)) / 2, axis=0)
    region = region.shifted(float(across), float(down))  # games centre a drop's bounding box in its cell
    view = view_of(picture, region)
    sizes = group(view)[0]
    grid = np.reshape(sizes, (SIDE, SIDE))
    if np.count_nonzero(grid) < MIN_DROPS or not region.inside(picture):
        raise GroupingError("it has too few drops")
    if not all(line.any() for line in (grid[0], grid[-1], grid[:, 0], grid[:, -1])):
        raise GroupingError("an outer row or column is empty, so its edges are not certain", likely_game=True)
    skin = learn_skin(view, sizes)
    match = Matcher(skin).read(view)
    if match.sizes != sizes or not match.sure:
        raise GroupingError("some of its cells are unclear", likely_game=True)
    if _extends_beyond(picture, region, skin):
        raise GroupingError("it is bigger than 6x6")
    return Discovery(region, sizes, skin)


def _extends_beyond(picture: Array, region: Region, skin: Skin) -> bool:
    """Return whether there are more such drops just outside the grid."""
    shapes = ((skin.templates - skin.templates[0]) * skin.masks[..., None])[1:].reshape(4, -1)
    for across, down in SHIFTS:
        cells = split(grid_of(field_of(view_of(picture, region.shifted(across, down)), skin.contrast)))
        shows = ((cells - common(cells)).reshape(CELLS, -1) @ shapes.T / (shapes**2).sum(axis=1)).max(axis=1)
        line = shows.reshape(SIDE, SIDE).take(-1 if across + down > 0 else 0, axis=1 if across else 0)
        if (line > 0.7).sum() >= 2:
            return True
    return False
