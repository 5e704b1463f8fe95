"""Boards and the live view, for people."""

import itertools
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.play.events import (
    AnyEvent,
    ClearedEvent,
    EndedEvent,
    FrameEvent,
    MoveResultEvent,
    NoteEvent,
    PressEvent,
)
from tenwater_bot.translation import listed, sentences, tr
from tenwater_bot.ui.advice import advice_lines
from tenwater_bot.ui.scoreboard import (
    game_row,
    headings,
    legend,
    level_text,
    press_text,
    tank_text,
)
from tenwater_bot.ui.verdicts import SCENES

if TYPE_CHECKING:
    from tenwater_bot.play.hints import Hint
    from tenwater_bot.solver.values import Values

STYLES = (
    "grey50 on grey11",
    "black on #d3eafa",
    "black on #93ccf2",
    "white on #3b93d6",
    "white on #124f8f",
    "white on #3d2f8f",
    "white on #6b1f7a",
)


def board_text(board: Board, click: Cell | None = None) -> Text:
    """Return the board with its rows and columns numbered. The click is in brackets too, for plain terminals."""
    text, indent = Text(), len(str(board.shape.rows)) + 1
    text.append(" " * indent + "".join(f"{column:>2} " for column in range(1, board.shape.columns + 1)), "dim")
    for position, size in enumerate(board.cells):
        cell = board.shape.cell_at(position)
        text.append(f"\n{cell.row:<{indent}}" if cell.column == 1 else "", "dim")
        if cell == click:
            text.append(f"[{size}]", "bold black on #f59f00")
        else:
            text.append(f" {size or '.'} ", STYLES[size])
    return text


def costs_text(board: Board, worth: "Values") -> Text:
    """Return a grid of what each cell costs as the first click, and what its signs mean."""
    signs = [
        "x" if bound is None else "?" if cost is None else f"{cost}{'*' if is_proven else ''}"
        for cost, is_proven, bound in zip(worth.costs, worth.proven, worth.bounds, strict=True)
    ]
    columns = board.shape.columns
    rows = ("".join(f" {sign:4}" for sign in signs[at : at + columns]).rstrip() for at in range(0, len(signs), columns))
    meanings = {
        "*": tr("* proven"),
        "?": tr("? no clearing plan was found"),
        "x": tr("x takes no click, or cannot win"),
    }
    used = "; ".join(text for sign, text in meanings.items() if sign in "".join(signs))
    return Text("\n".join([tr("Drops that each first click costs against this plan:"), *rows, used]).rstrip())


def scale_text(max_size: int) -> Text:
    return Text.assemble(tr("size"), " ", *((f" {size} ", style) for size, style in enumerate(STYLES[: max_size + 1])))


def beside(board: Board, click: Cell | None, lines: Sequence[str]) -> RenderableType:
    columns = Table.grid(padding=(0, 3))
    columns.add_column(no_wrap=True, min_width=3 * board.shape.columns + 2)
    columns.add_column(overflow="fold")
    columns.add_row(board_text(board, click), Text("\n".join(lines)))
    return columns


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Text:
    """Return rows under their headings, and what their signs mean. Print it with `soft_wrap`, to keep paths whole."""
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    heading, *lines = ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in (headings, *rows))
    signs = legend([cell for row in rows for cell in row])
    return Text("\n").join([Text(heading, "underline"), *map(Text, lines), *(Text(sign, "dim") for sign in signs)])


def clicks_text(clicks: Sequence[Cell]) -> str:
    return "  ".join(map(str, clicks)) or tr("none")


