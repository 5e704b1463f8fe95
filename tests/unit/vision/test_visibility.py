"""Pictures that are spoilt or partly hidden, each read with no profile and with one from the clean picture."""

import functools
import random
from dataclasses import replace
from unittest import mock

import cv2
import numpy as np
import pytest

from support import alterations
from support.cases import Case
from support.readers import profile_of, reader
from support.samples import EMPTY, SCREENSHOTS, TRUTH
from support.skins import RandomSkin, deal, made_to_order, write
from tenwater_bot.game.board import Board
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder, find_anywhere, read_at
from tenwater_bot.storage.images import load_image
from tenwater_bot.vision.geometry import Grid, Region, view_of
from tenwater_bot.vision.screens.dialogs import find_card
from tenwater_calibration.draft import Draft
from tenwater_calibration.finder import CALIBRATOR, open_finder
from tenwater_calibration.learn.skin import learn_skin

BOARD = Board.parse("142123/433213/134322/130221/300442/430323")
GRID = Grid(100, 100, 360, 360)


def page(lines=None, board=BOARD, **look):
    return cv2.copyMakeBorder(made_to_order(lines, **look).draw(board.cells), *[70] * 4, cv2.BORDER_REPLICATE)


def both_ways(picture, clean):
    return [reader().find(picture), reader(profile_of(clean)).find(picture)]


@functools.cache
def garden():
    picture = load_image(SCREENSHOTS / "garden.png")
    return picture, profile_of(picture)


@pytest.mark.slow_after(4)
@pytest.mark.parametrize("alter", alterations.READABLE, ids=lambda it: it.__name__)
def test_translucent_drops_over_artwork_are_read_however_the_picture_is_spoilt(alter):
    (clean, profile), truth = garden(), TRUTH["garden.png"]
    picture = alter(random.Random(1), clean, Grid(*truth["region"]))
    assert [str(it.find(picture).board) for it in (reader(), reader(profile))] == [truth["board"]] * 2


@pytest.mark.slow_after(2)
@pytest.mark.parametrize("lines", [None, "grid"])
@pytest.mark.parametrize("shade", [40, None], ids=["dark", "the page's own colour"])
def test_a_toast_that_hides_whole_drops_is_named(lines, shade):
    clean, box = page(lines), GRID.part(Region(-1, 5, 3, 1.2)).rounded
    picture = cv2.rectangle(clean.copy(), box, (shade,) * 3 if shade else clean[0, 0].tolist(), cv2.FILLED)
    cv2.rectangle(picture, box, (190, 190, 190))
    for reading in both_ways(picture, clean):
        assert reading.board is None and "covers row 6, column 1 and row 6, column 2" in reading.why


def test_a_window_over_a_whole_column_does_not_make_the_grid_slip():
    clean, box = page(), GRID.part(Region(5, -1, 3, 8)).rounded
    picture = cv2.rectangle(cv2.rectangle(clean.copy(), box, clean[0, 0].tolist(), cv2.FILLED), box, (190, 190, 190))
    assert [reading.board for reading in both_ways(picture, clean)] == [None, None]


def test_a_pointer_is_named_where_it_hides_a_drop_and_ignored_where_it_does_not():
    clean, rng = page(radii=(0.12, 0.25, 0.35, 0.45)), random.Random(0)
    on_dot, on_big = (
        alterations.pointer(rng, clean, GRID, np.subtract(GRID.centre_of(at), (8, 19)), 2) for at in (10, 6)
    )
    assert [reading.why for reading in both_ways(on_dot, clean)] == ["the pointer is on row 2, column 5"] * 2
    assert [reading.board for reading in both_ways(on_big, clean)] == [BOARD] * 2


def test_a_size_that_the_profile_lacks_is_not_read_as_empty_cells():
    case = Case("deal", 3008)
    (picture, _, sizes), profile = case.load(), case.profile(lacking=1)
    assert find_anywhere(picture, profile).board is None
    assert reader(profile).find(picture).board == Board(sizes)


