"""The devices that `play` takes, and opening them."""

import contextlib
import importlib.util
import inspect
import reprlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated, Protocol

from pydantic import Field

from tenwater_bot.devices.base import BuiltInDevice, Driver
from tenwater_bot.devices.browser import ruffle as ruffle_files
from tenwater_bot.devices.browser.address import served
from tenwater_bot.devices.browser.chromium import check_playwright
from tenwater_bot.devices.desktop import open_desktop
from tenwater_bot.devices.pictures import PictureDriver
from tenwater_bot.errors import InputError, PhoneError
from tenwater_bot.operations.arguments import checked
from tenwater_bot.operations.images import ImageLike, as_picture
from tenwater_bot.storage import downloads
from tenwater_bot.storage.consent import ConsentTokens
from tenwater_bot.translation import tr


class Desktop(BuiltInDevice):
    """The user's screen and mouse."""

    @checked
    def __init__(self) -> None:
        """Take no argument."""

    def open(self, with_mouse: bool, patience_s: float) -> AbstractContextManager[Driver]:
        return open_desktop(with_mouse, ConsentTokens())


class Browser(BuiltInDevice):
    """A browser of the bot's own, on a web address, an HTML file, a folder or a Flash file, for one run.

    A Flash file needs the player Ruffle. `ruffle` is its folder, or a function that is given the question whether it
    may be downloaded.
    """

    @checked
    def __init__(
        self,
        address: Annotated[str, Field(min_length=1)] | Path,
        headless: bool = False,
        *,
        phone: bool = False,
        ruffle: str | Path | Callable[[str], bool] = lambda _: False,
    ) -> None:
        self.address, self.headless, self.phone, self._ruffle = str(address), headless, phone, ruffle

    @contextlib.contextmanager
    def open(self, with_mouse: bool, patience_s: float) -> Iterator[Driver]:
        with served(self.address, self._flash_player) as address:
            check_playwright()
            from tenwater_bot.devices.browser.driver import BrowserDriver

            with BrowserDriver(address, self.headless, patience_s, self.phone) as driver:
                yield driver

    def _flash_player(self) -> ruffle_files.Files:
        check_playwright()
        if not callable(self._ruffle):
            return ruffle_files.from_folder(Path(self._ruffle).expanduser())
        name = f"ruffle-{ruffle_files.VERSION}.tgz"
        kept = ruffle_files.from_archive(downloads.load(name))
        return kept or ruffle_files.fetch(self._ruffle, lambda archive: downloads.save(name, archive))


class Android(BuiltInDevice):
    """An Android phone or emulator, by its serial or its address. With none, the only one that is connected."""

    @checked
    def __init__(self, serial: Annotated[str, Field(min_length=1)] | None = None) -> None:
        self.serial = serial

    def open(self, with_mouse: bool, patience_s: float) -> AbstractContextManager[Driver]:
        if not importlib.util.find_spec("adbutils"):
            raise PhoneError(
                tr(
                    "an Android device needs adbutils. Install tenwater-bot again with its `android` extra, as by "
                    '`pip install ".[browser,android]"` in its clone'
                )
            )
        from tenwater_bot.devices.android import AndroidDriver

        return contextlib.nullcontext(AndroidDriver(self.serial))


class Device(Protocol):
    """Any screen that can be captured and clicked."""

    def capture(self) -> ImageLike:
        """Return what the screen shows now."""

    def click(self, x: int, y: int, /) -> object:
        """Click at a pixel of that image."""


def opened(device: BuiltInDevice | Device, with_mouse: bool, patience_s: float) -> AbstractContextManager[Driver]:
    if isinstance(device, BuiltInDevice):
        return device.open(with_mouse, patience_s)
    return contextlib.nullcontext(PictureDriver(lambda: as_picture(device.capture()), lambda *at: device.click(*at)))


def check_device(device: object) -> None:
    """Raise unless a device is a built-in one, or has methods that can be called as `Device`'s are."""
    for name, arguments in () if isinstance(device, BuiltInDevice) else (("capture", ()), ("click", (0, 0))):
        try:
            with contextlib.suppress(ValueError):  # a method in C may have no signature
                inspect.signature(getattr(device, name)).bind(*arguments)
        except (AttributeError, TypeError):
            raise InputError(
                tr(
                    "{device} is not a device: give Desktop(), Browser(address), Android(), or an object with "
                    "capture() and click(x, y)",
                    device=reprlib.repr(device),
                )
            ) from None
