"""Runs in the wizard's process. It writes down what the window shows and where, and changes nothing."""

import contextlib
import itertools
import json
import os
from pathlib import Path

from tenwater_bot.ui import qt

start_application, ticks = qt.start_application, itertools.count()


def start_and_watch():
    application = start_application()
    from PySide6.QtCore import QTimer

    timer = QTimer(application)
    timer.timeout.connect(lambda: write(application))
    timer.start(40)
    return application


def write(application):
    from PySide6.QtWidgets import QGraphicsView, QLabel, QListWidget, QPushButton, QSpinBox

    def place(widget, point):
        return widget.mapToGlobal(point).toTuple()

    window = next(it for it in application.topLevelWidgets() if hasattr(it, "editor"))
    canvas, tools = window.findChild(QGraphicsView), window.findChild(QListWidget)
    items = [tools.item(row) for row in range(tools.count())]
    front = application.activeModalWidget() or window
    buttons = front.findChildren(QPushButton)
    state = {
        "tick": next(ticks),
        "visible": window.isVisible(),
        "box": [*place(window, window.rect().topLeft()), window.width(), window.height()],
        "labels": {label.objectName(): label.text() for label in window.findChildren(QLabel)},
        "places": {it.text().replace("&", ""): place(it, it.rect().center()) for it in buttons}
        | {it.objectName(): place(it, it.rect().center()) for it in window.findChildren(QSpinBox)}
        | {it.text().split("\n")[0]: place(tools.viewport(), tools.visualItemRect(it).center()) for it in items},
        "disabled": {it.text(): it.toolTip() for it in buttons if not it.isEnabled()},
        "tools": dict(it.text().partition("\n")[::2] for it in items),
        "origin": place(canvas.viewport(), canvas.mapFromScene(0, 0)),
        "zoom": canvas.transform().m11(),
        "grid": window.editor.shown.grid,
        "sizes": "".join(map(str, window.editor.draft.sizes)),
    }
    path = Path(os.environ["XDG_STATE_HOME"]).with_name("wizard.json")
    path.with_suffix(".part").write_text(json.dumps(state))
    with contextlib.suppress(PermissionError):  # Windows, while the test reads it
        path.with_suffix(".part").replace(path)


qt.start_application = start_and_watch
