"""The guard's last look, and its limit on pressing a button again."""

import pytest

from support.fake import FakeDesktop
from tenwater_bot.game.board import Board
from tenwater_bot.play.actions import ClickCell, Press, Start
from tenwater_bot.play.guard import Guard, Verdict
from tenwater_bot.play.observation import Button, Observation, Scene
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.vision.screens.table import ALERT, GAME_OVER, PLAYING

PLANNED, ANOTHER = (Board.parse(row + "/000000" * 5) for row in ("123400", "123401"))


def started(desktop):
    guard = Guard(desktop, desktop, True, 60, lambda _: True)
    guard.carry_out(Start(Sighting()), 0, None)
    return guard


@pytest.mark.parametrize(("shown", "verdict"), [(PLANNED, Verdict.DONE), (ANOTHER, Verdict.REFUSED)])
@pytest.mark.parametrize("on", ["a cell", "restart"])
def test_a_click_is_made_only_if_the_last_look_shows_the_board_that_was_decided_on(on, shown, verdict):
    desktop, restart = FakeDesktop(), Button(GAME_OVER, (300, 100))
    action = ClickCell((300, 100), PLANNED) if on == "a cell" else Press(restart, PLANNED)
    seen = Observation(desktop.now, Scene(PLAYING, shown), restart=restart)
    assert started(desktop).carry_out(action, 0, lambda: seen) is verdict
    assert len(desktop.presses) == (verdict is Verdict.DONE)


def test_an_alert_that_is_still_fading_is_not_pressed_again_though_the_run_has_made_progress():
    desktop, button = FakeDesktop(), Button(ALERT, (300, 100))
    guard = started(desktop)
    while desktop.now < 1.5:
        guard.carry_out(Press(button), desktop.now, lambda: Observation(desktop.now, Scene(ALERT, button=button)))
        desktop.sleep(0.1)
    first, second = desktop.presses
    assert second.time - first.time >= 1
