"""The devices that `play` takes, and opening them."""

import contextlib
import inspect
import reprlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Protocol

from pydantic import Field

from tenwater_bot.devices import base
from tenwater_bot.devices.base import Frame, Position
from tenwater_bot.devices.browser.address import served
from tenwater_bot.devices.browser.chromium import check_playwright
from tenwater_bot.devices.desktop import open_desktop
from tenwater_bot.errors import InputError
from tenwater_bot.operations.arguments import checked
from tenwater_bot.operations.images import ImageLike, as_picture
from tenwater_bot.play.state import Settings
from tenwater_bot.storage.consent import ConsentTokens
from tenwater_bot.vision.geometry import Region


class Desktop:
    """The user's screen and mouse."""

    @checked
    def __init__(self) -> None:
        """Take no argument."""


class Browser:
    """A browser of the bot's own, on a web address, an HTML file or a folder. It is open for the length of one run."""

    @checked
    def __init__(self, address: Annotated[str, Field(min_length=1)] | Path, headless: bool = False) -> None:
        self.address, self.headless = str(address), headless


class Device(Protocol):
    """Any screen that can be captured and clicked."""

    def capture(self) -> ImageLike:
        """Return what the screen shows now."""

    def click(self, x: int, y: int, /) -> object:
        """Click at a pixel of that image."""


@contextlib.contextmanager
def opened(device: Desktop | Browser | Device, settings: Settings) -> Iterator[base.Device]:
    """Open a device for the loop, and close it afterwards."""
    if isinstance(device, Desktop):
        with open_desktop(not settings.hints, ConsentTokens()) as desktop:
            yield desktop
    elif isinstance(device, Browser):
        with served(device.address) as address:
            check_playwright()
            from tenwater_bot.devices.browser.device import BrowserDevice

            with BrowserDevice(address, device.headless, settings.patience_s, settings.hints) as browser:
                yield browser
    else:
        yield _CallersDevice(device)


def check_device(device: object) -> None:
    """Raise unless a device is a built-in one, or has methods that can be called as `Device`'s are."""
    for name, arguments in () if isinstance(device, Desktop | Browser) else (("capture", ()), ("click", (0, 0))):
        try:
            with contextlib.suppress(ValueError):  # a method in C may have no signature
                inspect.signature(getattr(device, name)).bind(*arguments)
        except (AttributeError, TypeError):
            raise InputError(
                f"{reprlib.repr(device)} is not a device: give Desktop(), Browser(address), "
                "or an object with capture() and click(x, y)"
            ) from None


class _CallersDevice:
    """A caller's device as the loop's. Its one monitor has the size of the latest image."""

    pointer = page = None

    def __init__(self, device: Device) -> None:
        self._device = device
        self._area = self._capture().area

    def monitors(self) -> list[Region]:
        return [self._area]

    def capture(self, area: Region) -> Frame:
        frame = self._capture()
        self._area = frame.area
        return frame.part(area)

    def click(self, position: Position) -> None:
        self._device.click(*position)

    def _capture(self) -> Frame:
        pixels = as_picture(self._device.capture())
        return Frame(pixels, Region(0, 0, pixels.shape[1], pixels.shape[0]))
