"""The built-in strategies and a user's own, behind one interface."""

import random
import reprlib
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tenwater_bot.errors import InputError, StrategyError
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.position import Position
from tenwater_bot.game.rules import Rules, Water
from tenwater_bot.solver.baselines import greedy, rollouts
from tenwater_bot.solver.heuristic import heuristic
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.search import search
from tenwater_bot.translation import tr

Strategy = Callable[[Position], Sequence[int]]  # what a user writes. It returns a (row, column), from 1
SEARCH = "search"


@dataclass(frozen=True)
class NamedStrategy(ABC):
    """A way of playing, with the name that messages and tables give it."""

    name: str

    @property
    def is_search(self) -> bool:
        return isinstance(self, BuiltInStrategy) and self.name == SEARCH

    @abstractmethod
    def choose(self, position: Position) -> Cell:
        """Return the cell to click, in a position with drops on the board and in the tank."""

    @abstractmethod
    def plan(self, position: Position) -> Plan:
        """Return the clicks up to the end of the level."""


@dataclass(frozen=True)
class BuiltInStrategy(NamedStrategy):
    """A strategy that plans a whole level at once."""

    make_plan: Callable[[Board, Rules, Water], Plan]

    def choose(self, position: Position) -> Cell:
        return self.plan(position).clicks[0]

    def plan(self, position: Position) -> Plan:
        return self.make_plan(position.board, position.rules, position.water)


@dataclass(frozen=True)
class OwnStrategy(NamedStrategy):
    """A user's function, which is asked once for each click."""

    function: Strategy

    def choose(self, position: Position) -> Cell:
        facts = {"name": self.name, "board": position.board, "tank": position.tank}
        try:
            given = self.function(position)
        except (Exception, SystemExit) as error:
            message = tr(
                "the strategy {name} failed on the board {board} with a tank of {tank}: {problem}",
                **facts,
                problem=describe_exception(error),
            )
            raise StrategyError(message) from error
        try:
            return position.legal(given)
        except InputError as error:
            message = tr(
                "the strategy {name} returned {given} on the board {board} with a tank of {tank}: {problem}",
                **facts,
                given=reprlib.repr(given),
                problem=error,
            )
            raise StrategyError(message) from None

    def plan(self, position: Position) -> Plan:
        """Play the level out. That always ends: droplets are lost at the edge, so clicks cost more than they earn."""
        now, clicks = position, []
        while now.board.drops and not now.is_lost:
            clicks.append(self.choose(now))
            now = now.after(clicks[-1])
        return Plan.of(position.board, clicks, position.rules, position.water)


def built_in_strategies(budget_s: float, seed: int | None) -> dict[str, NamedStrategy]:
    """Return the built-in strategies by name, from the weakest to the strongest."""
    ties, dice = random.Random(seed), random.Random(seed)
    plans: dict[str, Callable[[Board, Rules, Water], Plan]] = {
        "heuristic": lambda board, rules, tank: heuristic(board, rules, tank, ties),
        "greedy": greedy,
        "rollouts": lambda board, rules, tank: rollouts(board, rules, tank, dice),
        SEARCH: lambda board, rules, tank: search(board, rules, tank, budget_s),
    }
    return {name: BuiltInStrategy(name, make_plan) for name, make_plan in plans.items()}


def describe_exception(error: BaseException) -> str:
    """Return an exception from a user's code, with the last line that it passed in the first file of that code."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = [it for it in traceback.walk_tb(error.__traceback__) if not _is_ours(it[0].f_globals.get("__name__"))]
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if not places:
        return text
    file, line = [place for place in places if place[0] == places[0][0]][-1]
    return tr("{error} ({file}, line {line})", error=text, file=file, line=line)


def _is_ours(module: object) -> bool:
    return str(module).startswith("tenwater_bot.")
