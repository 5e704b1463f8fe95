import pytest

from tenwater_bot.devices.base import PageDialog
from tenwater_bot.play.observation import Dialog, GameOver, LevelEnd
from tenwater_bot.play.scenes import of_dialog


@pytest.mark.parametrize(
    ("text", "is_question", "scene", "accepts"),
    [
        ("Game over! You reached level 7 of this game.", False, GameOver, True),
        ("进入下一关", False, LevelEnd, True),
        ("", False, Dialog, True),
        ("Level cleared! Would you like to play the next one?", True, LevelEnd, True),
        ("游戏结束\n再来一局?", True, GameOver, False),
        ("Buy 10 more drops?", True, Dialog, False),
    ],
)
def test_a_question_is_accepted_only_after_a_clear(text, is_question, scene, accepts):
    found = of_dialog(PageDialog(text, is_question))
    assert (type(found), found.button.accepts) == (scene, accepts)
