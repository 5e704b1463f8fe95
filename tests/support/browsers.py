"""Starting Chromium for a test, and finding what the bot's own browser has left in the test's temporary folder."""

import contextlib
import os

import psutil

from support.desk import wait_until
from tenwater_bot.devices.browser.chromium import FLAGS, can_use_sandbox, find_chromium


def launch(playwright):
    """Headless Chromium of the test's own."""
    return playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS, chromium_sandbox=can_use_sandbox())


def processes(folder):
    """Every running process, but this one, that has the folder in its command or its environment; and its command."""
    found = {}
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            command = " ".join(process.cmdline())
            if process.pid != os.getpid() and str(folder) in " ".join([command, *process.environ().values()]):
                found[process] = command
    return found


def of_type(folder, kind):
    """Chromium's renderers and the like, or with None its main processes."""
    commands = processes(folder)
    own = [it for it, command in commands.items() if "--remote-debugging-pipe" in command or "--type=" in command]
    return [it for it in own if (f"--type={kind}" in commands[it] if kind else "--type=" not in commands[it])]


def assert_none_left(folder, seconds=2):
    wait_until(lambda: not processes(folder), seconds, "the browser to end")
    assert not list(folder.glob("playwright*profile*"))
