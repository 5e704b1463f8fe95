"""Starting in mid-game, and a game whose look changes during the run."""

import pytest

from support.fake import FakeDesktop
from support.fake_game import FRAMED_SKIN
from support.readers import reader
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import TICK
from tenwater_bot.storage.profile_file import decode, encode


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    "board",
    ["000000/020000/000000/030300/000000/000000", "000000/000000/010200/000000/000000/000200"],
    ids=["2 and 3", "1 and 2"],
)
def test_missing_sizes_are_learnt_from_the_moves_of_the_plan(board):
    desktop = FakeDesktop(skin=FRAMED_SKIN, board=Board.parse(board), tank=20)
    assert desktop.play(reader(live=True), levels=2, rules=TICK, tank=20).levels == 2
    assert desktop.said("are a guess") and desktop.said("learnt another size") and not desktop.said("planning afresh")
    assert not desktop.on("stray") and not desktop.said("trying again")
    for move, press in zip(desktop.of("seen"), desktop.cell_presses, strict=True):
        assert move.board == press.board or move.confidence == 0
    skin = desktop.saved[-1].skin
    assert (skin.sizes, skin.alternatives) == ((1, 2, 3, 4), ())


def test_a_wrong_guess_is_put_right_by_the_first_burst_and_teaches_no_rules():
    board = Board.parse("000000/040000/000000/040400/000000/000004")
    desktop = FakeDesktop(skin=FRAMED_SKIN, board=board, tank=20, drop_zoom=0.66)
    assert desktop.play(reader(live=True), levels=1, tank=20).levels == 1
    assert desktop.of("seen")[0].board != board and desktop.said("have shown which size")
    assert desktop.of("moved")[0].move.before == board
    true_boards = {press.board for press in desktop.cell_presses}
    assert all(move.before in true_boards for move in desktop.saved[-1].play.moves)


@pytest.mark.slow_after(1)
@pytest.mark.parametrize(
    ("skin", "ending"),
    [(33, "levels"), (4, "levels"), (7, "levels"), (35, "unreadable")],
    ids=["passes for a 3", "spills into the next cell", "grid lines in every empty cell", "fills its cell"],
)
def test_a_first_4_is_learnt_or_stops_the_run_and_is_never_misread(skin, ending):
    desktop = FakeDesktop(skin=skin, board=Board.parse("132123/033213/130322/130221/300102/230323"), tank=30)
    assert desktop.play(reader(live=True), levels=1, rules=TICK, tank=30, patience_s=4).ended == ending
    assert not desktop.said("trying again") and not desktop.said("planning afresh")


def test_a_profile_that_lacks_a_size_is_saved_and_opened():
    desktop = FakeDesktop(skin=FRAMED_SKIN, board=Board.parse("000000/020020/000000/030400/000000/000000"))
    desktop.play(reader(live=True), once=True, hints=True)
    assert len(decode(encode(desktop.learnt), "saved").skin.sizes) == 3


@pytest.mark.slow_after(3)
@pytest.mark.parametrize("look", ["backdrop", "dark mode", "pale"])
@pytest.mark.parametrize("when", ["in mid-level", "at the next deal"])
def test_a_new_look_is_followed(look, when):
    desktop = FakeDesktop(skin=FRAMED_SKIN)

    def change():
        desktop.game.look = look

    if when == "in mid-level":
        desktop.after_clicks(1, change)
    else:
        desktop.when(lambda: desktop.game.levels and desktop.game.board.drops, change)
    assert desktop.play(levels=2, rules=TICK).levels == 2
    desktop.assert_clean()


def test_a_window_over_the_board_is_not_learnt_as_a_new_look():
    desktop = FakeDesktop(skin=FRAMED_SKIN)
    desktop.after_clicks(1, lambda: desktop.cover(-15, 255, 150, 125))
    ended = desktop.play(levels=1, patience_s=8)
    assert (ended.ended, ended.clicks) == ("unreadable", 1) and "covers row 6, column 1" in ended.reason


def test_two_games_at_the_start_are_left_alone():
    desktop = FakeDesktop()
    desktop.windows[540, 90] = FakeDesktop(seed=2).screenshot(0.65)
    ended = desktop.play(reader(live=True), patience_s=3)
    assert (ended.ended, desktop.presses) == ("no-board", []) and "2 games are showing" in ended.reason
    assert desktop.said("Close or cover") and not desktop.said("Bring the game")
