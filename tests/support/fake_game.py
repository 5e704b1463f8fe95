"""A made-up game in a window of its own: its rules, its animation, and how it is drawn."""

import functools
import random
from dataclasses import dataclass, field

import cv2
import numpy as np

from support import alterations
from support.lettering import write
from support.skins import RandomSkin, deal, gradient, made_to_order, one_outline
from tenwater_bot.game import simulator
from tenwater_bot.game.board import CLASSIC, WAYS, Board, Cell
from tenwater_bot.game.rules import TICK, Rules
from tenwater_bot.vision.geometry import Grid, Layout, Region

CELL_PX = 50
WINDOW = (480, 390)
GRID = Grid(35, 55, 6 * CELL_PX, 6 * CELL_PX)  # these are in the window's pixels
CARD, RESTART = GRID.part(Region(0.8, 1.8, 4.4, 2.2)), Region(370, 300, 96, 36)
ON_CARD = Region(CARD.right - 118, CARD.bottom - 42, 108, 32), Region(CARD.x + 10, CARD.bottom - 42, 76, 32)
START, EXIT = Region(170, 200, 140, 44), Region(170, 290, 140, 44)
PICTURE = Region(0, 24, 360, 270)
CHAIN_FRAME_S = 0.15
WORDS = {
    "name": "Ten Drops", "start": "Start", "restart": "Restart", "tank": "Water", "won": "Well done",
    "lost": "No water", "next": "Next level", "leave": "Exit",
}  # fmt: skip
PLAIN_SKIN, ARTWORK_SKIN, FRAMED_SKIN, BARE_SKIN, NUMBERED_SKIN, COLOURED_SKIN = 7, 28, -1, -2, -3, -4


