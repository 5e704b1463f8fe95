"""The HTML report in real Chromium, with real keys. The page tells what it shows through its window's title."""

import os
import shutil
from unittest import mock

import pytest

from support.desk import wait_until
from support.samples import FORMATS, POND
from tenwater_bot.practice.browser import chromium

pytestmark = pytest.mark.live
MARKUP = '<img src=x onerror="window.hit=1"><!--<script>&amp;.png'
SPY = """<script>setInterval(() => document.title = ["spy", window.hit ?? 0, document.images[0]?.naturalWidth,
  document.querySelectorAll(".board").length, $("step").className, $("heading").textContent].join("|"), 50)</script>"""


def test_stepping_surprises_and_markup_in_a_file_name(desk, cli, tmp_path):
    shutil.copy(POND, MARKUP)
    shutil.copytree(FORMATS / "recording-1", "run")
    shutil.copy("run/frames/000001.png", "run/frames/000003.png")
    frames = len(cli("replay", MARKUP, "run", "--report", "report.html", "--budget", 0, "--json").lines)
    with (tmp_path / "report.html").open("a") as page:
        page.write(SPY)
    with mock.patch.dict(os.environ, desk.env), chromium([f"--app={(tmp_path / 'report.html').as_uri()}"]):
        window = desk.window("^spy")

        def shows(key, text):
            desk.xdotool("windowactivate", "--sync", window, "key", key)
            return wait_until(lambda: text in desk.xdotool("getwindowname", window), 10, text)

        assert shows("Home", f"spy|0|280|2||1 of {frames}: {MARKUP}")
        assert shows("Right", "spy|0|280|3|") and shows("shift", f"|2 of {frames}: frames/000001.png")
        assert shows("s", "|surprise|4 of")
        assert shows("End", f"{frames} of {frames}")
        assert shows("Left", f"{frames - 1} of {frames}")
