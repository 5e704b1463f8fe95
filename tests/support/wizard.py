"""Works the wizard's window with real mouse and key events, from xdotool."""

import json

from support.desk import HERE, wait_until
from tenwater_bot.vision.geometry import Grid

LEFT, MIDDLE, RIGHT, WHEEL_UP = 1, 2, 3, 4


class Driver:
    def __init__(self, desk, *arguments):
        self.desk, self._file = desk, desk.home / "wizard.json"
        self._file.unlink(missing_ok=True)
        self.bot = desk.bot("calibrate", *arguments, prelude=(HERE / "wizard_spy.py").read_text())
        self.bot.until(self._file.exists)
        self.settle()

    def __getitem__(self, key):
        return json.loads(self._file.read_text())[key]

    def settle(self):
        """Wait until the window has dealt with its input, and is showing or has closed."""
        since = self["tick"]
        wait_until(
            lambda: self.bot.process.poll() is not None or (self["tick"] > since + 4 and self["visible"]),
            what="the wizard",
        )

    def send(self, *arguments):
        self.desk.xdotool(*arguments)
        self.settle()

    def keys(self, *keys):
        self.send("key", "--delay", 60, *keys)

    def press(self, *names):
        """Click buttons or tools by their text."""
        for name in names:
            self.send("mousemove", *self["places"][name], "click", LEFT)

    def set_number(self, name, value):
        """Type into a box of the board's shape."""
        self.press(name)
        self.keys("ctrl+a", *str(value), "Tab")

    def drag(self, start, end, button=LEFT):
        """In the picture's pixels."""
        first, last = (("mousemove", *self._on_screen(point), "sleep", 0.05) for point in (start, end))
        self.send(*first, "mousedown", button, *last, "mouseup", button)

    def click_cell(self, row, column, button=LEFT):
        point = Grid(*self["grid"]).point(column - 0.5, row - 0.5)
        self.drag(point, point, button)

    def box(self, *corners):
        """In cells."""
        self.drag(*(Grid(*self["grid"]).point(*corner) for corner in corners))

    def open_picture(self, path):
        self.press("Open picture")
        self.desk.xdotool("windowactivate", "--sync", self.desk.window("Open a screenshot"))
        # In quotes, since Qt completes a bare path while it is typed, and on a busy machine garbles it.
        self.desk.xdotool("type", "--delay", 2, f'"{path}"')
        self.keys("Return")
        wait_until(lambda: "Open picture" in self["places"], what="the file dialog to close")
        self.settle()

    def _on_screen(self, point):
        return [round(corner + at * self["zoom"]) for corner, at in zip(self["origin"], point, strict=True)]