def frame_panel(seen: FrameEvent, verbose: bool) -> RenderableType:
    """Return a board with its numbers and its click. `verbose` adds the confidence and the places in pixels."""
    if not seen.board:
        scene = "" if seen.scene in ("none", "playing", "covered") else tr(SCENES[seen.scene])
        place = "{},{}".format(*seen.button) if seen.button and verbose else ""
        button = place and tr("The button that goes on is at {place}", place=place)
        return Text(sentences(tr("no board: {why}", why=seen.why), scene, button), "yellow")
    numbers = [tank_text(seen.tank, "read") if seen.tank is not None else tr("tank unknown")]
    if seen.click and (seen.tank is None or seen.tank_source == "given"):
        numbers = [tank_text(seen.count, seen.tank_source)]
    numbers += [] if seen.level is None else [level_text(seen.level, seen.level_source)]
    numbers += [] if seen.score is None else [tr("score {score}", score=seen.score)]
    lines = [listed(numbers)]
    if seen.click:
        times = len(list(itertools.takewhile(seen.click.__eq__, seen.plan)))
        click = tr("click row {row}, column {column}", **seen.click._asdict())
        if times > 1:
            click = tr("click row {row}, column {column}, {times} times", **seen.click._asdict(), times=times)
        lines = [
            click,
            tr("plan {plan}", plan=clicks_text(seen.plan)),
            *lines,
            *(text for text, _ in advice_lines(seen)),
        ]
    if verbose:
        lines.append(tr("confidence {confidence:.2f}", confidence=seen.confidence))
        lines.append(tr("grid at {region}", region=",".join(map(str, seen.region or "????"))))
    return beside(seen.board, seen.click, lines)


class LiveDisplay:
    """A listener that shows the run. On a terminal it redraws in place; into a pipe it writes a line per event."""

    def __init__(self, console: Console, every_board: bool, verbose: bool) -> None:
        self._console, self._every_board, self._verbose = console, every_board, verbose
        self._live = Live(console=console, auto_refresh=False)
        self._seen: FrameEvent | None = None
        self._is_stale = False  # the board of the last hint is not on the screen
        self._notes: deque[str] = deque(maxlen=4)

    def __call__(self, event: AnyEvent) -> None:
        line = event_line(event)
        if isinstance(event, EndedEvent):
            self._show_ending(event, line)
        elif self._console.is_terminal and (self._seen or isinstance(event, FrameEvent)):
            if isinstance(event, FrameEvent):
                self._seen, self._is_stale = event, False
            elif line:
                self._notes.append(tr("{seconds:6.0f} s  {note}", seconds=event.seconds, note=line))
            self._redraw()
        elif isinstance(event, FrameEvent) and self._every_board:
            self._console.print(frame_panel(event, self._verbose))
        elif line:
            self._console.print(Text(line), soft_wrap=True)

    def show_hint(self, hint: "Hint | None") -> None:
        """Take the last advice down while it does not hold."""
        if self._seen and self._seen.is_advice and self._is_stale != (hint is None):
            self._is_stale = hint is None
            self._redraw()

    def _redraw(self) -> None:
        assert self._seen and self._seen.board
        board = frame_panel(self._seen, self._verbose)
        if self._is_stale:
            board = beside(
                self._seen.board, None, [tr("no advice for now: this board has changed, or is out of sight")]
            )
        self._live.start()
        self._live.update(
            Group(Text(tr("Ctrl-C stops"), "bold"), board, Text("\n".join(self._notes), "dim")), refresh=True
        )

    def _show_ending(self, event: EndedEvent, line: str) -> None:
        self._live.stop()
        self._console.print(Text(line, "bold"), soft_wrap=True)
        if event.games and event.ended != "planned":
            rows = [(str(number), *game_row(game)) for number, game in enumerate(event.games, 1)]
            self._console.print(table((tr("Game"), *headings()), rows), soft_wrap=True)


def event_line(event: AnyEvent) -> str:
    """Return an event in one line, or an empty string if it is not worth telling."""
    match event:
        case NoteEvent():
            return event.text
        case FrameEvent():
            numbers = f"{level_text(event.level, event.level_source)}  {tank_text(event.count, event.tank_source)}"
            return f"{numbers}  {event.board}  " + tr("click {cell}", cell=event.click)
        case MoveResultEvent(surprise=True):
            return tr("the chain went another way than predicted")
        case PressEvent():
            return press_text(event)
        case ClearedEvent():
            return tr(
                "levels cleared: {levels}, {tank}", levels=event.levels, tank=tank_text(event.tank, event.tank_source)
            )
        case EndedEvent():
            tank = tank_text(event.tank, event.tank_source) if event.games else tr("tank unknown")
            return tr(
                "Stopped: {reason}. Levels {levels}, clicks {clicks}, {tank}.",
                reason=event.reason,
                levels=event.levels,
                clicks=event.clicks,
                tank=tank,
            )
    return ""
