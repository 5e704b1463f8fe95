"""Seeded made-up games and desktops. Seeds below 1000 are for tuning; the benchmark uses the ones above."""

import random

import cv2
import numpy as np

from tenwater_bot.vision.geometry import Region

SHAPES = ["circle", "ellipse", "teardrop", "blob", "squircle", "hexagon", "diamond"]
LOBES = [  # what most real games draw, as circles (x, y, radius): a dot, two lobes, three lobes, and a full round
    [(0, 0, 1)],
    [(0.2, -0.15, 1), (-0.65, 0.45, 0.6)],
    [(0, 0, 0.95), (0, -0.65, 0.6), (-0.58, 0.4, 0.62), (0.58, 0.4, 0.62)],
    [(0, 0, 1)],
]
BACKGROUNDS = ["flat", "gradient", "checks", "tiles", "clouds", "artwork", "stripes"]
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

    def __init__(self, seed, pitch=None):
        rng = self.rng = random.Random(seed)
        self.pitch = pitch or round(30 * (250 / 30) ** rng.random())
        self.shape, self.kind = rng.choice(SHAPES), rng.choice(BACKGROUNDS)
        self.opacity = rng.choice([1, 1, rng.uniform(0.45, 0.9)])
        self.gloss, self.shaded, self.shadow = (rng.random() < share for share in (0.6, 0.5, 0.25))
        self.rim = rng.random() < 0.5 or self.opacity < 1
        self.radii = np.linspace(rng.uniform(0.14, 0.22), rng.uniform(0.40, 0.48), 4)
        self.waves = [(rng.uniform(0, 0.09), rng.choice([2, 3, 4]), rng.uniform(0, 6)) for _ in range(4)]
        self.squash = [rng.uniform(0.78, 1) for _ in range(4)]
        self.background = self._background()
        self.colours = [self._visible()] * 4 if rng.random() < 0.7 else [self._visible() for _ in range(4)]
        extras = random.Random(f"extras {seed}")
        self.lobed, self.pulse = extras.random() < 0.35, extras.choice([0, 0, 0, 0.04])
        self.turn = extras.uniform(0, 6.3)
        self.lobed_radii = self.radii[3] * np.array([0.4, extras.uniform(0.68, 0.8), extras.uniform(0.88, 1), 1])

    def _visible(self):
        mean = self.background.mean(axis=(0, 1))
        while True:
            paint = colour(self.rng)
            if np.linalg.norm(mean - paint) > 140 and max(paint) > 150:
                return paint

    def _background(self):
        rng, pitch, side = self.rng, self.pitch, 7 * self.pitch
        base = np.array(rng.choice([colour(rng), colour(rng, 200), colour(rng, 0, 70)]))
        near = tuple(np.clip(base + rng.choice([-1, 1]) * rng.randint(12, 35), 0, 255).tolist())
        picture = np.full((side, side, 3), base, np.uint8)
        edges = [pitch // 2 + pitch * line for line in range(7)]
        if self.kind == "gradient":
            picture = gradient(side, side, base, (base + colour(rng)) / 2)
        elif self.kind in ("clouds", "artwork"):
            picture = artwork(rng, side, side, pitch * (0.3 if self.kind == "clouds" else rng.uniform(0.01, 0.06)))
        elif self.kind == "stripes":
            for start in range(-side, side, round(pitch * rng.uniform(0.3, 0.9))):
                cv2.line(picture, (start, 0), (start + side, side), near, max(1, pitch // 8), cv2.LINE_AA)
        for row, column in np.ndindex(6, 6):
            gap = max(1, pitch // 20) * (self.kind == "tiles")
            if self.kind == "tiles" or (self.kind == "checks" and (row + column) % 2):
                picture[edges[row] + gap : edges[row + 1] - gap, edges[column] + gap : edges[column + 1] - gap] = near
        ink, width = colour(rng), max(1, pitch // rng.choice([25, 60]))
        self.lines = rng.choice([[], edges, [edges[0], edges[-1]]])
        for at in self.lines:
            cv2.line(picture, (at, edges[0]), (at, edges[-1]), ink, width)
            cv2.line(picture, (edges[0], at), (edges[-1], at), ink, width)
        return picture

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

    def draw(self, sizes, moment=0):
        """The board with half a cell round it. Drops that pulse do so each at its own phase."""
        picture = self.background.copy()
        for position, size in enumerate(sizes):
            top, left = (self.pitch // 2 + self.pitch * index for index in divmod(position, 6))
            if size:
                swell = 1 + self.pulse * np.sin(moment + 2.4 * position + np.array([0, 1]))
                self._paint(picture[top : top + self.pitch, left : left + self.pitch], size, swell)
        return picture


def made_to_order(lines="grid", **look):
    """Blue circles in 60 px cells on a plain page, with "grid" lines, a "frame" or neither; and any other changes."""
    skin = RandomSkin(0, 60)
    plain = {"shape": "circle", "opacity": 1, "shaded": False, "shadow": False, "lobed": False, "pulse": 0}
    sizes = {"radii": (0.16, 0.26, 0.35, 0.44), "lobed_radii": (0.17, 0.32, 0.42, 0.44)}
    vars(skin).update(plain | sizes | {"colours": [(220, 140, 40)] * 4} | look)
    skin.background = np.full((420, 420, 3), 245, np.uint8)
    for at in {"grid": range(30, 391, 60), "frame": (30, 390), None: ()}[lines]:
        skin.background[at, 30:391] = skin.background[30:391, at] = 150
    return skin


def sparse_deal(rng, drops):
    """A board in mid-game."""
    sizes = rng.choices([1, 2, 3, 4], k=drops) + [0] * (36 - drops)
    rng.shuffle(sizes)
    return tuple(sizes)


def deal(rng):
    """A fresh level: at most 14 empty cells, and every size."""
    sizes = [1, 2, 3, 4] + [0] * rng.randint(0, 14)
    sizes += rng.choices([1, 2, 3, 4], [2, 3, 3, 2], k=36 - len(sizes))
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
    skin, sizes = skin or RandomSkin(seed), sizes or deal(rng)
    screen, x, y = desktop(rng, skin.draw(sizes))
    return screen, Region(x + skin.pitch // 2, y + skin.pitch // 2, 6 * skin.pitch, 6 * skin.pitch), sizes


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
