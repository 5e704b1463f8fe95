"""Boards, counters and profiles are hypotheses: what the game does not bear out is neither played on nor saved."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from support import fake_game
from support.fake import FakeDesktop
from support.fake_game import FRAMED_SKIN, GRID, FakeGame
from support.lettering import write
from support.readers import reader
from support.samples import SCREENSHOTS, TRUTH
from support.skins import artwork, deal, made_to_order
from support.trap_runs import TOP_UPS, desktop_with
from support.traps import TrapGame
from tenwater_bot.game.board import Board, Cell, Shape
from tenwater_bot.game.rules import TICK
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.storage import profiles
from tenwater_bot.storage.images import load_image
from tenwater_bot.ui.advice import advice_lines
from tenwater_calibration.draft import Draft
from tenwater_calibration.finder import CALIBRATOR

STACKED, SWAPPED = ("Drops", "{tank}", "Level", "{level}"), ("Level", "{level}", "Drops", "{tank}")


def assert_tanks_right(desktop):
    assert all(move.tank in (None, press.tank) for move, press in zip(desktop.of("seen"), desktop.presses, strict=True))


def test_moves_0_beside_the_tank_ends_no_game():
    desktop = FakeDesktop(kind=TrapGame, hud=("Moves: {clicks}", "Drops: {tank}"))
    assert desktop.play(levels=1).ended == "levels"
    assert [move.tank for move in desktop.of("seen")] == [press.tank for press in desktop.presses]


def test_of_two_numbers_with_no_label_the_tank_is_the_one_that_falls():
    desktop, known = desktop_with(TOP_UPS, hud=("@coin 250", "@drop {tank}"), tank=17)
    desktop.play(known, levels=1, rules=TICK)
    assert_tanks_right(desktop)
    assert (desktop.of("seen")[0].tank, desktop.of("seen")[-1].tank_source) == (None, "read")


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("capture_s", [0.1, 0.2, 0.3])
def test_a_clock_that_falls_by_one_between_two_clicks_is_not_the_tank(capture_s):
    desktop, known = desktop_with(TOP_UPS, hud=("@clock {time}",), tank=17)
    desktop.capture_s = capture_s
    desktop.play(known, levels=1, rules=TICK)
    assert {move.tank for move in desktop.of("seen")} == {None}


def test_a_lone_number_that_does_not_fall_is_given_up_and_ends_no_game():
    desktop, known = desktop_with(TOP_UPS, hud=("2 left",), tank=17)
    assert desktop.play(known, levels=1, rules=TICK).ended == "levels" and desktop.said("does not fall")
    assert {move.tank for move in desktop.of("seen")[1:]} == {None} and not desktop.saved[-1].counters.tank


def learnt_profile(**game):
    desktop = FakeDesktop(kind=TrapGame, **game)
    desktop.play(reader(live=True), levels=2)
    assert desktop.saved[-1].counters.confirmed
    return replace(desktop.saved[-1], path=Path("first.json"))


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("is_named", [False, True], ids=["found", "named"])
def test_a_game_with_the_same_drops_and_other_counters_gets_no_write_to_the_profile(is_named):
    first = learnt_profile(hud=STACKED, tank=22)
    desktop = FakeDesktop(kind=TrapGame, hud=SWAPPED, tank=16, level=3, seed=2)
    ended = desktop.play(BoardFinder([first], CALIBRATOR, new_games=not is_named, live=True), levels=1)
    assert [move.tank for move in desktop.of("seen")] == [press.tank for press in desktop.presses]
    assert ended.games[0].level == 4 and first.path not in [it.path for it in desktop.saved]
    assert (
        desktop.said("will not be changed")
        if is_named
        else not set(desktop.saved[-1].play.moves) & set(first.play.moves)
    )


def test_counters_that_swap_places_in_mid_game_are_followed():
    desktop, known = desktop_with(TOP_UPS, hud=STACKED, tank=26, level=3)
    desktop.after_clicks(2, lambda: setattr(desktop.game, "hud", SWAPPED))
    ended = desktop.play(known, levels=2, rules=TICK)
    assert_tanks_right(desktop)
    assert (ended.tank, ended.tank_source, ended.games[0].level) == (desktop.game.tank, "read", 5)


def test_calibrate_yes_keeps_no_counter_that_has_moved(cli):
    profiles.save(profiles.path_of("mine"), learnt_profile(hud=STACKED))
    cv2.imwrite("new.png", fake_game.draw(*TrapGame(hud=SWAPPED, tank=16, level=3).looks((0, 0))))
    assert cli("calibrate", "--image", "new.png", "--profile", "mine", "--yes").status == 0
    (seen,) = cli("read", "new.png", "--profile", "mine", "--json").lines
    assert (seen["tank"], seen["level"]) == (16, 3)


@dataclass(frozen=True)
class Tiles:
    cells: tuple

    def __call__(self, picture):
        cv2.rectangle(picture, GRID.grown(-0.03).rounded, (245, 245, 245), cv2.FILLED)
        for at in np.flatnonzero(self.cells):
            x, y = map(round, GRID.centre_of(at))
            cv2.circle(picture, (x, y), 21, (220, 140, 40), cv2.FILLED, cv2.LINE_AA)
            cv2.circle(picture, (x, y), self.cells[at], (228, 150, 55), cv2.FILLED, cv2.LINE_AA)  # too faint to tell


class TileGame(FakeGame):
    def painters(self):
        return (Tiles(self.flight[0] if self.flight else self.board.cells),)


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("first_tile", "134")
def test_tiles_of_one_size_get_one_probing_click_and_no_level(first_tile):
    board = Board.parse(f"{first_tile}30204/201030/032041/410302/023014/304120")
    desktop = FakeDesktop(kind=TileGame, skin=FRAMED_SKIN, board=board)
    ended = desktop.play(reader(live=True), patience_s=20)
    assert (ended.levels, len(desktop.presses), desktop.saved) == (0, 1, []) and "calibrate" in ended.reason
    assert desktop.of("seen")[0].confidence == 0 and not any(it.is_confirmed for it in desktop.of("game"))


def test_a_guess_that_fails_after_the_grid_has_answered_keeps_the_game_and_saves_no_profile():
    desktop = FakeDesktop(skin=FRAMED_SKIN, board=Board.parse("110101/101011/011011/110101/011011/101110"), tank=60)
    other = Board.parse("011010/110110/101101/011011/110110/011011")
    desktop.after_clicks(2, lambda: setattr(desktop.game, "board", other))
    ended = desktop.play(reader(live=True), rules=TICK, tank=60)
    assert (ended.ended, len(desktop.presses), desktop.saved) == ("unreadable", 2, [])
    assert desktop.of("game")[0].is_confirmed


def test_a_picture_of_a_game_makes_no_profile():
    desktop = FakeDesktop(swallows=99)
    ended = desktop.play(reader(live=True))
    assert (ended.ended, len(desktop.presses), desktop.saved) == ("stuck", 2, []) and "picture" in ended.reason


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("rest_s", [7, 25])
def test_a_chain_that_rests_is_not_clicked_into(rest_s):
    desktop = FakeDesktop(lull_s=rest_s)
    assert desktop.play(levels=1, rules=TICK).levels == 1 and not any(it.surprise for it in desktop.of("moved"))
    desktop.assert_clean()


def test_a_chain_that_never_goes_on_ends_the_run():
    desktop = FakeDesktop(lull_s=999)
    ended = desktop.play(rules=TICK, patience_s=12)
    assert ended.ended == "unsettled" and "unfinished" in ended.reason and not desktop.said("afresh")


def test_a_grid_beyond_the_limits_ends_the_search_early_and_is_named():
    desktop = FakeDesktop(monitors=[(fake_game.Region(0, 0, 860, 620), 1)], corner=(30, 80))
    shape = Shape(8, 14, 4)
    wider = cv2.resize(made_to_order("grid", shape).draw(deal(random.Random(1), shape)), (480, 288))
    heading = np.full((70, 480, 3), wider[-1, -1])
    write(heading, "Ten Drops", 120, 50, 40)
    desktop.hidden, desktop.windows[30, 40] = True, np.vstack([heading, wider])
    ended = desktop.play(reader(live=True))
    assert ended.ended == "no-board" and "8x14" in ended.reason and desktop.now < 8


BLUE, BEIGE = (220, 140, 40), (179, 222, 245)


@dataclass(frozen=True)
class Frameless:
    """Drops on white, the biggest of which touch."""

    cells: tuple
    paint: tuple
    droplets: tuple = ()

    def __call__(self, picture):
        picture[24:, :362] = 255
        for at in np.flatnonzero(self.cells):
            radius = (8, 14, 19, 25)[self.cells[at] - 1]
            cv2.circle(picture, tuple(map(round, GRID.centre_of(at))), radius, self.paint, cv2.FILLED, cv2.LINE_AA)
        for spot in self.droplets:
            cv2.circle(picture, tuple(map(round, GRID.point(*spot))), 5, self.paint, cv2.FILLED, cv2.LINE_AA)


@dataclass
class FramelessGame(FakeGame):
    later_paint: tuple = BLUE

    def painters(self):
        cells, droplets = self.flight or (self.board.cells, ())
        return (Frameless(cells, self.later_paint if self.level > 1 else BLUE, droplets),)


def frameless(board, droplets=()):
    return fake_game.draw(FRAMED_SKIN, board.cells, painters=(Frameless(board.cells, BLUE, droplets),)).copy()


FULL_BOARD = Board.parse("130204/201032/032041/410302/023014/304120")


def test_drops_that_turn_pale_on_a_frameless_board_have_not_shifted():
    desktop = FakeDesktop(kind=FramelessGame, later_paint=BEIGE, shows_tank=True)
    ended = desktop.play(reader(live=True), levels=3, patience_s=5)
    assert (ended.ended, ended.tank) == ("levels", desktop.game.tank) and not desktop.said("shifted")
    desktop.assert_clean()


def test_a_tank_that_was_read_before_the_board_was_lost_from_sight_is_no_longer_called_read():
    desktop = FakeDesktop(shows_tank=True, level_end="none")
    desktop.when(lambda: desktop.of("cleared"), desktop.set(hidden=True))
    assert desktop.play(patience_s=2).tank_source == "counted" and desktop.of("cleared")[0].tank_source == "read"


@pytest.mark.parametrize("has_profile", [False, True])
def test_a_still_with_droplets_in_flight_gives_no_board(has_profile):
    known = [reader().find(frameless(FULL_BOARD)).profile] * has_profile
    reading = reader(*known).find(frameless(FULL_BOARD, ((3.05, 0.5), (4.5, 1.02))))
    assert not reading.board and "droplet" in reading.why


def on_artwork():
    skin = made_to_order("frame")
    skin.background[33:388, 33:388] = artwork(random.Random(3), 355, 355, 12) // 2 + (60, 120, 140)
    return skin.draw(FULL_BOARD.cells)


@pytest.mark.parametrize("draw", [on_artwork, lambda: made_to_order().draw(FULL_BOARD.cells)], ids=["artwork", "plain"])
def test_a_still_whose_droplets_are_all_in_one_cell_gives_no_board(draw):
    picture = draw()
    assert reader().find(picture).board == FULL_BOARD
    for x in (216, 264):  # in row 3, column 4
        cv2.ellipse(picture, (x, 180), (7, 5), 0, 0, 360, BLUE, cv2.FILLED, cv2.LINE_AA)
    assert "droplet" in reader().find(picture).why


@pytest.mark.parametrize("live", [False, True])
def test_a_window_with_a_picture_that_cuts_no_drop_gives_no_board(live):
    picture = on_artwork()
    grain = np.random.default_rng(0).integers(0, 60, (120, 180, 3))
    picture[90:210, 90:270] = artwork(random.Random(1), 120, 180, 3) // 2 + grain
    assert reader(live=live).find(picture).why == "something covers 6 cells in rows 2 to 3, columns 2 to 4"


@pytest.mark.parametrize("left", [285, 292])
def test_a_white_window_over_the_edge_column_of_a_frameless_board_gives_no_board(left):
    picture = frameless(FULL_BOARD)
    known = reader(reader().find(picture).profile)
    picture[30:, left:] = 255
    assert not known.find(picture).board


def test_such_a_window_in_play_is_waited_for():
    desktop = FakeDesktop(kind=FramelessGame, board=FULL_BOARD)
    desktop.after_clicks(1, lambda: desktop.windows.update({(315, 100): np.full((330, 70, 3), 255, np.uint8)}))
    desktop.after_clicks(1, desktop.windows.clear, 20)
    assert desktop.play(reader(live=True), levels=1, rules=TICK).levels == 1 and not desktop.said("afresh")
    desktop.assert_clean()


def test_a_hint_goes_when_its_drop_grows_to_fill_the_cell():
    board, cell = Board.parse("000000/000000/003400/004400/000000/000000"), Cell(3, 3)
    desktop, shown = FakeDesktop(kind=FramelessGame), []
    known = reader(reader().find(frameless(FULL_BOARD)).profile, live=True)
    desktop.game.board = FULL_BOARD
    desktop.at_time(1.5, lambda: setattr(desktop.game, "board", board))
    desktop.at_time(5, lambda: shown.append(desktop.overlay) or desktop.game.press(cell))
    desktop.play(known, hints=True, overlay=True, rules=TICK, minutes=0.12)
    assert shown[0] and desktop.of("seen")[-1].board == desktop.game.board


def test_with_unknown_payouts_a_hint_gives_the_clicks_and_no_gain():
    desktop = FakeDesktop()
    desktop.play(hints=True, minutes=0.03)
    (hint,) = desktop.of("seen")
    assert [text for text, _ in advice_lines(hint)] == [f"{len(hint.plan)} clicks to clear."]


@pytest.mark.slow
def test_each_of_the_four_skins_is_read_rightly_and_takes_no_profile_of_another():
    pictures = {name: load_image(SCREENSHOTS / f"{name}.png") for name in ("pond", "garden", "neon", "paper")}
    saved = {name: replace(reader().find(picture).profile, path=Path(name)) for name, picture in pictures.items()}
    for name, picture in pictures.items():
        others = [profile for other, profile in saved.items() if other != name]
        for known, path in ((others, None), (others[::-1], None), ([*others, saved[name]], Path(name))):
            reading = BoardFinder(known, CALIBRATOR).find(picture)
            assert (str(reading.board), reading.profile.path) == (TRUTH[f"{name}.png"]["board"], path)


def test_a_fresh_reading_wins_over_a_profile_whose_drops_are_all_a_size_bigger():
    def page(radii):
        return made_to_order(radii=radii).draw(FULL_BOARD.cells)

    profile = replace(reader().find(page((0.2, 0.28, 0.36, 0.44))).profile, path=Path("bigger"))
    smaller = page((0.17, 0.21, 0.28, 0.36))
    reading = BoardFinder([profile], CALIBRATOR).find(smaller)
    assert (reading.board, reading.profile.path) == (FULL_BOARD, None) and not reader(profile).find(smaller).board


def test_the_wizard_tests_its_templates_on_drops_that_they_were_not_made_from():
    picture = fake_game.draw(FRAMED_SKIN, FULL_BOARD.cells)
    assert not Draft(picture, GRID, FULL_BOARD.cells).untaught_cells
    alike = tuple(2 if size == 3 else size for size in FULL_BOARD.cells)  # in this game a 3 is drawn as a 2
    assert Draft(fake_game.draw(FRAMED_SKIN, alike), GRID, FULL_BOARD.cells).untaught_cells
