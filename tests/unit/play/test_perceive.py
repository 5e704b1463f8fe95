from unittest import mock

from support import fake_game, readers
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


def relearnt_boards(pictures):
    """Return the boards that a new look is learnt from, in pictures a tenth of a second apart."""
    area = Region(0, 0, *WINDOW)
    perceiver = Perceiver(readers.reader(FakeDesktop(corner=(0, 0)).profile(), live=True))
    snapshots = (DeviceSnapshot(Frame(picture, area), at / 10, [area]) for at, picture in enumerate(pictures))
    seen = (perceiver.perceive(snapshot, perceiver.profile.region, (), Needs()) for snapshot in snapshots)
    return {it.relearnt.grid.match.sizes for it in seen if it.relearnt}


def test_a_droplet_that_crosses_the_middle_of_cells_in_a_long_chain_is_not_learnt_as_a_drop():
    boards = [tuple(int(at == cell) for at in range(36)) for cell in (8, 14, 20)]
    chain = [fake_game.draw(PLAIN_SKIN, board, drop_zoom=0.55) for board in boards] * 22
    assert relearnt_boards(chain) == set()
    assert relearnt_boards(chain + chain[-1:] * 5) == {boards[-1]}  # at rest, it is a drop


def test_a_new_look_is_learnt_from_drops_that_never_rest():
    cells = FakeDesktop().game.board.cells
    wobbling = [fake_game.draw(PLAIN_SKIN, cells, drop_zoom=1.1, wobble=wobble) for wobble in (0, 1, 2)] * 22
    assert relearnt_boards(wobbling) == {cells}
