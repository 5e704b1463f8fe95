"""Finding the strategy that a caller means."""

import random
import reprlib
from pathlib import Path
from typing import Annotated

from tenwater_bot.errors import InputError
from tenwater_bot.operations.arguments import AS_GIVEN
from tenwater_bot.solver.strategies import NamedStrategy, OwnStrategy, Strategy, built_in_strategies
from tenwater_bot.storage.strategy_files import load_strategy
from tenwater_bot.translation import listed, tr

StrategyLike = Annotated[str | Strategy | NamedStrategy, AS_GIVEN]


def as_strategy(given: object, budget_s: float, seed: int | None = None) -> NamedStrategy:
    """Return the strategy for a function, a built-in name or FILE.py:FUNCTION. For a file, `random` is seeded."""
    if isinstance(given, NamedStrategy):
        return given
    if callable(given):
        return OwnStrategy(getattr(given, "__name__", type(given).__name__), given)
    built_in = built_in_strategies(budget_s, seed)
    if isinstance(given, str) and given in built_in:
        return built_in[given]
    file, _, function = str(given).rpartition(":")
    if not (file and function.isidentifier()):
        raise InputError(
            tr(
                "{given} is not a strategy: give FILE.py:FUNCTION, or one of {names}",
                given=reprlib.repr(given),
                names=listed(built_in),
            )
        )
    if seed is not None:
        random.seed(seed)
    return OwnStrategy(str(given), load_strategy(Path(file).expanduser(), function))
