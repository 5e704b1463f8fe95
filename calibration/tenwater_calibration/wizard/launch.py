"""Opening the wizard, and waiting until it is closed."""

import sys
from collections.abc import Callable

from tenwater_bot.ui.fonts import check_font
from tenwater_bot.ui.qt import start_application
from tenwater_calibration.draft import Draft
from tenwater_calibration.wizard.sources import WizardSource

SIGNAL_CHECK_MS = 200


def run_wizard(draft: Draft, name: str, source: WizardSource | None, save: Callable[[Draft], None]) -> Draft | None:
    """Return the draft that was saved, or None if the user cancelled."""
    if sys.platform == "linux":  # elsewhere Qt always finds a font
        check_font()
    application = start_application()
    from PySide6.QtCore import QTimer

    from tenwater_calibration.wizard.window import Window

    window, errors, usual_hook = Window(draft, name, source, save), list[BaseException](), sys.excepthook

    def stop(_kind: object, error: BaseException, _traceback: object) -> None:
        errors.append(error)
        application.exit()

    application.setQuitOnLastWindowClosed(False)  # the window hides while the screen is captured
    window.closed.connect(application.exit)
    timer = QTimer(window)
    timer.timeout.connect(lambda: None)  # Python sees Ctrl-C only while it runs
    timer.start(SIGNAL_CHECK_MS)
    window.show()
    sys.excepthook = stop  # Qt would print an exception, and go on
    try:
        application.exec()
    finally:
        sys.excepthook = usual_hook
    if errors:
        raise errors[0]
    return window.editor.draft if window.is_saved else None
