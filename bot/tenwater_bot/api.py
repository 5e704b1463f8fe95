"""The public Python API. docs/api.md describes it; every other module but `gym` may change."""

from tenwater_bot.app.window import with_window
from tenwater_bot.errors import TenwaterError
from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.position import Position
from tenwater_bot.game.simulator import Outcome
from tenwater_bot.operations import runs
from tenwater_bot.operations.boards import parse_board, simulate
from tenwater_bot.operations.devices import Android, Browser, Desktop, Device
from tenwater_bot.operations.games import Game
from tenwater_bot.operations.images import Reader, Screenshot, read_image
from tenwater_bot.operations.plans import solve, values
from tenwater_bot.play.events import AnyEvent, EndedEvent
from tenwater_bot.solver.plan import Plan
from tenwater_bot.solver.strategies import Strategy
from tenwater_bot.solver.values import Values

Event = AnyEvent
Result = EndedEvent
play = with_window(runs.play)

__all__ = [
    "Android",
    "Board",
    "Browser",
    "Cell",
    "Desktop",
    "Device",
    "Event",
    "Game",
    "Outcome",
    "Plan",
    "Position",
    "Reader",
    "Result",
    "Screenshot",
    "Strategy",
    "TenwaterError",
    "Values",
    "parse_board",
    "play",
    "read_image",
    "simulate",
    "solve",
    "values",
]
