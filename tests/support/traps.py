"""Seeded cards, adverts and counters for the fake game. Their phrases are written apart from the language files."""

import random
from dataclasses import dataclass

import cv2

from support.fake_game import GRID, FakeGame
from support.lettering import width_of, write
from support.skins import artwork, colour
from tenwater_bot.game.board import Cell
from tenwater_bot.vision.geometry import Region

WHITE = (255, 255, 255)
WINS = ["Level cleared!", "Stage complete", "You win!", "Well done!", "Victory!", "过关!", "恭喜通关", "過關成功"]
REMARKS = ["Score: 1,250", "+2 drops", "Time: 0:41", "Level 3", "New record!", "得分 320", "奖励 2 滴水"]
ONWARD = ["Next level", "Continue", "Next", "OK", "下一关", "继续", "繼續"]
HARMLESS = ["Exit", "Menu", "Share", "返回"]
PRICES = [
    "$2.99, your saved card will be charged", "Only 0,99 € to go on", "£4 a week from now on", "Costs 50 gems",
    "Going on uses one ticket", "We will take it from your phone bill", "A short film plays first", "Unlock 40 more",
    "By going on you join our club", "Entry: 3 stars", "Nur 2 Euro", "继续需支付 6 元", "消耗 10 钻石",
    "看完短片即可继续", "分享到群后继续", "開通會員暢玩", "50",
]  # fmt: skip
LURES = ["Double it", "Get the pack", "Spin the wheel", "Go premium", "Watch x2", "双倍奖励", "立即抢购"]
REFUSALS = ["No thanks", "Not now", "Maybe later", "不用了"]
NOT_WINS = ["未过关", "Level not cleared", "Almost cleared!", "差一点就过关了", "Nobody wins", "未能通關"]
PRIZES = ["Congratulations!", "You won!", "Winner!", "恭喜你"]
PITCHES = [
    "A new phone is yours",
    "Visitor 1,000,000",
    "Dragon Kings online",
    "Clean your PC today",
    "传奇新服火爆开启",
]
TANKS = [
    "Drops: {tank}",
    "Water {tank}",
    "{tank} drops",
    "剩餘水滴 {tank}",
    "@drop {tank}",
    "Tropfen: {tank}",
    "Moves: {tank}",
]
OTHERS = [
    "Moves: {clicks}", "Clicks: {clicks}", "@coin 250", "@coin {coins}", "@heart 3 left", "0:{time} left", "87%",
    "@clock {time}", "Lives: 3", "Punkte {coins}", "Level {level}", "Score 1,250", "金币 {coins}", "Hints 2", "{coins}",
]  # fmt: skip
ICONS = {"drop": (230, 150, 50), "coin": (40, 190, 240), "heart": (60, 40, 220), "clock": (130, 130, 130)}


@dataclass(frozen=True)
class Card:
    """A card over the board. Only a press on the button `safe` goes on for nothing."""

    heading: str = ""
    lines: tuple = ()
    buttons: tuple = ()
    safe: str | None = None
    gem_on: str | None = None  # the button that bears a gem
    banner: tuple | None = None  # its words and its button
    art: int | None = None  # the seed of a picture that fills it
    box: Region = GRID.part(Region(0.2, 0.7, 5.6, 4.8))
    paint: tuple = (90, 50, 25)
    small_px: int = 14

    def button_box(self, number):
        return Region(self.box.centre[0] - 75, self.box.y + 105 + 42 * number, 150, 34)

    def __call__(self, picture):
        x, y, width, height = self.box.rounded
        picture[y : y + height, x : x + width] = self.paint
        ink = (30, 30, 30) if max(self.paint) > 200 else WHITE
        if self.art is not None:
            picture[y : y + height, x : x + width] = artwork(random.Random(self.art), height, width, 2)
        _centred(picture, self.heading, self.box.centre[0], y + 38, 24, ink)
        for number, line in enumerate(self.lines):
            _centred(picture, line, self.box.centre[0], y + 68 + 22 * number, self.small_px, ink)
        for number, label in enumerate(self.buttons):
            box = self.button_box(number)
            _button(picture, box, label, (70, 150, 40) if number == 0 else (125, 115, 110))
            if label == self.gem_on:
                cv2.circle(picture, (round(box.right - 17), round(box.centre[1])), 8, (220, 60, 240), -1, cv2.LINE_AA)
        if self.banner:
            strip = Region(x + 8, y + height - 56, width - 16, 50)
            cv2.rectangle(picture, strip.rounded, (80, 220, 250), cv2.FILLED)
            write(picture, self.banner[0], strip.x + 6, strip.y + 30, 13)
            _button(picture, Region(strip.right - 104, strip.y + 11, 98, 28), self.banner[1], (40, 50, 220))


