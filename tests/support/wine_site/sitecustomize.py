"""Runs first in the bot's processes under Wine 8, where Qt aborts if it asks for the desktop's colours."""

from PySide6.QtGui import QGuiApplication

QGuiApplication.setDesktopSettingsAware(False)
