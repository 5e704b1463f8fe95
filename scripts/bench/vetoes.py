"""Switches each veto of the recogniser off in turn, and counts the wrong boards that it keeps out."""

import argparse
import collections
import contextlib
import functools
import multiprocessing
import os
import sys
from pathlib import Path
from unittest import mock

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import cv2
import numpy as np

from support.alterations import BUSY, COVERS, READABLE
from support.cases import TRAPS, Case, files, outcome, spoilt
from support.readers import reader
from tenwater_bot.vision import locate, occlusion, thresholds
from tenwater_calibration.discover import drops, empties, extent, grid, labels
from tenwater_calibration.discover.align import Surroundings

OFF = {
    "MIN_OUTSIDE_DROPS": 99, "MIN_EXPLAINED_EMPTY": -99, "MIN_CONFIDENCE": 0, "MIN_PARTIAL_SKIN_SCORE": 0,
    "MAX_MARK_PIXELS": 999, "MIN_DROPLET_PIXELS": 999, "MAX_HIDDEN_CENTRE": 9, "MIN_PARTIAL_SCORE": 9,
    "MIN_BOX_AREA": 99, "MIN_POINTER_LIKENESS": 9, "MAX_DIMMED_LEVEL": 0, "MAX_STRAIGHTNESS": 9,
    "MIN_LEFTOVER_EVIDENCE": 99, "MAX_COLOUR_SPREAD": 999, "MAX_STRAY_PAINT": 9, "MIN_TWIN_CLOSURE": 0,
    "MIN_BIGGEST_RADIUS": 0, "MIN_REPEATED_ENERGY": 999, "MIN_BETTER_FIT": 0, "MAX_OFF_CENTRE_CELLS": 9,
}  # fmt: skip

# Slow steps, each done once for a picture. The last two depend on a veto, and are done once for each setting of it.
SLOW = [
    (grid, "lattices"), (grid, "squares"), (grid, "Surroundings"), (grid, "is_framed"), (extent, "is_framed"),
    (extent, "_drops_around"), (drops, "fine_cells"), (empties, "trace"), (labels, "learn_skin"),
    (locate, "lattices"), (locate, "_similar_regions"), (Surroundings, "lattice"), (Surroundings, "refined"),
    (Surroundings, "centring"), (Surroundings, "repeats"), (drops, "field_of"), (drops, "contrast_of"),
    (drops, "group", "MAX_STRAIGHTNESS"), (occlusion, "find_pointer", "MIN_POINTER_LIKENESS"),
]  # fmt: skip


def key_of(value):
    if isinstance(value, np.ndarray):
        return value.shape, value.ravel()[:: 1 + value.size // 20_000].tobytes()
    if isinstance(value, list):
        return tuple(map(key_of, value)) if hasattr(value[0], "members") else None
    return (
        key_of(value.warp) if hasattr(value, "warp") else key_of(value.members) if hasattr(value, "members") else value
    )


def remembered(function, vetoes):
    results = {}

    def cached(*arguments, **options):
        key = (*map(key_of, arguments), *options.items(), *(getattr(thresholds, it) for it in vetoes))
        if key not in results:
            results[key] = function(*arguments, **options)
        return results[key]

    return cached


def changes(job):
    """What a picture that is refused comes to without each veto. Vetoes are tried in halves, since most do nothing."""
    case, learnt_from, lacking = job
    picture, _, sizes = case.load()
    profiles = [learnt_from.profile(lacking)] if learnt_from else []

    @functools.cache
    def without(names):
        with mock.patch.multiple(thresholds, MIN_CONTRAST=thresholds.MIN_CONTRAST, **{it: OFF[it] for it in names}):
            return outcome(reader(*profiles, live=not case.spoiler).find(picture), sizes)

    def search(names):
        if without(names) == "refused":
            return []
        half = len(names) // 2
        return search(names[:half]) + search(names[half:]) if half else [(names[0], without(names), str(case))]

    with contextlib.ExitStack() as stack:
        for owner, name, *vetoes in SLOW:
            stack.enter_context(mock.patch.object(owner, name, remembered(getattr(owner, name), vetoes)))
        return search(tuple(OFF)) if without(()) == "refused" else []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", help="more pictures, each folder with a truth.json")
    parser.add_argument("--seeds", type=int, default=100)
    given = parser.parse_args()
    deals, sparse, gameless = ([Case(it, n) for n in range(given.seeds)] for it in ("deal", "sparse", "gameless"))
    real = list(files(given.folders))
    placed = [case for case in real if case.region and case.board]
    covered = spoilt(deals + placed, COVERS)
    altered = spoilt(deals + placed * 3, READABLE)
    jobs = [(case, None, None) for case in (*TRAPS, *sparse, *gameless, *real, *covered, *altered)]
    jobs += [(case, case, None) for case in spoilt(placed, COVERS) + spoilt(placed, BUSY)]
    jobs += [(case, case, case.source % 5) for case in deals + spoilt(deals, COVERS + BUSY)]
    jobs += [(case, deal, 0) for case, deal in zip(gameless, deals, strict=True)]
    counts = collections.defaultdict(list)
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=[1]) as pool:
        for found in pool.imap_unordered(changes, jobs):
            for name, result, case in found:
                counts[name, result == "wrong"].append(case)
    print(f"{len(jobs)} pictures. By veto: wrong boards kept out, right boards lost")
    for name in OFF:
        print(f"{name:24} {len(counts[name, True]):3} {len(counts[name, False]):3}  {counts[name, True][:2]}")


if __name__ == "__main__":
    main()
