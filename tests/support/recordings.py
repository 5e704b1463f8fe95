"""Recordings of made-up runs."""

from pathlib import Path

import pytest

from tenwater_bot.storage.recordings import Recorder


def record(desktop, folder, **settings):
    """Play, and return the recording's folder."""
    recorder = Recorder(Path(folder), pytest.fail)
    recorder.save_profile(desktop.profile())
    desktop.play(**settings)
    for event in desktop.events:
        recorder(event)
    return recorder.folder
