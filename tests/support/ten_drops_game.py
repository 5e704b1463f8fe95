"""The PyPI game ten-drops, with a referee that prints its state at each press.

Arguments: a seed, and optionally a board to start from in place of the first deal.
"""

import json
import random
import sys
import time

import pygame
from ten_drops.drop import Drop
from ten_drops.game import Game


def board_of(game):
    cells = [["0"] * 6 for _ in range(6)]
    for drop in game.drops:
        cells[drop.row][drop.col] = str(drop.state + 1)
    return "/".join(map("".join, cells))


def play_with_referee(game):
    real_events, rested = pygame.event.get, time.monotonic()

    def events():
        nonlocal rested
        found = real_events()
        for event in found:
            if event.type == pygame.MOUSEBUTTONDOWN:
                x, y = pygame.mouse.get_pos()
                inside = 30 <= x < 570 and 30 <= y < 570 and game.start_game
                on = "notice" if game.notifications else "cell" if inside else "restart" if x > 570 else "stray"
                busy = bool(game.droplets) or any(drop.action_type == "change" for drop in game.drops)
                press = {
                    "on": on,
                    "cell": [(y - 30) // 90 + 1, (x - 30) // 90 + 1],
                    "board": board_of(game),
                    "busy": busy,
                }
                print(
                    json.dumps(press | {"level": game.level, "tank": game.hp, "waited": time.monotonic() - rested}),
                    flush=True,
                )
        if game.droplets or game.notifications or any(drop.action_type != "static" for drop in game.drops):
            rested = time.monotonic()
        return found

    pygame.event.get = events
    game.start()


def start_from(game, board):
    def place():
        del game._init_grid  # later levels are dealt as usual
        for position, size in enumerate(map(int, board.replace("/", ""))):
            if size:
                Drop(*divmod(position, 6), size - 1, game.drops)

    game._init_grid = place


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    game = Game()
    if sys.argv[2:]:
        start_from(game, sys.argv[2])
    play_with_referee(game)
