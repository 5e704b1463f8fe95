"""The bot's own browser as a device.

Playwright runs on a thread of its own. So the page's events are handled while the bot plans, Ctrl-C never lands inside
Playwright, and a caller may have an event loop of its own, as a notebook has.
"""

import asyncio
import atexit
import base64
import contextlib
import functools
import shutil
import threading
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import cv2
import numpy as np
from playwright.async_api import Browser, Error, async_playwright

from tenwater_bot.devices.base import Capabilities, DeviceSnapshot, Driver, Frame, NotClicked, PageDialog, Position
from tenwater_bot.devices.browser import tab, viewer
from tenwater_bot.devices.browser.launch import cause_of, launch, temporary_profiles
from tenwater_bot.errors import BrowserError
from tenwater_bot.vision.geometry import Point, Region

AREA = Region(0, 0, tab.WIDTH, tab.HEIGHT)
SCROLL_STEP = tab.HEIGHT / 3  # a board of up to twice this height is seen whole at some step
MIN_PATIENCE_S = 5.0
VIEWER_TICK_S = 0.02
MAX_CAPTURE_TRIES = 40
MAX_NOTES = 20  # in a run: a page can open a tab at every click

Result = TypeVar("Result")


class BrowserDriver(Driver):
    """A page in a headless browser, and unless `headless`, a window that shows it. Entering it opens them."""

    def __init__(self, address: str, headless: bool, patience_s: float, only_hints: bool = False) -> None:
        self._address, self._patience_s, self._only_hints = address, max(patience_s, MIN_PATIENCE_S), only_hints
        is_visible = not headless and viewer.can_open_window()
        self.capabilities = Capabilities(scrolls=True, shares_desktop=False, is_visible=is_visible)
        self._notes: list[str] = [] if headless or is_visible else ["there is no display, so no window is shown"]
        self._notes_taken = self._inputs_reported = self._scrolls = self._clicks = 0
        self._viewer: viewer.Viewer | None = None
        self._picture, self._frame = "", Frame(np.zeros((tab.HEIGHT, tab.WIDTH, 3), np.uint8), AREA)
        self._at_capture: object = None
        self._dialog: PageDialog | None = None  # these two are as at the last capture
        self._user_click = viewer.NO_CLICK
        self._step = SCROLL_STEP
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
        return [AREA]

    def capture(self, area: Region) -> Frame:
        """Capture the page. While a dialog blocks it, it is as it last was."""
        picture = self._run(self._capture())
        if picture and picture != self._picture:
            pixels = cv2.imdecode(np.frombuffer(base64.b64decode(picture), np.uint8), cv2.IMREAD_COLOR)
            assert pixels is not None
            self._picture, self._frame = picture, Frame(pixels, AREA)
        return self._frame.part(area)

    def click(self, position: Position) -> None:
        self._run(self._click(position))

    def snapshot(self, area: Region, time: float) -> DeviceSnapshot:
        frame, notes = self.capture(area), self._notes[self._notes_taken :]
        self._notes_taken += len(notes)
        return DeviceSnapshot(frame, time, [AREA], None, self._dialog, self._scrolls, self._user_click, notes)

    def is_taken(self) -> bool:
        """Return whether the user has the game. Each input is reported once at least, however long the bot was busy."""
        if not self._viewer:
            return False
        reported, self._inputs_reported = self._inputs_reported, self._viewer.inputs
        return self._viewer.is_taken or reported != self._inputs_reported

    def hover(self, position: Position) -> None:
        self._run(self._tab.hover(position))

    def answer(self, accept: bool) -> None:
        self._run(self._answer(accept))

    def scroll(self, to: Point | None) -> None:
        across, down = (to[0] - AREA.centre[0], to[1] - AREA.centre[1]) if to else (0, self._step)
        if self._run(self._tab.scroll(across, down)):
            self._scrolls += 1
        elif not to:
            self._step = -self._step

    def stay(self) -> None:
        self._loop.call_soon_threadsafe(self._tab.stay)

    def draw(self, drawing: Frame | None) -> None:
        shown = drawing and {
            "area": drawing.area._asdict(),
            "png": base64.b64encode(cv2.imencode(".png", drawing.pixels)[1].tobytes()).decode(),
        }
        if window := self._viewer:
            self._loop.call_soon_threadsafe(lambda: window.show(drawing=shown))

    def _run(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _note(self, text: str) -> None:
        if text not in self._notes and len(self._notes) < MAX_NOTES:
            self._notes.append(text)

    async def _open(self) -> None:
        self._tab = tab.Tab(self._patience_s, self._note)
        self._opening = asyncio.current_task()
        self._playwright = asyncio.ensure_future(async_playwright().start())
        try:
            await self._tab.open(await self._launch(True, tab.FLAGS), self._address)
            if self.capabilities.is_visible:
                window = viewer.Viewer(self._tab, self._address, self._only_hints)
                await window.open(await self._launch(False, viewer.FLAGS))
                self._viewer, self._showing = window, asyncio.create_task(self._keep_showing(window))
        except Error as error:
            raise BrowserError(f"the browser failed as it opened the page ({cause_of(error)})") from None

    async def _launch(self, headless: bool, flags: Sequence[str]) -> Browser:
        try:
            playwright = await asyncio.shield(self._playwright)  # one that is half started could not be stopped
        except Exception as error:  # Playwright raises a plain one
            raise BrowserError(
                f"Playwright's helper, a Node.js program, does not start here ({cause_of(error)}). "
                "Install Node.js, and set PLAYWRIGHT_NODEJS_PATH to it"
            ) from None
        browser = await launch(playwright, headless, flags)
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

    async def _keep_showing(self, window: viewer.Viewer) -> None:
        with contextlib.suppress(BrowserError):  # the next capture reports it
            while True:
                if window.is_due() and not self._camera.locked():
                    await self._screenshot()
                await window.update()
                await asyncio.sleep(VIEWER_TICK_S)

    async def _screenshot(self) -> str | None:
        async with self._camera:
            picture = await self._tab.screenshot()
        if self._viewer:
            self._viewer.show_picture(picture)
        return picture

    async def _capture(self) -> str | None:
        """Take a picture of a loaded page, and note the state that goes with it."""
        for _ in range(MAX_CAPTURE_TRIES):
            await self._tab.wait_until_loaded()
            loads, inputs = self._tab.loads, self._viewer and self._viewer.inputs
            picture = await self._screenshot()
            if (picture or self._tab.dialog) and loads == self._tab.loads:
                break
        else:
            raise BrowserError("the page gives no picture: it may keep loading itself again")
        dialog = self._tab.dialog
        self._at_capture = dialog, loads, inputs
        self._dialog = PageDialog(dialog.message, dialog.type != "alert") if dialog else None
        self._user_click = self._viewer.user_click if self._viewer else viewer.NO_CLICK
        return picture

    def _check_unchanged(self) -> None:
        now = self._tab.dialog, self._tab.loads, self._viewer and self._viewer.inputs
        if self._tab.fault or now != self._at_capture:
            raise NotClicked

    async def _click(self, position: Position) -> None:
        self._check_unchanged()
        self._clicks += 1
        if self._viewer:
            self._viewer.show(click=(*position, self._clicks))  # numbered, so that a second on one cell shows too
        await self._tab.click(position)

    async def _answer(self, accept: bool) -> None:
        self._check_unchanged()
        await self._tab.answer(accept)
