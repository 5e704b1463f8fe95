"""Single clicks in the PyPI game's own code, at full speed and with no window."""

import os
import random
from unittest import mock

from tenwater_bot.game.board import Board


def play_in_ten_drops(asked):
    """The board that the game makes of each (board, cell)."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame
    from ten_drops.drop import Drop
    from ten_drops.game import Game

    from support.ten_drops_game import board_of

    game, results, rng = Game(), [], random.Random(0)

    def frames():
        """Yields each frame's events. Drops are added in random order, as the game deals them."""
        for board, cell in asked:
            game.start_game, game.hp = True, 10
            game.drops.empty()
            game.notifications.empty()
            for position in rng.sample(range(36), 36):
                if board.cells[position]:
                    Drop(*divmod(position, 6), board.cells[position] - 1, game.drops)
            pygame.mouse.get_pos = lambda cell=cell: (90 * cell.column - 15, 90 * cell.row - 15)
            yield [pygame.event.Event(pygame.MOUSEBUTTONDOWN)]
            while game.droplets:
                yield []
            results.append(Board.of([0] * 36) if game.notifications else Board.parse(board_of(game)))
        yield [pygame.event.Event(pygame.QUIT)]

    pygame.display.get_surface().set_clip(0, 0, 1, 1)  # drawing is most of the game's work
    pygame.event.get, game.clock = frames().__next__, mock.Mock()
    with mock.patch.object(pygame, "quit"):
        game.start()
    return results
