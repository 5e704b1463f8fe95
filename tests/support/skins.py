"""Seeded made-up games and desktops. Seeds below 1000 are for tuning; the benchmark uses the ones above."""

import random

import cv2
import numpy as np

from support import lettering
from tenwater_bot.game.board import CLASSIC
from tenwater_bot.vision.geometry import Grid, Layout

SHAPES = ["circle", "ellipse", "teardrop", "blob", "squircle", "hexagon", "diamond"]
LOBES = [  # what most real games draw, as circles (x, y, radius): a dot, two lobes, three lobes, and a full round
    [(0, 0, 1)],
    [(0.2, -0.15, 1), (-0.65, 0.45, 0.6)],
    [(0, 0, 0.95), (0, -0.65, 0.6), (-0.58, 0.4, 0.62), (0.58, 0.4, 0.62)],
    [(0, 0, 1)],
]
BACKGROUNDS = ["flat", "gradient", "checks", "tiles", "clouds", "artwork", "stripes"]
TINTS = [(240, 190, 110), (90, 190, 70), (50, 170, 240), (70, 60, 220), (170, 60, 150), (110, 50, 20)]
LOOK_ALIKES = ["nothing", "icons", "calendar", "draughts", "dots", "keypad", "bubbles", "swatches"]


def colour(rng, low=0, high=255):
    return tuple(rng.randint(low, high) for _ in range(3))


