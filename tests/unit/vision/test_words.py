"""Reading a game's words: what they mean, which number is the tank, and which button goes on."""

import json
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from support.fake_game import GRID, PLAIN_SKIN, draw
from support.samples import SCREENS, SCREENSHOTS
from support.skins import write
from tenwater_bot.storage.images import load_image
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.table import KNOWN_BY_HEADING, MENU
from tenwater_bot.vision.screens.words import read_screen
from tenwater_bot.vision.text.numbers import fitted, read_number
from tenwater_bot.vision.text.ocr import Text, find_text_in, read_line
from tenwater_bot.vision.text.survey import survey_counters
from tenwater_bot.vision.text.vocabulary import LANGUAGES, is_counter, labelled_number, says

TRUTH = json.loads((SCREENS / "truth.json").read_text(encoding="utf-8"))
ENGLISH = next(it for it in LANGUAGES if "zero" in it["numbers"])
KINDS = [kind for kind in ENGLISH["phrases"] if not kind.endswith(("_label", "_unit", "topic", "water"))]
CELLS = (1, 2, 3, 4, 0, 2) * 6


@pytest.mark.parametrize(
    ("text", "role", "value"),
    [
        ("DROP 15", "tank", 15),
        ("left: 6", "tank", 6),
        ("10滴水", "tank", 10),
        ("SIX DROP", "tank", 6),
        ("SEVENTEEN DROPS", "tank", 17),
        ("剩余水滴\uff1a8", "tank", 8),
        ("第3关", "level", 3),
        ("Level 4  Score 120", "level", 4),
        ("Level 4  Score 120", "score", 120),
        ("BEST: Level 2", "level", None),
        ("Score 120", "tank", None),
        ("Score: 1,250", "score", 1250),
        ("Score 12.345.678", "score", 12345678),
        ("剩餘水滴 7", "tank", 7),
        ("第3關", "level", 3),
        ("Water 80%", "tank", None),
    ],
)
def test_a_number_is_told_by_its_label(text, role, value):
    assert labelled_number(text, role) == value


def test_a_sentence_with_a_number_is_no_counter():
    assert is_counter("ten drops") and not is_counter("You can use ten drops")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("START", {"start"}),
        ("游戏开始", {"start"}),
        ("Start menu settings", set()),
        ("进入下一关", {"next"}),
        ("Play again!", {"restart"}),
        ("Restart to update", set()),
        ("YOU LOST", {"lost"}),
        ("过关失败", {"lost"}),
        ("未過關", {"lost"}),
        ("Level 3 complete", {"won"}),
        ("Click here to play now", {"start"}),
        ("tenwater-bot", {"spelled_name"}),
        ("Dropbox", set()),
        ("退出游戏", {"exit"}),
    ],
)
def test_a_phrase_has_one_meaning(text, meant):
    assert {kind for kind in KINDS if says(text, kind)} == meant


def test_each_kind_of_phrase_that_the_table_names_has_english_words_and_no_file_has_an_unknown_key():
    named = {kind for rule in (MENU, *KNOWN_BY_HEADING) for kind in (*rule.headings, *rule.buttons)}
    assert named <= set(ENGLISH["phrases"])
    for language in LANGUAGES:
        keys = {key for entry in language["phrases"].values() for key in entry}
        assert keys <= {"whole", "part", "beginning", "except", "stem", "before", "after", "word"}
        assert set(language["phrases"]) <= {*ENGLISH["phrases"], "level_unit", "other_unit"}


@pytest.mark.slow_after(5)
@pytest.mark.parametrize("name", TRUTH)
def test_read_gives_the_scene_the_button_and_the_tank_with_no_profile(name, cli):
    (seen,), truth = cli("read", SCREENS / name, "--json").lines, TRUTH[name]
    assert (seen["scene"], seen["tank"]) == (truth["scene"], truth["tank"])
    assert Region(*truth["button"]).contains(*seen["button"]) if truth["button"] else seen["button"] is None


