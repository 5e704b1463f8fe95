"""Starting Qt. Importing this module does not load it."""

import ctypes
import os
import sys
from typing import TYPE_CHECKING

from tenwater_bot.errors import DesktopError
from tenwater_bot.packages import QT_LIBRARIES, how_to_install

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def check_libraries() -> str:
    """Raise DesktopError if Linux lacks a library that Qt needs. Qt itself would abort the process."""
    if sys.platform != "linux":
        return "Qt needs no system library here"
    missing = {}
    for library, package in QT_LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    if missing:
        raise DesktopError(f"Qt cannot open a window without {', '.join(missing)}. {how_to_install(missing.values())}")
    return "Qt has its system libraries"


def start_application() -> "QApplication":
    """Start Qt on the display that is captured. Call this before importing anything from PySide6."""
    check_libraries()
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "wayland;xcb" if os.getenv("WAYLAND_DISPLAY") else "xcb"
        for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):  # OpenCV points these at a Qt of its own
            os.environ.pop(name, None)
    from PySide6.QtWidgets import QApplication

    return QApplication(["tenwater-bot"])