def grid_for(shape):
    """The grid of a board of any shape, in the classic one's place."""
    layout = Layout.of(shape)
    return Grid(GRID.x, GRID.y, *layout.size_at(GRID.width // max(layout) // 2 * 2), layout)


@dataclass
class FakeGame:
    """`level_end` is "deal" (after a second), "notice" or "picture" (either takes a click anywhere on it), "card" (only
    its first button goes on), "banner" (leaves, and lets clicks through), "alert" or "none".

    `game_over` is "silent" (clicks do nothing), "notice" or "alert" (at each click).
    """

    rules: Rules = TICK
    tank: int = 10
    level_end: str = "deal"
    game_over: str = "silent"
    skin: int = PLAIN_SKIN
    seed: int = 1
    board: Board = None
    chain_s: float = 0.45
    lull_s: float = 0  # at the start of a chain, with the clicked drop gone and no droplet in sight
    banner_s: float = 1.6
    shows_tank: bool = False
    shows_level: bool = False
    shows_score: bool = False
    words: dict = field(default_factory=dict)  # in place of those in WORDS
    miscounts: int = 0  # the counter shows this much too many
    notice_moves: bool = False  # a spinner turns on the notice
    notice_sticks: bool = False  # a click does not close it
    closing_s: float = 0  # that a notice stays after a click
    wobbles: bool = False  # always
    top_up_s: float = 0  # that drops wobble after a top-up
    growth_s: float = 0  # of that, in which a click on the same drop costs one and does nothing
    hover_s: float = 0  # that they wobble when the pointer comes to a drop
    spent_s: float = 0  # after a chain, in which the board reads as its result, still moves, and takes no click
    blurs: bool = False  # every third frame of that wobble cannot be read
    deaf_s: float = 0  # after a top-up, in which clicks are ignored
    highlights: bool = False  # the cell under the pointer
    swallows: int = 0  # the next so many clicks
    counter_lag_s: float = 0
    look: str = None  # "backdrop", "dark mode" or "pale"
    drop_zoom: float = 1

    levels: int = 0
    games: int = 1
    level: int = 1
    score: int = 0
    showing: str | None = None  # "title", "lost", or a level end
    alert: bool = False
    time: float = 0
    topped_up: tuple = (None, -9)  # the last cell, and when
    chain_ended: float = -9
    hovered: tuple = (None, -9)
    timers: list = field(default_factory=list)
    flight: tuple = ()  # the cells and droplets of a chain, while it runs

    def __post_init__(self):
        self.rng = random.Random(self.seed)
        first = self.dealt()
        self.board, self.counter = self.board or first, self.tank

    def dealt(self):
        return Board(deal(self.rng, self.rules.shape), self.rules.shape)

    def advance(self, seconds):
        self.time += seconds
        while due := [timer for timer in self.timers if timer[0] <= self.time]:
            self.timers.remove(due[0])
            due[0][1]()

    def after(self, seconds, action):
        self.timers.append((self.time + seconds, action))

    def target(self, point):
        """What a press at a point of the window lands on."""
        if self.showing == "title":
            return "start" if START.contains(*point) else "stray"
        areas = {"notice": CARD, "lost": CARD, "card": ON_CARD[0], "picture": PICTURE}
        if self.showing in areas and not RESTART.contains(*point):
            return "notice" if areas[self.showing].contains(*point) else "stray"
        grid = grid_for(self.rules.shape)
        if not grid.contains(*point):
            return "restart" if RESTART.contains(*point) else "stray"
        across, down = grid.in_cells(Region(*point, 0, 0))[:2]
        is_central = max(abs(across % 1 - 0.5), abs(down % 1 - 0.5)) < 0.15
        return Cell(int(down) + 1, int(across) + 1) if is_central and not self.showing else "stray"

    def press(self, target):
        if self.swallows:
            self.swallows -= 1
        elif target == "start":
            self.showing = None
        elif target == "restart":
            self.games, self.level, self.showing, self.board = self.games + 1, 1, None, self.dealt()
            self.score = 0
            self.set_tank(self.rules.payouts.start)
        elif target == "alert":
            self.alert = False
            if not self.board.drops and self.level_end == "alert":
                self.deal()
        elif target == "notice" and self.showing != "lost" and not self.notice_sticks:
            self.after(self.closing_s, self.deal)
            self.advance(0)
        elif isinstance(target, Cell) and self.tank < 1:
            self.alert = self.game_over == "alert"
        elif self.time - self.chain_ended < self.spent_s:
            pass
        elif target == self.topped_up[0] and self.time - self.topped_up[1] < self.growth_s:
            self.set_tank(self.tank - 1)
        elif isinstance(target, Cell) and not self.flight and self.time - self.topped_up[1] >= self.deaf_s:
            self.click(target)

    def click(self, cell):
        if self.tank == 1 and self.rules.payouts.ends_at_zero:
            self.showing = "lost"
            return self.set_tank(0)
        steps, before = [], self.board
        self.board, bursts = simulator.click(
            before, cell, self.rules, lambda cells, flying: steps.append((tuple(cells), flying, before.shape))
        )
        self.score += 10 * bursts
        if self.board != before:
            self.set_tank(self.rules.payouts.after_click(self.tank, bursts))
        if not bursts:
            self.topped_up = cell, self.time
        if not steps:
            return self.come_to_rest()
        self.flight = before.with_size(cell, 0).cells, ()
        steps = [step for step in steps if _drawn(*step, part=0.6)[1]] or steps  # none that looks like rest
        frames = round(self.chain_s / CHAIN_FRAME_S)
        for number in range(frames):
            step = _drawn(*steps[number * (len(steps) - 1) // (frames - 1)], part=0.4 + 0.1 * (number % 3))
            self.after(self.lull_s + number * CHAIN_FRAME_S, lambda step=step: setattr(self, "flight", step))
        self.after(self.lull_s + self.chain_s, self.come_to_rest)
        return self.advance(0)

    def come_to_rest(self):
        self.flight, self.chain_ended = (), self.time if self.flight else self.chain_ended
        if not self.board.drops:
            self.levels += 1
            self.showing = self.level_end if self.level_end in ("notice", "card", "picture", "banner") else None
            self.alert = self.level_end == "alert"
            if self.level_end in ("deal", "banner"):
                self.after(self.banner_s if self.showing else 1, self.deal)
        elif self.tank < 1 and self.game_over == "notice":
            self.showing = "lost"

    def deal(self):
        self.showing, self.level, self.board = None, self.level + 1, self.dealt()
        self.set_tank(self.rules.payouts.after_level(self.tank))

    def set_tank(self, tank):
        self.tank = tank
        self.after(self.counter_lag_s, lambda: setattr(self, "counter", self.tank))
        self.advance(0)

    def looks(self, pointer):
        """The arguments of `draw`, for this moment."""
        cells, droplets = self.flight or (self.board.cells, ())
        beat = int(self.time * 10) % 4
        hovered = self.target(pointer) if self.highlights else None
        if self.target(pointer) != self.hovered[0]:
            self.hovered = self.target(pointer), self.time
        is_stirred = isinstance(self.hovered[0], Cell) and self.time - self.hovered[1] < self.hover_s
        wobbles = self.wobbles or is_stirred or self.time - self.topped_up[1] < self.top_up_s
        wobbles |= self.time - self.chain_ended < self.spent_s
        if self.blurs and wobbles and round(self.time * 20) % 3 == 0:
            droplets = (*droplets, (2.5, 3), (4, 1.5))
        return (
            self.skin,
            cells,
            droplets,
            int(self.counter) + self.miscounts if self.shows_tank else "",
            self.showing,
            beat if self.showing and self.notice_moves else None,
            round(self.time * 20) % 3 - 1 if wobbles else 0,
            hovered if isinstance(hovered, Cell) else None,
            self.look,
            self.drop_zoom,
            self.level if self.shows_level else None,
            tuple(self.words.items()),
            self.score if self.shows_score else None,
            self.painters(),
            self.rules.shape,
        )

    def painters(self):
        """Hashable functions that draw more on the window."""
        return ()


def _drawn(cells, flying, shape, part):
    """A step of a chain, with its droplets `part` of the way through it."""
    spots = [
        (
            origin % shape.columns + 0.5 + WAYS[way][1] * (since + part * (until - since)),
            origin // shape.columns + 0.5 + WAYS[way][0] * (since + part * (until - since)),
        )
        for origin, way, since, until in flying
    ]
    return cells, tuple(spot for spot in spots if Region(0, 0, *shape[1::-1]).contains(*spot) and min(spot))


@functools.cache
def _boards_of_one_size(seed, look, drop_zoom, shape):
    skin = RandomSkin(seed, CELL_PX, shape)
    if seed < 0:
        skin = made_to_order(None if seed == BARE_SKIN else "frame", shape)
    if seed in (NUMBERED_SKIN, COLOURED_SKIN):
        one_outline(skin, "digit" if seed == NUMBERED_SKIN else "colour")
    skin.pulse, skin.lobed, skin.radii = 0, False, np.multiply(skin.radii, drop_zoom)
    if look == "pale":
        skin.colours, skin.rim = [(228, 232, 236)] * 4, False
    size = grid_for(shape).grown(0.5).rounded[2:]
    boards = [skin.draw((it,) * shape.cell_count) for it in range(shape.max_size + 1)]
    boards = [cv2.resize(it, size, interpolation=cv2.INTER_AREA) for it in boards]
    if look == "backdrop":
        boards = [alterations.artwork_behind(board, boards[0]) for board in boards]
    if look == "dark mode":
        boards = [alterations.dark_mode(None, board, None) for board in boards]
    return skin.colours[0], boards


@functools.lru_cache(16)
def draw(
    skin, cells, droplets=(), tank="", showing=None, spinner=None, wobble=0, hovered=None, look=None, drop_zoom=1,
    level=None, words=(), score=None, painters=(), shape=CLASSIC,
):  # fmt: skip
    words = WORDS | dict(words)
    colour, boards = _boards_of_one_size(skin, look, drop_zoom, shape)
    board, grid = boards[0].copy(), grid_for(shape)
    pitch = round(grid.cell_width)
    for position, size in enumerate(cells):
        top, left = (pitch // 2 + pitch * index for index in divmod(position, shape.columns))
        part = np.s_[top : top + pitch, left : left + pitch]
        board[part] = cv2.addWeighted(boards[size][part], 0.5, np.roll(boards[size][part], wobble, 0), 0.5, 0)
        if shape.cell_at(position) == hovered:
            board[part] = cv2.add(board[part], (24, 24, 24, 0))
    picture = np.full((*WINDOW[::-1], 3), (225, 232, 236), np.uint8)
    picture[:24] = (120, 80, 40)
    write(picture, "A made-up game of drops", 8, 18, 15, (255, 255, 255))
    if showing == "title":
        write(picture, words["name"], 100, 130, 50)
        write(picture, words.get("tagline", ""), 150, 175, 15)
        draw_button(picture, START, words["start"])
        draw_button(picture, EXIT, words["leave"])
        return picture
    x, y, *_ = grid.grown(0.5).rounded
    picture[y : y + len(board), x : x + len(board[0])] = board
    if not words["tank"]:
        cv2.circle(picture, (402, 110), 34, (250, 215, 160), cv2.FILLED, cv2.LINE_AA)
    write(picture, words["tank"], 368, 70, 18)
    write(picture, str(tank), 385, 120, 30)
    if level:
        write(picture, f"Level {level}", 368, 200, 20)
    if score is not None:
        write(picture, f"Score {score}", 366, 250, 18)
    draw_button(picture, RESTART, words["restart"])
    for spot in droplets:
        cv2.circle(picture, tuple(map(round, grid.point(*spot))), round(0.12 * pitch), colour, cv2.FILLED, cv2.LINE_AA)
    if showing == "picture":
        x, y, width, height = PICTURE
        picture[y : y + height, x : x + width] = gradient(height, width, (10, 90, 240), (170, 40, 130))
    elif showing:
        cv2.rectangle(picture, CARD.rounded, (20, 235, 250), cv2.FILLED)
        write(picture, words["lost" if showing == "lost" else "won"], CARD.x + 35, CARD.y + 45, 30)
    if showing == "card":
        for box, label in zip(ON_CARD, ("next", "leave"), strict=True):
            draw_button(picture, box, words[label])
    if spinner is not None:
        cv2.circle(picture, (round(CARD.x) + 65 + 30 * spinner, round(CARD.y) + 85), 8, (30, 30, 30), cv2.FILLED)
    for paint in painters:
        paint(picture)
    return picture


def draw_button(picture, box, label):
    cv2.rectangle(picture, box.rounded, (60, 120, 40), cv2.FILLED)
    write(picture, label, box.centre[0] - 5.4 * len(label), box.centre[1] + 6, 18, (255, 255, 255))
