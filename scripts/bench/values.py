"""Holds every cell's value from `solve --values` to a whole `solve` of the board that its click leaves.

python scripts/bench/values.py [BOARDS]
"""

import random
import sys
import time
from collections import Counter

from tenwater_bot import api
from tenwater_bot.game.deals import deal

TANK, BUDGET_S = 99, 2
count, rng = int(sys.argv[1]) if sys.argv[1:] else 5, random.Random(0)
api.solve("preset1")  # which loads the solver
for kind, make in ("uniform", lambda: api.Board.random(rng)), ("sparse", lambda: deal(9, rng)):
    tally = Counter()
    for board in (make() for _ in range(count)):
        began = time.perf_counter()
        found = api.values(board, "tick", TANK, BUDGET_S)
        tally["seconds for the values"] += time.perf_counter() - began
        for cell, value, is_proven in zip(board.shape.all_cells(), found.values, found.proven, strict=True):
            began, moved = time.perf_counter(), api.simulate(board, [cell], "tick", TANK)
            net = moved.tank - TANK + api.solve(moved.board, "tick", moved.tank, BUDGET_S).net
            tally["seconds for a solve of each cell"] += time.perf_counter() - began
            tally["the same" if value == net else "higher" if value > net else f"{net - value} lower"] += 1
            tally["proven"] += is_proven
    print(kind, {name: round(number, 1) for name, number in sorted(tally.items())}, flush=True)
