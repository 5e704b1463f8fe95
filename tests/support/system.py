"""Stand-ins for mss and pyautogui."""

import os
import types

import cv2
import mss
from mss.screenshot import ScreenShot, Size

from tenwater_bot.devices import macos, mouse
from tenwater_bot.devices.base import bounds
from tenwater_bot.vision.geometry import Region

DISPLAY = f":stand-in-{os.getpid()}"  # each test process needs a mouse lock of its own


class System:
    """mss and pyautogui on one fake desktop.

    mss raises on floats and on areas off the screen, and leaves alpha at 0. pyautogui lands far targets on
    the edge. On Windows, unless mss made the first DPI call, the mouse is off by `stretch`.
    """

    def __init__(self, desktop, monkeypatch, stretch=1):
        self.desktop, self.stretch, self.first_dpi_call = desktop, stretch, None
        self.opened, self.held, self.on_press = 0, False, lambda: None
        self.gui = types.SimpleNamespace(moveTo=self.move, position=self.position, mouseDown=self.down, mouseUp=self.up)
        self.mapping, self.buttons = [1, 2, 3], []  # the X server's map of the buttons, and those that were sent
        display = types.SimpleNamespace(get_pointer_mapping=lambda: self.mapping)
        self.gui.platformModule = types.SimpleNamespace(_display=display)
        monkeypatch.setattr(macos, "_call", lambda _: True)  # a Mac that runs the tests need give no permission
        monkeypatch.setattr(mss, "MSS", self.open)
        monkeypatch.setattr(mouse, "importlib", types.SimpleNamespace(import_module=self.load))
        monkeypatch.setenv("DISPLAY", DISPLAY)
        monkeypatch.setenv("XAUTHORITY", __file__)

    def open(self):
        self.first_dpi_call, self.opened = self.first_dpi_call or "mss", self.opened + 1
        areas = [bounds(self.desktop.monitors()), *self.desktop.monitors()]
        listed = [dict(zip(("left", "top", "width", "height"), area, strict=True)) for area in areas]
        return types.SimpleNamespace(monitors=listed, grab=self.grab, close=lambda: None)

    def load(self, _):
        self.first_dpi_call = self.first_dpi_call or "pyautogui"
        print("Xlib.xauth: warning, no xauthority details available")
        return self.gui

    def grab(self, monitor):
        area = Region(*monitor.values())
        assert all(type(value) is int for value in area) and bounds([area, *self.desktop.monitors()]) == bounds(
            self.desktop.monitors()
        )
        pixels = cv2.cvtColor(self.desktop.capture(area).pixels, cv2.COLOR_BGR2BGRA)
        pixels[..., 3] = 0
        return ScreenShot(bytearray(pixels), monitor, size=Size(pixels.shape[1], pixels.shape[0]))

    @property
    def factor(self):
        return 1 if self.first_dpi_call == "mss" else self.stretch

    def move(self, x, y):
        left, top, width, height = bounds(self.desktop.monitors())
        self.desktop.move(
            min(max(x * self.factor, left), left + width - 1), min(max(y * self.factor, top), top + height - 1)
        )

    def position(self):
        return tuple(round(value / self.factor) for value in self.desktop.at)

    def down(self, *place, button):
        self.move(*(place or self.gui.position()))
        self.buttons.append(button)
        self.held = True
        self.on_press()
        self.desktop.click(self.desktop.at)

    def up(self, button):
        self.buttons.append(button)
        self.held = False