def test_every_tank_is_read_in_a_place_that_was_found_at_another():
    counters = survey_counters(draw(PLAIN_SKIN, CELLS, tank=12), GRID).counters
    tanks = [*range(22), 47, 71, 108]
    assert [counters.read("tank", draw(PLAIN_SKIN, CELLS, tank=tank), GRID).value for tank in tanks] == tanks


def test_the_count_saves_a_second_reading_and_never_replaces_the_first(monkeypatch):
    counters, reading = survey_counters(draw(PLAIN_SKIN, CELLS, tank=12), GRID).counters, Mock(wraps=read_line)
    monkeypatch.setattr("tenwater_bot.vision.text.numbers.read_line", reading)
    assert counters.read("tank", draw(PLAIN_SKIN, CELLS, tank=9), GRID, expected=[9]).value == 9
    assert reading.call_count == 1
    assert counters.read("tank", draw(PLAIN_SKIN, CELLS, tank=19), GRID, expected=[9]).value == 19


def test_a_tight_box_is_not_enlarged_into_the_artwork_around_its_digit():
    picture = load_image(SCREENS / "flask.png")
    for tighter in range(0, 20, 2):
        box = fitted(picture, Region(755, 337, 64, 79).padded(-tighter, -tighter), 7)
        assert read_number(picture, box).value == 7


def test_a_lone_digit_that_was_found_in_part_is_taken_whole_by_its_labels_ink(monkeypatch):
    def shown(score):
        picture = draw(PLAIN_SKIN, CELLS, tank=12).copy()
        write(picture, "Score", 365, 200, 26)
        write(picture, score, 368, 234, 26)
        return picture

    def in_part(*arguments):
        lines = [line for line in find_text_in(*arguments) if len(line.text) > 1]
        return [*lines, Text("3", Region(375, 219, 9, 11))]

    monkeypatch.setattr("tenwater_bot.vision.text.survey.find_text_in", in_part)
    counters = survey_counters(shown("0"), GRID).counters
    assert [counters.read("score", shown(str(score)), GRID).value for score in (0, 58, 340)] == [0, 58, 340]


def test_two_bare_numbers_of_one_size_give_no_tank():
    picture = draw(PLAIN_SKIN, CELLS, tank=12, words=(("tank", ""),)).copy()
    assert survey_counters(picture, GRID).counters.tank
    write(picture, "25", 385, 230, 30)
    assert not survey_counters(picture, GRID).counters.tank


def test_start_in_a_window_beside_the_games_name_is_not_the_games():
    picture = load_image(SCREENS / "title.png").copy()
    x, y, width, height = TRUTH["title.png"]["button"]
    button = picture[y : y + height, x : x + width].copy()
    cv2.rectangle(picture, (x - 90, y - 40, width + 180, height + 160), (255, 255, 255), cv2.FILLED)
    cv2.rectangle(picture, (x - 90, y - 40, width + 180, 26), (90, 90, 90), cv2.FILLED)
    picture[y + 20 : y + 20 + height, x : x + width] = button
    assert read_screen(picture).button is None


def test_a_game_under_way_with_its_board_hidden_is_no_title_screen():
    picture = load_image(SCREENSHOTS / "paper.png").copy()
    picture[120:740, 90:700] = np.median(picture[750:800, 90:700], axis=(0, 1))
    assert read_screen(picture).rule is None


def test_the_end_of_a_wrapped_sentence_is_not_taken_for_the_restart_button():
    picture = np.full((500, 800, 3), 240, np.uint8)
    write(picture, "Ten Drops", 560, 60, 30)
    for text, y, height in ("Out of drops", 180, 30), ("Press New game to", 230, 20), ("try again.", 260, 20):
        write(picture, text, 150, y, height)
    write(picture, "New game", 560, 420, 22)
    screen = read_screen(picture)
    assert (screen.rule.name, screen.button.text) == ("game-over", "New game")
