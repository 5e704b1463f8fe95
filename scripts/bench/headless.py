"""Plays the real ten-drops logic with perfect sight, at full speed and with no window. See docs/benchmarks.md."""

import argparse
import os
import random
import statistics
import sys
from pathlib import Path
from unittest import mock

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
import pygame
from ten_drops.game import Game

from support.ten_drops_game import board_of
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import TEN_DROPS
from tenwater_bot.game.simulator import click
from tenwater_bot.learning.timings import rivals_of
from tenwater_bot.solver.search import search

START = (660, 425)


class Player:
    """Stands in for the event queue and the pointer. It keeps a plan while the game follows it."""

    def __init__(self, game, budget, last_level):
        self.game, self.budget, self.last_level = game, budget, last_level
        self.pointer, self.tanks, self.plan, self.predicted = None, {}, [], None

    def events(self):
        game = self.game
        if self.pointer is None:
            return self.press(START)
        self.tanks.setdefault(game.level, game.hp)
        game.run = game.start_game and game.level < self.last_level
        if game.droplets or any(drop.action_type != "static" for drop in game.drops):
            return []
        if game.notifications:
            self.plan = []
            return self.press(self.pointer)
        board = Board.parse(board_of(game))
        if not self.plan or board != self.predicted:
            self.plan = list(search(board, TEN_DROPS, game.hp, self.budget, others=rivals_of(TEN_DROPS)).clicks)
        cell = self.plan.pop(0)
        self.predicted = click(board, cell, TEN_DROPS)[0]
        return self.press((90 * cell.column - 15, 90 * cell.row - 15))

    def press(self, point):
        self.pointer = point
        return [pygame.event.Event(pygame.MOUSEBUTTONDOWN)]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--games", type=int, default=20)
parser.add_argument("--level", type=int, default=100)
parser.add_argument("--budget", type=float, default=0.1)
given, gains, ends = parser.parse_args(), [], []
pygame.display.get_surface().set_clip(0, 0, 1, 1)  # drawing is most of the game's work
for seed in range(given.games):
    random.seed(seed)
    game = Game()
    player, game.clock = Player(game, given.budget, given.level), mock.Mock(tick=lambda _: None)
    pygame.event.get, pygame.mouse.get_pos = player.events, lambda player=player: player.pointer
    pygame.display.update = pygame.quit = lambda: None
    game.start()
    print(f"seed {seed}: level {game.level}, tank {game.hp}, lowest at a deal {min(player.tanks.values())}", flush=True)
    if game.level >= given.level:
        ends.append(player.tanks[given.level])
        gains.append((ends[-1] - player.tanks[10]) / (given.level - 10))
print(f"{len(ends)} of {given.games} reached level {given.level}, with {statistics.mean(ends):.0f} drops on average")
print(f"tank gained per level from level 10: {statistics.mean(gains):.2f} (least {min(gains):.2f})")
