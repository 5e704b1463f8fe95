"""Shows a window at X Y WIDTH HEIGHT, with some text and a button, or with the PICTURE that follows scaled to fit.

It draws the window while that is hidden, prints "ready", and shows it when its input is closed.
"""

import os
import sys

os.environ |= {"SDL_VIDEO_WINDOW_POS": ",".join(sys.argv[1:3]), "SDL_AUDIODRIVER": "dummy"}
import pygame

pygame.init()
size = [int(side) for side in sys.argv[3:5]]
screen = pygame.display.set_mode(size, pygame.HIDDEN)
screen.fill("#efefef")
font, (x, y) = pygame.font.Font(None, 28), screen.get_rect().center
screen.blit(font.render("Delete all your files?", True, "black"), (x - 100, y - 50))
pygame.draw.rect(screen, "#2266cc", (x - 50, y, 100, 40), border_radius=8)
screen.blit(font.render("Delete", True, "white"), (x - 30, y + 10))
for path in sys.argv[5:]:
    pygame.transform.smoothscale(pygame.image.load(path).convert(), screen.get_size(), screen)
pygame.display.flip()
print("ready", flush=True)
sys.stdin.read()
picture = screen.copy()
pygame.display.set_mode(size, pygame.SHOWN).blit(picture, (0, 0))
pygame.display.flip()
print("shown", flush=True)
while pygame.event.wait().type != pygame.QUIT:
    pygame.display.flip()
