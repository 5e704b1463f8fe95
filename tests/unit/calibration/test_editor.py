"""The wizard's edits, without its window."""

import cv2
import numpy as np
import pytest

from support.samples import FORMATS, POND, SCREENS, TRUTH
from tenwater_bot.errors import CalibrationError
from tenwater_bot.storage import profiles
from tenwater_bot.storage.images import load_image
from tenwater_bot.vision.geometry import Grid, Region
from tenwater_calibration.draft import Draft
from tenwater_calibration.wizard.editor import Drag, Editor, Step

OLD = FORMATS / "profile-1.json"


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("drops", [{14: 3}, {7: 2, 29: 4}], ids=["one drop", "two drops"])
def test_a_sparse_board_gets_its_grid_and_no_phantom_drops(drops):
    sizes = tuple(drops.get(at, 0) for at in range(36))
    picture, grid = load_image(POND), Grid(*TRUTH["pond.png"]["region"])
    cells = [int(size) for size in TRUTH["pond.png"]["board"].replace("/", "")]
    tiles = {size: picture[_pixels(grid.cell(cells.index(size)))].copy() for size in set(sizes)}
    for at, size in enumerate(sizes):
        picture[_pixels(grid.cell(at))] = tiles[size]
    editor = Editor(Draft.of(picture))
    assert editor.draft.region.near(grid, 0.1) and list(map(bool, editor.draft.sizes)) == list(map(bool, sizes))
    assert "proposal" in editor.why_not_save()
    editor.go_to(Step.MARKS)
    assert not editor.why_not_save()


def _pixels(box):
    x, y, width, height = box.rounded
    return slice(y, y + height), slice(x, x + width)


def test_a_column_of_icons_is_not_proposed_as_drops():
    picture = np.full((760, 1000, 3), (120, 70, 30), np.uint8)
    for row in range(7):
        cv2.circle(picture, (60, 60 + 90 * row), 25, (250, 170, 70), cv2.FILLED, cv2.LINE_AA)
    assert not any(Draft.of(picture).sizes) and "no drop" in Editor(Draft.of(picture)).why_not_save()


@pytest.mark.parametrize("picture", [POND, SCREENS / "title.png"], ids=["on its board", "on a title screen"])
def test_a_saved_profile_comes_through_every_step_whole(picture):
    saved = profiles.load(OLD)
    editor = Editor(Draft.of(load_image(picture), saved=saved))
    editor.arrow(1, 0)
    for step in Step:
        editor.go_to(step)
    made = editor.draft.profile()
    assert not editor.why_not_save() and made.skin is saved.skin and saved.marks and saved.counters.tank
    assert (made.marks, made.counters, made.play) == (saved.marks, saved.counters, saved.play)


def test_calibrating_without_questions_keeps_the_marks_and_the_tank(cli, tmp_path):
    (path := tmp_path / "old.json").write_bytes(OLD.read_bytes())
    assert cli("calibrate", "--image", POND, "--profile", path, "--yes").status == 0
    before, after = profiles.load(OLD), profiles.load(path)
    assert (set(after.marks), after.counters, after.play) == (set(before.marks), before.counters, before.play)


def test_a_new_box_stays_on_its_button_when_the_grid_is_moved_and_a_right_click_removes_it():
    editor, button = Editor(Draft.of(load_image(POND))), Region(716, 626, 150, 52)
    editor.step, editor.tool = Step.MARKS, "restart"
    with pytest.raises(CalibrationError, match="blank"):
        editor.drag(Drag((900, 300), (950, 330)))
    editor.drag(Drag(button[:2], (button.right, button.bottom)))
    editor.step = Step.GRID
    editor.arrow(9, 0)
    editor.step = Step.MARKS
    assert editor.boxes()["restart"] == pytest.approx(button)
    editor.click(button.centre, is_right=True)
    assert not editor.draft.marks
    editor.undo()
    assert editor.describe("restart") == "marked, showing"
