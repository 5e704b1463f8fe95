"""What a run learns, and what it must not."""

import numpy as np
import pytest

from support.fake import FakeDesktop
from support.fake_game import ARTWORK_SKIN, GRID, draw
from support.readers import reader
from support.samples import EMPTY
from tenwater_bot.game.rules import BUPT, TICK, Payouts, Rules, Timing
from tenwater_bot.reading.finder import read_at
from tenwater_bot.vision.geometry import halved, view_of


def test_it_learns_the_payouts_and_the_physics_of_a_strange_game():
    rules = Rules(physics="timed", timing=Timing(speed=200, fly_on=True), payouts=Payouts(every=4, level=5))
    desktop = FakeDesktop(rules=rules, tank=24, shows_tank=True, chain_s=0)
    ended = desktop.play(levels=12, tank=24)
    assert (ended.levels, ended.tank, ended.tank_source) == (12, desktop.game.tank, "read")
    learnt = desktop.saved[-1].play.rules
    assert learnt.timing.fly_on and learnt.payouts.level == 5 and desktop.of("rules")[-1].rules.timing.fly_on


def test_it_finds_out_that_empty_cells_take_no_click():
    desktop = FakeDesktop(rules=TICK.replace(empty_click=False), chain_s=0, tank=20, seed=6, shows_tank=True)
    assert desktop.play(levels=8, tank=20).levels == 8
    assert sum(not press.board[press.on] for press in desktop.presses) == 2
    assert not desktop.of("rules")[-1].rules.empty_click
    assert sum(move.after == move.before for move in desktop.saved[-1].play.moves) == 2


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("lag_s", [0.5, 1.4], ids=["waited for", "missed"])
def test_a_late_counter_is_not_forgotten(lag_s):
    desktop = FakeDesktop(rules=BUPT, tank=20, shows_tank=True, chain_s=0)
    desktop.play(levels=3, rules=BUPT, tank=20)
    profile = desktop.saved[-1]
    desktop.presses.clear()
    desktop.events.clear()
    desktop.game.counter_lag_s = lag_s
    desktop.after_clicks(1, lambda: setattr(desktop.game, "counter_lag_s", 0))
    desktop.play(reader(profile, live=True), levels=1, rules=BUPT)
    assert desktop.presses[0].board[desktop.presses[0].on] < 4 and profile.counters.confirmed
    assert desktop.saved[-1].counters == profile.counters
    if lag_s < 1:
        assert [move.tank for move in desktop.of("seen")[:2]] == [press.tank for press in desktop.presses[:2]]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("spoiler", ["hover", "tint"])
def test_neither_a_hover_highlight_nor_a_passing_tint_becomes_background(spoiler):
    desktop = FakeDesktop(rules=BUPT, skin=ARTWORK_SKIN, seed=2, highlights=spoiler == "hover", chain_s=0)
    first = desktop.profile()
    if spoiler == "tint":
        desktop.after_clicks(3, desktop.set(tint=(0.75, 0.9, 1)))
    assert desktop.play(levels=3, rules=BUPT).levels == 3
    skin, clean = desktop.saved[-1].skin, draw(ARTWORK_SKIN, EMPTY.cells)
    error = np.abs(halved(skin.background).astype(int) - halved(view_of(clean, first.region.moved(-30, -60))))
    assert (error.max(axis=2)[skin.known] > 15).mean() < 0.002
    assert read_at(clean, GRID, desktop.saved[-1]).board == EMPTY
    assert spoiler == "tint" or skin.known.sum() > first.skin.known.sum()
