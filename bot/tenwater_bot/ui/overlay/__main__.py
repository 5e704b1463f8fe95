"""The overlay's own process: it hands each line of its input to the window, and ends with that input."""

import os
import sys
import threading

from tenwater_bot.ui.qt import start_application


def main() -> None:
    for name in ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS"):
        os.environ.pop(name, None)
    os.environ["QT_ENABLE_HIGHDPI_SCALING"] = "0"  # so that Qt's units are the capture's
    # On macOS, Qt would take the focus from the game when it starts, and each time that the window is raised.
    os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    os.environ["QT_MAC_SET_RAISE_PROCESS"] = "0"
    application = start_application()
    from tenwater_bot.ui.overlay.window import OverlayWindow

    window = OverlayWindow()

    def read_orders() -> None:
        for line in sys.stdin:
            window.received.emit(line)
        os._exit(0)

    threading.Thread(target=read_orders, daemon=True).start()
    print("ready", flush=True)
    application.exec()


if __name__ == "__main__":
    main()
