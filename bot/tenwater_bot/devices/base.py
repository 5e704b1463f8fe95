"""What the loop needs of a device's driver. All places are in the device's click units, and may be negative."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from tenwater_bot.devices.focus import Focus
from tenwater_bot.errors import InputError
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Array, Point, Region

POINTER_SLACK = 2  # click units that a scaled screen may round a position by
POINTER_LAG_S = 0.1  # that a system may still report the old place after a move. Wine does for about 0.02 s
HOLD_S = 0.06  # of a click: games that poll the button miss a shorter one

Pixel = tuple[int, int]
Place = TypeVar("Place", bound=Region)


@dataclass(frozen=True, eq=False)
class Frame:
    """A captured picture of `area`. It holds the one mapping between the screen and pixels."""

    pixels: Array
    area: Region

    @property
    def scale(self) -> float:
        """Return the pixels per click unit. It is taken from each capture, since monitors differ."""
        return float(self.pixels.shape[1] / self.area.width)

    def in_pixels(self, region: Place) -> Place:
        return region.moved(-self.area.x, -self.area.y).scaled(self.scale)

    def on_screen(self, region: Place) -> Place:
        return region.scaled(1 / self.scale).moved(self.area.x, self.area.y)

    def point_on_screen(self, point: Point) -> Point:
        return self.on_screen(Region(*point, 0, 0)).centre

    def same_as(self, other: "Frame") -> bool:
        return self.area == other.area and np.array_equal(self.pixels, other.pixels)

    def part(self, area: Region) -> "Frame":
        """Return as much of `area` as is in this frame."""
        area = area.within(self.area)
        x, y, width, height = self.in_pixels(area).rounded
        return Frame(self.pixels[y : y + height, x : x + width], area)

    def only(self, area: Region) -> "Frame":
        """Return this frame with all but `area` painted black."""
        if area.encloses(self.area):
            return self
        masked = Frame(np.zeros_like(self.pixels), self.area)
        masked.part(area).pixels[:] = self.part(area).pixels
        return masked


class CaptureSource(Protocol):
    """Something that can be captured."""

    def monitors(self) -> list[Region]: ...

    def capture(self, area: Region) -> Frame:
        """Capture as much of `area` as is on the screen."""


class Pointer(Protocol):
    """A pointer that is shared with the user, and whose position can be read back."""

    def position(self) -> Pixel: ...

    def move(self, x: int, y: int) -> None: ...


class Mouse(Pointer, Protocol):
    """A pointer with a button."""

    def click(self, x: int, y: int) -> None: ...


class DesktopScreen(CaptureSource, Protocol):
    """A desktop's screen, and the way to its mouse."""

    def open_mouse(self) -> AbstractContextManager[Mouse]: ...


class ConsentStore(Protocol):
    """Keeps the token that restores a consent to share the screen. Consent with the pointer has one of its own."""

    def load(self, with_pointer: bool) -> str | None: ...

    def save(self, with_pointer: bool, token: str | None) -> None: ...


class PageDialog(NamedTuple):
    """A JavaScript dialog. The browser shows it outside the page's pixels."""

    text: str
    is_question: bool  # it has Cancel as well as OK


class DeviceSnapshot(NamedTuple):
    """What a device shows at one moment, and what it knows besides its pixels."""

    frame: Frame
    time: float
    monitors: Sequence[Region]
    pointer: Pixel | None = None
    dialog: PageDialog | None = None
    scrolls: int = 0  # that have moved the page
    user_click: Pixel | None = None  # the latest, on a device that sees the user's clicks
    notes: Sequence[str] = ()  # for the user, since the last snapshot
    focus: Focus | None = None  # None if the game may be anywhere


class Preview(NamedTuple):
    """A picture of a device for the user."""

    jpeg: str  # in base 64
    area: Region
    dialog: PageDialog | None = None


class NotClicked(Exception):
    """A dialog, another page or the user has come in between since the last capture, so no click was made."""


