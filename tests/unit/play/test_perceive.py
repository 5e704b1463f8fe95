from unittest import mock

from support import fake_game
from support.fake import FakeDesktop
from support.fake_game import PLAIN_SKIN, WINDOW
from tenwater_bot.devices.base import DeviceSnapshot, Frame
from tenwater_bot.play.perceive.perceiver import Needs, Perceiver
from tenwater_bot.vision.geometry import Region


def test_a_deal_that_grows_in_after_a_long_chain_and_a_short_notice_is_not_learnt_as_a_new_look():
    desktop, area = FakeDesktop(corner=(0, 0)), Region(0, 0, *WINDOW)
    reader = mock.Mock(profiles=[desktop.profile()], **{"relearn.return_value": None})
    tracker, times = Perceiver(reader), iter(range(1000))

    def show(frames, **looks):
        """Return how often the skin is learnt afresh in so many tenths of a second. `looks` are by frame."""
        reader.relearn.reset_mock()
        for number in range(frames):
            picture = fake_game.draw(PLAIN_SKIN, (0,) * 36, **{name: it(number) for name, it in looks.items()})
            view = DeviceSnapshot(Frame(picture, area), next(times) / 10, [area])
            tracker.perceive(view, tracker.profile.region, (), Needs())
        return reader.relearn.call_count

    def moving(number):
        return tuple((1 + number % 4 + 0.1, row + 0.5) for row in range(6))

    assert show(36, droplets=moving) == 0
    show(6, showing=lambda _: "notice")
    assert show(12, droplets=moving) == 0
    assert show(40, droplets=moving) > 0  # a game that never rests is still learnt
