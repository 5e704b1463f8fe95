import random

from support.fake_game import ARTWORK_SKIN, GRID, draw
from support.skins import deal
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.learning.skin import SkinLearner
from tenwater_bot.vision.geometry import view_of
from tenwater_calibration.learn.skin import learn_skin

FIRST, SECOND = (Board(deal(random.Random(seed))) for seed in (2, 3))


def view(board):
    return view_of(draw(ARTWORK_SKIN, board.cells), GRID)


def test_background_is_learnt_once_two_views_agree_with_the_pointer_elsewhere():
    learner, skin = SkinLearner(), learn_skin(view(FIRST), FIRST.cells, 4)
    known = [skin.known.sum()]
    for pointer in (Cell(1, 1), Cell(1, 5), Cell(4, 4)):
        skin = learner.improve(skin, view(SECOND), SECOND, pointer)
        known.append(skin.known.sum())
    assert known[0] == known[1] == known[2] < known[3]
