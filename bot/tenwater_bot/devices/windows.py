"""What Windows needs besides mss and pyautogui. On other systems these functions do nothing."""

import ctypes
import sys

from tenwater_bot.errors import UnavailableError
from tenwater_bot.translation import tr


def check_unlocked() -> None:
    """Raise UnavailableError while a secure desktop shows. GetCursorPos then fails, which pyautogui reports as 0, 0."""
    if sys.platform == "win32" and not ctypes.windll.user32.GetCursorPos((ctypes.c_long * 2)()):
        raise UnavailableError(
            tr("Windows shows its lock screen or a security prompt. Unlock it, or answer the prompt")
        )


def capture_without_flicker() -> None:
    """Take the CAPTUREBLT flag out of mss's captures: Windows hides the cursor for each capture that has it.

    Since Windows 8 the desktop is always composed, so layered windows are captured without it.
    """
    if sys.platform == "win32":
        from mss.windows import gdi

        gdi.CAPTUREBLT = 0
