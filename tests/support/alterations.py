"""Seeded ways in which desktops, cameras and people spoil a picture. Each takes (rng, picture, grid)."""

import random

import cv2
import numpy as np

from support.skins import artwork, colour, write
from tenwater_bot.vision.geometry import Region

ARROW = np.array([(0, 0), (0, 17), (4, 13.5), (7, 20), (9.5, 19), (7, 12.5), (12, 12.5)])


def jpeg(picture, quality):
    return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1)


def _levels(values):
    return np.clip(values, 0, 255).astype(np.uint8)


def _toned(picture, curve):
    return cv2.LUT(picture, _levels(255 * curve(np.arange(256) / 255)))


def _point(rng, grid):
    return np.array(grid.point(rng.uniform(0.2, 5.8), rng.uniform(0.2, 5.8)))


def _whole(point):
    return tuple(map(round, point))


def _resized(picture, across, down):
    method = cv2.INTER_AREA if across * down < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=across, fy=down, interpolation=method)


def _cropped(picture, region):
    x, y, width, height = region.rounded
    return picture[max(0, y) : y + height, max(0, x) : x + width]


# These leave the board readable.


def overexposed(rng, picture, grid):
    return jpeg(_toned(picture, lambda level: rng.uniform(1.25, 1.5) * level**0.85), 85)


def washed_out(rng, picture, grid):
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return jpeg(_toned(cv2.addWeighted(picture, 0.6, grey, 0.4, 0), lambda level: 0.3 + 0.5 * level), 85)


def night_light(rng, picture, grid):
    return cv2.multiply(picture, (rng.uniform(0.1, 0.6), rng.uniform(0.5, 0.8), rng.uniform(0.8, 1), 0))


def colour_filter(rng, picture, grid):
    return cv2.transform(picture, np.array([[0.55, 0.45, 0], [0.05, 0.7, 0.25], [0, 0.3, 0.7]]))


def greyscale(rng, picture, grid):
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def dark_mode(rng, picture, grid):
    colours = cv2.cvtColor(picture, cv2.COLOR_BGR2HLS)
    colours[..., 1] = _levels(255 - 0.9 * colours[..., 1])
    return cv2.cvtColor(colours, cv2.COLOR_HLS2BGR)


def pale(rng, picture, grid):
    return _toned(picture[..., ::-1].copy(), lambda level: 1 - rng.uniform(0.25, 0.4) * (1 - level))


def few_colours(rng, picture, grid):
    return picture // 32 * 32 + 16


def heavy_jpeg(rng, picture, grid):
    return jpeg(picture, rng.randint(12, 25))


def video(rng, picture, grid):
    zoom = min(1, 6 * rng.uniform(32, 45) / grid.width)
    return jpeg(_resized(picture, zoom, zoom), 45)


def sharpened(rng, picture, grid):
    return cv2.addWeighted(picture, 2.5, cv2.GaussianBlur(picture, (0, 0), 2), -1.5, 0)


def stretched(rng, picture, grid):
    factor = rng.choice([1.11, 1.2, 1.33])
    return _resized(picture, *rng.choice([(factor, 1), (factor, 1), (1, factor)]))


