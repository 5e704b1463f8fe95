"""The history of games: a file with one JSON line for each. It is kept apart from recordings, which are pruned."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

import filelock
import platformdirs
from pydantic import AwareDatetime

from tenwater_bot.errors import InputError
from tenwater_bot.play.events import GameResult
from tenwater_bot.storage.documents import damaged, parse_document
from tenwater_bot.storage.files import read_bytes, when_free, write_atomically, write_errors_named
from tenwater_bot.translation import sentences, tr

FORMAT = 1
MAX_BYTES = 64 << 20  # a game takes about 250
LOCK_S = 5


class Entry(GameResult):
    """One past game."""

    format: Literal[1] = 1
    time: AwareDatetime  # of its end
    profile: str | None  # a name or a path; None for a game that had no saved profile
    recording: str | None = None  # its folder, which may have been removed since


def history_path() -> Path:
    return platformdirs.user_state_path("tenwater-bot", appauthor=False) / "history.jsonl"


def append(entry: Entry) -> None:
    """Add a game. A line that was cut off is ended first."""
    path = history_path()
    with _locked(path), when_free(lambda: path.open("a+b")) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        start = b"" if file.read(1) in (b"", b"\n") else b"\n"
        file.write(start + json.dumps(entry.model_dump(mode="json")).encode() + b"\n")


def rename_profile(old: str, new: str) -> None:
    """Give a profile's games its new name. Every other line stays as it is, even one that cannot be read."""

    def renamed(line: bytes) -> bytes:
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(game := json.loads(line), dict) and game.get("profile") == old:
                return json.dumps(game | {"profile": new}).encode() + b"\n"
        return line

    if (path := history_path()).exists():
        with _locked(path):
            write_atomically(path, b"".join(map(renamed, read_bytes(path, MAX_BYTES).splitlines(keepends=True))))


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keep other writers out. One that holds on, as when it is suspended, is not waited for."""
    with write_errors_named(path), contextlib.ExitStack() as stack:
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(filelock.Timeout):
            stack.enter_context(filelock.FileLock(path.with_suffix(".lock"), timeout=LOCK_S))
        yield


def load(warn: Callable[[str], None]) -> list[Entry]:
    """Return the games, oldest first. A line that cannot be read is reported and skipped."""
    path, entries = history_path(), []
    for number, line in enumerate(read_bytes(path, MAX_BYTES).splitlines() if path.exists() else (), 1):
        source = tr("{source}, line {line}", source=path, line=number)
        try:
            if text := line.decode("utf-8-sig").strip():
                entries.append(parse_document(text, Entry, source, "history", FORMAT))
        except UnicodeDecodeError:
            warn(sentences(str(damaged(source, "history", tr("not UTF-8 text"))), tr("It is skipped")))
        except InputError as error:
            warn(sentences(str(error), tr("It is skipped")))
    return entries


def bests(games: list[Entry]) -> list[tuple[int, Entry, Entry]]:
    """Return for each profile and player the number of games, and those with the best level and the best score."""
    groups: dict[tuple[str | None, str], list[Entry]] = {}
    for game in games:
        groups.setdefault((game.profile, game.player), []).append(game)
    return [
        (
            len(group),
            max(group, key=lambda it: it.level),
            max(group, key=lambda it: -1 if it.score is None else it.score),
        )
        for group in groups.values()
    ]
