"""Finding a board's shape in a picture, and sizes that are told by a digit or a colour."""

import random

import cv2
import numpy as np
import pytest

from support import lettering
from support.cases import Case, outcome
from support.readers import reader
from support.skins import deal, desktop, game_desktop, made_to_order, one_outline
from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.reading.finder import find_anywhere, read_at
from tenwater_bot.storage.profile_file import decode, encode
from tenwater_bot.vision.geometry import Layout
from tenwater_calibration.draft import Draft

SDS = Shape(7, 6, 3)


def dealt(shape, seed=1):
    """A deal with every size, and with an empty cell."""
    return Board(deal(random.Random(seed), shape), shape).with_size(shape.cell_at(shape.columns + 1), 0)


def picture_of(skin, board, seed=3):
    return game_desktop(seed, skin, board.cells)[0]


@pytest.mark.slow_after(3)
@pytest.mark.parametrize(
    ("shape", "lines"),
    [(SDS, None), (Shape(4, 4, 4), "grid"), (Shape(8, 5, 4), "frame"), (Shape(3, 9, 4), "grid"),
     (Shape(12, 12, 4), None), (Shape(7, 7, 5), "grid"), (Shape(6, 9, 6), None)],
    ids=str,
)  # fmt: skip
def test_a_board_of_any_shape_is_read_and_its_profile_finds_the_next_deal_elsewhere(shape, lines):
    skin, first, second = made_to_order(lines, shape), dealt(shape), dealt(shape, 2)
    reading = reader().find(picture_of(skin, first))
    assert reading.board == first and reading.board.shape == shape
    again = reader(decode(encode(reading.profile), "profile")).find(picture_of(skin, second, 2))
    assert again.board == second and again.board.shape == shape


@pytest.mark.slow_after(2)
@pytest.mark.parametrize("lines", ["grid", "frame", None])
@pytest.mark.parametrize("turns", range(4))
def test_a_classic_board_with_a_hidden_edge_is_never_a_smaller_one(lines, turns):
    picture = made_to_order(lines).draw(dealt(CLASSIC).cells)
    np.rot90(picture, turns)[:88] = 245  # a window of the page's colour, which leaves the next grid line
    assert not reader(live=True).find(desktop(random.Random(1), picture)[0]).board


@pytest.mark.slow_after(2)
@pytest.mark.parametrize("seed", range(12))
def test_an_empty_or_hidden_edge_gives_no_wrong_board_in_any_skin(seed):
    picture, _, sizes = Case("cut", seed).load()
    assert outcome(reader(live=True).find(picture), sizes) != "wrong"


def test_an_empty_edge_of_a_bigger_board_is_found_by_its_lines_or_refused_by_its_ground():
    board = Board.of((size * (at % 6 > 0) for at, size in enumerate(dealt(Shape(8, 6, 4)).cells)), Shape(8, 6, 4))
    assert reader().find(picture_of(made_to_order("grid", board.shape), board)).board == board
    on_panel = cv2.copyMakeBorder(made_to_order(None, board.shape).draw(board.cells), *[90] * 4, 0, value=(90, 60, 30))
    assert "8x5 cells show" in reader().find(on_panel).why


def test_a_box_one_cell_wide_beside_a_frame_is_no_line_of_cells():
    skin, board = made_to_order("frame"), dealt(CLASSIC)
    picture = cv2.copyMakeBorder(skin.draw(board.cells), *[150] * 4, cv2.BORDER_REPLICATE)
    x, y, width, height = skin.grid_at(150, 150).block(6, 0, Layout(6, 1)).rounded
    cv2.rectangle(picture, (x, y), (x + width, y + height), (60, 60, 60), 2)
    assert reader().find(picture).board == board


def test_a_busy_pattern_beside_a_grid_is_no_line_of_cells():
    skin, board, rng = made_to_order("grid"), dealt(CLASSIC), np.random.default_rng(0)
    picture = cv2.copyMakeBorder(skin.draw(board.cells), *[150] * 4, cv2.BORDER_REPLICATE)
    x, y, width, _ = skin.grid_at(150, 150).rounded
    picture[y - 63 : y - 3, x - 30 : x + width + 30] = rng.integers(0, 256, (60, width + 60, 1))
    assert reader().find(picture).board in (board, None)


def test_a_size_that_is_drawn_at_two_stages_of_a_pulse_is_one_size():
    board = Board.parse("112341/210134" + "/130421/014213" * 2)
    skin = made_to_order("frame", radii=(0.135, 0.24, 0.33, 0.43))
    picture, swollen = skin.draw(board.cells), made_to_order("frame", radii=(0.16, 0.24, 0.33, 0.43)).draw(board.cells)
    half = len(picture) // 2
    assert reader().find(np.vstack([picture[:half], swollen[half:]])).board == board


def test_a_profile_does_not_read_a_part_of_a_bigger_board():
    profile = reader().find(picture_of(made_to_order(None), dealt(CLASSIC))).profile
    bigger = dealt(Shape(7, 6, 4))
    assert reader(profile).find(picture_of(made_to_order(None, bigger.shape), bigger)).board is None


def test_a_grid_beyond_the_limits_is_refused_by_name():
    shape = Shape(9, 14, 4)
    reading = reader().find(picture_of(made_to_order(None, shape), dealt(shape)))
    assert reading.is_unplayable and "a board of 9x14 is not played" in reading.why


@pytest.mark.parametrize("shape", [Shape(4, 4, 3), Shape(8, 8, 2)], ids=str)
def test_two_sizes_or_three_among_a_few_drops_are_only_a_guess(shape):
    picture = picture_of(made_to_order("grid", shape), dealt(shape))
    assert not reader().find(picture).board and reader(live=True).find(picture).is_guess


