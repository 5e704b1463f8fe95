"""Reads pictures of real games, each alone and with no profile, with this installation and with a baseline.

python scripts/bench/pictures.py OTHER/bin/tenwater-bot FOLDER...

A folder's truth.json lists its pictures: `file`, and any of `board`, `tank`, `scene` and the `button`'s box. Null says
that there is none. A picture whose `state` is "moving" is left out.
"""

import argparse
import collections
import functools
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT
from tenwater_bot.vision.geometry import Region


def read(command, file):
    with tempfile.TemporaryDirectory() as config:
        env = os.environ | {"XDG_CONFIG_HOME": config}
        return json.loads(subprocess.run([*command, "read", file, "--json"], capture_output=True, env=env).stdout)


def verdicts(truth, seen):
    """For each thing that the picture is labelled with: whether it is there, and how it was read."""
    for key in ("board", "tank"):
        if key in truth and (key == "board" or truth[key] is not None):
            yield key, truth[key] is not None, seen[key] is not None, seen[key] == truth[key]
    if "scene" in truth:
        box, point = truth["button"], seen.get("button")
        is_right = seen.get("scene") == truth["scene"] and bool(box and point and Region(*box).contains(*point))
        yield "button", box is not None, point is not None, is_right


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("folders", nargs="+", type=Path)
given = parser.parse_args()
for folder in given.folders:
    shots = [
        it for it in json.loads((folder / "truth.json").read_text(encoding="utf-8")) if it.get("state") != "moving"
    ]
    for name, command in {"baseline": [given.baseline], "this": BOT}.items():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            readings = pool.map(functools.partial(read, command), (folder / shot["file"] for shot in shots))
        counts = collections.defaultdict(collections.Counter)
        for shot, seen in zip(shots, readings, strict=True):
            for key, exists, is_read, is_right in verdicts(shot, seen):
                counts[key].update(all=exists, right=is_read and is_right, wrong=is_read and not is_right)
        figures = (f"{key} {it['right']} of {it['all']}, {it['wrong']} wrong" for key, it in counts.items())
        print(f"{folder.name}, {name}:", "; ".join(figures), flush=True)
