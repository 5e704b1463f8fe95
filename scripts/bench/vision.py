"""Scores reading on made-up desktops and on real pictures, and times it. See docs/benchmarks.md."""

import argparse
import collections
import multiprocessing
import os
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import cv2
import numpy as np

from support.alterations import COVERS, READABLE
from support.cases import Case, files, outcome, spoilt
from support.readers import reader
from support.skins import RandomSkin, game_desktop
from tenwater_bot.reading.finder import find_anywhere, read_at
from tenwater_bot.vision.geometry import Region

COUNTS = {"deals": 200, "sparse": 1000, "covered": 1000, "gameless": 300, "shaped": 300, "numbered": 200, "cut": 300}


def as_run_would(case):
    picture, _, sizes = case.load()
    return outcome(reader(live=True).find(picture), sizes)


def with_earlier_profile(case):
    """The profile is of another deal. Four in five lack a size, as after a start in mid-game."""
    picture, _, sizes = case.load()
    profile = replace(case, kind="deal").profile(lacking=case.source % 5)
    return outcome(reader(profile, live=True).find(picture), sizes)


def without_and_with_profile(case):
    picture, _, sizes = case.load()
    none, own = (outcome(it.find(picture), sizes) for it in (reader(), reader(case.profile())))
    return f"{none} with no profile, {own} with one"


def score(title, judge, cases):
    results = collections.defaultdict(list)
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=[1]) as pool:
        for case, result in zip(cases, pool.imap(judge, cases, 4), strict=True):
            results[result].append(str(case))
    print(f"{title}: {len(cases)}")
    for result, names in sorted(results.items()):
        print(f"  {result}: {len(names)}", names if "wrong" in result or len(names) < 12 else "", flush=True)


def accuracy(first, kinds, judge):
    for kind in kinds:
        cases = [Case("deal" if kind in ("deals", "covered") else kind, first + n) for n in range(COUNTS[kind])]
        score(kind, judge, spoilt(cases, COVERS) if kind == "covered" else cases)


def altered(folders):
    """Every well-filled board in these folders, spoilt in every way that leaves it readable."""
    full = [case for case in files(folders) if case.region and case.board and case.board.count("0") <= 18]
    score("altered", without_and_with_profile, spoilt([case for case in full for _ in READABLE], READABLE))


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
        if profile := timed("find an unknown game", reader().find, picture).profile:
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["accuracy", "altered", "speed"])
    parser.add_argument("folders", nargs="*", help="for `altered`: pictures with a truth.json")
    parser.add_argument("--first", type=int, default=90_000, help="the first seed; lower ones were used for tuning")
    parser.add_argument("--only", choices=COUNTS, action="append", help="for `accuracy`: one kind of desktop")
    parser.add_argument("--profile", action="store_true", help="for `accuracy`: read with a profile of another deal")
    given = parser.parse_args()
    if given.part == "accuracy":
        accuracy(given.first, given.only or COUNTS, with_earlier_profile if given.profile else as_run_would)
    elif given.part == "altered":
        altered(given.folders)
    else:
        speed(given.first)
