"""Counts steps a second on one core: the Gymnasium environment, `Game`, and `simulate` as the baseline.

Each plays random legal clicks. New games and their deals are in the time, and so is the choice of the click.
"""

import random
import statistics
import time

import gymnasium

from tenwater_bot.api import Game, simulate

SECONDS, ROUNDS = 1, 3


def stepping(env):
    rng, (_, info) = random.Random(0), env.reset(seed=0)
    while True:
        while not info["action_mask"][action := rng.randrange(len(info["action_mask"]))]:
            pass
        *_, is_lost, is_cut_off, info = env.step(action)
        if is_lost or is_cut_off:
            _, info = env.reset()
        yield


def clicking(rules):
    rng, game = random.Random(0), Game(rules, 0)
    cells = game.board.shape.all_cells()
    while True:
        game.click(rng.choice(cells))
        if game.is_over:
            game.restart(rng.getrandbits(32))
        yield


def simulating(rules):
    rng, game = random.Random(0), Game(rules, 0)
    board, tank, cells = game.board, game.tank, game.board.shape.all_cells()
    while True:
        outcome = simulate(board, [rng.choice(cells)], rules, tank)
        board, tank = outcome.board, outcome.tank
        if not (tank and board.drops):
            game.restart(rng.getrandbits(32))
            board, tank = game.board, game.tank
        yield


def rate(steps):
    next(steps)
    count, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        next(steps)
        count += 1
    return count / (time.perf_counter() - began)


for rules in "tick", "ten-drops", "sds":
    ways = {
        "simulate": simulating(rules),
        "Game.click": clicking(rules),
        "the environment": stepping(gymnasium.make("tenwater_bot.gym:TenDrops-v0", rules=rules)),
    }
    rounds = [{name: rate(steps) for name, steps in ways.items()} for _ in range(ROUNDS)]
    print(f"{rules}:", ", ".join(f"{name} {statistics.median(it[name] for it in rounds):,.0f}" for name in ways))
