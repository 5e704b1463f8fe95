"""Named rules against chains that scripts/record_chains.py took from the real games."""

import pytest

from support.samples import real_chains
from tenwater_bot.game.rules import NAMED
from tenwater_bot.learning.fit import agreement


# ten-drops depends a little on the hidden order of its sprites, and sds on the length of each frame, so no model
# predicts all of their chains.
@pytest.mark.parametrize(("name", "at_least"), [("ten-drops", 0.98), ("bupt", 1), ("sds", 0.96)])
def test_named_rules_predict_the_chains_of_their_game(name, at_least):
    chains = real_chains(name)
    assert len(chains) >= 600 and agreement(chains, NAMED[name]) >= at_least
