"""Click-to-play and requests for consent, by their pixels."""

import cv2
import numpy as np
import pytest

from support.fake_game import draw_button
from support.lettering import write
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.covers import read_consent, read_stage
from tenwater_bot.vision.screens.words import read_screen

STAGE, ADVERT = Region(40, 90, 460, 400), Region(540, 90, 260, 400)


def page(title, *on_stage):
    picture = np.full((540, 840, 3), 235, np.uint8)
    write(picture, title, 40, 50, 18)
    for box, label in (STAGE, "点击开始"), (ADVERT, "开始游戏"):
        cv2.rectangle(picture, box.rounded, (70, 40, 20), cv2.FILLED)
        draw_button(picture, Region(*box.centre, 0, 0).padded(70, 22), label)
    for line in on_stage:
        write(picture, line, 60, 140, 22, (255, 255, 255))
    return picture


@pytest.mark.parametrize(
    ("words", "is_pressed"),
    [(("十滴水",), True), (("今日新闻",), False), (("十滴水", "传奇霸业"), False), (("十滴水", "点击领取礼包"), False)],
    ids=["on the game's page", "on another page", "another game", "an offer"],
)
def test_click_to_play_is_pressed_only_on_a_page_that_names_the_game(words, is_pressed):
    button = read_screen(page(*words)).button
    assert (button and button.text) == ("点击开始" if is_pressed else None)


def test_a_bare_start_on_a_stage_that_names_no_game_is_not_pressed():
    picture = page("十滴水")
    assert read_stage(picture, STAGE).button and not read_stage(picture, ADVERT).button


@pytest.mark.parametrize(
    ("labels", "pressed"),
    [
        (("同意", "不同意"), "不同意"),
        (("同意 Accept", "拒绝 Reject"), "拒绝Reject"),
        (("全部接受", "仅必要"), "仅必要"),
        (("Accept all", "Necessary only"), "Necessary only"),
        (("Accept all", "Reject and pay"), None),
        (("我知道了", "设置"), None),
    ],
)
def test_only_a_button_that_declines_is_pressed_on_a_request_for_consent(labels, pressed):
    picture = np.full((120, 760, 3), 245, np.uint8)
    write(picture, "We use cookies.", 20, 68, 18)
    for x, label in zip((280, 520), labels, strict=True):
        draw_button(picture, Region(x, 40, 200, 40), label)
    button = read_consent(picture, Region(0, 0, 760, 120)).button
    assert (button and button.text.replace("绝 ", "绝")) == pressed
