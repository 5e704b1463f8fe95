"""The wizard's window. Import it only after `start_application`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from tenwater_bot.errors import TenwaterError
from tenwater_bot.game.board import LEAST_MAX_SIZE, MAX_SIDE, MIN_SIDE, MOST_MAX_SIZE, Shape
from tenwater_bot.storage.images import load_image, shrunk
from tenwater_bot.storage.inputs import SUFFIXES
from tenwater_bot.vision.board.verdict import name_cells
from tenwater_calibration.draft import COUNTER_NAMES, Draft
from tenwater_calibration.wizard.canvas import Canvas, pixmap_of
from tenwater_calibration.wizard.editor import TOOLS, Editor, Step
from tenwater_calibration.wizard.sources import WizardSource

TITLE = "tenwater-bot calibration"
INSTRUCTIONS = {
    Step.GRID: "Put the grid on the board. Drag it, drag a corner, or draw a new one. The arrow keys move it a pixel.",
    Step.DROPS: "Check each drop's size, 0 for none. Click a cell for one more, right-click for less, or type digits.",
    Step.MARKS: "Optional: choose an item, and draw a box round it. Right-click a box to remove it. For a button on "
    "another screen, capture or open a picture of that screen first.",
    Step.TEST: "This is how the bot reads the game with this profile. Nothing is clicked.",
}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
SHAPE_BOXES = {  # in the order of a shape's fields, each with its limits and the step that it is set in
    "Rows": (MIN_SIDE, MAX_SIDE, Step.GRID),
    "Columns": (MIN_SIDE, MAX_SIDE, Step.GRID),
    "Biggest drop": (LEAST_MAX_SIZE, MOST_MAX_SIZE, Step.DROPS),
}
CAPTURE_DELAY_MS = 3000  # in which the user can bring the game, or its notice, into view
FADE_MS = 600  # for a hidden window to leave the screen, with its animation


class Window(QWidget):
    """Shows an editor, and passes on the user's mouse and keys. `save` is called when the user chooses Save."""

    closed = Signal()

    def __init__(self, draft: Draft, name: str, source: WizardSource | None, save: Callable[[Draft], None]) -> None:
        super().__init__()
        self.editor, self.is_saved = Editor(draft), False
        self._name, self._source, self._save = name, source, save
        self._buttons: dict[str, tuple[QPushButton, str]] = {}
        self._heading, self._instruction, self._status, self._reason = map(
            _label, ("heading", "instruction", "status", "reason")
        )
        self._heading.setStyleSheet("font-size: 13pt; font-weight: bold")
        self._canvas, self._tools = Canvas(self.editor), QListWidget()
        self._canvas.dragged.connect(lambda drag: self._do(partial(self.editor.drag, drag)))
        self._canvas.clicked.connect(lambda point, is_right: self._do(partial(self.editor.click, point, is_right)))
        self._tools.addItems(list(TOOLS.values()))
        self._tools.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._tools.setSpacing(4)
        self._tools.setAlternatingRowColors(True)
        self._tools.setIconSize(QSize(48, 24))
        self._tools.setFixedWidth(self.fontMetrics().horizontalAdvance(TOOLS["notice"]) + 90)
        self._tools.pressed.connect(lambda index: self._do(partial(self._choose_tool, index.row())))
        self._shape_boxes = [self._shape_box(name) for name in SHAPE_BOXES]
        self._lay_out()
        self.setWindowTitle(f"{name} - {TITLE}")
        self.resize(QSize(1000, 720).boundedTo(self.screen().availableSize() * 0.92))
        self._refresh()
        self._canvas.setFocus()

    def _shape_box(self, name: str) -> QSpinBox:
        box = QSpinBox(prefix=f"{name}: ", minimum=SHAPE_BOXES[name][0], maximum=SHAPE_BOXES[name][1])
        box.setObjectName(name)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(lambda _: self._do(self._reshape))
        return box

    def _reshape(self) -> None:
        self.editor.reshape(Shape(*(box.value() for box in self._shape_boxes)))
        self._canvas.setFocus()  # so that digits and arrows go on acting on the board

    def _lay_out(self) -> None:
        editor, canvas = self.editor, self._canvas
        top, middle, bottom, whole = QHBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self._heading, 1)
        self._add_button(top, "Undo", editor.undo, "Ctrl+Z")
        self._add_button(top, "Redo", editor.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        self._add_button(top, "Zoom out", partial(canvas.zoom, -1), "-", "Ctrl+-")
        self._add_button(top, "Zoom in", partial(canvas.zoom, 1), "+", "=", "Ctrl++", "Ctrl+=")
        self._add_button(top, "Fit", canvas.fit, "F", "Ctrl+0")
        middle.addWidget(self._tools)
        middle.addWidget(canvas, 1)
        self._add_button(bottom, "Capture again", partial(self._capture, CAPTURE_DELAY_MS), "F5")
        self._add_button(bottom, "Open picture", self._open_picture, "Ctrl+O")
        for box in self._shape_boxes:
            bottom.addWidget(box)
        bottom.addStretch()
        self._add_button(bottom, "Cancel", self.close, "Esc")
        self._add_button(bottom, "Back", partial(self._turn, -1), "Backspace")
        self._add_button(bottom, "Next", partial(self._turn, 1), "Return", "Enter")
        self._add_button(bottom, "Save", self._save_and_close, "Ctrl+S")
        whole.addLayout(top)
        whole.addWidget(self._instruction)
        whole.addLayout(middle, 1)
        whole.addWidget(self._status)
        whole.addWidget(self._reason)
        whole.addLayout(bottom)

    def _add_button(self, row: QHBoxLayout, text: str, action: Callable[[], object], *keys: str) -> None:
        button = QPushButton(text)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: self._do(action))
        for key in keys:
            QShortcut(QKeySequence(key), self).activated.connect(button.click)
        row.addWidget(button)
        self._buttons[text] = button, QKeySequence(keys[0]).toString(QKeySequence.SequenceFormat.NativeText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := Qt.Key(event.key())) in ARROWS:
            self._do(partial(self.editor.arrow, *ARROWS[key]))
        elif event.text() in list(map(str, range(MOST_MAX_SIZE + 1))):
            self._do(partial(self.editor.type_size, int(event.text())))
        elif key == Qt.Key.Key_Delete:
            self._do(self.editor.remove)

    def closeEvent(self, event: QCloseEvent) -> None:
        discard, cancel = QMessageBox.StandardButton.Discard, QMessageBox.StandardButton.Cancel
        is_edited, text = self.editor.undo_stack and not self.is_saved, "Your changes are not saved. Discard them?"
        if is_edited and QMessageBox.question(self, "Unsaved changes", text, discard | cancel, cancel) != discard:
            event.ignore()
        else:
            self.closed.emit()

    def _do(self, action: Callable[[], object]) -> None:
        """Run an action and show its outcome: its message, if it gives one, or its error."""
        self.setCursor(Qt.CursorShape.BusyCursor)
        try:
            message, is_error = action(), False
        except TenwaterError as error:
            message, is_error = str(error), True
        self._refresh(message if isinstance(message, str) else "", is_error)
        self.unsetCursor()

    def _choose_tool(self, row: int) -> None:
        self.editor.tool = list(TOOLS)[row]

    def _turn(self, steps: int) -> None:
        self.editor.go_to(Step(self.editor.step + steps))
        if self.editor.step is Step.TEST and self._source:
            self._capture(FADE_MS)
        elif self.editor.step is Step.TEST:
            self.editor.take_picture(self.editor.draft.picture)
        self._canvas.fit()

    def _capture(self, delay_ms: int) -> None:
        """Hide the window, capture the screen after a while, and come back."""
        geometry = self.saveGeometry()

        def capture() -> str:
            assert self._source
            try:
                self.editor.take_picture(self._source.capture())
                if not (tested := self.editor.tested):
                    return ""
                return self._source.try_out(tested.region)
            finally:
                self.restoreGeometry(geometry)
                self.show()

        self.hide()
        QTimer.singleShot(delay_ms, lambda: self._do(capture))

    def _open_picture(self) -> None:
        pictures = f"Pictures ({' '.join(f'*{suffix}' for suffix in sorted(SUFFIXES))});;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Open a screenshot", "", pictures)[0]:
            self.editor.take_picture(shrunk(load_image(Path(name)))[0])

    def _save_and_close(self) -> None:
        self._save(self.editor.draft)
        self.is_saved = True
        self.close()

    def _refresh(self, message: str = "", is_error: bool = False) -> None:
        editor = self.editor
        self._heading.setText(f"{self._name}, step {editor.step + 1} of {len(Step)}: {editor.step.name.title()}")
        self._instruction.setText(INSTRUCTIONS[editor.step])
        self._status.setText(_sentence(message or self._state_in_words()))
        self._status.setStyleSheet("color: #d6282f; font-weight: bold" if is_error else "font-weight: bold")
        reasons = {
            "Undo": "" if editor.undo_stack else "nothing has been changed",
            "Redo": "" if editor.redo_stack else "nothing has been undone",
            "Capture again": "" if self._source else "the wizard was opened on a picture, with --image",
            "Back": "" if editor.step else "this is the first step",
            "Next": editor.why_not_next(),
            "Save": editor.why_not_save(),
        }
        for text, (button, key) in self._buttons.items():
            button.setEnabled(not reasons.get(text))
            button.setToolTip(_sentence(reasons.get(text, "")) or key)
        blocked = "Next and Save are" if reasons["Next"] == reasons["Save"] else "Save is"
        self._reason.setText(reasons["Save"] and f"{blocked} disabled, because {reasons['Save']}.")
        for box, value, (*_, step) in zip(self._shape_boxes, editor.draft.shape, SHAPE_BOXES.values(), strict=True):
            with QSignalBlocker(box):
                box.setValue(value)
            box.setVisible(editor.step is step)
        self._tools.setVisible(editor.step is Step.MARKS)
        if editor.step is Step.MARKS:
            self._refresh_tools()
        self._canvas.refresh()

    def _refresh_tools(self) -> None:
        patches = {str(name): mark.patch for name, mark in self.editor.draft.marks.items()}
        for row, (tool, text) in enumerate(TOOLS.items()):
            item = self._tools.item(row)
            item.setText(f"{text}\n{self.editor.describe(tool)}")
            item.setIcon(QIcon(pixmap_of(patches[tool])) if tool in patches else QIcon())
        self._tools.setCurrentRow(list(TOOLS).index(self.editor.tool))

    def _state_in_words(self) -> str:
        editor, draft = self.editor, self.editor.draft
        if editor.step is Step.TEST and not editor.tested:
            return "the board cannot be read in this picture. Uncover it and capture again, or go back"
        if editor.step is Step.TEST and draft.untaught_cells:
            cells = name_cells(draft.untaught_cells, draft.region.layout)
            cause = f"the size on {cells} cannot be told from the other drops"
            return f"other boards may be misread: {cause}. Check the labels, or capture a board at rest"
        if editor.step is Step.TEST:
            numbers = (f"{TOOLS[it]}: {editor.describe(it)}" for it in COUNTER_NAMES if it in draft.areas)
            return ". ".join(("the board can be read", *numbers))
        if draft.is_without_board and editor.step < Step.MARKS:
            return "no board can be read in this picture, so the profile keeps the drops that it knows"
        return f"this is a guess, since {draft.doubt}" if draft.doubt and editor.step < Step.MARKS else ""


def _label(name: str) -> QLabel:
    """Return a label that shows any text as it is, since a profile's name may look like markup."""
    label = QLabel()
    label.setObjectName(name)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    return label


def _sentence(text: str) -> str:
    """Return a message with a capital and a full stop. One that starts with a file's name keeps that as it is."""
    first, space, rest = text.partition(" ")
    return text and f"{first.capitalize() if first.isalpha() else first}{space}{rest}."
