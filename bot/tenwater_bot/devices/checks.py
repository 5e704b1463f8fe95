"""Checks that a desktop can be played on. Each returns what it found, or raises DesktopError with the fix."""

import sys
import time

from tenwater_bot.devices import macos
from tenwater_bot.devices.base import POINTER_SLACK, CaptureSource, Pointer, describe_area, move_pointer
from tenwater_bot.errors import DesktopError
from tenwater_bot.translation import sentences, tr, translatable
from tenwater_bot.vision.geometry import Region


def check_permission() -> str:
    if sys.platform != "darwin":
        return tr("no permission is missing")
    macos.check_screen_recording()
    return tr("screen recording is allowed")


def check_capture(screen: CaptureSource) -> str:
    frames = [screen.capture(monitor) for monitor in screen.monitors()]
    if all((frame.pixels[::4, ::4] == frame.pixels[0, 0]).all() for frame in frames):
        raise DesktopError(tr("the capture is blank. Open the game on this display, and unlock or wake the screen"))
    return "; ".join(describe_area(frame.area) for frame in frames)


def check_scaling(screen: CaptureSource) -> str:
    scales = []
    for monitor in screen.monitors():
        frame = screen.capture(Region(*monitor.centre, 96, 96))
        if abs(frame.pixels.shape[0] / frame.area.height - frame.scale) > 0.05:
            raise DesktopError(tr("captures are stretched one way. Set the display to its native aspect ratio"))
        scales.append(f"{frame.scale:g}")
    return tr("pixels per mouse unit: {scales}", scales=", ".join(scales))


def check_mouse(mouse: Pointer, screen: CaptureSource) -> str:
    """Move a little towards the middle of the monitor, read the place back, and return."""
    for _ in range(5):  # the user's hand may still be on the mouse
        x, y = mouse.position()
        centre = next((it for it in screen.monitors() if it.contains(x, y)), screen.monitors()[0]).centre
        step = 2 * POINTER_SLACK + 1
        target = x + (step if x < centre[0] else -step), y + (step if y < centre[1] else -step)
        if move_pointer(mouse, target, time):
            mouse.move(x, y)
            return tr("it moves, and is where it was sent")
        time.sleep(0.2)
    fixes = {"darwin": macos.ACCESSIBILITY, "win32": translatable("Run the game without administrator rights")}
    fix = fixes.get(sys.platform, translatable("Let go of the mouse. Under X11, the server needs the XTEST extension"))
    raise DesktopError(sentences(tr("the pointer does not go where it is sent"), tr(fix)))
