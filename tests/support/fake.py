"""A fake desktop with a game on it and a clock that never waits, for fast tests of the loop."""

import functools
import random

import cv2
import numpy as np

from support.skins import RandomSkin, deal
from tenwater_bot.devices.base import Frame, bounds, clipped
from tenwater_bot.game import simulator
from tenwater_bot.game.board import EMPTY, Board, Cell
from tenwater_bot.game.rules import TICK
from tenwater_bot.play.loop import Loop, Settings
from tenwater_bot.play.reader import Reader
from tenwater_bot.vision.geometry import Region
from tenwater_calibration.discover.grid import discover_profile

CELL_PX = 60
ONE_MONITOR = [(Region(0, 0, 800, 600), 1)]  # and its pixels per mouse unit


class FakeDesktop:
    """The screen, the mouse and the clock in one. `script` maps a time to something that happens then."""

    def __init__(self, rules=TICK, monitors=ONE_MONITOR, at=(130, 110), tank=10, skin=3):
        self.rules, self.scales, self.tank = rules, dict(monitors), tank
        self.place, self.rng = Region(*at, 6 * CELL_PX, 6 * CELL_PX), random.Random(1)
        self.board, self.now, self.deal_at, self.levels = Board(deal(self.rng)), 0.0, None, 0
        self.pointer, self.presses, self.script = (round(at[0]) + 5, round(at[1]) - 50), [], {}
        self.deaf = self.wobbles = self.hidden = self.shows_tank = False
        self.flicker = None
        self._draw = functools.lru_cache(4)(RandomSkin(skin, CELL_PX).draw)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        for time in [time for time in self.script if time <= self.now]:
            self.script.pop(time)(self)
        if self.deal_at and self.now >= self.deal_at:
            self.board, self.deal_at, self.levels = Board(deal(self.rng)), None, self.levels + 1
            self.tank = self.rules.payouts.after_level(self.tank)

    def monitors(self):
        return list(self.scales)

    def grab(self, area):
        area = clipped(area, bounds(self.monitors()))
        x, y, width, height = area.rounded
        left, top = round(self.place.x - CELL_PX / 2 - x), round(self.place.y - CELL_PX / 2 - y)
        game = self._draw(self.flicker(self) if self.flicker else self.board.cells)
        if self.wobbles:
            game = cv2.addWeighted(game, 0.5, np.roll(game, round(np.sin(self.now * 25)), axis=0), 0.5, 0)
        shift = np.float32([[1, 0, left + 10**5 * self.hidden], [0, 1, top]])
        pixels = cv2.warpAffine(game, shift, (width, height), flags=cv2.INTER_NEAREST, borderValue=(235, 235, 235))
        if self.shows_tank:
            cv2.putText(
                pixels, str(self.tank), (left + 8 * CELL_PX, top + CELL_PX), 0, 1.1, (20, 20, 20), 2, cv2.LINE_AA
            )
        scale = next((scale for monitor, scale in self.scales.items() if monitor.contains(*area.centre)), 1)
        return Frame(cv2.resize(pixels, None, fx=scale, fy=scale), area)

    def position(self):
        return self.pointer

    def move(self, x, y):
        self.pointer = x, y

    def click(self):
        across, down = self.place.in_cells(Region(*self.pointer, 0, 0))[:2]
        assert not self.hidden and self.place.contains(*self.pointer), "a stray click"
        assert max(abs(across % 1 - 0.5), abs(down % 1 - 0.5)) < 0.15, "a click far from the middle of its cell"
        cell = Cell(int(down) + 1, int(across) + 1)
        self.presses.append((self.now, self.board, cell))
        if not self.deaf and self.tank > 0:
            outcome = simulator.play(self.board, [cell], self.rules, self.tank)
            self.board, self.tank = outcome.board, outcome.tank
            self.deal_at = self.now + 1 if self.board == EMPTY else None

    def play(self, mouse=True, approve=lambda _: True, **settings):
        self.events, self.reader = [], Reader([], discover_profile)
        return Loop(
            self, self if mouse else None, self, self.reader, Settings(**settings), self.events.append, approve
        ).run()

    def of(self, kind):
        return [event for event in self.events if event.event == kind]
