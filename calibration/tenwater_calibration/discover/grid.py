"""Finding and learning a game that has never been seen, from one picture of a well-filled board."""

from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.errors import CalibrationError
from tenwater_bot.profile import Profile
from tenwater_bot.vision.edges import FIELD_PITCH, common, contrast_of, field_of
from tenwater_bot.vision.geometry import CELLS, SIDE, Array, Region, Sizes, grid_of, split, view_of
from tenwater_bot.vision.lattice import lattices
from tenwater_bot.vision.locate import SHIFTS
from tenwater_bot.vision.matcher import DARKEST, Matcher
from tenwater_bot.vision.skin import Look
from tenwater_calibration.discover.grouping import Ungrouped, group
from tenwater_calibration.learn.skin import learn_skin

CANDIDATES = 5
FEWEST_DROPS = 15  # fewer may be a corner of the board and a column of icons
NOTHING = "no game board was found"


@dataclass(frozen=True)
class Discovery:
    region: Region
    sizes: Sizes
    look: Look


def discover(picture: Array) -> Discovery:
    """Raises CalibrationError, with the reason, unless a board is there beyond doubt."""
    reason = NOTHING
    for candidate in lattices(picture, CANDIDATES):
        try:
            return _examine(picture, candidate)
        except Ungrouped as doubt:
            if doubt.close and reason == NOTHING:
                reason = f"there is something like a board at {candidate.whole[0]},{candidate.whole[1]}, but {doubt}"
    raise CalibrationError(reason)


def discover_profile(picture: Array) -> Profile:
    """Return a new profile for the game in a picture."""
    found = discover(picture)
    return Profile(found.look, found.region)


def label(picture: Array, region: Region) -> Sizes:
    """The board in a grid whose place is given."""
    try:
        return group(view_of(picture, region))[0]
    except Ungrouped as doubt:
        raise CalibrationError(f"the grid cannot be read: {doubt}") from None


def snap(picture: Array, region: Region) -> Region:
    """Stretch a rough grid until like cells line up with each other."""
    view = view_of(picture, region)
    field = field_of(view, contrast_of(view))
    middle, side = (len(field) - 1) / 2, SIDE * FIELD_PITCH

    def likeness(stretch: tuple[float, float], source: Array) -> float:
        warp = np.column_stack([np.diag(stretch), middle - np.multiply(stretch, (side - 1) / 2)])
        cells = split(cv2.warpAffine(source, warp, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))
        flat = cells.reshape(CELLS, -1)
        flat = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1)
        return float((np.maximum(np.triu(flat @ flat.T, 1), 0) ** 3).sum())

    across = down = 1.0
    for blur, step in ((1.0, 0.015), (0.6, 0.004)):
        soft, steps = cv2.GaussianBlur(field, (0, 0), blur), step * np.arange(-5, 6)
        across, down = max(((across + s, down + s) for s in steps), key=lambda it: likeness(it, soft))
        across, down = max(((across + s, down) for s in steps), key=lambda it: likeness(it, soft))
        across, down = max(((across, down + s) for s in steps), key=lambda it: likeness(it, soft))
    width, height = SIDE * float(across), SIDE * float(down)
    return region.part(Region((SIDE - width) / 2, (SIDE - height) / 2, width, height))


def _examine(picture: Array, region: Region) -> Discovery:
    region = snap(picture, region)
    if (
        not region.grown(-0.3).inside(picture)
        or np.percentile(grid_of(view_of(picture, region)).max(axis=2), 99) < DARKEST
    ):
        raise Ungrouped("it is dimmed or off the screen")
    points = np.array([outline.points for outline in group(view_of(picture, region))[1][1:]])
    across, down = np.median((points.min(axis=1) + points.max(axis=1)) / 2, axis=0)
    region = region.shifted(float(across), float(down))  # games centre a drop's bounding box in its cell
    view = view_of(picture, region)
    sizes = group(view)[0]
    grid = np.reshape(sizes, (SIDE, SIDE))
    if np.count_nonzero(grid) < FEWEST_DROPS or not region.inside(picture):
        raise Ungrouped("it has too few drops")
    if not all(line.any() for line in (grid[0], grid[-1], grid[:, 0], grid[:, -1])):
        raise Ungrouped("an outer row or column is empty, so its edges are not certain", close=True)
    look = learn_skin(view, sizes)
    match = Matcher(look).read(view)
    if match.sizes != sizes or not match.sure:
        raise Ungrouped("some of its cells are unclear", close=True)
    if _goes_on(picture, region, look):
        raise Ungrouped("it is bigger than 6x6")
    return Discovery(region, sizes, look)


def _goes_on(picture: Array, region: Region, look: Look) -> bool:
    """Are there more such drops just outside the grid?"""
    shapes = ((look.templates - look.templates[0]) * look.masks[..., None])[1:].reshape(4, -1)
    for across, down in SHIFTS:
        cells = split(grid_of(field_of(view_of(picture, region.shifted(across, down)), look.contrast)))
        shows = ((cells - common(cells)).reshape(CELLS, -1) @ shapes.T / (shapes**2).sum(axis=1)).max(axis=1)
        line = shows.reshape(SIDE, SIDE).take(-1 if across + down > 0 else 0, axis=1 if across else 0)
        if (line > 0.7).sum() >= 2:
            return True
    return False
