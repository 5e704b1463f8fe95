"""Plays `ten-drops` with hints, leaves them now and then, and holds the app's review to the game's own boards.

python scripts/bench/review.py --seed 1 [--rules ten-drops]

The referee is a long `solve` before and after each click that left the hint, under the game's true rules.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support.app import ask
from support.desk import Desk
from support.games import TenDrops
from tenwater_bot import api

RULES, REFEREE_S, MISTAKES = "ten-drops", 10, 3

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--seed", type=int, default=1)
given, for_the_bot = parser.parse_known_args()
rng = random.Random(given.seed)


def own_move(hint, is_mistake):
    """Return a drop that the hint does not name, and that seems to cost something, or nothing."""
    board, costs = api.parse_board(hint["board"]), api.values(hint["board"], RULES, hint["count"]).costs
    cells = zip(board.shape.all_cells(), costs, strict=True)
    fitting = [it for it, cost in cells if board[it] and cost is not None and (cost > 0) == is_mistake]
    return rng.choice([it for it in fitting if list(it) not in hint["plan"]] or [None])


def true_cost(press):
    moved = api.simulate(press["board"], [press["cell"]], RULES, press["tank"])
    before = press["tank"] + api.solve(press["board"], RULES, press["tank"], REFEREE_S).net
    return max(0, before - moved.tank - api.solve(moved.board, RULES, moved.tank, REFEREE_S).net)


with tempfile.TemporaryDirectory() as folder, Desk(folder) as desk:
    game = TenDrops(desk, given.seed)
    bot, (left, top) = desk.bot("run", "--hint", "--levels", 5, *for_the_bot), desk.origin(game.window)
    hints, own = 0, {}  # whether each click that left the hint was meant as a mistake, by its number
    while bot.process.poll() is None:
        time.sleep(0.2)
        if point := game.notice_button():
            desk.xdotool("sleep", 1, "mousemove", *point, "sleep", 0.1, "click", 1, "sleep", 0.5)
        elif len(seen := bot.of("seen")) > hints:
            hint, is_mistake = seen[-1], sum(own.values()) < min(MISTAKES, len(bot.of("cleared")) + 1)
            if cell := hints % 2 and own_move(hint, is_mistake):
                own[hints] = is_mistake
            row, column = cell or hint["click"]
            place = left + 90 * column - 15, top + 90 * row - 15
            desk.xdotool(
                "mousemove", *place, "sleep", 0.7, "click", 1, "sleep", 0.2, "mousemove", left + 400, top + 590
            )
            hints += 1
    bot.finish()
    app = desk.bot("app", "--no-open")
    app.until(lambda: app.events)
    url = app.events[0]["url"]
    key = json.loads(ask(url, "/TOKEN/api/games")[1])["games"][0]["key"]
    review = json.loads(ask(url, f"/TOKEN/api/games/{key}")[1])

presses = [press for press in game.presses if press["on"] == "cell"]
truth = {presses[at]["board"]: true_cost(presses[at]) for at in own}
called = {it["board"]: it["cost"] for it in review["mistakes"]}
verdicts = {it["board"]: it["verdict"] for it in review["mistakes"]}
print(
    review["grades"],
    review["runs"][0]["basis"],
    *(it["verdict"] for it in review["mistakes"]),
    sep="\n",
    file=sys.stderr,
)
verdict = {
    "clicks": len(presses),
    "true costs": [cost for cost in truth.values() if cost],
    "found at that cost": sum(called.get(move) == cost for move, cost in truth.items()),
    "that name the click": sum("{},{}".format(*it["cell"]) in verdicts.get(it["board"], "") for it in presses),
    "good moves that left the hint": list(truth.values()).count(0),
    "good moves called mistakes": sum(not truth.get(move) for move in called),
}
print(json.dumps(verdict))
