import subprocess
import sys
from unittest import mock

from tenwater_bot.game.jit import compiled, loads_from_disk
from tenwater_bot.operations import compiling


def test_a_kernel_that_is_not_on_disk_is_not_compiled_until_it_is_needed(tmp_path):
    (file := tmp_path / "kernels.py").write_text("def double(number):\n    return 2 * number\n")
    exec(compile(file.read_text(), str(file), "exec"), names := {"__name__": "builtins"})
    double = compiled(names["double"])
    assert not loads_from_disk(lambda: double(2)) and not double.signatures
    assert double(2) == 4 and loads_from_disk(lambda: double(2))


def test_a_run_that_ends_early_does_not_wait_for_the_compiler(monkeypatch):
    started, start = [], subprocess.Popen

    def slow_compiler(_, **options):
        started.append(start([sys.executable, "-c", "import time; time.sleep(20)"], **options))
        return started[0]

    monkeypatch.setattr(compiling, "loads_from_disk", mock.Mock(return_value=False))
    monkeypatch.setattr(subprocess, "Popen", slow_compiler)
    with compiling.compiling_in_background():
        assert started[0].poll() is None
    assert started[0].returncode not in (None, 0)