@pytest.mark.parametrize(("seed", "templates_alone"), [(7, None), (31, 3)])
def test_a_first_4_is_doubted_by_the_templates_or_found_by_a_fresh_reading(seed, templates_alone):
    skin, sizes = RandomSkin(seed, 60), [size % 4 for size in deal(random.Random(seed))]
    profile, grown = Draft.of(skin.draw(sizes), Grid(30, 30, 360, 360), tuple(sizes)).profile(), sizes.index(3)
    sizes[grown] = 4
    board = read_at(skin.draw(sizes), profile.region, profile).board
    assert (board and board.cells[grown]) == templates_alone
    assert reader(profile).find(skin.draw(sizes)).board == Board.of(sizes)


def test_a_profile_follows_a_stretched_game_whose_drops_are_off_centre():
    clean, grid = page("frame"), GRID.shifted(0.06, 0)
    profile = Profile(learn_skin(view_of(clean, grid), BOARD.cells, 4), grid)
    assert reader(profile).find(cv2.resize(clean, None, fx=1.2, fy=1)).board == BOARD


def test_a_line_through_a_middle_that_a_drop_has_always_hidden_gets_a_fresh_reading():
    profile, relearn = profile_of(page("frame")), mock.Mock(return_value=None)
    checking = BoardFinder([profile], replace(CALIBRATOR, relearn_if_it_differs=relearn))
    board = Board.of((0, *BOARD.cells[1:]))
    picture = page("frame", board)
    assert checking.find(picture).board == board and not relearn.called
    cv2.line(picture, (115, 115), (145, 145), (30, 30, 225))
    assert checking.find(picture).board == board and relearn.called


def test_a_droplet_that_the_profile_sees_is_not_learnt_as_background():
    case = Case("deal", 3000, spoiler="droplet")
    assert "a droplet is in flight" in reader(case.profile(lacking=0)).find(case.load()[0]).why


def test_a_drop_that_swells_under_the_pointer_keeps_its_size():
    clean, cell = page(lobed=True, lobed_radii=(0.14, 0.24, 0.3, 0.34)), np.s_[220:280, 160:220]
    picture = clean.copy()
    picture[cell] = cv2.warpAffine(clean[cell], cv2.getRotationMatrix2D((29.5, 29.5), 0, 1.28), (60, 60))
    assert [reading.board for reading in both_ways(picture, clean)] == [BOARD] * 2


def test_a_highlight_on_an_empty_cell_is_told_from_a_cover():
    clean = page("grid")
    picture = cv2.rectangle(clean.copy(), GRID.part(Region(2, 3, 1, 1)).rounded, (120, 240, 255), cv2.FILLED)
    reading = read_at(picture, GRID, profile_of(clean))
    assert reading.board == BOARD and reading.grid.match.cells("highlighted") == [20]


def test_a_cleared_board_is_known_by_what_is_round_it_and_a_blank_patch_is_not_one():
    def titled(picture, text):
        write(picture, text, 160, 92, 18)
        return picture

    profile, blank = profile_of(titled(page(), "You have ten drops to use")), page(board=EMPTY)
    assert reader(profile).find(titled(blank.copy(), "You have ten drops to use")).board == EMPTY
    assert reader(profile).find(titled(blank.copy(), "You have ten drops")).board is None


def test_a_profile_follows_a_new_backdrop_only_if_it_is_named(cli):
    cv2.imwrite("day.png", page(lobed=True))
    assert cli("calibrate", "--image", "day.png", "--profile", "mine", "--yes").status == 0
    night = alterations.artwork_behind(page(lobed=True), page(board=EMPTY))
    same, other = (open_finder(None, print, live=True).find(it) for it in (night, page()))
    assert [(it.board, it.profile.path) for it in (same, other)] == [(BOARD, None)] * 2
    named = open_finder("mine", print, live=True).find(night)
    assert (named.board, named.profile.path.stem, named.fits_profile) == (BOARD, "mine", False)


def test_drops_with_tiles_of_their_own_leave_no_card_behind():
    def tiled(board):
        picture, bare = page("grid", board), page("grid", EMPTY)
        for at in np.flatnonzero(board.cells):
            x, y, side, _ = GRID.cell(at).rounded
            cell = picture[y : y + side, x : x + side]
            cell[(cell == bare[0, 0]).all(axis=2)] = (150, 190, 230)
        return picture

    after = Board.parse("142123/433213/000000/130221/300442/430323")
    reading = read_at(tiled(after), GRID, profile_of(tiled(BOARD)))
    assert reading.board == after and not find_card(reading.grid.match)
