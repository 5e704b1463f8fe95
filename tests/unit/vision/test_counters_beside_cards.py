"""A card is searched for words at a small size, at which a counter's 15 can be read as 1s."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tenwater_bot.vision.geometry import Grid, Region
from tenwater_bot.vision.screens import words
from tenwater_bot.vision.text.counters import Counter, Counters

GRID = Grid(40, 40, 480, 480)
TANK = Counter(GRID.in_cells(Region(555, 215, 80, 55)))


def game(tank, has_card):
    picture = np.full((560, 760, 3), (120, 90, 60), np.uint8)
    lines = [(tank, (565, 258), 1.4)]
    if has_card:
        cv2.rectangle(picture, (90, 140), (470, 400), (40, 70, 110), cv2.FILLED)
        lines += [("WELL DONE!", (150, 220), 1.4), ("NEXT LEVEL", (170, 340), 1.2)]
    for text, corner, scale in lines:
        cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, (255, 255, 255), 3, cv2.LINE_AA)
    return picture


@pytest.mark.parametrize(
    ("misread", "tank", "unknown"), [("1s", TANK, ()), ("1s", None, ("1s",)), ("$5", TANK, ("$5",))]
)
def test_a_misread_counter_does_not_count_as_a_line_of_the_card(monkeypatch, misread, tank, unknown):
    read_closely = words.read_closely
    monkeypatch.setattr(
        words,
        "read_closely",
        lambda *given: [replace(it, text=misread) if it.text == "15" else it for it in read_closely(*given)],
    )
    screen = words.read_game_screen(game("15", True), GRID, game("8", False), GRID, Counters(tank, confirmed=True))
    assert screen.unknown == unknown and bool(screen.button) == (not unknown)
