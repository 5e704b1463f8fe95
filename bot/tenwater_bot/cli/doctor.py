"""The `doctor` command."""

import contextlib
import importlib
from collections.abc import Callable

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import BAD_INPUT, describe_import_error, print_json
from tenwater_bot.errors import DesktopError

LIBRARIES = ("numpy", "cv2", "numba", "skimage", "mss", "PIL")


def doctor(as_json: options.Json = False) -> None:
    """Check that the bot can see and click here.

    It tries the screen capture, the mouse, display scaling, permissions and the libraries, and says how to fix each
    fault. It moves the pointer a little, and clicks nothing.

    \b
    Example:
      tenwater-bot doctor
    """
    failed = []

    def check(name: str, examine: Callable[[], str]) -> bool:
        try:
            detail = examine()
        except (DesktopError, ImportError) as error:
            detail = describe_import_error(error) if isinstance(error, ImportError) else str(error)
            failed.append(name)
        if as_json:
            print_json(check=name, ok=name not in failed, detail=detail)
        else:
            print(f"{'FAIL' if name in failed else 'ok':5}{name:12}{detail}")
        return name not in failed

    if check(
        "libraries", lambda: ", ".join(f"{name} {importlib.import_module(name).__version__}" for name in LIBRARIES)
    ):
        _check_desktop(check)
    raise typer.Exit(BAD_INPUT if failed else 0)


def _check_desktop(check: Callable[[str, Callable[[], str]], bool]) -> None:
    from tenwater_bot.devices import checks
    from tenwater_bot.devices.mouse import RealMouse, mouse_lock
    from tenwater_bot.devices.screen import RealScreen, check_session
    from tenwater_bot.ui.qt import check_libraries

    screens: list[RealScreen] = []

    def display() -> str:
        screens.append(stack.enter_context(RealScreen()))
        return f"monitors: {len(screens[0].monitors())}"

    def mouse() -> str:
        with mouse_lock(), RealMouse() as real:
            return checks.check_mouse(real, screens[0])

    with contextlib.ExitStack() as stack:
        if check("session", check_session) and check("display", display):
            check("windows", check_libraries)
            check("permission", checks.check_permission)
            check("capture", lambda: checks.check_capture(screens[0]))
            check("scaling", lambda: checks.check_scaling(screens[0]))
            check("mouse", mouse)
