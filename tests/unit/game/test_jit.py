import os
import subprocess
import sys
from pathlib import Path

import pytest

CALLER = """
from kernels.callee import number
from tenwater_bot.cli.output import announce_compiling
from tenwater_bot.game.jit import compiled

@compiled
def twice():
    return 2 * number()

announce_compiling()
print(twice())
"""
CALLEE = "from tenwater_bot.game.jit import compiled\n\n@compiled\ndef number():\n    return {}\n"
READ_ONLY = """
import tempfile
from numba.core.caching import _CacheLocator as Locator

def ensure_cache_path(self, ensure=Locator.ensure_cache_path):  # stands in for the disk, since root can write
    if not self.get_cache_path().startswith(tempfile.gettempdir()):
        raise OSError(30, "Read-only file system")
    ensure(self)

Locator.ensure_cache_path = ensure_cache_path
"""


@pytest.fixture
def run(tmp_path):
    """Runs a kernel in a new process. Returns its result, and what was said about compiling."""

    def run(number=1, prelude=""):
        Path("kernels/callee.py").write_text(CALLEE.format(number))
        env = os.environ | {"PYTHONPATH": str(tmp_path), "TMPDIR": str(tmp_path / "temporary"), "NUMBA_CACHE_DIR": ""}
        command = [sys.executable, "-B", "-c", f"{prelude}\nimport kernels.caller"]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return int(done.stdout), "once" if "happens once" in done.stderr else done.stderr

    for folder in "kernels", "temporary":
        Path(folder).mkdir()
    Path("kernels/caller.py").write_text(CALLER)
    return run


def test_the_cache_holds_until_a_callee_in_another_file_changes(run):
    assert [run(1), run(1), run(2)] == [(2, "once"), (2, ""), (4, "once")]


def with_zeroed_code(content):
    start = content.index(b"\x7fELF") + 64 if b"\x7fELF" in content else len(content) // 2
    return content[:start] + bytes(200) + content[start + 200 :]


@pytest.mark.slow
def test_a_damaged_cache_is_written_anew(run):
    run()
    for files, damage in ("*.nbi", lambda _: b""), ("*.nbc", lambda it: it[:-9]), ("*.nbc", with_zeroed_code):
        for path in Path("kernels/__pycache__").glob(files):
            path.write_bytes(damage(path.read_bytes()))
        assert run() == (2, "once")
    assert run() == (2, "")


@pytest.mark.slow
@pytest.mark.linux
def test_a_read_only_install_compiles_once_or_says_why_not(run):
    assert [run(prelude=READ_ONLY) for _ in range(2)] == [(2, "once"), (2, "")]
    (folder,) = Path("temporary").iterdir()
    folder.chmod(0o777)  # now another user could have put code there
    result, said = run(prelude=READ_ONLY)
    assert result == 2 and "at every start" in said and "NUMBA_CACHE_DIR" in said
