"""Times `replay`, with a report, on screenshots of the practice game, with this installation and with a baseline.

python scripts/bench/replay.py OTHER/bin/tenwater-bot
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import BOT

SHOTS = sorted((Path(__file__).parents[2] / "fixtures" / "screenshots").glob("*.png"))
SHOTS = [shot for shot in SHOTS if "-" not in shot.name]  # one board per skin


def replay(command, count):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):  # in runs of one screenshot, as one game after another would come
            Path(folder, f"{number}.png").symlink_to(SHOTS[number * len(SHOTS) // count].absolute())
        command = [*command, "replay", folder, "--budget", "0", "--report", f"{folder}/report.html", "--json"]
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"XDG_CONFIG_HOME": folder})
        _, status, usage = os.wait4(process.pid, 0)
        return (
            f"{time.perf_counter() - began:.1f} s, peak memory {usage.ru_maxrss >> 10} MB, "
            f"exit code {os.waitstatus_to_exitcode(status)}"
        )


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("baseline", help="the other installation's command")
parser.add_argument("--counts", type=int, nargs="+", default=[100, 1000])
given = parser.parse_args()
for name, command in {"baseline": [given.baseline], "this": BOT}.items():
    subprocess.run([*command, "solve", "preset1"], capture_output=True, check=True)  # compiles, if need be
    for count in given.counts:
        print(f"{count} screenshots, {name}: {replay(command, count)}", flush=True)
