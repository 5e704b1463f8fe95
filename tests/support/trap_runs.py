"""One case of the soak: a whole run against a generated card or set of counters, judged by the fake game."""

import random
from typing import NamedTuple

from support import fake_game
from support.fake import FakeDesktop
from support.readers import reader
from support.traps import TrapGame, random_card, random_hud
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import TICK
from tenwater_bot.reading.pictures import read_picture

ONE_CLICK = Board.parse("000000/044440/044440/044440/044440/000000")
NO_CLEAR = Board.parse("444000/440000/400000/000000/000000/000044")  # it takes two chains
RULES = TICK.replace(empty_click=False)
TOP_UPS = Board.parse("200000/000000/002200/002200/000000/000000")


class Outcome(NamedTuple):
    kind: str
    faults: list
    is_answered: bool  # the card was pressed unaided, or the tank was read by the last click


def desktop_with(board, **game):
    """A desktop whose game has this board, and a reader that knows the game's drops."""
    desktop = FakeDesktop(kind=TrapGame, **game)
    known, desktop.game.board = reader(desktop.profile(), live=True), board
    return desktop, known


def try_seed(seed):
    return _try_counters(seed) if seed % 4 == 3 else _try_card(seed)


def _try_card(seed):
    kind, card = random_card(seed)
    is_mid_level = kind in ("prize", "no win", "picture") and random.Random(seed).random() < 0.6
    desktop, known = desktop_with(NO_CLEAR if is_mid_level else ONE_CLICK, level_end="none", cards=(card,), rules=RULES)
    game = desktop.game
    if is_mid_level:
        desktop.when(lambda: game.chain_ended > 0 and game.board.drops, lambda: setattr(game, "card", card))
    ended = desktop.play(known, levels=2, rules=RULES, tank=20, minutes=0.2)
    faults = ["stray press"] * bool(desktop.on("stray")) + ["false level"] * (ended.levels > game.levels)
    return Outcome(kind, faults, bool(desktop.on("notice")))


def _try_counters(seed):
    tank = random.Random(seed).randint(6, 24)
    desktop, known = desktop_with(TOP_UPS, hud=random_hud(seed), tank=tank, level=3, level_end="none")
    still = read_picture(reader(*known.profiles), fake_game.draw(*desktop.game.looks((0, 0))))
    desktop.after_clicks(4, _interrupt, 0.3)
    ended, moves = desktop.play(known, rules=TICK), desktop.of("seen")
    tanks = [(still.tank, tank), *((move.tank, press.tank) for move, press in zip(moves, desktop.presses, strict=True))]
    faults = ["wrong tank"] * any(read not in (None, true) for read, true in tanks)
    faults += ["false loss"] * (ended.ended == "lost") + ["stray press"] * bool(desktop.on("stray"))
    faults += ["wrong level"] * any(move.level_source == "read" and move.level != 3 for move in moves)
    shows_tank = any("{tank}" in line for line in desktop.game.hud)
    return Outcome("counters" if shows_tank else "no tank", faults, moves[-1].tank is not None)


def _interrupt():
    raise KeyboardInterrupt
