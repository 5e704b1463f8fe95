"""Pictures with their true boards, for the benchmarks: made-up desktops, and folders that have a truth.json."""

import json
import random
from dataclasses import dataclass, replace
from pathlib import Path

from support import alterations, skins
from support.readers import reader
from support.ten_drops_pictures import GRID, ten_drops_picture
from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.storage.images import load_image
from tenwater_bot.vision.geometry import Grid
from tenwater_calibration.draft import Draft


@dataclass(frozen=True)
class Case:
    """`kind` is "deal", "sparse", "gameless", "ten-drops sparse" or "ten-drops arrow" with a seed, or "file".

    With a seed it may also be "shaped", for any shape; "numbered", for digits; or "cut", for a classic board with an
    edge that is empty or hidden.
    """

    kind: str
    source: object
    board: str = None
    region: tuple = None
    spoiler: str = None  # a function in `alterations`

    def __str__(self):
        return " ".join(filter(None, (getattr(self.source, "name", f"{self.kind} {self.source}"), self.spoiler)))

    def clean(self):
        """The picture, its grid and its sizes. The last two are None where there is no board."""
        if self.kind == "gameless":
            return skins.gameless_desktop(self.source), None, None
        if self.kind == "file":
            sizes = self.board and tuple(map(int, self.board.replace("/", "")))
            return load_image(self.source), self.region and Grid(*self.region), sizes
        rng = random.Random(str(self.source))
        if self.kind == "ten-drops sparse":
            sizes = Board.parse(self.board).cells if self.board else skins.sparse_deal(rng, rng.randint(2, 7))
            return ten_drops_picture(sizes), GRID, sizes
        if self.kind == "ten-drops arrow":  # that points at a drop of size 1
            sizes = skins.deal(rng)
            tip = [at + rng.uniform(-16, 16) for at in GRID.centre_of(sizes.index(1))]
            return alterations.drawn_arrow(rng, ten_drops_picture(sizes), GRID, tip), GRID, sizes
        if self.kind in ("shaped", "numbered"):
            shape = Shape(rng.randint(3, 12), rng.randint(3, 12), rng.choice([2, 3, 3, 4, 4, 4, 5, 6]))
            shape = CLASSIC if self.kind == "numbered" and rng.random() < 0.5 else shape
            skin = skins.RandomSkin(self.source, rng.randint(40, 110), shape)
            skin = skins.one_outline(skin, rng.choice(["digit", "both"])) if self.kind == "numbered" else skin
            return skins.game_desktop(self.source, skin)
        if self.kind == "cut":
            return skins.cut_desktop(self.source)
        sizes = skins.sparse_deal(rng, rng.randint(2, 14)) if self.kind == "sparse" else None
        return skins.game_desktop(self.source, sizes=sizes)

    def load(self):
        picture, region, sizes = self.clean()
        if self.spoiler:
            picture = getattr(alterations, self.spoiler)(random.Random(str(self)), picture, region)
        return picture, region, None if self.spoiler in (it.__name__ for it in alterations.BUSY) else sizes

    def profile(self, lacking=None):
        """Of the clean picture. With `lacking`, of another deal in the same skin, without that size; 0 lacks none."""
        if lacking is None:
            return Draft.of(*self.clean()).profile()
        sizes = tuple(size * (size != lacking) for size in skins.deal(random.Random(f"other {self.source}")))
        return Draft.of(*skins.game_desktop(self.source, sizes=sizes)).profile()


# Each of these gives a wrong board without one of the vetoes, or once did.
TRAPS = [
    *(Case("gameless", seed) for seed in (55, 71, 317, 10043, 10061, 90288)),
    *(Case("deal", seed) for seed in (1006, 2989, 10410, 20178, 20269, 50504)),
    *(Case("deal", seed, spoiler="window") for seed in (2174, 20612, 50504, 70777)),
    *(Case("deal", seed, spoiler="toast") for seed in (2340, 10676, 20154)),
    *(Case("deal", seed, spoiler="pointer") for seed in (40833, 60044)),
    *(Case("sparse", seed) for seed in (45, 82, 178, 678, 1152, 1381, 1543, 1845, 80088)),
    Case("ten-drops sparse", "with a lone 1", "240020/000000/003000/400001/000300/000000"),
    *(Case("ten-drops arrow", seed) for seed in (2, 11)),
    *(Case("shaped", seed) for seed in (120, 308, 526, 552, 936, 1196, 90284)),
    *(Case("cut", seed) for seed in (80, 90036)),
]


def spoilt(cases, spoilers):
    """Each case with the next of these alterations."""
    return [replace(case, spoiler=spoilers[number % len(spoilers)].__name__) for number, case in enumerate(cases)]


def files(folders):
    """Every picture at rest. One whose truth has no region gets the one that is found, if its board is read."""
    for folder in folders:
        for shot in json.loads(Path(folder, "truth.json").read_text(encoding="utf-8")):
            if shot.get("state") != "moving":
                path, region = Path(folder, shot["file"]), None if "clean" in shot else shot.get("region")
                if shot.get("board") and not region and "clean" not in shot and not shot.get("may_refuse"):
                    found = reader().find(load_image(path))
                    region = found.grid.region if str(found.board) == shot["board"] else None
                yield Case("file", path, shot.get("board"), region and tuple(region))


def outcome(reading, sizes):
    """Return "right", "wrong", "refused", or "guessed" where the true sizes are among those still held possible."""
    if not reading.board:
        return "refused"
    skin = reading.profile.skin
    ways = (dict(zip((0, *skin.sizes), (0, *way.sizes), strict=True)) for way in (skin.numbering, *skin.alternatives))
    if sizes not in (tuple(way[size] for size in reading.board.cells) for way in ways):
        return "wrong"
    return "guessed" if reading.is_guess else "right"
