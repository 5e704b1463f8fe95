"""The PyPI game ten-drops, with a referee that prints its state at each press, and where its notice is.

Arguments: a seed, and optionally a board and a tank with which every game starts.
"""

import json
import random
import sys
import time

import pygame
from ten_drops.button import StartButton
from ten_drops.drop import Drop
from ten_drops.game import Game


def board_of(game):
    cells = [["0"] * 6 for _ in range(6)]
    for drop in game.drops:
        cells[drop.row][drop.col] = str(drop.state + 1)
    return "/".join(map("".join, cells))


def play_with_referee(game):
    real_events, rested, had_notice = pygame.event.get, time.monotonic(), False
    ticked, animated = rested, 0  # the seconds in which a droplet flew or a drop grew

    def events():
        nonlocal rested, had_notice, ticked, animated
        busy = bool(game.droplets) or any(drop.action_type == "change" for drop in game.drops)
        ticked, animated = time.monotonic(), animated + busy * (time.monotonic() - ticked)
        if had_notice != bool(game.notifications):
            had_notice = not had_notice
            print(json.dumps({"notice": (300, 300) if had_notice else None}), flush=True)
        found = real_events()
        for event in found:
            if event.type == pygame.MOUSEBUTTONDOWN:
                x, y = pygame.mouse.get_pos()
                inside = 30 <= x < 570 and 30 <= y < 570 and game.start_game
                on_start = any(isinstance(it, StartButton) and it.rect.collidepoint(x, y) for it in game.buttons)
                on_notice = any(it.rect.collidepoint(x, y) for it in game.notifications)
                on = "start" if on_start else "notice" if on_notice else "cell" if inside else "stray"
                press = {
                    "on": on,
                    "cell": [(y - 30) // 90 + 1, (x - 30) // 90 + 1],
                    "board": board_of(game),
                    "busy": busy,
                    "playing": game.start_game,
                    "score": game.score,
                    "time": ticked,
                    "animated": animated,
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


def start_from(game, board, tank=10):
    deal = game._init_grid

    def place():
        if game.level > 1:
            return deal()
        game.hp = int(tank)
        for position, size in enumerate(map(int, board.replace("/", ""))):
            if size:
                Drop(*divmod(position, 6), size - 1, game.drops)
        return None

    game._init_grid = place


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    game = Game()
    if sys.argv[2:]:
        start_from(game, *sys.argv[2:])
    play_with_referee(game)
