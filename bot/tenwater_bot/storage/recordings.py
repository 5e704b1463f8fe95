"""A recording: a folder with an append-only event log, the game's part of each frame, and the profile."""

import contextlib
import functools
import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from tenwater_bot.errors import InputError, TenwaterError, cannot_read, os_cause
from tenwater_bot.game.board import Shape
from tenwater_bot.play.events import AnyEvent, EndedEvent, FrameEvent, Line
from tenwater_bot.profile import Profile
from tenwater_bot.storage.documents import parse_document, parse_json, validate
from tenwater_bot.storage.files import decode_text, when_free, write_atomically
from tenwater_bot.storage.images import load_image, png
from tenwater_bot.storage.profile_file import encode
from tenwater_bot.storage.recording_folders import LAST_PAGE, LOG, PROFILE, claim_folder
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Array, Layout

FORMAT = 3
FRAME_NAME = re.compile(r"frames/\d+\.png")
# Bytes. With a report made of the same frames, all recordings together stay under 250 MB.
MAX_FRAME_BYTES, MAX_LOG_BYTES = 70 << 20, 10 << 20
MAX_LINE_BYTES = 1 << 20


class Header(BaseModel):
    format: Literal[1, 2, 3]


class Recorder:
    """A listener that writes a recording. When the disk refuses, it says so once and play goes on."""

    def __init__(self, root: Path, warn: Callable[[str], None]) -> None:
        self.folder: Path | None = None
        self._root, self._warn, self._failed = root, warn, False
        self._frames: deque[tuple[Path, int]] = deque()
        self._count = self._frame_bytes = self._log_bytes = 0
        self._claim = contextlib.ExitStack()

    def __call__(self, event: AnyEvent) -> None:
        with self._writing() as folder:
            if folder and isinstance(event, FrameEvent) and event.view is not None:
                event = event.replace(file=self._add_frame(folder, event.view))
            if folder and isinstance(event, EndedEvent):
                for view in event.views:
                    last = FrameEvent(seconds=event.seconds, file=self._add_frame(folder, view), why=event.reason)
                    self._append(folder, last.model_dump_json())
            if folder and (self._log_bytes < MAX_LOG_BYTES or isinstance(event, EndedEvent)):
                self._append(folder, event.model_dump_json())

    def save_profile(self, profile: Profile) -> None:
        with self._writing() as folder:
            if folder:
                write_atomically(folder / PROFILE, encode(profile))

    def save_page(self, picture: Array) -> None:
        with self._writing() as folder:
            if folder:
                write_atomically(folder / LAST_PAGE, png(picture))

    def close(self) -> None:
        """Let later runs remove this recording once it is old."""
        self._claim.close()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Path | None]:
        with self._reporting_errors():
            if not self.folder and not self._failed:
                self._start()
        with self._reporting_errors():
            yield None if self._failed else self.folder

    @contextlib.contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, TenwaterError) as error:
            self._failed = True
            cause = f"{self.folder or self._root}: {os_cause(error)}" if isinstance(error, OSError) else error
            self._warn(tr("recording has stopped: {cause}", cause=cause))

    def _start(self) -> None:
        folder = claim_folder(self._root, self._claim)
        self._append(folder, json.dumps({"format": FORMAT}))
        self.folder = folder

    def _append(self, folder: Path, line: str) -> None:
        with when_free(lambda: (folder / LOG).open("ab")) as log:
            self._log_bytes += log.write(line.encode() + b"\n")

    def _add_frame(self, folder: Path, view: Array) -> str:
        """Save a frame and return its name. Past the size limit, the oldest frames are removed."""
        self._count += 1
        name, content = f"frames/{self._count:06}.png", png(view)
        write_atomically(folder / name, content)
        self._frames.append((folder / name, len(content)))
        self._frame_bytes += len(content)
        while self._frame_bytes > MAX_FRAME_BYTES:
            path, size = self._frames.popleft()
            when_free(functools.partial(path.unlink, missing_ok=True))
            self._frame_bytes -= size
        return name


def _is_view(picture: Array, event: FrameEvent) -> bool:
    layout = Layout.of(event.board.shape) if event.board else Layout.of_view(picture)
    return picture.shape[1::-1] == layout.view_size and not Shape(*layout).refusal


def recording_at(path: Path) -> Path | None:
    """Return the recording's folder, given that or its log. Return None for any other path."""
    with contextlib.suppress(OSError, ValueError):
        folder = path.parent if path.name == LOG else path
        if (folder / LOG).is_file():
            return folder
    return None


def read_events(folder: Path, frames: bool = True) -> Iterator[AnyEvent]:
    """Yield the events up to the last whole one. A missing or damaged frame leaves its event without a view."""
    path = folder / LOG
    try:
        with path.open("rb") as log:
            parse_document(log.readline(MAX_LINE_BYTES), Header, str(path), "recording", FORMAT)
            for number, line in enumerate(iter(lambda: log.readline(MAX_LINE_BYTES), b""), 2):
                if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
                    return
                if not line.strip():
                    continue
                source = tr("{source}, line {line}", source=path, line=number)
                data = parse_json(decode_text(line, source), source, "recording") | {
                    "view": None,
                    "views": (),
                    "recorded": None,
                }
                event = validate(data, Line, source, "recording").root
                if frames and isinstance(event, FrameEvent) and FRAME_NAME.fullmatch(event.file or ""):
                    with contextlib.suppress(InputError):
                        view = load_image(folder / str(event.file))
                        if _is_view(view, event):
                            event = event.replace(view=view)
                yield event
    except OSError as error:
        raise cannot_read(path, error) from None
