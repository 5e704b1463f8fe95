"""The Review page: the history, and one game of it as a report."""

import functools
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from starlette.routing import Route

from tenwater_bot.app.replies import get
from tenwater_bot.errors import InputError
from tenwater_bot.play.events import AnyEvent, EndedEvent, GameEvent, GameResult, RulesEvent
from tenwater_bot.storage import history
from tenwater_bot.storage.history import Entry
from tenwater_bot.storage.recordings import read_events, recording_at
from tenwater_bot.translation import language, listed, tr
from tenwater_bot.ui import scoreboard
from tenwater_bot.ui.report.content import report_content
from tenwater_bot.ui.report.parts import Part

MAX_LISTED = 200


def game_routes() -> list[Route]:
    return [get("/api/games", _history), get("/api/games/{key}", _review)]


def key_of(game: Entry) -> str:
    """Return a game's name in the page's address. It holds when the game's profile is renamed."""
    return hashlib.sha256(game.model_dump_json(exclude={"profile"}).encode()).hexdigest()[:12]


def _history() -> dict[str, Any]:
    faults = list[str]()
    games = history.load(faults.append)
    rows = [_row(game) for game in reversed(games[-MAX_LISTED:])]
    return {
        "games": rows,
        "total": len(games),
        "records": [
            _row(by_level) | {"games": count, "score": scoreboard.score_cell(by_score)}
            for count, by_level, by_score in history.bests(games)
        ],
        "legend": scoreboard.legend([row[name] for row in rows for name in ("level", "score")]),
        "faults": faults[:5],
    }


def _row(game: Entry) -> dict[str, Any]:
    return {
        "key": key_of(game) if _recording(game) else None,
        "when": f"{game.time:%Y-%m-%d %H:%M}",
        "profile": scoreboard.name_text(game.profile),
        "player": tr(scoreboard.PLAYERS[game.player]),
        **dict(zip(("level", "score", "clicks", "time", "ended"), scoreboard.game_row(game), strict=True)),
    }


def _recording(game: Entry) -> Path | None:
    return recording_at(Path(game.recording)) if game.recording else None


def _review(key: str) -> dict[str, Any]:
    game = next((game for game in history.load(lambda _: None) if key_of(game) == key), None)
    if not (game and (folder := _recording(game))):
        raise InputError(tr("this game's recording is not kept, so its moves cannot be shown"))
    return _reviewed(game, folder, language())


@functools.lru_cache(4)
def _reviewed(game: Entry, folder: Path, _language: str) -> dict[str, Any]:
    result = GameResult(**game.model_dump(include=set(GameResult.model_fields)))
    part = Part(folder.name, is_recording=True, is_whole=False)
    part.extend(_events_of(result, folder))
    return report_content(listed([scoreboard.name_text(game.profile), f"{game.time:%Y-%m-%d %H:%M}"]), [part])


def _events_of(game: GameResult, folder: Path) -> Iterator[AnyEvent]:
    """Yield one game's events, and all of the run's rules. A log that reached its limit lacks the last game's end."""
    log = list(read_events(folder, frames=False))
    ends = [at for at, event in enumerate(log) if isinstance(event, GameEvent)]
    own = next((at for at in ends if log[at] == GameEvent(game=game, seconds=log[at].seconds)), len(log))
    start = max((at + 1 for at in ends if at < own), default=0)
    for at, event in enumerate(read_events(folder)):
        if isinstance(event, EndedEvent):
            if event.games[-1:] == (game,):
                yield event.replace(games=(game,), clicks=game.clicks)
        elif start <= at <= own or isinstance(event, RulesEvent):
            yield event
