import cv2
import numpy as np
import pytest

from support.readers import profile_of, reader
from support.samples import EMPTY, POND, SCREENSHOTS, TRUTH
from support.skins import LOOK_ALIKES, RandomSkin, game_desktop, gameless_desktop
from tenwater_bot.game.board import Board
from tenwater_bot.reading.finder import find_anywhere, read_at
from tenwater_bot.storage.images import load_image
from tenwater_bot.vision.edges import STRIP_ROWS, full_field, slant_field
from tenwater_bot.vision.geometry import Grid, Region, view_of
from tenwater_bot.vision.motion import MotionDetector
from tenwater_bot.vision.screens import dialogs

GRID = Grid(*TRUTH["pond.png"]["region"])


def knowing(picture):
    """A reader that has learnt this game, and looks for no other."""
    return reader(profile_of(picture))


@pytest.mark.parametrize("name", TRUTH)
def test_screenshots_of_the_practice_game_need_no_profile(name):
    reading, truth = reader().find(load_image(SCREENSHOTS / name)), TRUTH[name]
    assert (reading.board and str(reading.board)) == truth["board"]
    assert not reading.board or Grid(*truth["region"]).near(reading.grid.region, 0.1)


@pytest.mark.slow_after(2)
@pytest.mark.parametrize("seed", range(8))
def test_made_up_games_are_found_and_then_read_on_other_desktops(seed):
    skin = RandomSkin(seed)
    (first, _, _), (second, region, sizes) = game_desktop(seed, skin), game_desktop(seed + 50, skin)
    reading = knowing(first).find(second)
    assert reading.board == Board(sizes) and region.near(reading.grid.region, 0.1)


@pytest.mark.slow_after(3)
@pytest.mark.parametrize("seed", [*range(len(LOOK_ALIKES)), 55, 71])
def test_look_alikes_are_no_board(seed):
    assert reader(live=True).find(gameless_desktop(seed)).board is None


@pytest.mark.slow_after(2)
@pytest.mark.parametrize("zoom", [0.5, 0.8, 1.3, 2])
def test_a_known_game_is_found_at_any_size_and_in_another_colour(zoom):
    picture = load_image(SCREENSHOTS / "neon.png")
    other = cv2.resize(
        np.roll(picture, (40, 70), (0, 1))[..., [1, 2, 0]], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA
    )
    assert str(knowing(picture).find(other).board) == TRUTH["neon.png"]["board"]


def test_a_droplet_a_cover_and_a_dialog_each_make_a_reading_doubtful():
    clean = load_image(POND)
    profile, empty = profile_of(clean), TRUTH["pond.png"]["board"].replace("/", "").index("0")
    x, y = map(round, GRID.centre_of(empty))
    droplet = cv2.circle(clean.copy(), (x + 22, y), 8, (207, 116, 17), -1)
    covered = cv2.rectangle(clean.copy(), (x - 40, y - 40), (x + 100, y + 100), (40, 40, 40), -1)
    for picture in (droplet, covered, (clean * 0.4).astype(np.uint8), np.zeros_like(clean)):
        assert read_at(picture, GRID, profile).board is None


def test_one_droplet_is_motion_and_an_advert_beside_the_board_is_not():
    clean, motion = load_image(POND), MotionDetector()
    advert = cv2.rectangle(clean.copy(), GRID.part(Region(6.1, 0, 2, 6)).rounded, (0, 0, 255), -1)
    for step, picture in enumerate([clean, advert, clean, advert]):
        motion.update(view_of(picture, GRID), step / 10)
    assert motion.still_s >= 0.2
    motion.update(view_of(cv2.circle(clean, tuple(map(round, GRID.centre)), 5, (207, 116, 17), -1), GRID), 0.5)
    assert motion.still_s == 0


def test_a_notice_is_told_from_a_window_that_reaches_over_the_board():
    before, notice = load_image(POND), load_image(SCREENSHOTS / "pond-notice.png")
    profile = profile_of(before)

    def area(picture):
        return dialogs.notice_area(read_at(picture, GRID, profile).grid.match, before, GRID, picture, GRID)

    (button,) = dialogs.buttons_on(notice, area(notice))
    assert area(notice).contains(*button)
    assert area(cv2.rectangle(notice.copy(), GRID.part(Region(2, 2, 7, 3)).rounded, (90, 90, 90), -1)) is None
    assert area(np.roll(notice, 300, axis=1)) is None


def test_a_cleared_board_is_found_under_its_notice_after_a_zoom():
    zoomed = cv2.resize(
        load_image(SCREENSHOTS / "pond-notice.png"), None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA
    )
    reading = find_anywhere(zoomed, profile_of(load_image(POND)), [EMPTY])
    assert reading.board is None and GRID.scaled(0.75).near(reading.grid.region, 0.1)


def test_only_an_alert_with_one_button_is_dismissed():
    alert = load_image(SCREENSHOTS / "pond-alert.png")
    x, y = map(round, dialogs.find_alert(alert, GRID).button.centre)
    assert np.ptp(alert[y - 12, x].astype(int)) > 80  # the coloured button
    alert[y - 24 : y + 24, x - 140 : x - 50] = alert[y - 24 : y + 24, x - 45 : x + 45]
    assert dialogs.find_alert(alert, GRID) is None
    assert dialogs.find_alert(load_image(POND), GRID) is None


def test_a_field_in_strips_is_the_whole_field():
    picture = np.random.default_rng(1).integers(0, 256, (2 * STRIP_ROWS + 3, 40, 3), np.uint8)
    assert np.allclose(slant_field(picture, 6), full_field(picture, 6)[..., 1], atol=1e-6)
