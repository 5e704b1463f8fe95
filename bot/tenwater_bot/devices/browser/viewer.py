"""The window that shows the game's tab to the user, and passes the user's clicks on to it.

The game itself always runs headless. In a window of its own, every click of the bot's and every alert would take the
keyboard from whatever the user is typing in.
"""

import asyncio
import contextlib
import math
import sys
import time
from importlib.resources import files
from typing import Any

from playwright.async_api import Browser, Error

from tenwater_bot.devices.base import NotClicked, Position
from tenwater_bot.devices.browser.tab import Tab
from tenwater_bot.devices.screen import check_display
from tenwater_bot.errors import BrowserError, DesktopError

ADDRESS = "http://tenwater-bot.localhost/"  # answered by Playwright, and never looked up
FLAGS = ("--ozone-platform-hint=auto",)  # Wayland, where there is one
RESUME_AFTER_S = 3.0  # from the user's last click
REFRESH_S = 0.08  # without a capture of the bot's, before the viewer takes one
STILL_REFRESH_S = 0.4  # the same while nothing changes
NO_CLICK = (-1, -1)
CLOSED = "the browser's window was closed"


def can_open_window() -> bool:
    if sys.platform != "linux":
        return True
    try:
        check_display()
    except DesktopError:
        return False
    return True


class Viewer:
    """Shows a tab's captures, its dialog, the bot's clicks and a drawing. Closing it ends the run."""

    def __init__(self, tab: Tab, game: str, only_hints: bool) -> None:
        self._tab, self._only_hints = tab, only_hints
        self.taps = False  # the bot's last click was made by touch, so the user's are too
        self.inputs = 0  # of the user's, that reached the tab
        self.user_click = NO_CLICK
        self.pointed: Position | None = None  # where the user says that the game is, until the driver takes it
        self._is_paused = self._is_pointing = False
        self._used_at = -math.inf
        self._captured_at = self._changed_at = -math.inf
        self._wanted: dict[str, object] = {"game": game}
        self._shown: dict[str, object] = {}
        self._turn = asyncio.Lock()  # keeps the user's clicks whole and in order

    @property
    def is_taken(self) -> bool:
        return self._is_paused or self._is_pointing or time.monotonic() - self._used_at < RESUME_AFTER_S

    async def open(self, browser: Browser) -> None:
        """Open the window behind the user's own, so that it does not take the keyboard."""
        context, session = await browser.new_context(no_viewport=True), await browser.new_browser_cdp_session()
        content = files(__package__).joinpath("viewer.html").read_bytes()
        await context.route(ADDRESS, lambda route: route.fulfill(body=content, content_type="text/html"))
        await context.expose_function("tell", self._on_input)
        (identity,) = (await session.send("Target.getBrowserContexts"))["browserContextIds"]
        async with context.expect_page() as opened:
            window = {"url": "about:blank", "browserContextId": identity, "newWindow": True, "background": True}
            await session.send("Target.createTarget", window)
        self._page = await opened.value
        await self._page.goto(ADDRESS)
        self._page.on("load", lambda _: self._shown.clear())
        self._page.on("close", lambda _: self._tab.fail(BrowserError(CLOSED)))
        self._page.on("crash", lambda _: self._tab.fail(BrowserError("the browser's window has crashed")))
        self._page.on("framenavigated", lambda it: None if it.url == ADDRESS else self._tab.fail(BrowserError(CLOSED)))

    def show(self, **parts: object) -> None:
        """Set parts of what viewer.html shows."""
        self._wanted |= parts

    def show_picture(self, picture: str | None) -> None:
        self._captured_at = time.monotonic()
        if picture and picture != self._wanted.get("picture"):
            self.show(size=self._tab.area[2:])
            self._wanted["picture"], self._changed_at = picture, self._captured_at

    def is_due(self) -> bool:
        """Return whether the picture needs a capture that the bot has not made."""
        now = time.monotonic()
        is_lively = now - max(self._changed_at, self._used_at) < 1
        return now - self._captured_at >= (REFRESH_S if is_lively else STILL_REFRESH_S)

    async def update(self) -> None:
        """Send the window whatever has changed."""
        dialog = self._tab.dialog
        status = "paused" if self._is_paused else "taken" if self.is_taken else "playing"
        self.show(status="hints" if self._only_hints else status, searching=not self._tab.is_game)
        self.show(dialog=dialog and {"text": dialog.message, "isQuestion": dialog.type != "alert"})
        if changes := {key: it for key, it in self._wanted.items() if key not in self._shown or self._shown[key] != it}:
            with contextlib.suppress(Error):  # it is being reloaded or closed
                await self._page.evaluate("changes => show(changes)", changes)
                self._shown |= changes

    async def _on_input(self, kind: str, *values: Any) -> None:
        if kind == "pause":
            self._is_paused, self._used_at = not self._is_paused, -math.inf
            return
        if kind == "pointing":
            self._is_pointing = values[0]
            return
        if kind == "point":
            self.pointed, self._is_pointing, self._used_at = (values[0], values[1]), False, -math.inf
            return
        self.inputs, self._used_at = self.inputs + 1, time.monotonic()
        with contextlib.suppress(BrowserError, NotClicked):  # the loop's next capture reports it
            async with self._turn:
                if kind == "answer":
                    await self._tab.answer(values[0])
                elif kind == "wheel":
                    await self._tab.input.wheel(values[:2], *values[2:])
                else:
                    self.user_click = values[0], values[1]
                    await self._tab.click(self.user_click, self._tab.is_phone or self.taps, is_users=True)
