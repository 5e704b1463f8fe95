"""Named rules against chains that scripts/record_chains.py took from the real games."""

import pytest

from support.samples import FIXTURES
from tenwater_bot.game import kernel, packing
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import NAMED


# ten-drops depends a little on the hidden order of its sprites, so no model predicts all of its chains.
@pytest.mark.parametrize(("name", "at_least"), [("ten-drops", 980), ("bupt", 1000)])
def test_named_rules_predict_the_chains_of_their_game(name, at_least):
    chains, code = (
        (FIXTURES / "chains" / f"{name}.txt").read_text(encoding="utf-8").splitlines(),
        packing.pack(NAMED[name]),
    )
    predicted = sum(
        str(kernel.click(Board.parse(before), Cell.parse(click), code)[0]) == after
        for before, click, after in map(str.split, chains)
    )
    assert len(chains) == 1000 and predicted >= at_least