def test_a_drop_with_corners_is_a_size_below_a_circle_that_is_little_bigger():
    skin = made_to_order(None, SDS, shape="blob", radii=(0.2, 0.435, 0.45), waves=[(0, 4, 0), (0.07, 4, 0), (0, 4, 0)])
    assert reader().find(picture_of(skin, dealt(SDS))).board == dealt(SDS)


def test_clear_drops_of_one_size_may_lie_over_two_colours():
    skin, board = made_to_order(None, SDS, opacity=0.3, rim=True, colours=[(255, 255, 255)] * 3), dealt(SDS)
    skin.background[:] = (250, 200, 110)
    skin.background[len(skin.background) * 9 // 16 :] = (170, 120, 40)
    assert reader().find(skin.draw(board.cells)).board == board


def test_artwork_that_runs_on_under_the_next_drop_does_not_cover_its_cell_once_it_shows():
    skin = made_to_order(None, SDS, colours=[(255, 255, 255)] * 3)
    board = Board((*dealt(SDS).cells[:36], 3, 3, 3, 2, 0, 1), SDS)
    skin.background[:] = (220, 150, 60)
    (x, y), pitch = map(round, skin.grid_at(0, 0).centre_of(37)), skin.pitch
    cv2.rectangle(skin.background, (0, y - pitch // 2, round(x - 0.55 * pitch), pitch), (130, 90, 30), cv2.FILLED)
    skin.background[:] = cv2.GaussianBlur(skin.background, (0, 0), 16)
    cv2.circle(skin.background, (x, y), round(0.37 * pitch), (150, 110, 30), cv2.FILLED)
    profile, later = reader(live=True).find(skin.draw(board.cells)).profile, board.with_size(SDS.cell_at(37), 0)
    assert read_at(skin.draw(later.cells), profile.region, profile).board == later


def test_a_last_row_with_one_drop_is_not_cut_off_a_board_with_three_sizes():
    board = Board((*dealt(SDS).cells[:36], 0, 3, 0, 0, 0, 0), SDS)
    assert reader(live=True).find(picture_of(made_to_order(None, SDS), board)).board in (None, board)


def test_small_drops_that_are_traced_a_little_smaller_in_the_last_row_are_one_size():
    board = Board((*dealt(SDS).cells[:36], 1, 1, 0, 1, 2, 3), SDS)
    picture, smaller = (made_to_order(None, SDS, radii=(it, 0.4, 0.46)).draw(board.cells) for it in (0.19, 0.165))
    picture[390:] = smaller[390:]
    assert reader().find(picture).board == board


def test_a_pale_size_is_read_beside_bold_ones():
    shades = [(245, 225, 205), (240, 175, 115), (220, 120, 45), (135, 50, 15)]
    skin, board = (
        made_to_order(colours=shades, rim=False, gloss=False),
        Board.parse("203141/412030" + "/130424/024113" * 2),
    )
    assert reader().find(skin.draw(board.cells)).board == board


@pytest.mark.parametrize(("shape", "by"), [(CLASSIC, "digit"), (CLASSIC, "both"), (Shape(5, 7, 6), "digit")], ids=str)
def test_digits_are_read_with_no_set_up_and_later_boards_by_their_templates(shape, by):
    skin, first, second = one_outline(made_to_order("frame", shape), by), dealt(shape), dealt(shape, 2)
    reading = reader().find(picture_of(skin, first))
    assert reading.board == first
    assert find_anywhere(picture_of(skin, second, 2), decode(encode(reading.profile), "profile")).board == second


def test_digits_that_stand_on_no_drop_are_a_puzzle():
    skin, board = made_to_order("grid"), dealt(CLASSIC)
    picture = skin.draw((0,) * 36)
    for at in np.flatnonzero(board.cells):
        x, y = skin.grid_at(0, 0).centre_of(at)
        lettering.write(picture, str(board.cells[at]), x - 9, y + 11, 30)
    assert not reader(live=True).find(picture).board


def test_the_gloss_on_growing_drops_is_not_taken_for_digits():
    picture, _, sizes = Case("deal", 347).load()
    assert outcome(reader(live=True).find(picture), sizes) == "right"


@pytest.mark.parametrize("is_lone", [False, True])
def test_drops_without_a_digit_among_numbered_ones_are_not_taken_for_empty_cells(is_lone):
    skin, sizes = one_outline(made_to_order(), "both"), deal(random.Random(5))
    sizes = tuple(2 if is_lone and size == 1 and at != sizes.index(1) else size for at, size in enumerate(sizes))
    numbered, skin.has_digits = skin.draw(sizes), False
    assert reader().find(numbered).board == Board(sizes)
    for at in np.flatnonzero(np.equal(sizes, 1)):
        x, y, width, height = skin.grid_at(0, 0).cell(at).rounded
        numbered[y : y + height, x : x + width] = skin.draw(sizes)[y : y + height, x : x + width]
    assert not reader(live=True).find(numbered).board


def test_colours_alone_are_never_guessed_and_are_taught_by_labelled_cells():
    skin, first, second = one_outline(made_to_order("frame"), "colour"), dealt(CLASSIC), dealt(CLASSIC, 2)
    picture, grid, _ = game_desktop(1, skin, first.cells)
    assert not reader(live=True).find(picture).board
    draft = Draft.of(picture, grid.moved(3, -2), first.cells, layout=Layout())
    assert not draft.problem and not draft.untaught_cells
    assert reader(draft.profile()).find(picture_of(skin, second, 2)).board == second
    skin.colours = [*skin.colours[:3], (30, 230, 230)]
    assert not reader(draft.profile()).find(picture_of(skin, second, 2)).board