class Capabilities(NamedTuple):
    """How a device differs from a desktop."""

    scrolls: bool = False
    shares_desktop: bool = True  # with the user's mouse and other windows, so that an overlay can be drawn on it
    is_visible: bool = True  # to the user
    is_users: bool = True  # it can show the user's other windows or apps, unlike a browser of the bot's own
    touches: bool = False  # it can tap as well as click
    redraws: bool = False  # each capture makes the game draw a new frame
    capture_s: float = 0  # that a capture takes, as the loop has measured it


class Driver(CaptureSource):
    """A device that is open. It must have `monitors`, `capture` and `click`; the rest does nothing by default."""

    capabilities = Capabilities()
    pointer: Pointer | None = None  # the user's, if the device can tell where that is
    _focus: Focus | None = None

    @abstractmethod
    def click(self, position: Pixel) -> None:
        """Press and release the button there. The button is released whatever happens."""

    def snapshot(self, area: Region, time: float) -> DeviceSnapshot:
        frame, pointer = self.capture(area), self.pointer.position() if self.pointer else None
        return DeviceSnapshot(frame, time, self.monitors(), pointer, focus=self._focus)

    def tap(self, position: Pixel) -> None:
        """Touch the screen there, on a device that `touches`."""
        self.click(position)

    def point_at(self, region: Region) -> None:
        """Take the user's word that the game is in this region."""
        if not any(map(region.overlaps, self.monitors())):
            given, screen = ",".join(map(str, region.rounded)), describe_area(bounds(self.monitors()))
            raise InputError(
                tr("--region: {region} is not on the screen, which is {screen}", region=given, screen=screen)
            )
        self._focus = Focus.pointed_at(region)

    def check(self) -> None:
        """Raise if a game that is open could not be seen."""

    def point_in_view(self, region: Region) -> None:
        """Take the user's word that the game is in this region of the latest preview."""
        self.point_at(region)

    def why_taken(self) -> str:
        """Return why the user has the game, if they have paused the bot or clicked in the app."""
        return ""

    def hover(self, position: Pixel) -> None:
        """Rest on a place, without the user's pointer."""

    def answer(self, accept: bool) -> None:
        """Close the last snapshot's dialog with OK or Cancel."""

    def scroll(self, to: Point | None) -> None:
        """Bring a point to the middle. With none, go to the next stop on the tour of the page."""

    def stay(self) -> None:
        """Take this page as the game's, so that any other ends the run."""

    def search_on(self) -> None:
        """Undo `stay`, since the board was only a picture."""

    # The app calls the rest from its own threads, while the loop goes on.

    def preview(self, max_age_s: float) -> Preview | None:
        """Return a picture of at most this age, if the device can take one beside the loop's."""
        return None

    def pass_click(self, position: Pixel, by_touch: bool) -> None:
        """Make a click of the user's."""

    def pass_wheel(self, position: Pixel, across: float, down: float) -> None:
        """Turn the wheel for the user."""

    def pass_answer(self, accept: bool) -> None:
        """Close a dialog for the user."""


class BuiltInDevice(ABC):
    """A device that `play` opens for the length of one run."""

    @abstractmethod
    def open(self, with_mouse: bool, patience_s: float) -> AbstractContextManager[Driver]: ...


class Clock(Protocol):
    """The `time` module, or a stand-in for it."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


def move_pointer(pointer: Pointer, position: Pixel, clock: Clock) -> bool:
    """Move the pointer, and return whether it arrived."""
    pointer.move(*position)
    deadline = clock.monotonic() + POINTER_LAG_S
    while not same_position(pointer.position(), position):
        if clock.monotonic() >= deadline:
            return False
        clock.sleep(POINTER_LAG_S / 10)
    return True


def same_position(first: Pixel, second: Pixel) -> bool:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) <= POINTER_SLACK


def describe_area(area: Region) -> str:
    x, y, width, height = area.rounded
    return tr("{width}x{height} at {x},{y}", width=width, height=height, x=x, y=y)


def bounds(regions: Sequence[Region]) -> Region:
    """Return the smallest rectangle that holds all the regions."""
    return functools.reduce(Region.around, regions)
