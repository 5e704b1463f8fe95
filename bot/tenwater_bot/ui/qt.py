"""Starting Qt. Importing this module does not load it."""

import ctypes
import os
import sys
from typing import TYPE_CHECKING

from tenwater_bot.errors import DesktopError
from tenwater_bot.packages import QT_LIBRARIES, how_to_install
from tenwater_bot.translation import LOCALES, language, listed, sentences, tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def check_libraries() -> str:
    """Raise DesktopError if Linux lacks a library that Qt needs. Qt itself would abort the process."""
    if sys.platform != "linux":
        return tr("Qt needs no system library here")
    missing = {}
    for library, package in QT_LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    if missing:
        problem = tr("Qt cannot open a window without {libraries}", libraries=listed(missing))
        raise DesktopError(sentences(problem, how_to_install(missing.values())))
    return tr("Qt has its system libraries")


def start_application() -> "QApplication":
    """Start Qt on the display that is captured. Call this before importing anything from PySide6."""
    check_libraries()
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "wayland;xcb" if os.getenv("WAYLAND_DISPLAY") else "xcb"
        for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):  # OpenCV points these at a Qt of its own
            os.environ.pop(name, None)
    from PySide6.QtCore import QLibraryInfo, QTranslator
    from PySide6.QtWidgets import QApplication

    application = QApplication(["tenwater-bot"])
    translator, folder = QTranslator(application), QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{LOCALES[language()]}", folder):  # for Qt's own dialogs
        application.installTranslator(translator)
    return application
