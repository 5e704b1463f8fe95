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
from tenwater_bot.translation import as_sentence, sentences, tr, translatable
from tenwater_bot.vision.board.verdict import name_cells
from tenwater_calibration.draft import COUNTER_NAMES, ITEMS, Draft
from tenwater_calibration.wizard.canvas import Canvas, pixmap_of
from tenwater_calibration.wizard.editor import Editor, Step
from tenwater_calibration.wizard.sources import WizardSource

TITLE = translatable("{name} - tenwater-bot calibration")
STEP_NAMES = {
    Step.GRID: translatable("Grid"),
    Step.DROPS: translatable("Drops"),
    Step.MARKS: translatable("Marks"),
    Step.TEST: translatable("Test"),
}
INSTRUCTIONS = {
    Step.GRID: translatable(
        "Put the grid on the board. Drag it, drag a corner, or draw a new one. The arrow keys move it a pixel."
    ),
    Step.DROPS: translatable(
        "Check each drop's size, 0 for none. Click a cell for one more, right-click for less, or type digits."
    ),
    Step.MARKS: translatable(
        "Optional: choose an item, and draw a box round it. Right-click a box to remove it. "
        "For a button on another screen, capture or open a picture of that screen first."
    ),
    Step.TEST: translatable("This is how the bot reads the game with this profile. Nothing is clicked."),
}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
SHAPE_BOXES = {  # in the order of a shape's fields, each with its limits and the step that it is set in
    translatable("Rows"): (MIN_SIDE, MAX_SIDE, Step.GRID),
    translatable("Columns"): (MIN_SIDE, MAX_SIDE, Step.GRID),
    translatable("Biggest drop"): (LEAST_MAX_SIZE, MOST_MAX_SIZE, Step.DROPS),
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
        self._tools.addItems([tr(name) for name in ITEMS.values()])
        self._tools.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._tools.setSpacing(4)
        self._tools.setAlternatingRowColors(True)
        self._tools.setIconSize(QSize(48, 24))
        widest = max(self.fontMetrics().horizontalAdvance(tr(it)) for it in (*ITEMS.values(), "marked, not showing"))
        self._tools.setFixedWidth(widest + 90)
        self._tools.pressed.connect(lambda index: self._do(partial(self._choose_tool, index.row())))
        self._shape_boxes = [self._shape_box(name) for name in SHAPE_BOXES]
        self._lay_out()
        self.setWindowTitle(tr(TITLE, name=name))
        self.resize(QSize(1000, 720).boundedTo(self.screen().availableSize() * 0.92))
        self._refresh()
        self._canvas.setFocus()

    def _shape_box(self, name: str) -> QSpinBox:
        prefix = tr("{subject}: {problem}", subject=tr(name), problem="")
        box = QSpinBox(prefix=prefix, minimum=SHAPE_BOXES[name][0], maximum=SHAPE_BOXES[name][1])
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
        self._add_button(top, tr("Undo"), editor.undo, "Ctrl+Z")
        self._add_button(top, tr("Redo"), editor.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        self._add_button(top, tr("Zoom out"), partial(canvas.zoom, -1), "-", "Ctrl+-")
        self._add_button(top, tr("Zoom in"), partial(canvas.zoom, 1), "+", "=", "Ctrl++", "Ctrl+=")
        self._add_button(top, tr("Fit"), canvas.fit, "F", "Ctrl+0")
        middle.addWidget(self._tools)
        middle.addWidget(canvas, 1)
        self._add_button(bottom, tr("Capture again"), partial(self._capture, CAPTURE_DELAY_MS), "F5")
        self._add_button(bottom, tr("Open picture"), self._open_picture, "Ctrl+O")
        for box in self._shape_boxes:
            bottom.addWidget(box)
        bottom.addStretch()
        self._add_button(bottom, tr("Cancel"), self.close, "Esc")
        self._add_button(bottom, tr("Back"), partial(self._turn, -1), "Backspace")
        self._add_button(bottom, tr("Next"), partial(self._turn, 1), "Return", "Enter")
        self._add_button(bottom, tr("Save"), self._save_and_close, "Ctrl+S")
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
        is_edited, text = self.editor.undo_stack and not self.is_saved, tr("Your changes are not saved. Discard them?")
        if is_edited and QMessageBox.question(self, tr("Unsaved changes"), text, discard | cancel, cancel) != discard:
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
        self.editor.tool = list(ITEMS)[row]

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
        pictures = tr(
            "Pictures ({patterns});;All files (*)", patterns=" ".join(f"*{suffix}" for suffix in sorted(SUFFIXES))
        )
        if name := QFileDialog.getOpenFileName(self, tr("Open a screenshot"), "", pictures)[0]:
            self.editor.take_picture(shrunk(load_image(Path(name)))[0])

    def _save_and_close(self) -> None:
        self._save(self.editor.draft)
        self.is_saved = True
        self.close()

    def _refresh(self, message: str = "", is_error: bool = False) -> None:
        editor = self.editor
        self._heading.setText(
            tr(
                "{name}, step {number} of {total}: {step}",
                name=self._name,
                number=editor.step + 1,
                total=len(Step),
                step=tr(STEP_NAMES[editor.step]),
            )
        )
        self._instruction.setText(tr(INSTRUCTIONS[editor.step]))
        self._status.setText(as_sentence(message or self._state_in_words()))
        self._status.setStyleSheet("color: #d6282f; font-weight: bold" if is_error else "font-weight: bold")
        why_not_next, why_not_save = editor.why_not_next(), editor.why_not_save()
        reasons = {
            tr("Undo"): "" if editor.undo_stack else tr("nothing has been changed"),
            tr("Redo"): "" if editor.redo_stack else tr("nothing has been undone"),
            tr("Capture again"): "" if self._source else tr("the wizard was opened on a picture, with --image"),
            tr("Back"): "" if editor.step else tr("this is the first step"),
            tr("Next"): why_not_next,
            tr("Save"): why_not_save,
        }
        for text, (button, key) in self._buttons.items():
            button.setEnabled(not reasons.get(text))
            button.setToolTip(as_sentence(reasons.get(text, "")) or key)
        blocked = translatable("Save is disabled, because {why}.")
        if why_not_next == why_not_save:
            blocked = translatable("Next and Save are disabled, because {why}.")
        self._reason.setText(why_not_save and tr(blocked, why=why_not_save))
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
        for row, (tool, text) in enumerate(ITEMS.items()):
            item = self._tools.item(row)
            item.setText(f"{tr(text)}\n{self.editor.describe(tool)}")
            item.setIcon(QIcon(pixmap_of(patches[tool])) if tool in patches else QIcon())
        self._tools.setCurrentRow(list(ITEMS).index(self.editor.tool))

    def _state_in_words(self) -> str:
        editor, draft = self.editor, self.editor.draft
        if editor.step is Step.TEST and not editor.tested:
            return tr("the board cannot be read in this picture. Uncover it and capture again, or go back")
        if editor.step is Step.TEST and draft.untaught_cells:
            cells = name_cells(draft.untaught_cells, draft.region.layout)
            return tr(
                "other boards may be misread: the size on {cells} cannot be told from the other drops. "
                "Check the labels, or capture a board at rest",
                cells=cells,
            )
        if editor.step is Step.TEST:
            numbers = (
                tr("{subject}: {problem}", subject=tr(ITEMS[it]), problem=editor.describe(it))
                for it in COUNTER_NAMES
                if it in draft.areas
            )
            return sentences(tr("the board can be read"), *numbers)
        if draft.is_without_board and editor.step < Step.MARKS:
            return tr("no board can be read in this picture, so the profile keeps the drops that it knows")
        return (
            tr("this is a guess, since {doubt}", doubt=draft.doubt) if draft.doubt and editor.step < Step.MARKS else ""
        )


def _label(name: str) -> QLabel:
    """Return a label that shows any text as it is, since a profile's name may look like markup."""
    label = QLabel()
    label.setObjectName(name)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    return label
