"""Switches each veto of the recogniser off in turn, and counts the wrong boards that it keeps out.

A veto that keeps no wrong board out stays only if a test has a picture that needs it. There are two exceptions:
MAX_STRAIGHTNESS keeps some sparse boards from being refused, and MAX_OFF_CENTRE_CELLS's test passes without it.
"""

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
from tenwater_bot.vision import thresholds
from tenwater_bot.vision.board import boxes, matcher, occlusion, pointer, visibility
from tenwater_bot.vision.locate import grid as locate
from tenwater_calibration.discover import drops, empties, extent, grid, grouping, labels
from tenwater_calibration.discover.align import Surroundings

# Each veto's module, and the value that switches it off.
OFF = {
    "MIN_OUTSIDE_DROPS": (extent, 99),
    "MIN_EXPLAINED_EMPTY": (locate, -99),
    "MIN_CONFIDENCE": (matcher, 0),
    "MIN_PARTIAL_SKIN_SCORE": (matcher, 0),
    "MIN_PARTIAL_SCORE": (matcher, 9),
    "MAX_MARK_PIXELS": (visibility, 999),
    "MIN_DROPLET_PIXELS": (visibility, 999),
    "MAX_HIDDEN_CENTRE": (thresholds, 9),
    "MAX_DIMMED_LEVEL": (thresholds, 0),
    "MAX_COLOUR_SPREAD": (thresholds, 999),
    "MIN_BOX_AREA": (boxes, 99),
    "MIN_POINTER_LIKENESS": (pointer, 9),
    "MAX_STRAIGHTNESS": (grouping, 9),
    "MIN_LEFTOVER_EVIDENCE": (empties, 99),
    "MAX_STRAY_PAINT": (empties, 9),
    "MIN_FOREIGN_COLOUR": (empties, 999),
    "MIN_TWIN_CLOSURE": (empties, 0),
    "MIN_REPEATED_ENERGY": (empties, 999),
    "MIN_BIGGEST_RADIUS": (grid, 0),
    "MAX_OFF_CENTRE_CELLS": (grid, 9),
}

# Slow steps, each done once for a picture. The last depends on a veto, and is done once for each setting of it.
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
        key = (*map(key_of, arguments), *options.items(), *(getattr(OFF[it][0], it) for it in vetoes))
        if key not in results:
            results[key] = function(*arguments, **options)
        return results[key]

    return cached


def changes(job):
    """What a picture comes to with each veto and without, where that differs. Vetoes are tried in halves."""
    vetoes, (case, learnt_from, lacking) = job
    picture, _, sizes = case.load()
    profiles = [learnt_from.profile(lacking)] if learnt_from else []

    @functools.cache
    def without(names):
        with contextlib.ExitStack() as stack:
            for name in names:
                stack.enter_context(mock.patch.object(OFF[name][0], name, OFF[name][1]))
            return outcome(reader(*profiles, live=not case.spoiler).find(picture), sizes)

    def search(names):
        if without(names) == without(()):
            return []
        half = len(names) // 2
        return (
            search(names[:half]) + search(names[half:]) if half else [(names[0], without(()), without(names), job[1])]
        )

    with contextlib.ExitStack() as stack:
        for owner, name, *depends_on in SLOW:
            stack.enter_context(mock.patch.object(owner, name, remembered(getattr(owner, name), depends_on)))
        return search(vetoes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", help="more pictures, each folder with a truth.json")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--only", nargs="+", choices=OFF, default=list(OFF), metavar="VETO")
    given = parser.parse_args()
    deals, sparse, gameless = ([Case(it, n) for n in range(given.seeds)] for it in ("deal", "sparse", "gameless"))
    drawn = [Case(it, n) for it in ("ten-drops sparse", "ten-drops arrow") for n in range(given.seeds)]
    real = list(files(given.folders))
    placed = [case for case in real if case.region and case.board]
    covered = spoilt(deals + placed, COVERS)
    altered = spoilt(deals + placed * 3, READABLE)
    jobs = [(case, None, None) for case in (*TRAPS, *sparse, *gameless, *drawn, *real, *covered, *altered)]
    jobs += [(case, case, None) for case in spoilt(placed, COVERS) + spoilt(placed, BUSY)]
    jobs += [(case, case, case.source % 5) for case in deals + spoilt(deals, COVERS + BUSY)]
    jobs += [(case, deal, 0) for case, deal in zip(gameless, deals, strict=True)]
    counts = collections.defaultdict(list)
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=[1]) as pool:
        for found in pool.imap_unordered(changes, [(tuple(given.only), job) for job in jobs]):
            for name, usual, result, (case, learnt_from, _) in found:
                counts[name, usual, result].append(f"{case}{' with a profile' if learnt_from else ''}")
    print(f"{len(jobs)} pictures. By veto: what a picture comes to with it and without, and how many do")
    for name in given.only:
        print(name)
        for (veto, usual, result), cases in counts.items():
            if veto == name:
                print(f"  {usual} -> {result}: {len(cases)}  {cases[:4]}")


if __name__ == "__main__":
    main()
