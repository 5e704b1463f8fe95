"""The calibration wizard: grid, cells, marks and a test. It changes only the draft, so quitting changes nothing."""

import time
from typing import Protocol

import cv2

from tenwater_bot.errors import CalibrationError
from tenwater_bot.ui.drawing import ORANGE, draw_grid, draw_label
from tenwater_bot.vision.geometry import CELLS, SIDE, SURROUNDINGS_CELLS, Array, Region
from tenwater_bot.vision.locate import GridMatch, locate, match_grid
from tenwater_bot.vision.matcher import Matcher
from tenwater_calibration.draft import Draft
from tenwater_calibration.wizard.window import Drag, Window

GRID, SIZES, MARKS, TEST = range(4)
INSTRUCTIONS = (
    "1 of 4  Drag inside the grid to move it, drag a corner to resize it, or draw a new one from outside.",
    "2 of 4  Each number is a drop's size, 0 to 4. Click a cell to change it.",
    "3 of 4  Optional: choose Tank, Continue or Restart, then draw a box round it.",
    "4 of 4  This is how the bot reads the game now. Nothing was clicked.",
)
TOOLS = ("Tank", "Continue", "Restart")
RETAKE_DELAY_S = 3  # in which the user can bring the game, or its notice, into view
GRIP_CELLS = 0.4  # cells from a corner within which a drag resizes the grid


class Desktop(Protocol):
    """The live desktop, which a wizard on a screenshot does without."""

    def capture(self) -> Array: ...

    def tour(self, grid: Region) -> str: ...


