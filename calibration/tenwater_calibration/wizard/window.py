"""The wizard's window: a scaled picture under a line of instructions, above a row of buttons."""

import contextlib
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tenwater_bot.ui.drawing import BLACK, WHITE, YELLOW
from tenwater_bot.vision.geometry import Array, Point, Region, crop

TITLE = "tenwater-bot calibration"
WIDTH, HEIGHT = 960, 620  # fits a 1280x720 screen with its title and task bars
TOP, BOTTOM = 58, 46
STAGE = Region(0, TOP, WIDTH, HEIGHT - TOP - BOTTOM)
BUTTON_PITCH = 120
PANEL, BUTTON, CHOSEN = (52, 42, 36), (104, 88, 76), (196, 121, 20)
FADE_S = 0.6  # for a closed window to leave the screen, with its animation


@dataclass(frozen=True)
class Drag:
    """A drag of the mouse, in the picture's pixels. A click is a drag that goes nowhere."""

    start: Point
    end: Point
    is_click: bool

    @property
    def box(self) -> Region:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(self.start, self.end, strict=True))
        return Region(left, top, right - left, bottom - top)


def button_box(slot: int) -> Region:
    return Region(6 + slot * BUTTON_PITCH, HEIGHT - BOTTOM + 7, BUTTON_PITCH - 12, BOTTOM - 14)


class Window:
    def __init__(self) -> None:
        self._inputs: deque[str | Drag] = deque()
        self._buttons: Sequence[str] = ()
        self._shown = STAGE  # the part of the picture that is on the stage
        self._pressed: Point | None = None
        self._pointer: Point = (0, 0)
        self._open = False

    def stage(self, picture: Array, focus: Region) -> Array:
        """Return a canvas with `focus` of the picture on it, as big as fits."""
        zoom = min(STAGE.width / focus.width, STAGE.height / focus.height)
        width, height = STAGE.width / zoom, STAGE.height / zoom
        self._shown = Region(focus.centre[0] - width / 2, focus.centre[1] - height / 2, width, height)
        canvas = np.full((HEIGHT, WIDTH, 3), BLACK, np.uint8)
        canvas[TOP:-BOTTOM] = crop(picture, self._shown, STAGE.rounded[2:])
        x, y, width, height = self.on_canvas(Region(0, 0, picture.shape[1], picture.shape[0])).rounded
        canvas[: max(0, y)] = canvas[max(0, y + height) :] = canvas[:, : max(0, x)] = canvas[:, max(0, x + width) :] = (
            BLACK
        )
        return canvas

    def on_canvas(self, region: Region) -> Region:
        return region.moved(-self._shown.x, -self._shown.y).scaled(WIDTH / self._shown.width).moved(0, TOP)

    @property
    def drag(self) -> Drag | None:
        """Return the drag that is under way, if any."""
        if not self._pressed or not STAGE.contains(*self._pressed):
            return None
        zoom = self._shown.width / WIDTH
        start, end = (
            (self._shown.x + x * zoom, self._shown.y + (y - TOP) * zoom) for x, y in (self._pressed, self._pointer)
        )
        return Drag(start, end, bool(np.hypot(*np.subtract(self._pressed, self._pointer)) < 4))

    def show(self, canvas: Array, instruction: str, status: str, buttons: Sequence[str], chosen: str) -> None:
        canvas[:TOP] = canvas[-BOTTOM:] = PANEL
        _write(canvas, instruction, (10, 23), WHITE)
        _write(canvas, status, (10, 47), YELLOW)
        self._buttons = buttons
        for slot, name in enumerate(buttons):
            if name:
                x, y, *_ = box = button_box(slot).rounded
                cv2.rectangle(canvas, box, CHOSEN if name == chosen else BUTTON, cv2.FILLED)
                _write(canvas, name, (x + 10, y + 21), WHITE)
        if not self._open:
            cv2.namedWindow(TITLE, cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)
            cv2.setMouseCallback(TITLE, self._on_mouse)
            self._open = True
        cv2.imshow(TITLE, canvas)

    def next_input(self) -> str | Drag | None:
        """Return a button's name, a typed character or a finished drag. Closing the window is Quit."""
        key = cv2.waitKey(30) & 0xFF
        if key != 0xFF:
            self._inputs.append(
                {27: "Quit", 13: "Enter", 10: "Enter", 8: "Backspace", 127: "Backspace"}.get(key, chr(key))
            )
        with contextlib.suppress(cv2.error):
            if cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) != 0:
                return self._inputs.popleft() if self._inputs else None
        return "Quit"

    def hide(self) -> None:
        """Close the window, so that it is not in a capture. The next `show` brings it back."""
        if self._open:
            self._open, self._pressed = False, None
            with contextlib.suppress(cv2.error):
                cv2.destroyWindow(TITLE)
                cv2.waitKey(1)
            time.sleep(FADE_S)

    def _on_mouse(self, event: int, x: int, y: int, *_: object) -> None:
        self._pointer = x, y
        if event in (cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONDBLCLK):
            self._pressed = x, y
        elif event == cv2.EVENT_LBUTTONUP and self._pressed:
            pressed = [name for slot, name in enumerate(self._buttons) if button_box(slot).contains(x, y)]
            self._inputs.extend([self.drag] if self.drag else pressed)
            self._pressed = None


def _write(canvas: Array, text: str, at: tuple[int, int], colour: tuple[int, int, int]) -> None:
    cv2.putText(canvas, text, at, cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, cv2.LINE_AA)
