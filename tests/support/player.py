"""A player who takes every move from the overlay's pixels, and clicks through it."""

import time

import mss
import numpy as np

from tenwater_bot.ui.overlay.drawings import RING


def ring_in(picture):
    """The middle of the overlay's ring in a BGR picture and the number of its arcs, or None."""
    is_ring = (picture[..., :3] == RING[::-1]).all(axis=2)
    y, x = np.nonzero(is_ring)
    if len(x) < 60:
        return None
    clear_of_badge = (x < np.mean([x.min(), x.max()]) - 0.15 * np.ptp(x)) | (y > np.mean([y.min(), y.max()]))
    x, y = x[clear_of_badge], y[clear_of_badge]
    (a, b, c), *_ = np.linalg.lstsq(np.column_stack([2 * x, 2 * y, np.ones(len(x))]), x**2 + y**2, rcond=None)
    radius, angles = np.sqrt(c + a**2 + b**2), np.radians(np.arange(-10, 280, 2))
    if np.std(np.hypot(x - a, y - b)) > 0.06 * radius:
        return None
    rows, columns = (np.round(at + radius * way(angles)).astype(int) for at, way in ((b, np.sin), (a, np.cos)))
    gaps = np.diff(np.convolve(is_ring[rows, columns], np.ones(5), "valid") > 0, prepend=True)
    return (round(a), round(b)), 1 + int(gaps.sum()) // 2


class Player:
    """It is told when a notice waits, and nothing else about the game."""

    def __init__(self, desk, game):
        self.desk, self.game, self.bot = desk, game, None
        self.followed = []  # the board of each hint that it clicked on, and the number of that press
        self.screen = desk.enter_context(mss.MSS(display=desk.env["DISPLAY"]))

    def picture(self):
        return np.array(self.screen.grab(self.screen.monitors[0]))

    def ring(self):
        return ring_in(self.picture())

    def move(self):
        """Follow the ring, or close a notice, if either shows."""
        if point := self.game.notice_button():
            time.sleep(0.5)
            self.desk.xdotool("mousemove", *point, "sleep", 0.1, "click", 1, "sleep", 0.5)
        elif ring := self.ring():
            self.desk.xdotool("mousemove", *ring[0], "sleep", 0.5)
            if self.ring() == ring:
                if self.bot:
                    self.followed.append((self.bot.of("seen")[-1]["board"], len(self.game.presses)))
                self.desk.xdotool("click", "--repeat", ring[1], "--delay", 330, 1, "sleep", 0.2)
        time.sleep(0.1)

    def play(self, bot, until=lambda: False, seconds=400):
        self.bot, deadline = bot, time.monotonic() + seconds
        while bot.process.poll() is None and not until():
            assert time.monotonic() < deadline, bot.events[-3:]
            self.move()


def judge_hints(game, bot, player):
    """The bot's account of a hint run against the game's."""
    time.sleep(0.3)
    landed, hints = [press for press in game.presses if press["on"] == "cell"], bot.of("seen")
    true = {press["board"]: press for press in landed}
    acted_on = [hint for hint in hints if hint["board"] in true or hint["board"] != hints[-1]["board"]]
    moves = [(event["move"]["before"], event["move"]["click"]) for event in bot.of("moved")]
    return {
        "levels": len(bot.of("cleared")),
        "hints": len(hints),
        "clicks": len(landed),
        "clicks counted": bot.events[-1].get("clicks"),
        "misreads": sum(hint["board"] not in true for hint in acted_on),
        "wrong tanks": sum(it["tank"] not in (None, true.get(it["board"], it)["tank"]) for it in acted_on),
        "stale hints": sum(game.presses[at].get("board", board) != board for board, at in player.followed),
        "wrong moves": sum(move not in [(it["board"], it["cell"]) for it in landed] for move in moves),
        "strays": sum(press["on"] == "stray" for press in game.presses) + game.desk.presses - len(game.presses),
    }
