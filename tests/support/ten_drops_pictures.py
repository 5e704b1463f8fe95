"""Pictures of the PyPI game, drawn by its own code with no window. They are made afresh, since its art is not ours."""

import contextlib
import os
from unittest import mock

import numpy as np

from tenwater_bot.vision.geometry import Grid

GRID = Grid(30, 30, 540, 540)


def ten_drops_picture(sizes):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame
    from ten_drops.drop import Drop
    from ten_drops.game import Game

    game = Game()
    game.start_game = True
    game.drops.empty()
    for position, size in enumerate(sizes):
        if size:
            Drop(*divmod(position, 6), size - 1, game.drops)
    with mock.patch("pygame.event.get", side_effect=[[], [], []]), contextlib.suppress(StopIteration):
        game.start()
    return np.ascontiguousarray(pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)[..., ::-1])
