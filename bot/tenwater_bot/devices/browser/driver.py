"""The bot's own browser as a device.

Playwright runs on a thread of its own. So the page's events are handled while the bot plans, Ctrl-C never lands inside
Playwright, and a caller may have an event loop of its own, as a notebook has.
"""

import asyncio
import atexit
import base64
import concurrent.futures
import contextlib
import functools
import math
import shutil
import threading
import time
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import cv2
import numpy as np
from playwright.async_api import Browser, Error, async_playwright

from tenwater_bot.devices import screen
from tenwater_bot.devices.base import (
    Capabilities,
    DeviceSnapshot,
    Driver,
    Frame,
    NotClicked,
    PageDialog,
    Pixel,
    Preview,
)
from tenwater_bot.devices.browser import layout, tab
from tenwater_bot.devices.browser.launch import cause_of, launch, temporary_profiles
from tenwater_bot.devices.browser.tour import Tour
from tenwater_bot.devices.focus import Focus, Hit
from tenwater_bot.errors import BrowserError
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Point, Region

MIN_PATIENCE_S = 5.0
USER_CALL_S = 2.0  # that a call of the app's waits: the browser may be closing
MAX_CAPTURE_TRIES = 40
MAX_NOTES = 20  # in a run: a page can open a tab at every click

Result = TypeVar("Result")


