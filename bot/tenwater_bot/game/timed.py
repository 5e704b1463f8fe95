"""The readable simulator for timed physics: droplets move a fraction of a cell per frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tenwater_bot.game.board import Shape
from tenwater_bot.game.rules import CELL_LENGTH, Timing


class Flying(NamedTuple):
    """One droplet during one step of a chain, with its distance from `origin` in cells."""

    origin: int
    way: str
    since: float
    until: float


Watcher = Callable[[list[int], list[Flying]], None]


@dataclass(eq=False)
class _Droplet:
    origin: int
    way: str
    launched: int  # frame
    ahead: list[tuple[int, int]]  # (distance, position) of the drops it may still meet


class TimedChain:
    """One chain, played frame by frame on `cells`."""

    def __init__(self, cells: list[int], shape: Shape, order: str, timing: Timing) -> None:
        self.cells, self.shape, self.order, self.timing = cells, shape, order, timing
        self.frame = 0
        self.flying: list[_Droplet] = []  # the oldest first
        self.last_hit: dict[int, int] = {}  # position -> frame
        self.bursts: list[int] = []  # of this frame

    def run(self, position: int, watch: Watcher | None) -> None:
        self.cells[position] = 0
        self.flying = self._launch(position)
        while self.flying:
            self.frame += 1
            if watch:
                watch(self.cells, [self._shown(droplet) for droplet in self.flying if droplet.launched < self.frame])
            if self.timing.by_way:
                lists = [[droplet for droplet in self.flying if droplet.way == way] for way in self.order]
            else:
                lists = [self.flying.copy()]
            for droplets in lists:
                self._walk(droplets[::-1] if self.timing.newest_first else droplets)
            self._launch_bursts()

    def _walk(self, droplets: list[_Droplet]) -> None:
        """Move each droplet of one list. One that is passed over loses the frame."""
        timing, is_skipped = self.timing, False
        moves_left = len(droplets) if timing.joins == "counted" else math.inf
        for droplet in droplets:
            if is_skipped or not moves_left:
                droplet.launched, is_skipped = droplet.launched + 1, False
                continue
            moves_left -= 1
            if not self._flies_on(droplet):
                self.flying.remove(droplet)
                is_skipped = timing.skips
            for new in self._launch_bursts() if timing.joins_early else ():
                new.launched -= 1
                droplets.append(new)

    def _launch_bursts(self) -> list[_Droplet]:
        if self.timing.launch != "hit":
            columns = self.shape.columns
            self.bursts.sort(key=(lambda at: (at % columns, at)) if self.timing.launch == "columns" else None)
        launched, self.bursts = [droplet for burst in self.bursts for droplet in self._launch(burst)], []
        self.flying += launched
        return launched

    def _launch(self, position: int) -> list[_Droplet]:
        droplets = []
        for way in self.order:
            ray = self.shape.ray(position, way)
            ahead = [(step * CELL_LENGTH, at) for step, at in enumerate(ray, 1) if self.cells[at]]
            droplets.append(_Droplet(position, way, self.frame + self.timing.delay, ahead))
        return droplets

    def _flown(self, droplet: _Droplet) -> int:
        return self.timing.start + (self.frame - droplet.launched) * self.timing.speed

    def _shown(self, droplet: _Droplet) -> Flying:
        flown = self._flown(droplet)
        return Flying(droplet.origin, droplet.way, (flown - self.timing.speed) / CELL_LENGTH, flown / CELL_LENGTH)

    def _within(self, position: int, frames: int) -> bool:
        """Return whether this cell was hit fewer than `frames` frames ago."""
        return position in self.last_hit and self.frame - self.last_hit[position] < frames

    def _reach(self, position: int, way: str) -> int:
        size = self.cells[position]
        is_growing = size > 0 and self._within(position, self.timing.growth)
        return self.timing.reach(size or self.shape.max_size, way, is_growing)

    def _has_missed(self, droplet: _Droplet, touch: int) -> bool:
        """Return whether a droplet must touch a drop exactly, and was past that distance before this frame."""
        has_moved = self.frame > droplet.launched + 1
        return self.timing.exact_touch and has_moved and self._flown(droplet) - self.timing.speed >= touch

    def _flies_on(self, droplet: _Droplet) -> bool:
        """Move one droplet for this frame. False when it has landed or left the board."""
        if self.frame <= droplet.launched:
            return True
        timing, flown, max_size = self.timing, self._flown(droplet), self.shape.max_size
        while droplet.ahead:
            distance, position = droplet.ahead[0]
            size, reach = self.cells[position], self._reach(position, droplet.way)
            swallows = timing.absorbs and self._within(position, timing.delay + 1)
            if not size and not swallows:
                if timing.aimed and droplet.way in timing.aimed_ways:
                    return False
            elif flown < distance - reach:
                return True
            elif not size:
                return False
            elif self._within(position, timing.pause) or self._has_missed(droplet, distance - reach):
                if flown < distance + reach:
                    return True
            else:
                self.last_hit[position] = self.frame
                self.cells[position] = (size + 1) % (max_size + 1)
                if size == max_size:
                    self.bursts.append(position)
                if size < max_size or not timing.fly_on:
                    return False
            del droplet.ahead[0]
        return flown < len(self.shape.ray(droplet.origin, droplet.way)) * CELL_LENGTH + timing.edge
