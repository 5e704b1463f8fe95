"""Scores finding a game with no profile on made-up desktops, and times reading and finding. See docs/benchmarks.md."""

import argparse
import collections
import os
import statistics
import sys
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import cv2
import numpy as np

from support.skins import RandomSkin, game_desktop, gameless_desktop
from tenwater_bot.play.reader import Reader, find_anywhere, read_at
from tenwater_bot.vision.geometry import Region
from tenwater_calibration.discover.grid import discover_profile


def accuracy(first, games, gameless):
    results = collections.defaultdict(list)
    for seed in range(first, first + games):
        picture, region, sizes = game_desktop(seed)
        reading = Reader([], discover_profile).find(picture)
        exact = reading.board and reading.board.cells == sizes and region.near(reading.grid.region, 0.1)
        results["read exactly" if exact else "read wrongly" if reading.board else "refused"].append(seed)
    for seed in range(first, first + gameless):
        imagined = Reader([], discover_profile).find(gameless_desktop(seed)).board
        results["no game, but a board was read" if imagined else "no game, no board"].append(seed)
    for name, seeds in results.items():
        print(f"{name}: {len(seeds)}", seeds if len(seeds) < 20 else "")


def speed(first):
    times = collections.defaultdict(list)

    def timed(name, work, *arguments, **options):
        began = time.perf_counter()
        result = work(*arguments, **options)
        times[name].append(1000 * (time.perf_counter() - began))
        return result

    for seed in range(first, first + 30):
        skin = RandomSkin(seed, pitch=90)
        (picture, _, _), (other, region, sizes) = (game_desktop(n, skin) for n in (seed, seed + 500))
        picture, other = (
            np.pad(it, ((0, 1080 - len(it)), (0, 1920 - len(it[0])), (0, 0)), "edge") for it in (picture, other)
        )
        if profile := timed("find an unknown game", Reader([], discover_profile).find, picture).profile:
            timed("find a known game", find_anywhere, other, profile)
            timed("read a located board", read_at, other, region, profile)
            x, y, side, _ = Region(*region).rounded
            drops = [other[y + at // 6 * 90 :, x + at % 6 * 90 :][:90, :90] for at in map(sizes.index, (1, 2, 3, 4))]
            for name, area in (("board", other[y : y + side, x : x + side]), ("screen", other)):
                timed(f"baseline: matchTemplate of 4 drops over the {name}, one size", plain_matching, area, drops)
    for name, taken in times.items():
        print(f"{name}: median {statistics.median(taken):.1f} ms, slowest {max(taken):.1f} ms of {len(taken)}")


def plain_matching(area, drops):
    return [cv2.matchTemplate(area, drop, cv2.TM_CCOEFF_NORMED) for drop in drops]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("part", choices=["accuracy", "speed"])
parser.add_argument("--first", type=int, default=1000, help="the first seed; those below 1000 were used for tuning")
given = parser.parse_args()
if given.part == "accuracy":
    accuracy(given.first, 200, 100)
else:
    speed(given.first)