def artwork(rng, height, width, blur):
    picture = np.full((height, width, 3), colour(rng, 40, 220), np.uint8)
    span = min(height, width)
    for _ in range(40):
        x, y, size = rng.randrange(width), rng.randrange(height), rng.randint(span // 25, span // 4)
        kind, paint = rng.random(), colour(rng, 50, 200)
        if kind < 0.3:
            cv2.ellipse(picture, (x, y), (size, rng.randint(size // 3, size)), rng.randrange(180), 0, 360, paint, -1)
        elif kind < 0.6:
            cv2.rectangle(picture, (x, y), (x + size, y + rng.randint(5, 2 * size + 5)), paint, -1)
        else:
            cv2.line(picture, (x, y), (rng.randrange(width), rng.randrange(height)), paint, 1 + size // 12, cv2.LINE_AA)
    return cv2.GaussianBlur(picture, (0, 0), blur)


def gradient(height, width, top, bottom):
    return np.linspace(top, bottom, height)[:, None].repeat(width, axis=1).astype(np.uint8)


class RandomSkin:
    """One game's art: shape, colour, gloss, translucency, background, grid lines and size."""

    def __init__(self, seed, pitch=None, board=CLASSIC):
        self.board, self.has_digits, count = board, False, board.max_size
        rng = self.rng = random.Random(seed)
        self.pitch = pitch or round(30 * (250 / 30) ** rng.random())
        self.shape, self.kind = rng.choice(SHAPES), rng.choice(BACKGROUNDS)
        self.opacity = rng.choice([1, 1, rng.uniform(0.45, 0.9)])
        self.gloss, self.shaded, self.shadow = (rng.random() < share for share in (0.6, 0.5, 0.25))
        self.rim = rng.random() < 0.5 or self.opacity < 1
        self.radii = np.linspace(rng.uniform(0.14, 0.22), rng.uniform(0.40, 0.48), count)
        self.waves = [(rng.uniform(0, 0.09), rng.choice([2, 3, 4]), rng.uniform(0, 6)) for _ in range(count)]
        self.squash = [rng.uniform(0.78, 1) for _ in range(count)]
        self.background = self._background()
        self.colours = [self._visible()] * count if rng.random() < 0.7 else [self._visible() for _ in range(count)]
        extras = random.Random(f"extras {seed}")
        self.lobed, self.pulse = extras.random() < 0.35 and count == 4, extras.choice([0, 0, 0, 0.04])
        self.turn = extras.uniform(0, 6.3)
        self.lobed_radii = self.radii[-1] * np.array([0.4, extras.uniform(0.68, 0.8), extras.uniform(0.88, 1), 1])

    def _visible(self):
        mean = self.background.mean(axis=(0, 1))
        while True:
            paint = colour(self.rng)
            if np.linalg.norm(mean - paint) > 140 and max(paint) > 150:
                return paint

    def _background(self):
        rng, pitch, (rows, columns, _) = self.rng, self.pitch, self.board
        side = (max(rows, columns) + 1) * pitch
        base = np.array(rng.choice([colour(rng), colour(rng, 200), colour(rng, 0, 70)]))
        near = tuple(np.clip(base + rng.choice([-1, 1]) * rng.randint(12, 35), 0, 255).tolist())
        picture = np.full((side, side, 3), base, np.uint8)
        edges = [pitch // 2 + pitch * line for line in range(side // pitch)]
        if self.kind == "gradient":
            picture = gradient(side, side, base, (base + colour(rng)) / 2)
        elif self.kind in ("clouds", "artwork"):
            picture = artwork(rng, side, side, pitch * (0.3 if self.kind == "clouds" else rng.uniform(0.01, 0.06)))
        elif self.kind == "stripes":
            for start in range(-side, side, round(pitch * rng.uniform(0.3, 0.9))):
                cv2.line(picture, (start, 0), (start + side, side), near, max(1, pitch // 8), cv2.LINE_AA)
        for row, column in np.ndindex(rows, columns):
            gap = max(1, pitch // 20) * (self.kind == "tiles")
            if self.kind == "tiles" or (self.kind == "checks" and (row + column) % 2):
                picture[edges[row] + gap : edges[row + 1] - gap, edges[column] + gap : edges[column + 1] - gap] = near
        ink, width = colour(rng), max(1, pitch // rng.choice([25, 60]))
        self.lines = rng.choice([None, "grid", "frame"])
        return self.with_lines(picture[: (rows + 1) * pitch, : (columns + 1) * pitch].copy(), ink, width)

    def with_lines(self, picture, ink, width):
        grid = self.grid_at(0, 0)
        for start, end in grid.lines() if self.lines == "grid" else ():
            cv2.line(picture, tuple(map(round, start)), tuple(map(round, end)), ink, width)
        if self.lines:
            cv2.rectangle(picture, grid.rounded[:2], (round(grid.right), round(grid.bottom)), ink, width)
        return picture

    def grid_at(self, x, y):
        """The grid of a board that is drawn with its corner at a place."""
        layout = Layout.of(self.board)
        return Grid(x + self.pitch // 2, y + self.pitch // 2, *layout.size_at(self.pitch), layout)

    def _outline(self, size):
        turn = np.linspace(0, 2 * np.pi, 96, endpoint=False)
        x, y = np.cos(turn), np.sin(turn)
        depth, lobes, phase = self.waves[size - 1]
        reach = {
            "blob": 1 + depth * np.sin(lobes * turn + phase),
            "squircle": (x**4 + y**4) ** -0.25,
            "diamond": (abs(x) ** 1.3 + abs(y) ** 1.3) ** (-1 / 1.3),
            "hexagon": 1 / np.cos(turn % (np.pi / 3) - np.pi / 6),
            "teardrop": 1 + 0.45 * np.exp(-abs(turn - 1.5 * np.pi) * 3),
        }.get(self.shape, 1)
        squash = self.squash[size - 1] if self.shape == "ellipse" else 1
        if self.lobed:
            across, down, radius = np.array(LOBES[size - 1]).T[..., None]
            along = across * np.cos(turn + self.turn) + down * np.sin(turn + self.turn)
            chord = radius**2 - across**2 - down**2 + along**2
            reach, squash = np.where(chord > 0, along + np.sqrt(abs(chord)), 0).max(axis=0), 1
        points = np.stack([x * reach, y * reach * squash], axis=1)
        points -= (points.min(axis=0) + points.max(axis=0)) / 2
        return points / abs(points).max() * (self.lobed_radii if self.lobed else self.radii)[size - 1]

    def _paint(self, cell, size, swell):
        def layer(points, width=None):
            mask = np.zeros((self.pitch * 3,) * 2, np.uint8)
            path = [((points + 0.5) * len(mask)).round().astype(np.int32)]
            cv2.polylines(mask, path, True, 255, width) if width else cv2.fillPoly(mask, path, 255)
            return cv2.resize(mask, cell.shape[:2], interpolation=cv2.INTER_AREA)[..., None] / 255

        points, paint = self._outline(size) * swell, np.array(self.colours[size - 1], float)
        body = paint * (np.linspace(1.2, 0.7, self.pitch)[:, None, None] if self.shaded else 1)
        coats = [
            (self.shadow, layer(points + 0.03) * 0.3, 0),
            (True, layer(points) * self.opacity, np.minimum(body, 255)),
            (self.rim, layer(points, max(3, self.pitch // 12)), paint if self.opacity < 1 else paint * 0.5),
            (self.gloss, layer(points * 0.22 - self.radii[size - 1] * 0.33) * 0.8, 255),
        ]
        for wanted, alpha, ink in coats:
            if wanted:
                cell[:] = cell * (1 - alpha) + ink * alpha
        if self.has_digits:
            ink = (255,) * 3 if paint.mean() < 150 else (20,) * 3
            lettering.write(cell, str(size), 0.37 * self.pitch, 0.66 * self.pitch, round(0.45 * self.pitch), ink)

    def draw(self, sizes, moment=0):
        """The board with half a cell round it. Drops that pulse do so each at its own phase."""
        picture = self.background.copy()
        for position, size in enumerate(sizes):
            top, left = (self.pitch // 2 + self.pitch * index for index in divmod(position, self.board.columns))
            if size:
                swell = 1 + self.pulse * np.sin(moment + 2.4 * position + np.array([0, 1]))
                self._paint(picture[top : top + self.pitch, left : left + self.pitch], size, swell)
        return picture


def made_to_order(lines="grid", board=CLASSIC, **look):
    """Blue circles in 60 px cells on a plain page, with "grid" lines, a "frame" or neither; and any other changes."""
    skin = RandomSkin(0, 60, board)
    plain = {"shape": "circle", "opacity": 1, "shaded": False, "shadow": False, "lobed": False, "pulse": 0}
    sizes = {"radii": (0.16, 0.26, 0.35, 0.44), "lobed_radii": (0.17, 0.32, 0.42, 0.44)}
    sizes |= {} if board.max_size == 4 else {"radii": np.linspace(0.15, 0.45, board.max_size)}
    vars(skin).update(plain | sizes | {"colours": [(220, 140, 40)] * board.max_size, "lines": lines} | look)
    skin.background = skin.with_lines(np.full_like(skin.background, 245), (150,) * 3, 1)
    return skin


def one_outline(skin, by):
    """The same skin with drops of one size, told apart by a "digit", a "colour" or "both"."""
    count = skin.board.max_size
    skin.radii, skin.waves, skin.squash = [0.42] * count, skin.waves[:1] * count, [1] * count
    skin.lobed, skin.pulse, skin.opacity, skin.has_digits = False, 0, 1, by != "colour"
    skin.gloss &= not skin.has_digits
    skin.colours = skin.colours[:1] * count if by == "digit" else TINTS[:count]
    return skin


def sparse_deal(rng, drops):
    """A board in mid-game."""
    sizes = rng.choices([1, 2, 3, 4], k=drops) + [0] * (36 - drops)
    rng.shuffle(sizes)
    return tuple(sizes)


def deal(rng, board=CLASSIC):
    """A fresh level: at most 14 cells in 36 are empty, and every size shows."""
    every, count = range(1, board.max_size + 1), board.cell_count
    sizes = [*every] + [0] * rng.randint(0, 14 * count // 36)
    sizes += rng.choices(every, [2, *[3] * (len(every) - 2), 2], k=count - len(sizes))
    rng.shuffle(sizes)
    return tuple(sizes)


def write(picture, text, x, y, size, ink=(30, 30, 30)):
    cv2.putText(
        picture, text, (round(x), round(y)), cv2.FONT_HERSHEY_SIMPLEX, size / 30, ink, 1 + int(size) // 20, cv2.LINE_AA
    )


def icon(rng, picture, x, y, radius):
    if rng.random() < 0.5:
        cv2.circle(picture, (x, y), radius, colour(rng), -1, cv2.LINE_AA)
    else:
        cv2.rectangle(picture, (x - radius, y - radius), (x + radius, y + radius), colour(rng), -1)
    write(picture, rng.choice("ABCDEFGH"), x - radius / 3, y + radius / 3, radius, colour(rng))


def desktop(rng, content):
    """A screen with icons and windows, `content` in the top one. Also returns where that went."""
    side = max(content.shape[:2])
    sizes = [size for size in ((1366, 768), (1920, 1080), (2560, 1440), (3200, 2000)) if size[1] > side + 90]
    width, height = rng.choice(sizes[:2])
    screen = gradient(height, width, colour(rng), colour(rng))
    if rng.random() < 0.5:
        screen = cv2.resize(artwork(rng, height // 4, width // 4, rng.uniform(0.5, 6)), (width, height))
    for column, row in np.ndindex(rng.randint(1, 3), 7):
        icon(rng, screen, 50 + 90 * column, 50 + 95 * row, 24)
    for window in range(3):
        size = (rng.randint(200, 600), rng.randint(300, 700)) if window < 2 else content.shape[:2]
        y, x = rng.randint(70, height - size[0] - 10), rng.randint(20, width - size[1] - 20)
        screen[y - 65 : y + size[0] + 8, x - 15 : x + size[1] + 15] = colour(rng, 225)
        screen[y - 65 : y - 35, x - 15 : x + size[1] + 15] = colour(rng, 40, 200)
        for line in range(-12, size[0], 24):
            write(screen, " ".join(f"{rng.getrandbits(20):x}" for _ in range(size[1] // 75)), x, y + line, 14)
    screen[y : y + size[0], x : x + size[1]] = content
    if rng.random() < 0.5:
        screen = cv2.imdecode(cv2.imencode(".jpg", screen, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)])[1], 1)
    return screen, x, y


def game_desktop(seed, skin=None, sizes=None):
    """A screenshot, the grid's region in it, and the board."""
    rng = random.Random(f"desktop {seed}")
    skin = skin or RandomSkin(seed)
    sizes = sizes or deal(rng, skin.board)
    screen, x, y = desktop(rng, skin.draw(sizes))
    return screen, skin.grid_at(x, y), sizes


def cut_desktop(seed):
    """A classic board with one or two outer lines empty, or hidden by a window that may have the page's colour."""
    rng, skin, layout = random.Random(f"cut {seed}"), RandomSkin(seed), Layout()
    turns, lines, sizes = rng.randrange(4), rng.choice([1, 1, 2]), np.reshape(deal(rng), layout)
    if is_empty := rng.random() < 0.5:
        np.rot90(sizes, turns)[:lines] = 0
    sizes = tuple(sizes.ravel().tolist())
    picture = skin.draw(sizes)
    if not is_empty:
        depth = round(skin.pitch * (0.5 + lines + rng.choice([-0.06, 0, 0.04])))
        np.rot90(picture, turns)[:depth] = rng.choice([picture[0, 0].copy(), colour(rng, 200)])
    screen, x, y = desktop(rng, picture)
    return screen, skin.grid_at(x, y), sizes


def gameless_desktop(seed):
    rng = random.Random(f"gameless {seed}")
    kind, pitch = LOOK_ALIKES[seed % len(LOOK_ALIKES)], rng.randint(40, 110)
    count = {"calendar": 7, "draughts": 8, "bubbles": 8}.get(kind, rng.choice([6, 6, 7]))
    picture = np.full((count * pitch, count * pitch, 3), colour(rng, 200), np.uint8)
    paint = colour(rng, 0, 160)
    for row, column in np.ndindex(count, count):
        x, y = column * pitch + pitch // 2, row * pitch + pitch // 2
        cell = picture[row * pitch : (row + 1) * pitch, column * pitch : (column + 1) * pitch]
        if kind == "icons":
            icon(rng, picture, x, y, round(pitch * 0.33))
        elif kind == "swatches" and rng.random() < 0.8:
            cv2.circle(picture, (x, y), round(pitch * rng.choice([0.3, 0.4])), colour(rng, 0, 200), -1, cv2.LINE_AA)
        elif kind == "calendar":
            cell[0], cell[:, 0] = 120, 120
            write(picture, str((row * 7 + column) % 31 + 1), x - pitch / 4, y + pitch / 8, pitch * 0.4)
        elif kind == "draughts" and (row + column) % 2:
            cell[:] = paint
            if rng.random() < 0.7:
                cv2.circle(
                    picture, (x, y), round(pitch * 0.4), rng.choice([(40, 40, 220), (240,) * 3]), -1, cv2.LINE_AA
                )
        elif kind in ("dots", "keypad", "bubbles"):
            radius = rng.choice([0.16, 0.25, 0.34, 0.43]) if kind == "bubbles" else 0.38
            cv2.circle(
                picture, (x, y), round(pitch * radius), colour(rng) if kind == "dots" else paint, -1, cv2.LINE_AA
            )
            if kind == "keypad":
                write(picture, str(rng.randrange(4)), x - pitch / 6, y + pitch / 6, pitch * 0.5, (255,) * 3)
    return desktop(rng, picture)[0]
