"""Plays a real game by pixels and mouse under Xvfb, with an empty config folder, and prints the referee's verdict.

python scripts/bench/live.py ten-drops --levels 50
python scripts/bench/live.py ten-drops --started --levels 10 --hint      # a scripted player follows the rings
python scripts/bench/live.py garden --levels 10 --disturb
python scripts/bench/live.py FOLDER --levels 30      # a copy of BUPT's, dxalh's or zhnaglei's game, or of sds
"""

import argparse
import json
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import parse_qsl

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.desk import Desk
from support.games import TenDrops, WebGame, judge
from support.player import Player, judge_hints

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("game", help="ten-drops, a practice skin, or a folder")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--started", action="store_true", help="press the START of ten-drops before the bot runs")
parser.add_argument("--page", default="", help="more options of the practice game, as in its address")
parser.add_argument("--disturb", action="store_true", help="move and zoom the browser in mid-game")
parser.add_argument("--keep", type=Path, help="an empty folder for the profile, the recording and a last screenshot")
given, for_the_bot = parser.parse_known_args()


def megabytes(process):
    """The most memory that a process has had so far."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(peak[1]) >> 10 if peak else 0


with tempfile.TemporaryDirectory() as scratch, Desk(given.keep or scratch) as desk:
    if given.game == "ten-drops":
        game = TenDrops(desk, given.seed, title=not given.started)
    elif Path(given.game).is_dir():
        game = WebGame(desk, given.game, seed=given.seed)
    else:
        game = WebGame(desk, skin=given.game, seed=given.seed, **dict(parse_qsl(given.page)))
    bot, memory = desk.bot("run", "--yes", *for_the_bot), []
    if given.disturb:
        bot.until_clicks(9)
        desk.xdotool("windowmove", game.window, 310, 45)
        bot.until_clicks(20)
        game.keys("ctrl+minus", "ctrl+minus", "ctrl+minus")
    if "--hint" in for_the_bot:
        player = Player(desk, game)
        player.play(bot, seconds=3600)
    while bot.process.poll() is None:
        memory.append(megabytes(bot.process))
        time.sleep(1)
    desk.screenshot(desk.home / "last.png")
    print(bot.errors, *(note["text"] for note in bot.of("note")), bot.events[-1], sep="\n", file=sys.stderr)
    (desk.home / "presses.json").write_text(json.dumps(game.presses))
    (desk.home / "events.json").write_text(json.dumps(bot.events))
    waits = [seen["waits"] for seen in bot.of("seen") if seen["waits"]] or [{}]
    parts = {name: statistics.median(wait[name] for wait in waits) for name in waits[0]}
    peaks = [max(memory[start : start + 300]) for start in range(0, len(memory), 300)]
    verdict = judge_hints(game, bot, player) if "--hint" in for_the_bot else judge(game, bot)
    print(json.dumps(verdict | {"median parts": parts, "peak MB per 5 minutes": peaks}))
