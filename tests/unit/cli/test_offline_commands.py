"""The commands that need no network open no connection, and leave no device id."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.desk import BOT, HERE
from support.samples import FORMATS, POND

UNSHARE = ["unshare", "--map-root-user", "--net"]
# onnxruntime first sends 5 to 9 s after it has loaded.
PROGRAM = f"from tenwater_bot import api; import time; assert api.read_image({str(POND)!r}).tank; time.sleep(10)"
AT_IMPORT = """
import os, sys

class Spy:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)

sys.meta_path.insert(0, Spy())
from tenwater_bot.cli.main import main
main()
"""


@pytest.fixture
def isolated(tmp_path):
    """Runs commands with no network, in an empty home, and with none of the settings that turn telemetry off."""
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"]).returncode:
        pytest.skip("this system gives no network namespace")
    Path("home").mkdir()

    def run(*commands, **settings):
        env = {"HOME": str(tmp_path / "home"), "PATH": os.environ["PATH"], "PYTHONPATH": os.getenv("PYTHONPATH", "")}
        given = json.dumps([list(map(str, command)) for command in commands])
        script = [*UNSHARE, sys.executable, HERE / "empty_network.py"]
        return json.loads(subprocess.check_output(script, input=given, env=env | settings, text=True))

    return run


def test_the_namespace_notices_a_request_and_a_direct_connection(isolated):
    request = "import urllib.request; urllib.request.urlopen('https://game.invalid')"
    direct = "import socket; socket.create_connection(('127.0.0.1', 9))"
    seen = isolated([sys.executable, "-c", request], [sys.executable, "-c", direct])
    assert (seen["asked"][0].split()[:2], seen["attempts"]) == (["CONNECT", "game.invalid:443"], 2)


def test_the_offline_commands_open_no_connection(isolated):
    commands = [
        ["read", POND, "--debug"],
        ["solve", POND, "--heatmap", "map.png"],
        ["replay", POND, FORMATS / "recording-2", "--report", "report.html"],
        ["calibrate", "--image", POND, "--yes"],
        ["simulate", "preset1"],
        ["profiles", "list"],
        ["history"],
    ]
    doctor = [*BOT, "doctor", "--browser", "--bundle", "report.zip"]
    seen = isolated(*([*BOT, *it] for it in commands), [sys.executable, "-c", PROGRAM], doctor, TENWATER_BROWSER="none")
    assert (seen["statuses"], seen["asked"], seen["attempts"]) == ([0] * 8 + [2], [], 0), seen["errors"]
    assert not [
        path for path in Path("home").rglob("*") if {"microsoft", "onnxruntime"} & {*str(path).lower().split("/")}
    ]


def test_the_bots_own_browser_opens_no_connection_for_a_local_page(isolated):
    Path("game.html").write_text("<h1>Ten Drops</h1>")
    seen = isolated([*BOT, "run", "--url", "game.html", "--headless", "--patience", 2])
    assert (seen["statuses"], seen["asked"], seen["attempts"]) == ([1], [], 0), seen["errors"]


@pytest.mark.slow_after(1)
@pytest.mark.parametrize("content", [None, b"half a model"], ids=["missing", "damaged"])
def test_a_bad_model_is_named_and_not_downloaded(content, isolated, tmp_path):
    package = Path(importlib.util.find_spec("rapidocr").origin).parent
    shutil.copytree(package, "site/rapidocr", ignore=shutil.ignore_patterns("*_rec_*.onnx"))
    if content:
        Path("site/rapidocr/models/PP-OCRv6_rec_small.onnx").write_bytes(content)
    path = os.pathsep.join([str(tmp_path / "site"), os.getenv("PYTHONPATH", "")])
    seen = isolated([*BOT, "read", POND], PYTHONPATH=path, ORT_DISABLE_TELEMETRY="1")
    assert (seen["statuses"], seen["asked"], seen["attempts"]) == ([2], [], 0)
    assert "missing or damaged" in seen["errors"] and "Install tenwater-bot again" in seen["errors"]


@pytest.mark.parametrize("arguments", [["read", POND], ["doctor"]], ids=lambda it: it[0])
def test_telemetry_is_off_before_onnxruntime_loads_on_any_system(arguments):
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", AT_IMPORT, *arguments], env=env, text=True).split() == ["1"]
