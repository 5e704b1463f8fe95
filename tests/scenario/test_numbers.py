"""The tank and the level as a run reads them, and the payouts that it learns from them."""

from unittest.mock import Mock

import pytest

from support.fake import FakeDesktop
from support.readers import reader
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import TEN_DROPS, TICK, Payouts
from tenwater_bot.learning import counters
from tenwater_bot.learning.payouts import NOTHING


def test_the_tank_and_the_level_are_the_games_from_the_first_click():
    desktop = FakeDesktop(tank=17, level=7, shows_tank=True, shows_level=True)
    ended = desktop.play(reader(live=True), levels=2)
    assert [move.tank for move in desktop.of("seen")] == [press.tank for press in desktop.presses]
    assert [(it.level, it.level_source) for it in desktop.of("cleared")] == [(7, "read"), (8, "read")]
    assert (ended.tank, ended.tank_source, ended.games[0].level) == (desktop.game.tank, "read", 9)


def test_a_tank_that_keeps_counting_is_confirmed_once_and_not_read_again_between_clicks(monkeypatch):
    desktop, check = FakeDesktop(tank=17, shows_tank=True), Mock(wraps=counters._counts_down)
    monkeypatch.setattr(counters, "_counts_down", check)
    profile, desktop.game.board = desktop.profile(), Board.parse("123432/202020/121212/020202/212121/303030")
    desktop.play(reader(profile, live=True), levels=1)
    assert sum(press.board[press.on] < 4 for press in desktop.cell_presses) > 2
    assert desktop.saved[-1].counters.confirmed and check.call_count == 1


def test_one_wrong_reading_is_not_reported_as_the_tank():
    desktop = FakeDesktop(tank=20, shows_tank=True)
    desktop.after_clicks(1, lambda: setattr(desktop.game, "miscounts", 50))
    desktop.after_clicks(2, lambda: setattr(desktop.game, "miscounts", 0))
    desktop.play(levels=1)
    first, second, third, *_ = desktop.of("seen")
    assert (first.tank, second.tank, third.tank) == (20, None, desktop.presses[2].tank)
    assert (second.count, second.tank_source) == (desktop.presses[1].tank, "counted")


def test_a_title_that_reads_like_a_tank_of_ten_is_never_reported_as_one():
    desktop = FakeDesktop(tank=25, words={"tank": "TEN DROP"})
    ended = desktop.play(ask_tank=lambda: desktop.game.tank, levels=2)
    assert {move.tank for move in desktop.of("seen")} == {None} and ended.tank_source == "counted"
    assert [(move.count, move.tank_source) for move in desktop.of("seen")[:2]] == [(10, "counted"), (24, "given")]
    assert not desktop.saved[-1].counters.confirmed


@pytest.mark.parametrize(("answer", "first"), [(6, (6, "given")), (None, (10, "counted"))])
def test_a_tank_that_cannot_be_read_is_asked_for(answer, first):
    desktop = FakeDesktop(tank=6)
    desktop.play(ask_tank=lambda: answer, levels=1)
    assert (desktop.of("seen")[0].count, desktop.of("seen")[0].tank_source) == first


def test_physics_bring_no_payouts_with_them():
    desktop = FakeDesktop(rules=TEN_DROPS.replace(payouts=NOTHING), tank=60, chain_s=0, seed=2)
    desktop.play(levels=4, tank=60)
    learnt = desktop.saved[-1].play.rules
    assert learnt.physics == "timed" and learnt.payouts == NOTHING


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    "payouts", [Payouts(every=0, reset=True, level=0), Payouts(level=7, cap=12)], ids=["reset", "cap"]
)
def test_a_tank_that_resets_or_has_a_cap_is_learnt(payouts):
    desktop = FakeDesktop(rules=TICK.replace(payouts=payouts), shows_tank=True, chain_s=0)
    ended = desktop.play(levels=4)
    learnt = desktop.saved[-1].play.rules.payouts
    assert (learnt.reset, learnt.cap, ended.tank) == (payouts.reset, payouts.cap, desktop.game.tank)


def test_a_game_that_ends_the_moment_that_the_tank_shows_0_is_learnt():
    rules = TICK.replace(payouts=Payouts(ends_at_zero=True))
    one_click = Board.parse("444444/444444/444444/444444/444444/444444")
    desktop = FakeDesktop(rules=rules, tank=1, shows_tank=True)
    profile, desktop.game.board = desktop.profile(), one_click
    assert desktop.play(reader(profile, live=True)).ended == "lost"
    assert desktop.learnt.play.rules.payouts.ends_at_zero
