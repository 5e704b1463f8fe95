"""The files in fixtures/."""

import json
import re
from pathlib import Path

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.moves import Move

FIXTURES = Path(__file__).parents[2] / "fixtures"
SCREENSHOTS, FORMATS = FIXTURES / "screenshots", FIXTURES / "formats"
TRUTH = json.loads((SCREENSHOTS / "truth.json").read_text(encoding="utf-8"))
SCREENS = FIXTURES / "screens"
EMPTY = Board((0,) * 36)
POND = SCREENSHOTS / "pond.png"


def real_chains(name):
    """The moves that scripts/record_chains.py took from a real game."""
    lines = map(str.split, (FIXTURES / "chains" / f"{name}.txt").read_text(encoding="utf-8").splitlines())
    return [Move(before=Board.parse(it[0]), click=Cell.of(it[1]), after=Board.parse(it[2])) for it in lines]


def strategy_examples():
    """The code in docs/strategies.md: the strategy, the simulated game and the environment."""
    page = Path(__file__).parents[2] / "docs/strategies.md"
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
