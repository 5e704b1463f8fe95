"""The overlay's process, with a stand-in for what Qt does to the focus on macOS."""

import os
from unittest import mock

import pytest

from tenwater_bot.ui.overlay import __main__ as overlay


class Started(Exception):
    pass


def activations():
    """When Qt 6.8 would make this the active application, after qcocoaapplicationdelegate.mm and qcocoawindow.mm.

    Leaving `raise_` out would not do: QWidget raises a tool tip whenever it is shown.
    """
    return {
        "at launch": not os.getenv("QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"),
        "at each raise": bool(int(os.getenv("QT_MAC_SET_RAISE_PROCESS") or 1)),
    }


def test_the_overlay_never_takes_the_focus_on_macos(monkeypatch):
    def start_application():
        raise Started(activations())

    monkeypatch.setattr(overlay, "start_application", start_application)
    with mock.patch.dict(os.environ), pytest.raises(Started) as started:
        overlay.main()
    assert started.value.args[0] == {"at launch": False, "at each raise": False}
