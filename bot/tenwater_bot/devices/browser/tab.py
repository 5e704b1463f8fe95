"""The game's tab in a headless browser: loading it, capturing it, clicking it, and noticing what the page does."""

import asyncio
import contextlib
import math
import re
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar
from urllib.parse import urlsplit

from playwright.async_api import Browser, Dialog, ElementHandle, Error, Page, Request, TimeoutError, ViewportSize

from tenwater_bot.devices.base import NotClicked, Pixel
from tenwater_bot.devices.browser import layout
from tenwater_bot.devices.browser.input import Input
from tenwater_bot.devices.browser.launch import cause_of
from tenwater_bot.errors import BrowserError, NavigationError
from tenwater_bot.translation import tr, translatable
from tenwater_bot.vision.geometry import Region

AREA, PHONE_AREA = Region(0, 0, 1280, 960), Region(0, 0, 390, 844)
PHONE_SCALE = 2  # pixels per click unit
PHONE_AGENT = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{} Mobile Safari/537.36"
FLAGS = ("--disable-smooth-scrolling", "--deny-permission-prompts")
PHONE_FLAGS = (*FLAGS, f"--force-device-scale-factor={PHONE_SCALE}")  # or a capture has one pixel per unit
JPEG_QUALITY = 92  # a PNG takes half as long again
LOAD_S = 20.0  # that a page is given to load its parts: an advert may never come
POLL_S = 0.05
SCROLL_S = 0.3  # that a page is given to move
OPENING_S = 1.0  # that a pressed button is given to leave, and a new tab to get its address
MAX_ADDRESS_LETTERS = 200
DRAWN_PARTS = ("document", "stylesheet", "script", "image", "font")
# Chromium's words for a module, a request, a worker or a picture's pixels that a local file may not have.
REFUSED_READ = re.compile(r"'file:.* from origin 'null'|cannot load file:|cross-origin data|[Tt]ainted canvas")
NEEDS_FOLDER = translatable(
    "the page tried to read files beside it, which a single file may not. "
    "If the game does not start, put it in a folder of its own and give that folder as its address"
)
# In every frame. A game on a canvas often swallows the wheel, which would keep the page from scrolling.
WHEEL_SCRIPT = """
addEventListener("wheel", event => event.stopImmediatePropagation(), true);
addEventListener("scroll", () => tenwaterScrolled(), true);
"""

Result = TypeVar("Result")