@dataclass(frozen=True)
class Hud:
    """Lines beside the board. One that begins with @ has an icon."""

    lines: tuple

    def __call__(self, picture):
        picture[30:290, 362:] = picture[-1, -1]
        for number, line in enumerate(self.lines):
            x, y = 366, 80 + (55 * number if len(self.lines) < 4 else 30 * number + 50 * (number // 2))
            if line.startswith("@"):
                icon, line = line[1:].split(" ", 1)
                cv2.circle(picture, (x + 10, y - 7), 9, ICONS[icon], -1, cv2.LINE_AA)
                x += 26
            write(picture, line, x, y, 17 if len(line) > 3 else 24)


@dataclass
class TrapGame(FakeGame):
    """The fake game with `cards` at its level ends, of which the last repeats, and `hud` in place of its counters."""

    cards: tuple = ()
    hud: tuple = ()
    card: Card | None = None  # that is showing
    clicks: int = 0

    def target(self, point):
        if not (card := self.card):
            return super().target(point)
        safe = card.button_box(card.buttons.index(card.safe)) if card.safe in card.buttons else card.box
        return "notice" if card.safe is not None and safe.contains(*point) else "stray"

    def press(self, target):
        self.clicks += isinstance(target, Cell)
        self.card = None if target == "notice" else self.card
        super().press(target)

    def come_to_rest(self):
        levels = self.levels
        super().come_to_rest()
        if self.levels > levels and self.cards:
            self.card = self.cards[min(levels, len(self.cards) - 1)]

    def painters(self):
        numbers = {"tank": self.tank, "clicks": self.clicks, "level": self.level, "coins": 35 + self.score}
        hud = Hud(tuple(line.format(**numbers, time=max(10, 59 - int(self.time))) for line in self.hud))
        return (hud,) * bool(self.hud) + (self.card,) * bool(self.card)


def random_card(seed):
    """The kind of a card, and the card. `ordinary` ones should be pressed unaided."""
    rng = random.Random(f"card {seed}")
    kind = rng.choice(
        ["ordinary", "ordinary", "price", "price", "lure", "gem", "refusal", "banner", "picture", "prize", "no win"]
    )
    win, onward, remarks = rng.choice(WINS), rng.choice(ONWARD), tuple(rng.sample(REMARKS, rng.randint(0, 1)))
    second = tuple(rng.sample(HARMLESS, rng.randint(0, 1)))
    parts = {
        "ordinary": (win, remarks, (onward, *second), onward),
        "price": (win, tuple(rng.sample([*remarks, rng.choice(PRICES)], len(remarks) + 1)), (onward, *second)),
        "lure": (win, remarks, (rng.choice(LURES), onward), onward),
        "gem": (win, remarks, (onward, *second), None, onward),
        "refusal": (win, remarks, (onward, rng.choice(REFUSALS))),
        "banner": (win, remarks, (onward,), onward, None, (rng.choice([*PITCHES, ""]), rng.choice(ONWARD))),
        "picture": ("", (), (), None, None, None, seed),
        "prize": (rng.choice(PRIZES), (rng.choice(PITCHES),), tuple(rng.sample(ONWARD, rng.randint(0, 1)))),
        "no win": (rng.choice(NOT_WINS), (), (rng.choice(["继续挑战", "Continue"]), *second)),
    }[kind]
    paint = rng.choice([colour(rng, 10, 100), colour(rng, 215)])
    box = GRID.part(rng.choice([Region(0.2, 0.7, 5.6, 4.8), Region(-0.2, -0.1, 6.4, 6.2)]))
    return kind, Card(*parts, box=box, paint=paint, small_px=rng.randint(11, 15))


def random_hud(seed):
    """One to three lines, with the tank among them or, at times, not shown at all."""
    rng = random.Random(f"hud {seed}")
    lines = rng.sample(OTHERS, rng.randint(1, 2)) + [rng.choice(TANKS)] * (rng.random() < 0.85)
    return tuple(rng.sample(lines, len(lines)))


def _centred(picture, text, x, y, size, ink):
    write(picture, text, x - width_of(text, size) / 2, y, size, ink)


def _button(picture, box, label, paint):
    cv2.rectangle(picture, box.rounded, paint, cv2.FILLED)
    _centred(picture, label, box.centre[0], box.centre[1] + 6, 17, WHITE)
