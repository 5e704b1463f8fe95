"""The wizard's picture: zoomed, panned, and drawn over with the grid, the sizes and the boxes."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import SURROUNDINGS_CELLS, Array, Grid, Point, Region, Sizes
from tenwater_calibration.draft import ITEMS
from tenwater_calibration.wizard.editor import Drag, Editor, Step, corners

YELLOW, ORANGE, RED, BLUE, DARK = map(QColor, ("#ffeb00", "#e8590c", "#d6282f", "#1479c4", "#191919"))
ZOOM_STEP, MIN_ZOOM, MAX_ZOOM = 1.25, 0.05, 12


def pixmap_of(picture: Array) -> QPixmap:
    pixels = np.ascontiguousarray(picture)
    height, width = pixels.shape[:2]
    return QPixmap.fromImage(QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_BGR888).copy())


class Canvas(QGraphicsView):
    """Shows an editor's picture. It changes nothing itself, and reports in the picture's pixels."""

    dragged = Signal(object)
    clicked = Signal(object, bool)  # the point, and whether with the right button

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._stage = editor, QGraphicsScene(self)
        self._item = self._stage.addPixmap(QPixmap())
        self._item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self._picture: Array | None = None
        self._pressed: QPoint | None = None
        self._drag: Drag | None = None
        self._is_fitted = True
        self.setScene(self._stage)
        self.setBackgroundBrush(DARK)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # else fitting would make them flicker
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.viewport().setMouseTracking(True)

    def refresh(self) -> None:
        if (picture := self._editor.shown.picture) is not self._picture:
            self._picture = picture
            self._item.setPixmap(pixmap_of(picture))
            self.setSceneRect(self._item.boundingRect())
            self.fit()
        self.viewport().update()

    def fit(self) -> None:
        """Show the part of the picture that this step is about, until the user zooms."""
        editor, whole = self._editor, self.sceneRect()
        margin = SURROUNDINGS_CELLS if editor.step >= Step.MARKS else 0.3
        part = QRectF(*editor.shown.grid.grown(margin)).intersected(whole)
        self.fitInView(
            whole if editor.step is Step.GRID or part.isEmpty() else part, Qt.AspectRatioMode.KeepAspectRatio
        )
        self._is_fitted = True

    def zoom(self, steps: float, anchor: QGraphicsView.ViewportAnchor | None = None) -> None:
        now = self.transform().m11()
        factor = min(MAX_ZOOM, max(MIN_ZOOM, now * ZOOM_STEP**steps)) / now
        self.setTransformationAnchor(anchor or QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.scale(factor, factor)
        self._is_fitted = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 120, QGraphicsView.ViewportAnchor.AnchorUnderMouse)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the window takes the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._pressed is None:
            return
        at = event.position().toPoint()
        moved = at - self._pressed
        if event.buttons() & Qt.MouseButton.MiddleButton:
            for bar, pixels in (self.horizontalScrollBar(), moved.x()), (self.verticalScrollBar(), moved.y()):
                bar.setValue(bar.value() - pixels)
            self._pressed = at
        elif event.buttons() & Qt.MouseButton.LeftButton and self._editor.step in (Step.GRID, Step.MARKS):
            is_drag = moved.manhattanLength() >= QApplication.startDragDistance() // 2
            self._drag = Drag(self._point(self._pressed), self._point(at)) if is_drag else None
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drag, self._pressed, self._drag = self._pressed, self._drag, None, None
        if drag:
            self.dragged.emit(drag)
        elif pressed is not None and event.button() != Qt.MouseButton.MiddleButton:
            self.clicked.emit(self._point(pressed), event.button() == Qt.MouseButton.RightButton)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        editor, draft = self._editor, self._editor.draft
        painter.resetTransform()  # so that lines and labels keep their size at any zoom
        if editor.step is Step.GRID and self._drag:
            self._draw_grid(painter, editor.dragged_grid(self._drag))
        elif editor.step is Step.MARKS:
            self._draw_box(painter, editor.shown.grid, YELLOW, 1)
            for name, box in editor.boxes().items():
                colour = ORANGE if name == editor.tool else BLUE
                self._draw_box(painter, box, colour, 2, tr(ITEMS[name]))
            if self._drag:
                self._draw_box(painter, self._drag.box, ORANGE, 2)
        elif editor.step is not Step.TEST:
            self._draw_grid(painter, draft.region, None if draft.is_without_board else draft.sizes)
        elif editor.tested:
            self._draw_grid(painter, editor.tested.region, editor.tested.match.sizes)

    def _draw_grid(self, painter: QPainter, grid: Grid, sizes: Sizes | None = None) -> None:
        step = self._editor.step
        for colour, width in (DARK, 4), (YELLOW, 2):
            painter.setPen(QPen(colour, width))
            for start, end in grid.lines():
                painter.drawLine(self.mapFromScene(*start), self.mapFromScene(*end))
        for grip in corners(grid.layout) if step is Step.GRID else ():
            painter.fillRect(QRect(self.mapFromScene(*grid.point(*grip)) - QPoint(4, 4), QSize(9, 9)), YELLOW)
        if step is Step.DROPS:
            self._draw_box(painter, grid.cell(self._editor.cell), ORANGE, 4)
        mismatched = self._editor.draft.mismatched_cells if step is Step.DROPS else {}
        for position, size in enumerate(sizes or ()):
            corner = self._shown(grid.cell(position)).topLeft() + QPoint(3, 3)
            _draw_label(
                painter,
                corner,
                f"{size}?" if position in mismatched else str(size),
                RED if position in mismatched else DARK,
            )

    def _draw_box(self, painter: QPainter, box: Region, colour: QColor, width: int, text: str = "") -> None:
        shown = self._shown(box)
        painter.setPen(QPen(colour, width))
        painter.drawRect(shown)
        if text:
            _draw_label(painter, shown.topRight() + QPoint(2, -1), text, colour)

    def _shown(self, box: Region) -> QRect:
        return self.mapFromScene(QRectF(*box)).boundingRect()

    def _point(self, at: QPoint) -> Point:
        point: QPointF = self.mapToScene(at)
        return point.x(), point.y()


def _draw_label(painter: QPainter, corner: QPoint, text: str, ground: QColor) -> None:
    box = QRect(corner, painter.fontMetrics().size(0, text) + QSize(6, 0))
    painter.fillRect(box, ground)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
