"""Loading a user's strategy from a Python file."""

import contextlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from tenwater_bot.errors import StrategyError
from tenwater_bot.game.position import Position
from tenwater_bot.solver.strategies import Strategy, describe_exception
from tenwater_bot.storage.files import read_bytes
from tenwater_bot.translation import tr

MAX_BYTES = 16 << 20


def load_strategy(path: Path, name: str) -> Strategy:
    """Run a file, and return its function of this name. What it prints goes to standard error, and spoils no JSON.

    The file can import its neighbours. They come last in the search path, so that none hides a library from the bot.
    """
    source, module = read_bytes(path, MAX_BYTES), ModuleType(f"tenwater_strategy_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = str(path), module  # dataclasses look their module up
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise StrategyError(
            tr("{path}: cannot be run: {problem}", path=path, problem=describe_exception(error))
        ) from error
    function: Any = vars(module).get(name)
    if not callable(function):
        raise StrategyError(tr("{path}: has no function {name}. Check the name after the colon", path=path, name=name))

    def printing_aside(position: Position) -> Any:
        with contextlib.redirect_stdout(sys.stderr):
            return function(position)

    return printing_aside
