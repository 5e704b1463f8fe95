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
from tenwater_bot.devices.browser import layout, tab, viewer
from tenwater_bot.devices.browser.launch import cause_of, launch, temporary_profiles
from tenwater_bot.devices.browser.tour import Tour
from tenwater_bot.devices.focus import Focus, Hit
from tenwater_bot.errors import BrowserError
from tenwater_bot.vision.geometry import Point, Region

MIN_PATIENCE_S = 5.0
VIEWER_TICK_S = 0.02
MAX_CAPTURE_TRIES = 40
MAX_NOTES = 20  # in a run: a page can open a tab at every click

Result = TypeVar("Result")


class BrowserDriver(Driver):
    """A page in a headless browser, and unless `headless`, a window that shows it. Entering it opens them."""

    def __init__(
        self, address: str, headless: bool, patience_s: float, only_hints: bool = False, is_phone: bool = False
    ) -> None:
        self._is_phone = is_phone
        self._address, self._patience_s, self._only_hints = address, max(patience_s, MIN_PATIENCE_S), only_hints
        is_visible = not headless and viewer.can_open_window()
        self.capabilities = Capabilities(
            scrolls=True, shares_desktop=False, is_visible=is_visible, is_users=False, touches=not is_phone
        )
        self._notes: list[str] = [] if headless or is_visible else ["there is no display, so no window is shown"]
        self._notes_taken = self._inputs_reported = self._clicks = 0
        self._viewer: viewer.Viewer | None = None
        area = tab.PHONE_AREA if is_phone else tab.AREA
        self._picture, self._frame = "", Frame(np.zeros((*area.rounded[:1:-1], 3), np.uint8), area)
        self._at_capture: object = None
        self._dialog: PageDialog | None = None  # these two are as at the last capture
        self._user_click = viewer.NO_CLICK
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

    def click(self, position: Position) -> None:
        self._run(self._click(position, by_touch=self._is_phone))

    def tap(self, position: Position) -> None:
        self._run(self._click(position, by_touch=True))

    def point_at(self, region: Region) -> None:
        """Take the user's word that the game is in this region, which is measured from the page's corner."""
        self._run(self._tab.wait_until_loaded())
        self._run(self._tour.point_at(region))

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
        return DeviceSnapshot(
            frame, time, self.monitors(), None, self._dialog, self._tour.moves, self._user_click, notes, focus
        )

    def is_taken(self) -> bool:
        """Return whether the user has the game. Each input is reported once at least, however long the bot was busy."""
        if not self._viewer:
            return False
        reported, self._inputs_reported = self._inputs_reported, self._viewer.inputs
        return self._viewer.is_taken or reported != self._inputs_reported

    def hover(self, position: Position) -> None:
        self._run(self._tab.input.hover(position))

    def answer(self, accept: bool) -> None:
        self._run(self._answer(accept))

    def scroll(self, to: Point | None) -> None:
        if self._viewer and self._viewer.is_taken:  # a run that gives hints is never paused
            return
        self._run(self._tour.centre(to) if to else self._tour.go_on())

    def stay(self) -> None:
        self._loop.call_soon_threadsafe(self._tab.stay)

    def search_on(self) -> None:
        self._loop.call_soon_threadsafe(self._tab.search_on)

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
        self._tab = tab.Tab(self._patience_s, self._note, self._is_phone)
        self._tour = Tour(self._tab)
        self._opening = asyncio.current_task()
        self._playwright = asyncio.ensure_future(async_playwright().start())
        try:
            await self._tab.open(
                await self._launch(True, tab.PHONE_FLAGS if self._is_phone else tab.FLAGS), self._address
            )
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

    async def _find_focus(self) -> Focus | None:
        if self._viewer and (point := self._viewer.pointed):
            self._viewer.pointed = None
            await self._tour.point_in_view(point)
            self._note("looking for the game where you have pointed")
        focus = await self._tour.focus()
        return focus and focus._replace(hit=self._hit)

    def _hit(self, points: Sequence[Point]) -> Hit:
        return self._run(self._tab.ask(layout.hit, points)) or Hit()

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

    async def _click(self, position: Position, by_touch: bool) -> None:
        self._check_unchanged()
        if self._tab.is_game and await self._tab.ask(layout.leads_away, position):
            self._note("a link to another site lies over the game, so it is not clicked")
            raise NotClicked
        self._clicks += 1
        if self._viewer:
            self._viewer.taps = by_touch
            self._viewer.show(click=(*position, self._clicks))  # numbered, so that a second on one cell shows too
        await self._tab.click(position, by_touch)

    async def _answer(self, accept: bool) -> None:
        self._check_unchanged()
        await self._tab.answer(accept)
