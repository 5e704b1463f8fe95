import pytest

from tenwater_bot.devices.base import PageDialog
from tenwater_bot.play.perceive.scenes import of_dialog
from tenwater_bot.vision.screens.table import ALERT, GAME_OVER, LEVEL_END


@pytest.mark.parametrize(
    ("text", "is_question", "scene", "accepts"),
    [
        ("Game over! You reached level 7 of this game.", False, GAME_OVER, True),
        ("进入下一关", False, LEVEL_END, True),
        ("Level cleared! New recordl", False, LEVEL_END, True),  # as OCR reads a "!"
        ("", False, ALERT, True),
        ("Level cleared! Would you like to play the next one?", True, LEVEL_END, True),
        ("游戏结束\n再来一局?", True, GAME_OVER, False),
        ("Level cleared! Buy 20 drops for $1.99?", True, ALERT, False),
        ("过关\uff01分享给好友吗", True, ALERT, False),
        ("Congratulations! A new phone is yours.", False, ALERT, True),
        ("过关!关闭广告需付6元", True, ALERT, False),
        ("Level cleared! Top up?", True, ALERT, False),
        ("Level cleared! Best deal", True, ALERT, False),
        ("Level cleared! Continue?", True, LEVEL_END, True),
        ("过关\uff01是否进入下一关\uff1f", True, LEVEL_END, True),
        ("Level cleared! 20 drops?", True, LEVEL_END, False),
        ("Level cleared! Exit game?", True, LEVEL_END, False),
        ("Level cleared! New game?", True, LEVEL_END, False),
        ("Level cleared! Continue 💎", True, LEVEL_END, False),
        ("过关\uff01是否获得20滴水", True, ALERT, False),
        ("Buy 10 more drops?", True, ALERT, False),
    ],
)
def test_a_question_is_accepted_only_if_all_that_it_says_is_a_clear(text, is_question, scene, accepts):
    found = of_dialog(PageDialog(text, is_question))
    assert (found.rule, found.button.accepts) == (scene, accepts)
