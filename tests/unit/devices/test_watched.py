"""A device that is watched from the app."""

from support.fake import FakeDesktop
from tenwater_bot.devices.watched import Controls, WatchedDriver


def test_a_desktops_picture_holds_still_while_the_user_points_also_in_a_run_with_no_mouse():
    desktop, controls = FakeDesktop(has_pointer=False), Controls()
    driver, (screen,) = WatchedDriver(desktop, controls), desktop.monitors()

    def picture():
        driver.snapshot(screen, 0)
        return driver.preview()

    before = picture()
    controls.is_pointing = desktop.hidden = True
    assert picture() == before
    controls.is_pointing = False
    assert picture() != before
