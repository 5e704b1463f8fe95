"""Which Pythons every library has wheels for, which scripts/check-wheels tests.

Run as a script, it exits with 0 if its own Python is one of them.
"""

from __future__ import annotations

import platform
import sys
import sysconfig

ANYWHERE = ">=3.11,<3.13"  # as `uv --python` takes it: these work on every system
ON_WINDOWS = "cpython-3.12-windows-x86_64"  # some libraries have no wheels for Arm or 32 bits. Arm emulates this one


def has_wheels(version: tuple[int, int], system: str, macos: int = 0) -> bool:
    """Return whether a CPython can install everything without a compiler. `system` is as sysconfig names it."""
    newest = (3, 14)
    if macos:  # onnxruntime's wheels for newer Pythons need a newer macOS, and have left Intel behind
        newest = (3, 12) if macos < 13 else (3, 13) if macos < 14 or system.endswith("x86_64") else newest
    return (3, 11) <= version <= newest and system not in ("win32", "win-arm64")


def this_one_works() -> bool:
    system, macos = sysconfig.get_platform(), int(platform.mac_ver()[0].partition(".")[0] or 0)
    is_usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return is_usual and has_wheels(sys.version_info[:2], f"macosx-{platform.machine()}" if macos else system, macos)


def request() -> str:
    """Return what to ask uv for, in place of a Python that does not work."""
    return ON_WINDOWS if sys.platform == "win32" else ANYWHERE


if __name__ == "__main__":
    sys.exit(not this_one_works())