def turned(rng, picture, grid):
    turn = cv2.getRotationMatrix2D(grid.centre, rng.choice([-1, 1]) * rng.uniform(1, 4), 1)
    return cv2.warpAffine(picture, turn, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def photo(rng, picture, grid):
    """A phone's photo of the screen: perspective, moire, dark corners, blur and noise."""
    corners = np.float32([grid.point(*corner) for corner in ((0, 0), (6, 0), (6, 6), (0, 6))])
    moved = corners + np.float32([[rng.uniform(-0.03, 0.03) * grid.width for _ in range(2)] for _ in range(4)])
    warp = cv2.getPerspectiveTransform(corners, moved)
    picture = cv2.warpPerspective(picture, warp, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    y, x = np.ogrid[: len(picture), : len(picture[0])]
    shade = 1 - 0.7 * ((x / x.max() - 0.5) ** 2 + (y / y.max() - 0.5) ** 2) + 0.03 * np.sin(0.4 * x + 0.12 * y)
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal((*shade.shape, 1), np.float32) * 4
    lit = cv2.GaussianBlur(picture, (0, 0), 1) * np.float32(shade[..., None]) * np.float32([1, 0.96, 0.9])
    return jpeg(_levels(lit + noise), 75)


def huge(rng, picture, grid):
    zoom = 6 * rng.uniform(300, 500) / grid.width
    return _resized(_cropped(picture, grid.grown(0.6)), zoom, zoom)


def tight_crop(rng, picture, grid):
    return _cropped(picture, grid)


def highlight(rng, picture, grid):
    picture, paint = picture.copy(), rng.choice([(0, 235, 255), (255, 255, 255), (255, 160, 60)])
    cell = _cropped(picture, grid.part(Region(rng.randrange(6), rng.randrange(6), 1, 1)))
    cell[:] = _levels(cell * 0.7 + np.multiply(paint, 0.3))
    return picture


def drawn_arrow(rng, picture, grid, tip=None):
    tip = tip or _point(rng, grid)
    tail = tip + np.multiply([rng.choice([-1, 1]), rng.choice([-1, 1])], grid.width / 6)
    width = max(2, round(grid.width / 130))
    return cv2.arrowedLine(picture.copy(), _whole(tail), _whole(tip), (30, 30, 225), width, cv2.LINE_AA, tipLength=0.2)


def overlay_text(rng, picture, grid):
    picture = picture.copy()
    write(picture, "60 FPS", *grid.point(rng.uniform(0, 5), rng.randrange(6) + 0.25), grid.width / 32, (0, 255, 120))
    return picture


def pointer(rng, picture, grid, tip=None, scale=None):
    tip = _point(rng, grid) if tip is None else tip
    outline = [np.round(16 * (ARROW * (scale or rng.choice([1, 1, 1.5, 2])) + tip)).astype(np.int32)]
    body, rim = rng.choice([((255,) * 3, (0,) * 3), ((0,) * 3, (255,) * 3)])
    picture = cv2.fillPoly(picture.copy(), outline, body, cv2.LINE_AA, 4)
    return cv2.polylines(picture, outline, True, rim, 1, cv2.LINE_AA, 4)


def artwork_behind(picture, bare):
    """The same drops over another backdrop. `bare` is the picture without them."""
    backdrop = artwork(random.Random(3), *picture.shape[:2], 4) // 2
    return np.where((picture == bare).all(axis=2, keepdims=True), backdrop, picture)


# These hide cells.


def _panel(picture, box, paint, radius):
    x, y, width, height = box.rounded
    radius = int(min(radius, width / 2, height / 2))
    inner = [(x + radius, y + radius), (x + width - radius, y + radius)]
    inner += [(x + width - radius, y + height - radius), (x + radius, y + height - radius)]
    cv2.fillPoly(picture, [np.array(inner)], paint)
    cv2.polylines(picture, [np.array(inner)], True, paint, max(1, 2 * radius), cv2.LINE_AA)


def _edge(rng, low, high):
    """A place in cells. Half of them fall between two cells, where a cover cuts no drop and is hardest to notice."""
    at = rng.uniform(low, high)
    return round(at) + rng.uniform(-0.06, 0.06) if rng.random() < 0.5 else at


def window(rng, picture, grid):
    """Another program's window over a side or a corner of the board."""
    spans = [(-9, _edge(rng, 0.6, 3)), (_edge(rng, 3, 5.4), 15)]
    (left, right), (top, bottom) = rng.sample([rng.choice(spans), rng.choice([*spans, (-2, 8)])], 2)
    box, picture = grid.part(Region(left, top, right - left, bottom - top)), picture.copy()
    paint = rng.choice([(255, 255, 255), colour(rng, 225), colour(rng, 20, 60)])
    cv2.rectangle(picture, box.rounded, paint, cv2.FILLED)
    if rng.random() < 0.7:
        cv2.rectangle(picture, box._replace(height=28).rounded, colour(rng, 60, 230), cv2.FILLED)
    if rng.random() < 0.5:
        page = _cropped(picture, Region(box.x + 12, box.y + 36, box.width - 24, box.height - 44))
        for line in range(16, len(page), 22):
            write(page, " ".join(f"{rng.getrandbits(20):x}" for _ in range(40)), 0, line, 14, (128, 128, 128))
    return cv2.rectangle(picture, box.rounded, (190, 190, 190), 1)


def toast(rng, picture, grid):
    """A small notification, anywhere on the board."""
    left, top = _edge(rng, -2, 5), _edge(rng, -0.5, 5.3)
    right, bottom = _edge(rng, left + 2.2, left + 4), top + rng.choice([1, rng.uniform(0.6, 1.5)])
    box, picture = grid.part(Region(left, top, right - left, bottom - top)), picture.copy()
    paint, ink = rng.choice([((45, 45, 45), (235, 235, 235)), ((250, 250, 250), (30, 30, 30))])
    radius = rng.choice([0, 6, 10, box.height / 2])
    _panel(picture, Region(box.x - 1, box.y - 1, box.width + 2, box.height + 2), (150, 150, 150), radius + 1)
    _panel(picture, box, paint, radius)
    write(picture, "Updates are ready", box.x + box.width / 8, box.y + box.height / 2, min(16, box.width / 14), ink)
    return picture


# With these the game is not at rest, so no board may be read.


def droplet(rng, picture, grid):
    """A spot in the colour of the board's most striking cell, in flight between two cells."""
    cells = [_cropped(picture, grid.cell(at, 0.12)) for at in range(36)]
    usual = np.median(_cropped(picture, grid), axis=(0, 1))
    paint = max((np.median(it, axis=(0, 1)) for it in cells), key=lambda it: np.abs(it - usual).sum())
    place = grid.point(*rng.sample([rng.randrange(6) + 0.5, rng.randint(1, 5)], 2))
    return cv2.circle(picture.copy(), _whole(place), round(grid.width / 50), paint.tolist(), cv2.FILLED, cv2.LINE_AA)


def dimmed(rng, picture, grid):
    return _levels(picture * 0.4)


READABLE = [
    overexposed, washed_out, night_light, colour_filter, greyscale, dark_mode, pale, few_colours, heavy_jpeg, video,
    sharpened, stretched, turned, photo, huge, tight_crop, highlight, drawn_arrow, overlay_text, pointer,
]  # fmt: skip
COVERS = [window, toast, pointer]
BUSY = [droplet, dimmed]
