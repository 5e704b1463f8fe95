"""Shows a window at X Y WIDTH HEIGHT, and prints each letter that is typed in it, each click and each loss of focus."""

import os
import sys

os.environ |= {"SDL_VIDEO_WINDOW_POS": ",".join(sys.argv[1:3]), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # or SDL closes its first window, and opens another for OpenGL
import pygame

pygame.display.init()
pygame.display.set_mode([int(side) for side in sys.argv[3:5]]).fill("white")
while (event := pygame.event.wait()).type != pygame.QUIT:
    pygame.display.flip()
    if event.type == pygame.TEXTINPUT:
        print(event.text, flush=True)
    elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.WINDOWFOCUSLOST):
        print(pygame.event.event_name(event.type), flush=True)
