"""Times `replay`, with a report, on 100 and on 1,000 screenshots of the practice game."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

SHOTS = sorted((Path(__file__).parents[2] / "fixtures" / "screenshots").glob("*.png"))
SHOTS = [shot for shot in SHOTS if "-" not in shot.name]  # one board per skin

for count in (100, 1000):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):  # in runs of one screenshot, as one game after another would come
            Path(folder, f"{number}.png").symlink_to(SHOTS[number * len(SHOTS) // count].absolute())
        command = ["tenwater-bot", "replay", folder, "--budget", "0", "--report", f"{folder}/report.html", "--json"]
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"XDG_CONFIG_HOME": folder})
        peak = os.wait4(process.pid, 0)[2].ru_maxrss >> 10
        print(f"{count} screenshots: {time.perf_counter() - began:.1f} s, peak memory {peak} MB")
