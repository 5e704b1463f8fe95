"""A real X display with a window manager, a count of every button press, and the bot as a user starts it."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

BOT = [shutil.which("tenwater-bot", path=Path(sys.executable).parent) or "tenwater-bot"]
HERE = Path(__file__).parent


def wait_until(condition, seconds=60, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.02)
    return result


def collect(stream, into, parse=str):
    def work():
        with stream:
            into.extend(parse(line) for line in stream)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


class Log:
    """The events of a run, as in its JSON."""

    def __init__(self, events=()):
        self.events = list(events)

    def of(self, kind):
        return [event for event in list(self.events) if event.get("event") == kind]

    def said(self, words):
        return any(words in note["text"] for note in self.of("note"))


class Bot(Log):
    """A running command. `events` fills as it prints."""

    def __init__(self, process):
        super().__init__()
        self.process, self._errors = process, []
        self._readers = [collect(process.stdout, self.events, json.loads), collect(process.stderr, self._errors)]

    @property
    def errors(self):
        return "".join(self._errors)

    def until(self, condition, seconds=90):
        wait_until(lambda: condition() or self.process.poll() is not None, seconds, f"the bot: {self.events[-3:]}")
        assert condition(), (self.events[-3:], self.errors)

    def until_clicks(self, count):
        self.until(lambda: len(self.of("seen")) >= count)

    def until_a_chain(self, start=0):
        """A moment with no click due. Input reaches a new window before its pixels show, which no bot can see."""

        def is_long_chain(event):
            return event["event"] == "seen" and event["predicted"].count("0") > event["board"].count("0") + 5

        self.until(lambda: any(map(is_long_chain, self.events[start:])))

    def finish(self, status=0, seconds=240):
        """The last line, once it has ended as expected."""
        self.process.wait(seconds)
        for reader in self._readers:
            reader.join(5)
        assert "Traceback" not in self.errors and "internal error" not in self.errors, self.errors
        assert self.process.returncode == status, (self.process.returncode, self.events[-3:], self.errors)
        return self.events[-1] if self.events else None


class Machine(contextlib.ExitStack):
    """A user's folders, with no display. It ends the processes that it has started."""

    python, command = (sys.executable,), BOT

    def __init__(self, home):
        super().__init__()
        self.home, unset = Path(home), ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE")
        self.env = {name: value for name, value in os.environ.items() if name not in unset}
        self.env |= {"XDG_CONFIG_HOME": str(self.home / "config"), "XDG_STATE_HOME": str(self.home / "state")}
        self.env["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(self.home / "config")  # the same for Windows

    def start(self, command, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": self.env, **options}
        process = subprocess.Popen(list(map(str, command)), encoding="utf-8", **options)
        self.callback(end, process)
        return process

    def bot(self, *arguments, prelude=None, answer="", **options):
        """`prelude` is Python that runs first in the bot's process. If `answer` is None, its input is left open."""
        with_prelude = [*self.python, "-c", f"{prelude}\nfrom tenwater_bot.cli.main import main\nmain()"]
        command = with_prelude if prelude else self.command
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self.start([*command, *arguments, "--json"], **pipes, **options)
        if answer is not None:
            process.stdin.write(answer)
            process.stdin.close()
        return Bot(process)


class Desk(Machine):
    def __init__(self, home, size="1400x1050x24"):
        super().__init__(home)
        self._buttons = []
        self.server = self.start(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", size], stdout=subprocess.PIPE)
        self.env["DISPLAY"] = ":" + self.server.stdout.readline().strip()
        self.start(["openbox"])
        wait_until(lambda: not self.run("xdotool", "get_num_desktops", check=False).returncode, what="openbox")
        self.run("xsetroot", "-solid", "#47698a")
        monitor = self.start(["stdbuf", "-oL", "xinput", "test-xi2", "--root"], stdout=subprocess.PIPE)
        collect(monitor.stdout, self._buttons, lambda line: line[-18:] if "RawButton" in line else "")

    def run(self, *command, check=True):
        return subprocess.run(
            list(map(str, command)), env=self.env, capture_output=True, text=True, check=check, timeout=60
        )

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments).stdout

    def window(self, title, by="--name"):
        found = wait_until(
            lambda: self.run("xdotool", "search", "--onlyvisible", by, title, check=False).stdout, what=title
        )
        return found.split()[-1]

    def origin(self, window):
        lines = self.run("xwininfo", "-id", window).stdout.splitlines()
        return [int(line.split()[-1]) for line in lines if "Absolute upper-left" in line]

    def cover(self, x, y, width, height, *picture):
        """Show another program's window, and return its process."""
        return self.prepare_cover(x, y, width, height, *picture)()

    def prepare_cover(self, x, y, width, height, *picture):
        """Return a function that does what `cover` does, at once. A program's start-up can outlast a chain."""
        command = [sys.executable, HERE / "cover.py", x, y, width, height, *picture]
        process = self.start(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        wait_until(lambda: "ready" in process.stdout.readline())

        def show():
            process.stdin.close()
            wait_until(lambda: "shown" in process.stdout.readline())
            return process

        return show

    def compositor(self, *options):
        """picom, with the shadows and fades of its sample configuration."""
        effects = options or ["--shadow", "--fading", "--no-dnd-shadow"]
        self.start(["picom", "--config", os.devnull, "--backend", "xrender", *effects])
        time.sleep(1)

    @property
    def presses(self):
        """By anyone, on any window."""
        return sum("Press" in line for line in self._buttons)

    def forget_presses(self):
        wait_until(lambda: not self.button_is_held)
        self._buttons.clear()

    @property
    def button_is_held(self):
        return self.presses != sum("Release" in line for line in self._buttons)

    def screenshot(self, path):
        self.run(sys.executable, "-c", f"import mss; mss.MSS().shot(mon=-1, output={str(path)!r})")


def end(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
