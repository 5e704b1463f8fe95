"""The Analyse page's boards: parsing one, playing clicks on it, and what each cell is worth.

A phone may send these requests, so no text in them is ever taken for the name of a file.
"""

import threading
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field
from starlette.routing import Route

from tenwater_bot.app.replies import post, stream
from tenwater_bot.errors import InputError
from tenwater_bot.game import kernel, simulator
from tenwater_bot.game.board import CLASSIC, NOTATION, Board
from tenwater_bot.game.moves import BoardField, CellField, TankField
from tenwater_bot.game.rules import ASSUMED, NAMED, MaxSize, Rules, Water
from tenwater_bot.operations.boards import parse_board
from tenwater_bot.operations.plans import deepening
from tenwater_bot.play.planning.offline import games_cleared
from tenwater_bot.solver.values import Values
from tenwater_bot.storage.documents import parse_json, validate
from tenwater_bot.translation import listed, tr
from tenwater_bot.ui.flights import flight_data
from tenwater_bot.ui.verdicts import plan_verdict

BUDGET_S = 10.0  # for a position, unless every cell is proven sooner or the page moves on
MAX_CLICKS = 1000


class Typed(BaseModel):
    text: str


class PositionRequest(BaseModel):
    """A board as the page's address holds it, and the clicks that have been tried on it."""

    board: BoardField
    max_size: MaxSize | None = None
    rules: str = ""  # a name, or a rules file's JSON. With none, those of any known game
    tank: TankField | None = None
    clicks: Annotated[list[CellField], Field(max_length=MAX_CLICKS)] = []
    known: Annotated[list[CellField], Field(max_length=MAX_CLICKS)] = []  # a plan that is kept unless it is beaten

    def played(self, count: int | None = None) -> tuple[Board, Rules, Water]:
        """Return the board, the rules and the tank after the clicks, or after the first so many."""
        rules = NAMED.get(self.rules) or _parsed_rules(self.rules)
        board = rules.applied_to(self.board.with_max_size(max(self.max_size or CLASSIC.max_size, *self.board.cells)))
        tank = rules.payouts.start if self.tank is None else self.tank
        outcome = simulator.play(board, self.clicks[:count], rules, tank, kernel.click)
        return outcome.board, rules, outcome.tank + outcome.fraction


def position_routes(is_ready: threading.Event) -> list[Route]:
    """Return the routes. A search waits until the solver `is_ready`."""

    def position(given: PositionRequest) -> dict[str, Any]:
        is_ready.wait()
        return _position(given)

    def values(given: PositionRequest, cancelled: Callable[[], bool]) -> Iterator[object]:
        is_ready.wait()
        board, rules, tank = given.played()
        for found in deepening(board, rules, tank, BUDGET_S, given.known, cancelled):
            yield (data := _values(found, board, rules, tank))
        yield data | {"isDone": True}

    return [
        post("/api/board", Typed, _typed_board),
        post("/api/position", PositionRequest, position),
        stream("/api/values", PositionRequest, values),
    ]


def unknown_rules(name: str) -> InputError:
    return InputError(tr("{name!r} is not one of the rules {names}", name=name[:40], names=listed(NAMED)))


def _parsed_rules(text: str) -> Rules:
    if not text:
        return ASSUMED
    if not text.startswith("{"):
        raise unknown_rules(text)
    source = tr("the address")
    return validate(parse_json(text, source, "rules file"), Rules, source, "rules file")


def _typed_board(given: Typed) -> dict[str, Any]:
    """Read the notation in any shape, since the page shows it at once, and any other text as a classic board."""
    text = given.text.strip()
    return {"board": str(Board.parse(text) if NOTATION.fullmatch(text) else parse_board(text))}


def _position(given: PositionRequest) -> dict[str, Any]:
    """Return where the clicks lead, and the frames of the last one's chain."""
    board, rules, tank = given.played()
    return {
        "board": str(board),
        "maxSize": board.shape.max_size,
        "tank": int(tank),
        "startTank": int(given.played(0)[2]),
        "takesEmptyClicks": rules.empty_click,
        "frames": flight_data(given.played(-1)[0], given.clicks[-1], rules) if given.clicks else [],
    }


def _values(found: Values, board: Board, rules: Rules, tank: Water) -> dict[str, Any]:
    plan = found.plan
    games = games_cleared(board, plan.clicks, tank) if rules == ASSUMED else None
    return {
        "plan": plan.clicks,
        "net": plan.net if plan.cleared else None,
        "verdict": plan_verdict(plan, rules, games),
        "costs": found.costs,
        "proven": found.proven,
        "bounds": found.bounds,
        "disputed": found.disputed,
    }
