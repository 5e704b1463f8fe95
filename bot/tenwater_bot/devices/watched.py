"""A device that the user watches from the app, and can pause, stop or click on from there."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from tenwater_bot.devices.base import DeviceSnapshot, Driver, Frame, NotClicked, Pixel, Preview
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Point, Region
from tenwater_bot.vision.jpeg import jpeg_text

RESUME_AFTER_S = 3.0  # from the user's last click
REFRESH_S, STILL_REFRESH_S = 0.08, 0.4  # between two pictures: while the game moves, and while it does not
NO_CLICK = (-1, -1)
LONGEST_PX = 1600


@dataclass
class Controls:
    """What the user has asked for. The app's thread writes it, and the loop's reads it."""

    is_paused: bool = False
    is_pointing: bool = False  # the user is about to say where the game is
    pointed: Region | None = None  # where that is, until the driver takes it
    is_unwatched: bool = False  # the app's page has closed, and may only be reloading
    ending: Callable[[], BaseException] | None = None  # makes what is raised in the loop to end the run

    def check(self) -> None:
        """Raise if the user has ended the run."""
        if self.ending:
            raise self.ending()


class WatchedDriver(Driver):
    """Wraps a driver. The methods that name the user, and `preview`, are called from other threads."""

    def __init__(self, driver: Driver, controls: Controls) -> None:
        self._driver, self._controls, self.pointer = driver, controls, driver.pointer
        self.capabilities = driver.capabilities._replace(is_visible=True)
        self.is_searching = True
        self.last_click: tuple[int, int, int] | None = None  # numbered, so that a second on one cell shows too
        self._taps = False  # the bot's last click was made by touch, so the user's are too
        self._inputs = self._inputs_at_capture = self._inputs_reported = 0  # of the user's
        self._user_click, self._used_at, self._changed_at = NO_CLICK, -math.inf, -math.inf
        self._frame: Frame | None = None  # the latest that is worth showing
        self._encoded: tuple[Frame | None, Preview | None] = None, None
        self._shown: Preview | None = None

    def monitors(self) -> list[Region]:
        return self._driver.monitors()

    def capture(self, area: Region) -> Frame:
        return self._driver.capture(area)

    def snapshot(self, area: Region, time: float) -> DeviceSnapshot:
        self._controls.check()
        notes = list[str]()
        pointed, self._controls.pointed = self._controls.pointed, None
        if pointed and any(map(pointed.overlaps, self.monitors())):
            self._driver.point_in_view(pointed)
            notes.append(tr("looking for the game where you have pointed"))
        self._inputs_at_capture = self._inputs
        snapshot = self._driver.snapshot(area, time)
        if not (self.capabilities.shares_desktop and self._controls.is_pointing):  # it would show this very picture
            self._frame = snapshot.frame
        user_click = None if self.capabilities.shares_desktop else self._user_click
        return snapshot._replace(user_click=user_click, notes=[*notes, *snapshot.notes])

    def click(self, position: Pixel) -> None:
        self._before_click(position, by_touch=False)
        self._driver.click(position)

    def tap(self, position: Pixel) -> None:
        self._before_click(position, by_touch=True)
        self._driver.tap(position)

    def answer(self, accept: bool) -> None:
        self._check_untouched()
        self._driver.answer(accept)

    def why_taken(self) -> str:
        """Return why the user has the game. Each input is reported once at least, however long the bot was busy."""
        reported, self._inputs_reported = self._inputs_reported, self._inputs
        return self.why_held(has_clicked=reported != self._inputs_reported)

    def why_held(self, has_clicked: bool = False) -> str:
        """Return why the bot may not click now, or an empty string."""
        reasons = {
            tr("the app's page is closed"): self._controls.is_unwatched,
            tr("you have the game. Press Resume in the app to go on"): self._controls.is_paused,
            tr("waiting for you to point at the game"): self._controls.is_pointing,
            tr(
                "you have the game. The bot goes on {seconds:g} s after your last click", seconds=RESUME_AFTER_S
            ): has_clicked or time.monotonic() - self._used_at < RESUME_AFTER_S,
        }
        return next((text for text, holds in reasons.items() if holds), "")

    def point_at(self, region: Region) -> None:
        self._driver.point_at(region)

    def hover(self, position: Pixel) -> None:
        self._driver.hover(position)

    def scroll(self, to: Point | None) -> None:
        if not self.why_held():  # a run that gives hints is never paused
            self._driver.scroll(to)

    def stay(self) -> None:
        self.is_searching = self._controls.is_pointing = False
        self._driver.stay()

    def search_on(self) -> None:
        self.is_searching = True
        self._driver.search_on()

    def preview(self, max_age_s: float = 0) -> Preview | None:
        """Return a picture for the user: a fresh one if the device can take it beside the loop, or else the latest."""
        now = time.monotonic()
        is_lively = now - max(self._changed_at, self._used_at) < 1
        shown = self._driver.preview(REFRESH_S if is_lively else STILL_REFRESH_S) or self._latest_frame()
        if shown != self._shown:
            self._shown, self._changed_at = shown, now
        return shown

    def user_clicks(self, position: Pixel) -> None:
        self._count_input()
        self._user_click = position
        self._driver.pass_click(position, self._taps)

    def user_scrolls(self, position: Pixel, across: float, down: float) -> None:
        self._count_input()
        self._driver.pass_wheel(position, across, down)

    def user_answers(self, accept: bool) -> None:
        self._count_input()
        self._driver.pass_answer(accept)

    def user_resumes(self) -> None:
        """Let the bot go on at once."""
        self._used_at = -math.inf

    def _count_input(self) -> None:
        self._inputs, self._used_at = self._inputs + 1, time.monotonic()

    def _latest_frame(self) -> Preview | None:
        if (frame := self._frame) and frame is not self._encoded[0] and self.capabilities.is_users:
            self._encoded = frame, Preview(jpeg_text(frame.pixels, LONGEST_PX), frame.area)
        return self._encoded[1]

    def _check_untouched(self) -> None:
        if self._controls.ending or self.why_held(has_clicked=self._inputs != self._inputs_at_capture):
            raise NotClicked

    def _before_click(self, position: Pixel, by_touch: bool) -> None:
        self._check_untouched()
        self._taps, self.last_click = by_touch, (*position, self.last_click[2] + 1 if self.last_click else 1)
