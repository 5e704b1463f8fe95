"""macOS's permissions. The system shows its own prompt for each, once, when a program asks."""

import ctypes

from tenwater_bot.errors import DesktopError
from tenwater_bot.translation import tr, translatable

CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
ACCESSIBILITY = translatable("Allow your terminal under System Settings > Privacy & Security > Accessibility")


def check_screen_recording() -> None:
    """Raise DesktopError unless the screen may be recorded. Without that a capture shows only the wallpaper."""
    if not (_call("CGPreflightScreenCaptureAccess") or _call("CGRequestScreenCaptureAccess")):
        raise DesktopError(
            tr(
                "macOS does not let this program see other windows. Allow your terminal under System Settings > "
                "Privacy & Security > Screen Recording, then restart it"
            )
        )


def request_mouse() -> None:
    """Have the system ask for the permission to move the mouse, if it is missing."""
    if not _call("CGPreflightPostEventAccess"):
        _call("CGRequestPostEventAccess")


def _call(name: str) -> bool:
    function = getattr(ctypes.CDLL(CORE_GRAPHICS), name)
    function.restype = ctypes.c_bool
    return bool(function())
