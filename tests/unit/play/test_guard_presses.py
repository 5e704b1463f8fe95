"""The guard's limit on pressing a button again."""

from support.fake import FakeDesktop
from tenwater_bot.play.actions import Press, Start
from tenwater_bot.play.events import FrameEvent
from tenwater_bot.play.guard import Guard
from tenwater_bot.play.observation import Button, Dialog, Observation


def test_an_alert_that_is_still_fading_is_not_pressed_again_though_the_run_has_made_progress():
    desktop, button = FakeDesktop(), Button("alert", (300, 100))
    guard = Guard(desktop, desktop, 60, lambda _: True)

    def look():
        return Observation(desktop.now, Dialog(button))

    guard.carry_out(Start(FrameEvent()), 0, look)
    while desktop.now < 1.5:
        guard.carry_out(Press(button, None), desktop.now, look)
        desktop.sleep(0.1)
    first, second = desktop.presses
    assert second.time - first.time >= 1
