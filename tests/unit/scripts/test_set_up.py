"""scripts/demo in a copy of the project, with stand-ins for uv and for the Python that uv provides."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
UV = """#!/bin/sh
echo "$@" > asked
mkdir -p .venv/bin
printf '#!/bin/sh\\nseq -f "Collecting library%%g" 300; echo "Installing collected packages: a, b"; exit $PIP_STATUS' \\
    > .venv/bin/python
printf '#!/bin/sh\\necho playing' > .venv/bin/tenwater-bot
chmod +x .venv/bin/*
"""
START = """
import platform, runpy, sys, sysconfig, ctypes, shutil, subprocess, tempfile
{}
sys.path.insert(0, "scripts")
import environment
environment.need = lambda *_, **__: None
runpy.run_path("scripts/demo")
"""
UNFIT = {
    "3.15": "sys.version_info = (3, 15, 0)",
    "3.10": "sys.version_info = (3, 10, 0)",
    "3.14 on an Intel Mac": "sys.version_info = (3, 14, 0); platform.mac_ver = lambda: ('15.1',); "
    "platform.machine = lambda: 'x86_64'",
    "Windows on Arm": "sysconfig.get_platform = lambda: 'win-arm64'",
}


def demo(python, pip_status=0):
    shutil.copytree(ROOT / "scripts", "scripts")
    Path("pyproject.toml").touch()
    Path("bin").mkdir()
    Path("bin/uv").write_text(UV)
    Path("bin/uv").chmod(0o755)
    env = {"PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}", "PIP_STATUS": str(pip_status), "DISPLAY": ":none"}
    return subprocess.run([sys.executable, "-c", START.format(python)], env=env, capture_output=True, text=True)


@pytest.mark.linux
@pytest.mark.parametrize("python", UNFIT)
def test_a_python_without_wheels_is_replaced_and_a_few_lines_are_shown(python):
    done = demo(UNFIT[python])
    assert done.stdout == "playing\n" and "--python >=3.11,<3.13 " in Path("asked").read_text()
    assert len(done.stderr.splitlines()) == 5 and "library" not in done.stderr
    assert done.stderr.endswith('/.venv/bin/tenwater-bot" app\n')


@pytest.mark.linux
def test_a_failed_install_shows_its_last_lines():
    done = demo(UNFIT["3.15"], pip_status=1)
    assert done.returncode == 2 and "library300" in done.stderr and len(done.stderr.splitlines()) < 25


def test_windows_is_given_an_x64_python(monkeypatch):
    request = runpy.run_path(str(ROOT / "scripts/pythons.py"))["request"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert request().endswith("windows-x86_64")


@pytest.mark.parametrize(
    "page", ["README.md", "README.zh.md", "docs/installing.md", "docs/guide.md", "docs/guide.zh.md"]
)
def test_every_install_line_names_a_python_that_works(page):
    pythons = runpy.run_path(str(ROOT / "scripts/pythons.py"))
    lines = [line for line in (ROOT / page).read_text(encoding="utf-8").splitlines() if "uv tool install " in line]
    assert lines and all(f'"{pythons["ANYWHERE"]}"' in line or pythons["ON_WINDOWS"] in line for line in lines)