class BrowserDriver(Driver):
    """A page in a headless browser, which entering it opens. Unless `headless`, it is to be shown in the app.

    In a window of its own, every click of the bot's and every alert would take the keyboard from the user.
    """

    def __init__(self, address: str, headless: bool, patience_s: float, is_phone: bool = False) -> None:
        self._address, self._patience_s, self._is_phone = address, max(patience_s, MIN_PATIENCE_S), is_phone
        is_visible = not headless and screen.can_open_window()
        self.capabilities = Capabilities(
            scrolls=True,
            shares_desktop=False,
            is_visible=is_visible,
            is_users=False,
            touches=not is_phone,
            redraws=True,
        )
        self._notes: list[str] = [] if headless or is_visible else [tr("there is no display, so no window is shown")]
        self._notes_taken = 0
        self._latest, self._latest_at = "", -math.inf  # of all screenshots, the previews' too
        area = tab.PHONE_AREA if is_phone else tab.AREA
        self._picture, self._frame = "", Frame(np.zeros((*area.rounded[:1:-1], 3), np.uint8), area)
        self._at_capture: object = None
        self._dialog: PageDialog | None = None  # as at the last capture
        self._opening: asyncio.Task[None] | None = None
        self._profiles: list[Path] = []

    def __enter__(self) -> Self:
        self._loop, self._camera = asyncio.new_event_loop(), asyncio.Lock()
        self._loop.set_exception_handler(lambda *_: None)  # Playwright's calls that were given up fail later
        # Playwright's helper gets a session of its own, so that no signal meant for the bot's job reaches it.
        spawn = functools.partial(self._loop.subprocess_exec, start_new_session=True)
        self._loop.subprocess_exec = spawn  # type: ignore[method-assign]
        self._thread = threading.Thread(target=self._loop.run_forever, name="browser", daemon=True)
        self._thread.start()
        atexit.register(self.__exit__)  # any later, the thread would no longer run
        try:
            self._run(self._open())
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        atexit.unregister(self.__exit__)
        if self._thread.is_alive():
            self._run(self._close())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def monitors(self) -> list[Region]:
        return [self._tab.area]

    def capture(self, area: Region) -> Frame:
        """Capture the page. While a dialog blocks it, it is as it last was."""
        picture = self._run(self._capture())
        if picture and picture != self._picture:
            pixels = cv2.imdecode(np.frombuffer(base64.b64decode(picture), np.uint8), cv2.IMREAD_COLOR)
            assert pixels is not None
            view = self._tab.area  # a capture just after a resize can still have the old height
            view = view._replace(height=round(pixels.shape[0] * view.width / pixels.shape[1]))
            self._picture, self._frame = picture, Frame(pixels, view)
        return self._frame.part(area)

    def click(self, position: Pixel) -> None:
        self._run(self._click(position, by_touch=self._is_phone))

    def tap(self, position: Pixel) -> None:
        self._run(self._click(position, by_touch=True))

    def point_at(self, region: Region) -> None:
        """Take the user's word that the game is in this region, which is measured from the page's corner."""
        self._run(self._tab.wait_until_loaded())
        self._run(self._tour.point_at(region))

    def point_in_view(self, region: Region) -> None:
        self._run(self._tour.point_in_view(region.centre))

    def snapshot(self, area: Region, time: float) -> DeviceSnapshot:
        """Before play, the snapshot is of the whole view at the tour's present stop."""
        for _ in range(MAX_CAPTURE_TRIES):
            self._run(self._tab.wait_until_loaded())
            loads, focus = self._tab.loads, None if self._tab.is_game else self._run(self._find_focus())
            frame = self.capture(self._tab.area if focus else area)
            if loads == self._tab.loads:  # or else the focus is of another document
                break
        notes = self._notes[self._notes_taken :]
        self._notes_taken += len(notes)
        return DeviceSnapshot(frame, time, self.monitors(), None, self._dialog, self._tour.moves, None, notes, focus)

    def hover(self, position: Pixel) -> None:
        self._run(self._tab.input.hover(position))

    def answer(self, accept: bool) -> None:
        self._run(self._answer(accept))

    def scroll(self, to: Point | None) -> None:
        self._run(self._tour.centre(to) if to else self._tour.go_on())

    def stay(self) -> None:
        self._loop.call_soon_threadsafe(self._tab.stay)

    def search_on(self) -> None:
        self._loop.call_soon_threadsafe(self._tab.search_on)

    def preview(self, max_age_s: float) -> Preview | None:
        if time.monotonic() - self._latest_at >= max_age_s and not self._camera.locked():
            self._run_for_user(self._screenshot)
        return Preview(self._latest, self._tab.area, self._open_dialog()) if self._latest else None

    def pass_click(self, position: Pixel, by_touch: bool) -> None:
        self._run_for_user(lambda: self._tab.click(position, self._is_phone or by_touch, is_users=True))

    def pass_wheel(self, position: Pixel, across: float, down: float) -> None:
        self._run_for_user(lambda: self._tab.input.wheel(position, across, down))

    def pass_answer(self, accept: bool) -> None:
        self._run_for_user(lambda: self._tab.answer(accept))

    def _run_for_user(self, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Do something from a thread of the app's. A fault is left for the loop's next capture to report."""
        with contextlib.suppress(BrowserError, NotClicked, TimeoutError, concurrent.futures.CancelledError):
            if self._thread.is_alive():
                asyncio.run_coroutine_threadsafe(work(), self._loop).result(USER_CALL_S)

    def _run(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _note(self, text: str) -> None:
        if text not in self._notes and len(self._notes) < MAX_NOTES:
            self._notes.append(text)

    async def _open(self) -> None:
        self._tab = tab.Tab(self._patience_s, self._note, self._is_phone)
        self._tour = Tour(self._tab)
        self._opening = asyncio.current_task()
        self._playwright = asyncio.ensure_future(async_playwright().start())
        try:
            await self._tab.open(await self._launch(tab.PHONE_FLAGS if self._is_phone else tab.FLAGS), self._address)
        except Error as error:
            raise BrowserError(
                tr("the browser failed as it opened the page ({cause}). Try again", cause=cause_of(error))
            ) from None

    async def _launch(self, flags: Sequence[str]) -> Browser:
        try:
            playwright = await asyncio.shield(self._playwright)  # one that is half started could not be stopped
        except Exception as error:  # Playwright raises a plain one
            raise BrowserError(
                tr(
                    "Playwright's helper, a Node.js program, does not start here ({cause}). "
                    "Install Node.js, and set PLAYWRIGHT_NODEJS_PATH to it",
                    cause=cause_of(error),
                )
            ) from None
        browser = await launch(playwright, flags)
        self._profiles += await temporary_profiles(browser)
        return browser

    async def _close(self) -> None:
        """Stop Playwright, which closes its browsers and removes their profiles."""
        if self._opening:
            self._opening.cancel()
        with contextlib.suppress(Exception):  # Playwright itself may have been killed
            await (await self._playwright).stop()
        for profile in self._profiles:  # it stops without waiting for the removal of a crashed browser's profile
            shutil.rmtree(profile, ignore_errors=True)
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)

    async def _screenshot(self) -> str | None:
        async with self._camera:
            picture = await self._tab.screenshot()
        self._latest, self._latest_at = picture or self._latest, time.monotonic()
        return picture

    async def _find_focus(self) -> Focus | None:
        focus = await self._tour.focus()
        return focus and focus._replace(hit=self._hit)

    def _hit(self, points: Sequence[Point]) -> Hit:
        return self._run(self._tab.ask(layout.hit, points)) or Hit()

    async def _capture(self) -> str | None:
        """Take a picture of a loaded page, and note the state that goes with it."""
        for _ in range(MAX_CAPTURE_TRIES):
            await self._tab.wait_until_loaded()
            loads = self._tab.loads
            picture = await self._screenshot()
            if (picture or self._tab.dialog) and loads == self._tab.loads:
                break
        else:
            raise BrowserError(
                tr("the page gives no picture, and may keep loading itself again. Try the game's own address")
            )
        self._at_capture, self._dialog = (self._tab.dialog, loads), self._open_dialog()
        return picture

    def _open_dialog(self) -> PageDialog | None:
        dialog = self._tab.dialog
        return PageDialog(dialog.message, dialog.type != "alert") if dialog else None

    def _check_unchanged(self) -> None:
        if self._tab.fault or (self._tab.dialog, self._tab.loads) != self._at_capture:
            raise NotClicked

    async def _click(self, position: Pixel, by_touch: bool) -> None:
        self._check_unchanged()
        if self._tab.is_game and await self._tab.ask(layout.leads_away, position):
            self._note(tr("a link to another site lies over the game, so it is not clicked"))
            raise NotClicked
        await self._tab.click(position, by_touch)

    async def _answer(self, accept: bool) -> None:
        self._check_unchanged()
        await self._tab.answer(accept)
