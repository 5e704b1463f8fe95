"""Works the wizard's window with xdotool."""

from PIL import Image

from tenwater_calibration.wizard.window import STAGE, TITLE, button_box

SLOTS = {"Quit": 0, "Tank": 2, "Continue": 3, "Restart": 4, "Back": 6, "Next": 7, "Save": 7}


class Driver:
    def __init__(self, desk, *arguments):
        self.desk, self.bot = desk, desk.bot("calibrate", *arguments)
        desk.window(TITLE)
        desk.xdotool("sleep", 1)

    def drag(self, start, end):
        left, top = self.desk.origin(self.desk.window(TITLE))
        first, last = (("mousemove", round(left + x), round(top + y), "sleep", 0.1) for x, y in (start, end))
        self.desk.xdotool(*first, "mousedown", 1, *last, "mouseup", 1, "sleep", 0.6)

    def press(self, name):
        self.drag(*[button_box(SLOTS[name]).centre] * 2)

    def click_cell(self, row, column):
        self.drag(*[self._staged((column - 3.5, row - 3.5), 6.6)] * 2)

    def box(self, *corners):
        """In cells, on the step for marks."""
        self.drag(*(self._staged((across - 3, down - 3), 11) for across, down in corners))

    def drag_picture(self, path, *points):
        """In the pixels of a picture that fills the stage's height."""
        width, height = Image.open(path).size
        self.drag(*(self._staged((x - width / 2, y - height / 2), height) for x, y in points))

    @staticmethod
    def _staged(from_middle, span):
        return [centre + offset * STAGE.height / span for centre, offset in zip(STAGE.centre, from_middle, strict=True)]
