"""An Android phone or emulator as a device, through adbutils."""

import contextlib
import re
import subprocess
from collections.abc import Iterator, Sequence
from typing import Any

import adbutils
import cv2
import numpy as np

from tenwater_bot.devices.base import Capabilities, Driver, Frame, NotClicked, Pixel
from tenwater_bot.errors import PhoneError, UnavailableError
from tenwater_bot.translation import listed, tr, translatable
from tenwater_bot.vision.geometry import Region

ANSWER_S = 20.0  # that a command is given
CAPTURE_TRIES = 3  # one can fail while the screen turns
MAX_SHORT_SIDE_PX = 720  # a denser screen is shrunk, since edges and cards are judged at a desktop's density
NETWORK_ADDRESS = re.compile(r"[\w.-]+:\d+")
# From `dumpsys window policy`: the lock screen on old and on new versions of Android, and a screen that is off.
LOCKED = re.compile(r"\b(mShowingLockscreen=true|mIsShowing=true|screenState=SCREEN_STATE_OFF|mScreenOnFully=false)")
FIXES = {
    "unauthorized": translatable(
        '{serial}: has not allowed this computer. Unlock it, and answer "Allow USB debugging?" on its screen'
    ),
    "offline": translatable("{serial}: is offline. Unplug it and plug it in again, or restart the emulator"),
    # adb's whole word for this state is "no permissions".
    "no": translatable("{serial}: may not be used by this user. Add yourself to the group plugdev, and log in again"),
}
FAULTS = (adbutils.AdbError, OSError, EOFError, subprocess.SubprocessError)


class _Device(adbutils.AdbDevice):  # type: ignore[misc]
    """A device whose commands time out. adbutils' own wait ten minutes."""

    def shell(self, cmdargs: Any, **options: Any) -> Any:
        return super().shell(cmdargs, **options | {"timeout": ANSWER_S})

    def open_transport(self, command: str | None = None, timeout: float | None = None) -> Any:
        return super().open_transport(command, ANSWER_S)


class AndroidDriver(Driver):
    """The screen of the device with this serial, or of the only one. Click units are its pixels."""

    capabilities = Capabilities(shares_desktop=False)

    def __init__(self, serial: str | None) -> None:
        self._client = adbutils.AdbClient(socket_timeout=ANSWER_S)
        try:
            if serial and NETWORK_ADDRESS.fullmatch(serial) and serial not in self._states():
                self._client.connect(serial)
            self.serial = _chosen(serial, self._client.list(extended=True))
        except FAULTS as error:
            raise PhoneError(
                tr(
                    "adb does not answer ({error}). Install Android's platform tools, and check that `adb devices` "
                    "works",
                    error=error,
                )
            ) from None
        self._device = _Device(self._client, self.serial)
        with self._explaining():
            self._area = Region(0, 0, *self._device.window_size())
        self._rotation: int | None = None  # measured before a capture, and again once it has changed

    def monitors(self) -> list[Region]:
        return [self._area]

    def capture(self, area: Region) -> Frame:
        """Capture an area. A request for the whole screen gets all of it, even if it has turned meanwhile."""
        with self._explaining():
            if self._rotation is None:
                self._rotation = self._device.rotation()
            pixels = cv2.cvtColor(np.asarray(self._screenshot()), cv2.COLOR_RGB2BGR)
        was_whole, self._area = area.encloses(self._area), Region(0, 0, pixels.shape[1], pixels.shape[0])
        if (zoom := MAX_SHORT_SIDE_PX / min(pixels.shape[:2])) < 1:
            pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        return Frame(pixels, self._area).part(self._area if was_whole else area)

    def click(self, position: Pixel) -> None:
        """Tap the screen, unless it has locked or turned since the last capture, which can be seconds old."""
        with self._explaining():
            if self._is_locked() or self._device.rotation() != self._rotation:
                self._rotation = None
                raise NotClicked
            refusal = self._device.shell(["input", "tap", *map(str, position)])
        if "INJECT_EVENTS" in refusal:
            raise PhoneError(
                tr(
                    "{serial}: does not let this computer tap its screen. "
                    'Turn on "USB debugging (Security settings)" in its developer options',
                    serial=self.serial,
                )
            )

    def pass_click(self, position: Pixel, by_touch: bool) -> None:
        with contextlib.suppress(NotClicked, PhoneError):  # the loop's next capture reports it
            self.click(position)

    def _screenshot(self) -> Any:
        for _ in range(CAPTURE_TRIES):
            self._check_unlocked()  # this also fails if the device has gone
            try:
                return self._device.screenshot(error_ok=False).convert("RGB")  # error_ok would give a black picture
            except adbutils.AdbTimeout:
                raise
            except FAULTS:
                continue
        self._check_unlocked()
        raise PhoneError(
            tr(
                "{serial}: gives no screenshot. The app in front may forbid them: open the game in another browser",
                serial=self.serial,
            )
        )

    def _is_locked(self) -> bool:
        return bool(LOCKED.search(self._device.shell(["dumpsys", "window", "policy"])))

    def _check_unlocked(self) -> None:
        if self._is_locked():
            raise UnavailableError(tr("the phone is locked, or its screen is off. Unlock it to go on"))

    def _states(self) -> dict[str, str]:
        return {it.serial: it.state for it in self._client.list()}

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn a failed command into an error that says what has become of the device."""
        try:
            yield
        except FAULTS as error:
            state: str | None = "device"
            with contextlib.suppress(*FAULTS):
                state = self._states().get(self.serial)
            if state is None:
                raise PhoneError(
                    tr("{serial}: was unplugged or closed. Connect it, and run again", serial=self.serial)
                ) from None
            silent = translatable("{serial}: does not answer ({error}). Connect it afresh, and run again")
            raise PhoneError(tr(FIXES.get(state, silent), serial=self.serial, error=error)) from None


def _chosen(serial: str | None, devices: Sequence[Any]) -> str:
    """Return the serial of the device to play on. Raise unless there is exactly one, and it is ready."""
    names = listed(f"{it.serial} ({it.tags.get('model', it.state)})" for it in devices)
    matching = [it for it in devices if serial in (None, it.serial)]
    if serial and not matching:
        raise PhoneError(
            tr("{serial}: is not connected. Connected devices: {names}", serial=serial, names=names or tr("none"))
        )
    if not matching:
        raise PhoneError(
            tr(
                "no Android device is connected. Plug the phone in and turn on USB debugging in its developer "
                "options, or give an emulator's address, as in --adb 127.0.0.1:5555"
            )
        )
    if len(matching) > 1:
        raise PhoneError(
            tr(
                "several devices are connected: {names}. Name one, as in --adb {serial}",
                names=names,
                serial=devices[0].serial,
            )
        )
    (device,) = matching
    if device.state != "device":
        unready = translatable("{serial}: is not ready ({state}). Start Android on it")
        raise PhoneError(tr(FIXES.get(device.state, unready), serial=device.serial, state=device.state))
    return str(device.serial)