class Tab:
    """One page. A fault is kept, and raised by every later call. `note` is told what the user should know."""

    def __init__(self, patience_s: float, note: Callable[[str], None], is_phone: bool = False) -> None:
        self._patience_s, self._note, self.is_phone = patience_s, note, is_phone
        self.area = self.usual_area = PHONE_AREA if is_phone else AREA  # the view
        self.input = Input(self._send, is_phone)
        self.dialog: Dialog | None = None
        self.loads = 0  # of a document into the tab
        self.is_game = False  # play has begun
        self._pressed: ElementHandle | None = None  # last, before play
        self._is_following = False  # to the address of a new tab
        self._address = ""
        self._was_captured = self._was_clicked = self._was_users_click = self._is_loaded = self._has_scrolled = False
        self._loading: set[Request] = set()
        self._watching = contextlib.ExitStack()
        self.fault: BrowserError | None = None
        self._interruption = asyncio.get_running_loop().create_future()

    async def open(self, browser: Browser, address: str) -> None:
        """Go to an address, and return once it has answered. Its parts may still be loading."""
        context = await browser.new_context(
            viewport=self._viewport(),
            accept_downloads=False,
            is_mobile=self.is_phone,
            has_touch=self.is_phone,
            device_scale_factor=PHONE_SCALE if self.is_phone else 1,
            user_agent=PHONE_AGENT.format(browser.version) if self.is_phone else None,
        )
        await context.grant_permissions([])  # this denies all others
        await context.expose_function("tenwaterScrolled", lambda: setattr(self, "_has_scrolled", True))
        await context.add_init_script(WHEEL_SCRIPT)
        page = self._page = await context.new_page()
        self._session = await context.new_cdp_session(page)
        await self._session.send("Page.enable")
        self._session.on("Page.frameNavigated", lambda event: self._on_navigation(event["frame"]))
        self._session.on("Page.loadEventFired", lambda _: setattr(self, "_is_loaded", True))
        context.on("page", self._on_popup)
        page.on("dialog", self._on_dialog)
        page.on("download", lambda _: self._note(tr("the page began a download, which was refused")))
        self._watch_requests(page)
        if urlsplit(address).scheme == "file":
            self._watch_refused_reads(page)
        page.on("crash", lambda _: self.fail(BrowserError(tr("the page has crashed. Try again"))))
        page.on("close", lambda _: self.fail(BrowserError(tr("the browser has crashed or was closed. Try again"))))
        try:
            response = await page.goto(address, wait_until="commit", timeout=1000 * self._patience_s)
        except TimeoutError:
            raise BrowserError(
                tr(
                    "{address}: no answer in {seconds:g} s. Check the network, or wait longer with --patience",
                    address=address,
                    seconds=self._patience_s,
                )
            ) from None
        except Error as error:
            cause = re.sub(r" at (http|file)\S+$", "", cause_of(error))
            raise BrowserError(
                tr(
                    "{address}: cannot be loaded ({cause}). Check the address and the network",
                    address=address,
                    cause=cause,
                )
            ) from None
        if response and response.status >= 400:
            raise BrowserError(
                tr(
                    "{address}: the server answered with error {status}. Check the address",
                    address=address,
                    status=response.status,
                )
            )

    def stay(self) -> None:
        self.is_game, self._pressed = True, None
        self._watching.close()

    def search_on(self) -> None:
        self.is_game = False
        self._watch_requests(self._page)

    async def resize(self, height: float) -> bool:
        """Give the view a height, and return whether that is a change."""
        if self.dialog or round(height) == self.area.height:
            return False
        self.area = self.area._replace(height=round(height))
        await self.ask(Page.set_viewport_size, self._viewport())
        return True

    def _viewport(self) -> ViewportSize:
        return {"width": round(self.area.width), "height": round(self.area.height)}

    async def ask(self, question: Callable[..., Coroutine[Any, Any, Result]], *arguments: object) -> Result | None:
        """Call a function of the page, such as those in `layout`. Return None if the page cannot answer now."""
        return await self._await(lambda: question(self._page, *arguments))

    def fail(self, fault: BrowserError) -> None:
        self.fault = self.fault or fault
        self._interrupt()

    def _check(self) -> None:
        if self.fault:
            raise self.fault

    async def wait_until_loaded(self) -> None:
        """Wait for the page's parts, since a board with half its pictures can pass for another board."""
        for _ in range(round(min(LOAD_S, self._patience_s) / POLL_S)):
            self._check()
            if self.dialog or (self._is_loaded and not self._loading):
                break
            await asyncio.sleep(POLL_S)
        else:
            self._note(tr("parts of the page have not loaded, so the bot is going on without them"))
            self._is_loaded = True
            self._watching.close()
        self._was_captured |= self._is_loaded

    async def screenshot(self) -> str | None:
        """Return the page as a JPEG in base 64, or None while a dialog or a new document is in the way."""
        result = await self._send("Page.captureScreenshot", format="jpeg", quality=JPEG_QUALITY)
        return str(result["data"]) if result else None

    async def click(self, position: Pixel, by_touch: bool = False, is_users: bool = False) -> None:
        """Click or tap a position. Raise NotClicked if a dialog, a new document or a fault comes before the press."""
        self._was_clicked, self._was_users_click, loads = True, is_users, self.loads
        with contextlib.suppress(BrowserError):  # the click may be what caused it, and the next capture reports it
            if not self.is_game:
                self._pressed = await self.ask(layout.element_at, position)
            if not by_touch:
                await self.input.hover(position)
        if self.fault or self.dialog or loads != self.loads:
            raise NotClicked
        with contextlib.suppress(BrowserError):
            await (self.input.tap if by_touch else self.input.click)(position)

    async def scroll(self, across: float, down: float) -> bool:
        """Turn the wheel over the middle of the page, and return whether anything moved."""
        self._has_scrolled = False
        await self.input.wheel((round(self.area.width / 2), round(self.area.height / 2)), across, down)
        await asyncio.sleep(SCROLL_S)
        return self._has_scrolled

    async def answer(self, accept: bool) -> None:
        dialog, self.dialog = self.dialog, None
        with contextlib.suppress(Error):  # it has gone with its page
            if dialog:
                await (dialog.accept(dialog.default_value) if accept else dialog.dismiss())

    async def _send(self, command: str, **parameters: object) -> dict[str, Any] | None:
        return await self._await(lambda: self._session.send(command, parameters))

    async def _await(self, command: Callable[[], Coroutine[Any, Any, Result]]) -> Result | None:
        """Return a command's result, or None if a dialog or a new document comes first: none may ever come then."""
        self._check()
        if self.dialog:
            return None
        task, interruption = asyncio.create_task(command()), self._interruption
        try:
            for _ in range(math.ceil(self._patience_s)):  # by the second, so that a suspended bot loses no patience
                if (await asyncio.wait((task, interruption), timeout=1, return_when=asyncio.FIRST_COMPLETED))[0]:
                    break
            else:
                self.fail(
                    BrowserError(tr("the page has not answered in {seconds:g} s. Try again", seconds=self._patience_s))
                )
            if task.done() and not task.exception():
                return task.result()
            await asyncio.sleep(POLL_S)  # for the event that tells why
            self._check()
            return None
        finally:
            task.cancel()

    def _interrupt(self) -> None:
        """Wake every command that waits for its result."""
        self._interruption.set_result(None)
        self._interruption = self._interruption.get_loop().create_future()

    async def _on_dialog(self, dialog: Dialog) -> None:
        if dialog.type == "beforeunload":  # the game asks not to be left
            with contextlib.suppress(Error):
                await dialog.dismiss()
            return
        self.dialog = dialog
        self._interrupt()

    def _watch_requests(self, page: Page) -> None:
        """Track the parts that are loading, until play begins. Playwright keeps every request that it reports."""

        def add(request: Request) -> None:
            if request.resource_type in DRAWN_PARTS:
                self._loading.add(request)

        def remove(request: Request) -> None:
            self._loading.discard(request)

        self._watching.callback(self._loading.clear)
        for event, listener in ("request", add), ("requestfinished", remove), ("requestfailed", remove):
            self._watch(page, event, listener)

    def _watch_refused_reads(self, page: Page) -> None:
        """Say so if a page that was opened as a single file tries to read another."""

        def check(message: str) -> None:
            if REFUSED_READ.search(message):
                self._note(tr(NEEDS_FOLDER))

        self._watch(page, "console", lambda message: check(message.text))
        self._watch(page, "pageerror", lambda error: check(error.message))

    def _watch(self, page: Page, event: str, listener: Callable[[Any], None]) -> None:
        """Listen to an event until play begins."""
        page.on(event, listener)  # type: ignore[call-overload]
        self._watching.callback(page.remove_listener, event, listener)

    def _on_navigation(self, frame: dict[str, str]) -> None:
        """Follow a redirect, a reload, and before play a link within the site or to a new tab. Any other is a fault."""
        if "parentId" in frame:
            return
        address = frame.get("unreachableUrl") or frame["url"]
        old, new = urlsplit(self._address), urlsplit(address)
        is_to_game = self._is_following or (old[:2] == new[:2] and self._was_clicked and not self.is_game)
        self._is_following = False
        if self._was_captured and old[:3] != new[:3] and not is_to_game:
            self.fail(
                NavigationError(
                    tr(
                        "the page has gone to {address}. If the game is there, give that address",
                        address=_short(address),
                    )
                )
            )
        elif "unreachableUrl" in frame:
            self.fail(
                BrowserError(
                    tr("{address}: cannot be loaded. Check the address and the network", address=_short(address))
                )
            )
        elif self.is_game:
            self._note(tr("the page has loaded again"))
        elif self._address and old[:3] != new[:3]:
            self._note(tr("the page has led on to {address}", address=_short(address)))
        self._address, self.loads, self._is_loaded = address, self.loads + 1, False
        self._interrupt()

    async def _on_popup(self, popup: Page) -> None:
        """Close a new tab. Go to its address if a press before play has opened it, and has done nothing else.

        A site can open an advert with the same click that starts its game. The button then leaves the page.
        The user may have clicked anything, so their click is followed only within the site.
        """
        pressed, self._pressed, loads = self._pressed, None, self.loads
        with contextlib.suppress(Error, BrowserError):
            if pressed:
                await asyncio.sleep(OPENING_S)
            address = popup.url
            await popup.close()
            new, old = urlsplit(address), urlsplit(self._address)
            is_page = new[:2] == old[:2] or (new.scheme in ("http", "https") and not self._was_users_click)
            if pressed and is_page and await layout.stays(pressed) and loads == self.loads and not self.is_game:
                self._is_following, self._was_captured = True, False
                await self._send("Page.navigate", url=address, referrer=self._address)
            else:
                self._note(tr("the page opened another tab, which was closed: {address}", address=_short(address)))


def _short(address: str) -> str:
    return address if len(address) <= MAX_ADDRESS_LETTERS else address[:MAX_ADDRESS_LETTERS] + "..."
