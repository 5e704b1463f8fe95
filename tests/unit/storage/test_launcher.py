import configparser
import os
import plistlib
import subprocess
import sys
from pathlib import Path

import pytest

from tenwater_bot.storage import launcher

pytestmark = pytest.mark.linux


def test_a_desktop_entry_quotes_its_command(monkeypatch):
    monkeypatch.setattr(launcher, "COMMAND", ('/home/十滴 水/$a"b\\c%d/python', "app"))
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(launcher.add_to_launcher(Path("/icon.svg")), "utf-8")
    assert entry["Desktop Entry"]["Exec"] == r'"/home/十滴 水/\\$a\\"b\\\\c%%d/python" "app"'


def test_a_mac_application_opens_the_app_in_the_terminal(monkeypatch, tmp_path):
    home = tmp_path / "it's 我"
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(launcher, "COMMAND", ("echo", "the $app"))
    Path("open").write_text('#!/bin/sh\necho "$2"; exec "$3"\n')
    Path("open").chmod(0o755)
    contents = launcher.add_to_launcher(Path()) / "Contents"
    program = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    shown = subprocess.check_output([program], env={"PATH": f"{tmp_path}:{os.environ['PATH']}"}, text=True)
    assert shown == "Terminal\nthe $app\n"
