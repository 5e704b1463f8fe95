"""The overlay's window, which shows a picture and takes no click and no focus."""

import base64
import json

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QBitmap, QGuiApplication, QImage, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

STALE_MS = 3000  # without word from the bot, as when it is suspended
FLAGS = (
    Qt.WindowType.ToolTip
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.X11BypassWindowManagerHint
    | Qt.WindowType.NoDropShadowWindowHint
    | Qt.WindowType.WindowTransparentForInput
    | Qt.WindowType.WindowDoesNotAcceptFocus
)


class OverlayWindow(QWidget):
    """Shows each picture that it receives. It has the picture's shape, so it needs no compositor."""

    received = Signal(str)

    def __init__(self) -> None:
        super().__init__(None, FLAGS)
        self.setWindowTitle("tenwater-bot overlay")
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_X11NetWmWindowTypeDND)  # compositors usually give this type no shadow
        self._image, self._shape, self._area = QImage(), QRegion(), QRect()
        self._stale = QTimer(self, singleShot=True, interval=STALE_MS)
        self._stale.timeout.connect(self._blank)
        self.received.connect(self._take)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)

    def _take(self, line: str) -> None:
        """Carry out an order: a picture to show, "keep" to go on showing it, or "clear"."""
        order = json.loads(line)
        self._stale.stop()
        if order == "clear":
            self._blank()
            return
        if order != "keep":
            self._image = QImage.fromData(base64.b64decode(order["png"]))
            solid = self._image.createAlphaMask(Qt.ImageConversionFlag.ThresholdAlphaDither)
            self._shape = QRegion(QBitmap.fromImage(solid))
            self._area = QRect(*order["area"])
        if self.mask() != self._shape or self.geometry() != self._area:
            self.setGeometry(self._area)
            self.setMask(self._shape)
            self.show()
            self.raise_()
            self.repaint()
        if order == "keep" or order["expires"]:
            self._stale.start()

    def _blank(self) -> None:
        """Give the window a shape that lies outside it. A compositor would fade a hidden one out, slowly."""
        self.setMask(QRegion(-2, -2, 1, 1))
        self.resize(1, 1)  # a compositor's shadow is as large as the window, whatever its shape
        QGuiApplication.sync()  # else Qt may keep the request until its next event
