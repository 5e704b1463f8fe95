import shutil
import sys

import pytest

from support.desk import Desk


@pytest.fixture
def desk(tmp_path):
    if sys.platform != "linux":
        pytest.skip("needs an X server")
    assert all(map(shutil.which, ["Xvfb", "openbox", "xdotool", "xinput"])), "scripts/test installs what these need"
    with Desk(tmp_path) as started:
        yield started
