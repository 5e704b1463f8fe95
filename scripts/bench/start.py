"""Times `solve` of a screenshot in a new process, beside a baseline and beside importing the five big libraries.

python scripts/bench/start.py OTHER/bin/tenwater-bot
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT
from support.samples import POND

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("--picture", default=POND)
parser.add_argument("--rounds", type=int, default=11)
given = parser.parse_args()
solving = "solve", given.picture, "--budget", "0.1"
commands = {
    "imports": [sys.executable, "-c", "import cv2, numba, onnxruntime, pydantic, typer"],
    "baseline": [given.baseline, *solving],
    "this": [*BOT, *solving],
}


def seconds(command, home):
    began = time.perf_counter()
    environment = os.environ | {"XDG_CONFIG_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, capture_output=True, check=True, env=environment)
    return time.perf_counter() - began


with tempfile.TemporaryDirectory() as home:
    _, *rounds = ({name: seconds(it, home) for name, it in commands.items()} for _ in range(given.rounds + 1))
for name in commands:
    times = statistics.median(it[name] / it["imports"] for it in rounds)
    print(f"{name}: median {statistics.median(it[name] for it in rounds):.2f} s, {times:.1f} times the imports")
