"""Finding a game with no profile: its grid, and which drop is which size."""

import random
import sys

import cv2
import numpy as np
import pytest

from support.cases import TRAPS, Case, outcome
from support.readers import reader
from support.skins import RandomSkin, deal, game_desktop, made_to_order
from tenwater_bot.game.board import Board
from tenwater_calibration.discover.ranking import is_next_size
from tenwater_calibration.learn.outline import ANGLES, Outline

DEAL = deal(random.Random(5))
THREE_DROPS = Board.parse("000000/020000/000000/030400/000000/000000").cells


def without(size):
    return tuple(0 if it == size else it for it in DEAL)


@pytest.mark.parametrize("moment", range(4))
def test_drops_that_pulse_are_one_size(moment):
    pale_dots = [(235, 205, 170), *[(220, 140, 40)] * 3]
    picture = made_to_order(pulse=0.07, radii=(0.11, 0.2, 0.27, 0.4), colours=pale_dots).draw(DEAL, moment)
    assert reader().find(picture).board == Board(DEAL)


def test_a_full_round_is_bigger_than_three_lobes_of_the_same_area():
    skin = made_to_order(lobed=True, lobed_radii=(0.17, 0.3, 0.4, 0.345))
    assert reader().find(skin.draw(DEAL)).board == Board(DEAL)


def test_lobes_outrank_area_only_where_they_are_plain():
    def outline(radius, two=0.0, three=0.0):
        return Outline(radius * (1 + two * np.cos(2 * ANGLES) + three * np.cos(3 * ANGLES)), 0.6, 0.5)

    assert is_next_size(outline(0.44, two=0.03, three=0.12), outline(0.41))
    assert not is_next_size(outline(0.44, two=0.11, three=0.12), outline(0.41))


@pytest.mark.parametrize("size", [1, 2, 4])
def test_the_usual_shapes_tell_which_size_is_missing(size):
    assert reader().find(made_to_order(lobed=True).draw(without(size))).board == Board(without(size))


def test_plain_circles_do_not_so_a_picture_is_refused_and_a_run_may_guess():
    picture = made_to_order().draw(without(1))
    still, live = reader().find(picture), reader(live=True).find(picture)
    assert still.board is None and "only 3 of the sizes" in still.why
    assert outcome(live, without(1)) == "guessed" and live.confidence == 0


@pytest.mark.parametrize("lines", ["frame", "grid"])
def test_three_drops_are_placed_by_a_frame_or_by_grid_lines(lines):
    picture, region, _ = game_desktop(1, made_to_order(lines, lobed=True), THREE_DROPS)
    reading = reader().find(picture)
    assert reading.board == Board(THREE_DROPS) and region.near(reading.grid.region, 0.1)


def test_an_empty_outer_column_needs_a_frame():
    sizes = tuple(size * (position % 6 > 0) for position, size in enumerate(DEAL))
    framed, bare = (reader().find(game_desktop(1, made_to_order(it), sizes)[0]) for it in ("frame", None))
    assert framed.board == Board(sizes)
    assert bare.board is None and "span 6x5" in bare.why


@pytest.mark.slow_after(20)
@pytest.mark.parametrize("case", TRAPS, ids=str)
def test_a_rare_trap_gives_no_wrong_board(case):
    picture, _, sizes = case.load()
    assert outcome(reader(live=True).find(picture), sizes) != "wrong"


def test_a_sparse_board_whose_four_shapes_may_be_three_sizes_is_not_misread():
    picture, _, sizes = Case("sparse", 1443).load()
    reading = reader().find(picture)
    assert not reading.board or (sys.platform == "win32" and reading.board == Board(sizes))  # Windows reads it rightly


def test_straight_edges_on_a_sparse_board_are_not_taken_for_drops():
    picture, _, sizes = Case("sparse", 90028).load()
    assert outcome(reader(live=True).find(picture), sizes) == "right"


def test_a_flask_in_the_artwork_is_not_taken_for_a_drop_that_fills_its_cell():
    picture, _, sizes = Case("ten-drops sparse", 27).load()
    assert outcome(reader(live=True).find(picture), sizes) == "right"


def test_a_highlighted_empty_cell_is_not_taken_for_a_drop_that_fills_it():
    picture, region, sizes = Case("deal", 1).load()
    x, y, width, height = region.cell(sizes.index(0)).rounded
    picture[y : y + height, x : x + width] = (120, 245, 255)
    assert reader().find(picture).board == Board(sizes)


def test_two_games_are_both_named_and_neither_is_read():
    first, second = made_to_order().draw(DEAL), RandomSkin(2, 60).draw(deal(random.Random(1)))
    reading = reader().find(np.hstack([first, np.full((420, 100, 3), 90, np.uint8), second]))
    assert reading.board is None and "2 games" in reading.why and len(reading.others) == 1


def test_a_turned_picture_is_read_and_never_played():
    picture = cv2.copyMakeBorder(made_to_order().draw(DEAL), 40, 40, 40, 40, cv2.BORDER_REPLICATE)
    picture = cv2.warpAffine(picture, cv2.getRotationMatrix2D((250, 250), 3, 1), (500, 500))
    assert reader().find(picture).board == Board(DEAL)
    assert "picture of a game" in reader(live=True).find(picture).why
