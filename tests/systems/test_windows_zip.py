"""The Windows zip under Wine, as a Chinese player meets it: with no Python, in a folder with a Chinese name."""

import re
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from support.app import shown_board
from support.desk import HERE, wait_until
from support.games import TenDrops, assert_clean
from support.player import Player
from support.samples import POND, TRUTH
from support.wine import FOLDER, PROJECT, Wine, windows_path
from support.wizard import Driver
from tenwater_bot.ui.fonts import chinese_font

UNPACKED = FOLDER / "下载 目录"
LAUNCHER = UNPACKED / "tenwater-bot" / "tenwater-bot.cmd"
PYTHON = LAUNCHER.with_name("python")
GAME = FOLDER / "game"


class Download(Wine):
    """Only the game has another Python, which is on no path."""

    python = ("wine", FOLDER / "python" / "python.exe")
    command = ("wine", "cmd", "/c", windows_path(LAUNCHER))

    def __init__(self, home):
        super().__init__(home, locale="zh_CN.UTF-8")
        self.env = {name: value for name, value in self.env.items() if name not in ("WINEPATH", "TENWATER_LANGUAGE")}
        self.env["PYTHONPATH"] = windows_path(GAME)  # which the zip's Python ignores

    def double_click(self):
        """Start the launcher as Explorer does. Return the address that it has the user's browser open."""
        opened, browser = self.home / "opened", self.home / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
        browser.chmod(0o755)
        key = r"HKCU\Software\Wine\WineBrowser"
        self.start(["wine", "reg", "add", key, "/v", "Browsers", "/d", browser, "/f"]).wait()
        self.start(["wine", "start", "/unix", LAUNCHER])
        return wait_until(lambda: opened.exists() and opened.read_text().strip(), 180, "the browser")


@pytest.fixture(scope="module", autouse=True)
def unpacked():
    subprocess.run([PROJECT / "scripts" / "build-windows"], check=True)
    shutil.rmtree(UNPACKED, ignore_errors=True)
    with zipfile.ZipFile(PROJECT / "dist" / "tenwater-bot-windows.zip") as archive:
        archive.extractall(UNPACKED)
    # Wine has none of Windows's fonts, so another stands in for Microsoft YaHei.
    shutil.copy(chinese_font()[0], FOLDER / "prefix" / "drive_c" / "windows" / "Fonts" / "msyh.ttc")
    target = "--target", GAME, "--python-platform", "windows", "--python-version", "3.11"
    subprocess.run(["uv", "pip", "install", "-q", *target, "ten-drops==1.0.3"], check=True)


@pytest.fixture
def wine(tmp_path):
    with Download(tmp_path) as started:
        yield started


@pytest.fixture
def qt_for_wine():
    """Under Wine 8, Qt aborts unless this file runs first. Windows needs no such thing."""
    shutil.copy(HERE / "wine_site" / "sitecustomize.py", PYTHON / "Lib")
    (paths,) = PYTHON.glob("*._pth")
    shipped = paths.read_text()
    paths.write_text(f"{shipped}import site\n")
    yield
    paths.write_text(shipped)


def test_a_double_click_opens_the_app_which_analyses_a_screenshot_and_plays_two_levels(wine, visit):
    assert wine.start(["wine", "cmd", "/c", "python -V"]).wait()  # there is none
    page = visit(wine.double_click())
    page.set_default_timeout(90_000)
    expect(page.locator("#compiling")).to_contain_text("正在为这台电脑准备求解器")
    page.set_input_files("#file", POND)
    page.wait_for_function("() => document.querySelector('progress').value > 0.3")
    page.screenshot(path=wine.home / "compiling.png")
    wine.screenshot(wine.home / "console.png")
    page.wait_for_selector(".tap.first")
    assert str(shown_board(page)) == TRUTH["pond.png"]["board"]
    assert page.inner_text("#next-tap").startswith("点第")
    page.screenshot(path=wine.home / "analyse.png")

    game = TenDrops(wine, title=True)
    page.click("nav >> text=开玩")
    page.check("[value=screen]")
    page.fill("#levels", "2")
    page.click("#start")
    page.click("#yes")
    expect(page.locator("#status")).to_contain_text(re.compile("已通过 2 关"), timeout=180_000)
    page.screenshot(path=wine.home / "play.png")
    pressed = [press["on"] for press in game.presses]
    assert set(pressed) == {"start", "cell", "notice"} and pressed.count("notice") == 2


def test_the_launcher_is_also_the_command(wine):
    wine.count_presses()
    game = TenDrops(wine, title=True)
    bot = wine.bot("run", "--levels", 2, "--yes")
    ended = bot.finish(seconds=180)
    print(assert_clean(game, bot), ended)
    assert (ended["ended"], ended["levels"], ended["reason"]) == ("levels", 2, "已通过 2 关")


def test_the_other_commands_have_all_their_files(wine):
    outputs = "--heatmap", "map.png", "--gif", "steps.gif", "--flight-gif", "flight.gif"
    for command in (
        ("solve", POND, *outputs),
        ("read", POND, "--debug"),
        ("replay", POND, "--report", "report.html"),
        ("rules", "fit", PROJECT / "fixtures" / "formats" / "recording-1", "--out", "rules.json"),
        ("bench", "--boards", 1, "--games", 1, "--levels", 1, "--plot", "bench.png"),
    ):
        assert wine.bot(*command).finish()


def test_the_overlay_and_the_wizard_have_all_of_qt_that_they_need(wine, qt_for_wine):
    game = TenDrops(wine, title=True)
    wine.bot("run", "--yes", "--minutes", 0.01).finish()  # it presses START
    bot = wine.bot("run", "--hint")
    wait_until(Player(wine, game).ring)
    wine.screenshot(wine.home / "hint.png")
    assert not bot.said("无法在游戏上显示提示")
    wine.python = ("wine", PYTHON / "python.exe")
    wizard = Driver(wine, "--image", POND)
    wine.screenshot(wine.home / "wizard.png")
    wizard.press("下一步", "保存")
    assert wizard.bot.finish()["board"] == TRUTH["pond.png"]["board"]
