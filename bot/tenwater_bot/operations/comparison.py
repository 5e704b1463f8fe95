"""Trying strategies on the same boards and games, and saying how sure a difference between them is."""

import math
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scipy.special import stdtrit

from tenwater_bot.errors import StrategyError
from tenwater_bot.game.board import Board
from tenwater_bot.game.position import Position
from tenwater_bot.game.rules import Rules
from tenwater_bot.operations.games import Game
from tenwater_bot.solver.strategies import NamedStrategy

AMPLE_TANK = 99  # drops: single boards are compared on net alone
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Trial:
    """One strategy's result on one board or in one game. The fields are the columns of `bench --csv`."""

    strategy: str
    kind: Literal["board", "game"]
    number: int  # from 1
    seed: int | None  # of a game
    board: Board  # a game's first
    net: int | None  # of a board
    levels: int | None  # cleared in a game
    won: bool  # the board was cleared, or the game was survived
    clicks: int
    seconds: float
    error: str = ""  # of a strategy that failed, which counts as a loss


class Difference(NamedTuple):
    """The mean of some paired differences, and its confidence interval, which takes two pairs or more."""

    mean: float
    interval: tuple[float, float] | None


def board_trials(strategy: NamedStrategy, rules: Rules, seed: int, count: int) -> Iterator[Trial]:
    """Yield the results on random boards. A strategy that fails loses the whole tank."""
    rng = random.Random(seed)
    for number in range(1, count + 1):
        board, began = Board.random(rng, rules.shape), time.perf_counter()
        try:
            plan = strategy.plan(Position(board, AMPLE_TANK, rules))
            net, won, clicks, problem = plan.net, plan.cleared, len(plan.clicks), ""
        except StrategyError as error:
            net, won, clicks, problem = -AMPLE_TANK, False, 0, str(error)
        seconds = time.perf_counter() - began
        yield Trial(strategy.name, "board", number, None, board, net, None, won, clicks, seconds, problem)


def game_trials(strategy: NamedStrategy, rules: Rules, first_seed: int, count: int, levels: int) -> Iterator[Trial]:
    """Yield the results of games, which are stopped after so many levels."""
    for number, seed in enumerate(range(first_seed, first_seed + count), 1):
        game = Game(rules, seed)
        board, began, problem = game.board, time.perf_counter(), ""
        try:
            game.play(strategy, levels)
        except StrategyError as error:
            problem = str(error)
        seconds, cleared = time.perf_counter() - began, game.levels_cleared
        won = cleared == levels
        yield Trial(strategy.name, "game", number, seed, board, None, cleared, won, game.clicks, seconds, problem)


def difference(first: Sequence[float], second: Sequence[float]) -> Difference:
    """Return by how much the first results exceed the second, pair by pair, with Student's t interval."""
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    mean = statistics.fmean(gaps)
    if len(gaps) < 2:
        return Difference(mean, None)
    margin = float(stdtrit(len(gaps) - 1, (1 + CONFIDENCE) / 2)) * statistics.stdev(gaps) / math.sqrt(len(gaps))
    return Difference(mean, (mean - margin, mean + margin))
