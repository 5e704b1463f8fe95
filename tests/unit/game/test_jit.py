import os
import subprocess
import sys

CALLER = """
from kernels.callee import number
from tenwater_bot.game.jit import before_compiling, compiled

@compiled
def twice():
    return 2 * number()

before_compiling(lambda: print("compiling"))
print(twice())
"""
CALLEE = "from tenwater_bot.game.jit import compiled\n\n@compiled\ndef number():\n    return {}\n"


def test_the_cache_holds_until_a_callee_in_another_file_changes(tmp_path):
    def run(number):
        (tmp_path / "kernels" / "callee.py").write_text(CALLEE.format(number))
        command, env = [sys.executable, "-B", "-m", "kernels.caller"], os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout.split()

    (tmp_path / "kernels").mkdir()
    (tmp_path / "kernels" / "caller.py").write_text(CALLER)
    assert [run(1), run(1), run(2)] == [["compiling", "2"], ["2"], ["compiling", "4"]]
