"""Boards and the live view, for people."""

from collections import deque
from collections.abc import Sequence

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.learning.level import LevelSource
from tenwater_bot.learning.tank import Source
from tenwater_bot.play.events import (
    AnyEvent,
    ClearedEvent,
    EndedEvent,
    GameResult,
    MoveEvent,
    NoteEvent,
    PressEvent,
    ResultEvent,
)

STYLES = ("grey50 on grey11", "black on #d3eafa", "black on #93ccf2", "white on #3b93d6", "white on #124f8f")


def board_text(board: Board, click: Cell | None = None) -> Text:
    """Return the board coloured by size. The click is also in brackets, for terminals without colour."""
    text = Text()
    for position, size in enumerate(board.cells):
        cell = Cell.at(position)
        text.append("\n" if cell.column == 1 and position else "")
        if cell == click:
            text.append(f"[{size}]", "bold black on #f59f00")
        else:
            text.append(f" {size or '.'} ", STYLES[size])
    return text


def scale_text() -> Text:
    return Text.assemble("size ", *((f" {size} ", style) for size, style in enumerate(STYLES)))


def beside(board: Board, click: Cell | None, lines: Sequence[str]) -> RenderableType:
    table = Table.grid(padding=(0, 3))
    table.add_column(no_wrap=True, min_width=18)
    table.add_row(board_text(board, click), Text("\n".join(lines)))
    return table


def clicks_text(clicks: Sequence[Cell]) -> str:
    return "  ".join(map(str, clicks)) or "none"


def tank_text(tank: int, source: Source) -> str:
    return f"tank {tank} ({'estimated' if source == 'counted' else source})"


def level_text(level: int | None, source: LevelSource) -> str:
    return f"level {level}" if source == "read" else f"level {level} (estimated)"


def move_view(seen: MoveEvent) -> RenderableType:
    if not seen.board:
        scene = "" if seen.scene in ("none", "playing", "covered") else f" ({seen.scene})"
        button = ". The button that goes on is at {},{}".format(*seen.button) if seen.button else ""
        return Text(f"no board{scene}: {seen.why}{button}", "yellow")
    lines = [f"confidence {seen.confidence:.2f}", "grid at {},{},{},{}".format(*seen.region or "????")]
    numbers = [tank_text(seen.tank, "read") if seen.tank is not None else "tank unknown"]
    if seen.click and seen.tank is None:
        numbers = [tank_text(seen.count, seen.tank_source)]
    numbers += [] if seen.level is None else [level_text(seen.level, seen.level_source)]
    numbers += [] if seen.score is None else [f"score {seen.score}"]
    lines.insert(0, ", ".join(numbers))
    if seen.click:
        lines = [f"click row {seen.click.row}, column {seen.click.column}", f"plan {clicks_text(seen.plan)}", *lines]
        lines += [] if seen.clears else ["no plan clears the board with this tank: playing the best chance"]
    return beside(seen.board, seen.click, lines)


class LiveView:
    """A listener that shows the run. On a terminal it redraws in place; into a pipe it writes a line per event."""

    def __init__(self, console: Console, every_board: bool) -> None:
        self._console, self._every_board = console, every_board
        self._live = Live(console=console, auto_refresh=False)
        self._seen: MoveEvent | None = None
        self._notes: deque[str] = deque(maxlen=4)

    def __call__(self, event: AnyEvent) -> None:
        line = _line(event)
        if isinstance(event, EndedEvent):
            self._live.stop()
            self._console.print(Text(line, "bold"))
        elif self._console.is_terminal and (self._seen or isinstance(event, MoveEvent)):
            self._redraw(event, line)
        elif isinstance(event, MoveEvent) and self._every_board:
            self._console.print(move_view(event))
        elif line:
            self._console.print(Text(line))

    def _redraw(self, event: AnyEvent, line: str) -> None:
        if isinstance(event, MoveEvent):
            self._seen = event
        elif line:
            self._notes.append(f"{event.seconds:6.0f} s  {line}")
        assert self._seen
        heading = Text("Ctrl-C stops", "bold")
        self._live.start()
        self._live.update(Group(heading, move_view(self._seen), Text("\n".join(self._notes), "dim")), refresh=True)


def _line(event: AnyEvent) -> str:
    match event:
        case NoteEvent():
            return event.text
        case MoveEvent():
            numbers = f"{level_text(event.level, event.level_source)}  {tank_text(event.count, event.tank_source)}"
            return f"{numbers}  {event.board}  click {event.click}"
        case ResultEvent(surprise=True):
            return "the chain went another way than predicted"
        case PressEvent():
            names = {"start": "start button", "restart": "restart button"}
            return f'clicked "{event.label}"' if event.label else f"clicked the {names.get(event.what, event.what)}"
        case ClearedEvent():
            return f"levels cleared: {event.levels}, {tank_text(event.tank, event.tank_source)}"
        case EndedEvent():
            tank = tank_text(event.tank, event.tank_source) if event.games else "tank unknown"
            games = "".join(f"\nGame {number}: {_game_text(game)}." for number, game in enumerate(event.games, 1))
            return f"Stopped: {event.reason}. Levels {event.levels}, clicks {event.clicks}, {tank}.{games}"
    return ""


def _game_text(game: GameResult) -> str:
    score = "" if game.score is None else f", score {game.score}"
    end = "lost in" if game.ended == "lost" else "stopped in"
    return f"{end} {level_text(game.level, game.level_source)}{score}, clicks {game.clicks}"
