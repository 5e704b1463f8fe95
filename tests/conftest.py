import collections
import functools
import json
import os
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from support import browsers
from tenwater_bot.app.site import serve_app
from tenwater_bot.cli.main import main
from tenwater_bot.vision.text import ocr

os.environ["TENWATER_LANGUAGE"] = "en"  # whatever this machine speaks
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)
HANDLED = ("SIGTERM", "SIGHUP")  # by the command


def pytest_configure():
    """Under nohup or in the background these are ignored, which the command would inherit. A handler is not."""
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    cases = collections.Counter()
    for item in items:
        test = item.path, item.originalname
        cases[test] += 1
        if (marker := item.get_closest_marker("slow_after")) and cases[test] > marker.args[0]:
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("linux") and sys.platform != "linux":
            item.add_marker(pytest.mark.skip("it needs Linux"))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "config" / "tenwater-bot")
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state" / "tenwater-bot")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache" / "tenwater-bot")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)
    monkeypatch.setenv("TENWATER_DEBUG", "1")
    monkeypatch.setenv("TENWATER_LANGUAGE", "en")  # which also undoes the app's switch
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)  # no test may reach the user's own screen
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("TENWATER_LANGUAGE", "zh")


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tenwater-bot", *map(str, arguments)])
        handlers = {number: signal.getsignal(number) for number in signal.Signals if number.name in HANDLED}
        with pytest.raises(SystemExit) as ended:
            main()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        return Result(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session", autouse=True)
def remembered_text():
    """The same pictures come up in many tests, so the OCR's results are kept for longer than a run keeps them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ocr, "_release_memory", lambda: None)  # which only costs time here
        for name, size in ("_detect", 300), ("_recognise", 5000):
            patch.setattr(ocr, name, functools.lru_cache(size)(getattr(ocr, name).__wrapped__))
        yield


@pytest.fixture
def browser_folder(monkeypatch):
    """The temporary folder of the bot's own browser. A browser or a profile that is left there fails the test."""
    with tempfile.TemporaryDirectory() as folder:  # under tmp_path, Chromium's socket would have too long a name
        monkeypatch.setenv("TMPDIR", folder)
        yield Path(folder)
        browsers.assert_none_left(Path(folder))


@pytest.fixture
def app():
    """The app's server, in this process."""
    with serve_app() as (server, _):
        yield server


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, which takes real mouse, touch and key events."""
    with sync_playwright() as playwright:
        yield browsers.launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens an address in a window of a given size. Any error in the page's script fails the test."""
    pages, errors = [], []

    def open_page(url, size=(1280, 800), touch=False, **options):
        window = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=window, has_touch=touch, is_mobile=touch, **options)
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not errors