class Wizard:
    def __init__(self, draft: Draft, desktop: Desktop | None) -> None:
        self.draft, self._desktop, self._window = draft, desktop, Window()
        self._step, self._picture, self._status = GRID, draft.picture, draft.discovery_error
        self._mismatched: list[int] = []
        self._tool = TOOLS[0]
        self._tank_box: Region | None = None
        self._typed = ""
        self._tested: GridMatch | None = None

    def run(self) -> bool:
        """Show the wizard until it is closed. Return True if the user chose Save."""
        try:
            while True:
                self._draw()
                given = self._window.next_input()
                if given == "Enter" and not self._tank_box:
                    given = self._buttons()[-1]
                if given in ("Quit", "Save"):
                    return given == "Save"
                try:
                    if isinstance(given, Drag):
                        self._on_drag(given)
                    elif given:
                        self._on_key_or_button(given)
                except CalibrationError as error:
                    self._status = str(error)
        finally:
            self._window.hide()

    def _buttons(self) -> list[str]:
        again = {GRID: "Retake", MARKS: "Retake", TEST: "Test again"}.get(self._step, "") if self._desktop else ""
        tools = TOOLS if self._step == MARKS else ("",) * len(TOOLS)
        return ["Quit", again, *tools, "", "Back" if self._step else "", "Save" if self._step == TEST else "Next"]

    def _on_key_or_button(self, name: str) -> None:
        if name == "Next" and self._step == SIZES and (problem := self.draft.problem()):
            raise CalibrationError(problem)
        if name in ("Next", "Back", "Test again"):
            self._go_to_step(self._step + (name == "Next") - (name == "Back"))
        elif name == "Retake" and self._desktop:
            self._window.hide()
            time.sleep(RETAKE_DELAY_S)
            self._picture = self._desktop.capture()
            if self._step == GRID:
                self.draft.retake(self._picture)
                self._status = self.draft.discovery_error
        elif name in TOOLS:
            self._tool, self._tank_box, self._status = name, None, ""
        elif self._tank_box and self._typed and name == "Enter":
            box, self._tank_box = self._tank_box, None
            self.draft.mark_tank(self._picture, box, int(self._typed))
            self._status = f"The tank reads {self._typed}. Other digits are learnt in play."
        elif self._tank_box:
            if name == "Backspace":
                self._type(self._typed[:-1])
            elif name in "0123456789":
                self._type(self._typed + name)

    def _type(self, typed: str) -> None:
        self._typed = typed[:4]
        self._status = f"Type the number that it shows, then Enter: {self._typed}_"

    def _go_to_step(self, step: int) -> None:
        self._step, self._picture, self._tank_box = step, self.draft.picture, None
        self._status, self._mismatched = self.draft.problem(), list(self.draft.mismatched_cells())
        if step == TEST:
            self._test()

    def _test(self) -> None:
        profile = self.draft.profile()
        matcher = Matcher(profile.skin)
        if self._desktop:
            self._window.hide()
            self._picture = self._desktop.capture()
        seen = locate(matcher, self._picture, profile.region) or match_grid(matcher, self._picture, profile.region)
        self._tested = seen if seen.match.sure and any(seen.match.sizes) else None
        if not self._tested:
            self._status = "The board cannot be read now. Uncover it and test again, or go back."
        elif self._desktop:
            self._status = (
                self._desktop.tour(seen.region) or "If the pointer visited the four corner cells, press Save."
            )
        else:
            self._status = "Read from the image. Press Save to keep the profile."

    def _on_drag(self, drag: Drag) -> None:
        draft = self.draft
        if self._step == GRID and not drag.is_click:
            if not (region := self._dragged_grid(drag)).could_be_grid(draft.picture):
                raise CalibrationError("the grid must be roughly square, inside the picture, and not tiny")
            draft.place(region, snaps=True)
            self._status = draft.discovery_error
        elif self._step == SIZES:
            for position in range(CELLS):
                if draft.region.cell(position).contains(*drag.end):
                    draft.correct(position)
            self._go_to_step(SIZES)
        elif self._step == MARKS and self._tool == "Tank" and not drag.is_click:
            self._tank_box = drag.box
            self._type("")
        elif self._step == MARKS and not drag.is_click:
            draft.mark("continue" if self._tool == "Continue" else "restart", self._picture, drag.box)
            self._status = f"{self._tool} is marked. It is clicked only while it looks like this."

    def _dragged_grid(self, drag: Drag) -> Region:
        grid = self.draft.region
        for across, down in ((0, 0), (SIDE, 0), (0, SIDE), (SIDE, SIDE)):
            if grid.part(Region(across - GRIP_CELLS, down - GRIP_CELLS, 2 * GRIP_CELLS, 2 * GRIP_CELLS)).contains(
                *drag.start
            ):
                return Drag(grid.point(SIDE - across, SIDE - down), drag.end, False).box
        if grid.contains(*drag.start):
            return grid.moved(drag.end[0] - drag.start[0], drag.end[1] - drag.start[1])
        return drag.box

    def _draw(self) -> None:
        draft, window, drag = self.draft, self._window, self._window.drag
        grid, sizes = (
            (self._tested.region, self._tested.match.sizes)
            if self._step == TEST and self._tested
            else (draft.region, draft.sizes)
        )
        entire = Region(0, 0, self._picture.shape[1], self._picture.shape[0])
        canvas = window.stage(
            self._picture, {GRID: entire, MARKS: grid.grown(SURROUNDINGS_CELLS - 1.5)}.get(self._step, grid.grown(0.3))
        )
        if self._step == GRID and drag and not drag.is_click:
            draw_grid(canvas, window.on_canvas(self._dragged_grid(drag)), None)
        elif self._step != TEST or self._tested:
            draw_grid(
                canvas,
                window.on_canvas(grid),
                None if self._step == MARKS else sizes,
                self._mismatched if self._step == SIZES else (),
            )
        if self._step == MARKS:
            boxes = {str(name): grid.part(mark.area) for name, mark in draft.marks.items()}
            boxes |= {"tank": grid.part(draft.tank.area)} if draft.tank else {}
            boxes |= {self._tool.lower(): box} if (box := drag.box if drag else self._tank_box) else {}
            for name, box in boxes.items():
                x, y, *_ = shown = window.on_canvas(box).rounded
                cv2.rectangle(canvas, shown, ORANGE, 2)
                draw_label(canvas, name, (x, y - 19), 10)
        window.show(canvas, INSTRUCTIONS[self._step], self._status, self._buttons(), self._tool)
