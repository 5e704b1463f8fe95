"""Times reading and a search of fixed size on 6x6 boards, with this source and with a baseline's, by turns.

Each picture or board counts with its fastest try, since other work on a machine only ever adds time.
python scripts/bench/paired.py OTHER_CHECKOUT
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

ROOT = Path(__file__).parents[2]
SHOTS = [ROOT / "fixtures" / "screenshots" / f"{skin}.png" for skin in ("pond", "garden", "neon", "paper")]


def fastest(work, item, tries):
    """Milliseconds."""
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        work(item)
        times.append(time.perf_counter() - began)
    return 1000 * min(times)


def measure():
    """Time the source that is on the path."""
    from tenwater_bot.api import Board, Reader
    from tenwater_bot.game.rules import TEN_DROPS, TICK
    from tenwater_bot.solver.beam import Beam
    from tenwater_bot.solver.prover import Prover

    readers, rng = {shot: Reader() for shot in SHOTS}, random.Random(1)
    boards = [Board.random(rng) for _ in range(10)]
    assert all(reader.read(shot).board for shot, reader in readers.items())
    read_at = next(it.read_at for name, it in sys.modules.items() if "tenwater" in name and hasattr(it, "read_at"))
    frames = [(cv2.imread(str(shot)), it._last.grid.region, it._last.profile) for shot, it in readers.items()]
    jobs = {
        "read an unknown game": (lambda shot: Reader().read(shot), SHOTS, 3),
        "read the next picture of a game": (lambda shot: readers[shot].read(shot), SHOTS, 5),
        "read a frame in play": (lambda frame: read_at(*frame), frames, 100),
        "beam, tick": (lambda it: Beam(it, TICK, 99).sweep(500, math.inf), boards, 3),
        "beam, ten-drops": (lambda it: Beam(it, TEN_DROPS, 99).sweep(200, math.inf), boards, 3),
        "proof": (lambda it: Prover(it, TICK, 4, 1).run(-1, math.inf, lambda: False), boards, 3),
    }
    print(json.dumps({name: [fastest(work, it, tries) for it in items] for name, (work, items, tries) in jobs.items()}))


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", type=Path, nargs="?", help="with none, only this source is timed, once")
parser.add_argument("--pairs", type=int, default=4)
given = parser.parse_args()
if not given.baseline:
    sys.exit(measure())
with tempfile.TemporaryDirectory() as config:

    def timed(root):
        paths = os.pathsep.join(str(root / it) for it in ("bot", "calibration"))
        env = os.environ | {"PYTHONPATH": paths, "XDG_CONFIG_HOME": config, "ORT_DISABLE_TELEMETRY": "1"}
        return json.loads(subprocess.check_output([sys.executable, __file__], env=env))

    pairs = [(timed(given.baseline), timed(ROOT)) for _ in range(given.pairs)]
for name in pairs[0][0]:
    then, now = (np.min([pair[side][name] for pair in pairs], axis=0).mean() for side in (0, 1))
    print(f"{name}: baseline {then:.1f} ms, this {now:.1f} ms, {now / then - 1:+.0%}", flush=True)
