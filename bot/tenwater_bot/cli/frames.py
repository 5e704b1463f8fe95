"""Reading a batch of screenshots and printing the results, for `read` and `replay`."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tenwater_bot.cli.output import BAD_INPUT, DONE, NO_ANSWER, console, is_verbose, print_json, warn
from tenwater_bot.errors import InputError
from tenwater_bot.escaping import escaped
from tenwater_bot.play.events import FrameEvent
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.reading import Sighting
from tenwater_bot.reading.series import read_series
from tenwater_bot.storage.images import FORMAT_NAMES, load_image, shrunk
from tenwater_bot.storage.inputs import images_in
from tenwater_bot.translation import listed, tr
from tenwater_bot.ui.terminal import frame_panel
from tenwater_bot.vision.geometry import Array

READ_KEYS = ("file", "board", "region", "tank", "confidence", "why", "others", "scene", "button", "level", "score")


class _File(NamedTuple):
    path: Path
    factor: int = 1  # that its picture was shrunk by
    problem: str = ""  # why it has no picture


class ImageBatch:
    """Reads and prints screenshots, and keeps the exit status. A bad file is reported, and the rest go on."""

    def __init__(self, as_json: bool, keys: Sequence[str]) -> None:
        self.status, self._as_json, self._keys = DONE, as_json, set(keys)

    def each(
        self, given: Sequence[Path], finder: BoardFinder, finish: Callable[[Sighting], FrameEvent] = FrameEvent.joining
    ) -> Iterator[tuple[FrameEvent, Array | None]]:
        """Yield the event and the picture of each image in some files and folders. `finish` makes the event."""
        for file, picture, seen in read_series(finder, self._loaded(given)):
            if seen:
                yield finish(seen).scaled(file.factor).replace(file=name_as_text(file.path)), picture
                continue
            self.fail(file.problem)
            if not file.path.is_dir():
                yield FrameEvent(file=name_as_text(file.path), scene="none", why=file.problem), None

    def _loaded(self, given: Sequence[Path]) -> Iterator[tuple[_File, Array | None]]:
        for named in given:
            try:
                paths = images_in(named) if named.is_dir() else [named]
                if not paths:
                    formats = listed(FORMAT_NAMES)
                    raise InputError(tr("{folder}: holds no image ({formats})", folder=named, formats=formats))
            except InputError as error:
                yield _File(named, problem=str(error)), None
                continue
            for path in paths:
                try:
                    picture, factor = shrunk(load_image(path))
                except InputError as error:
                    yield _File(path, problem=str(error)), None
                else:
                    yield _File(path, factor), picture

    def fail(self, message: str) -> None:
        warn(tr("error: {message}", message=message))
        self.status = BAD_INPUT

    def show(self, seen: FrameEvent, **extra: object) -> None:
        """Print a result. `extra` holds more keys for its JSON line."""
        self.status = max(self.status, DONE if seen.board else NO_ANSWER)
        if self._as_json:
            print_json(**seen.model_dump(mode="json", include=self._keys), **extra)
            return
        console().print(escaped(seen.file), style="bold", soft_wrap=True)
        console().print(frame_panel(seen, is_verbose()))
        for other in seen.others if seen.board else ():
            text = tr("another game is showing too")
            if is_verbose():
                text = tr("another game is showing too, at {x},{y}", x=other[0], y=other[1])
            console().print(text, style="yellow")
        if seen.differs:
            console().print(tr("differs from the recording: {differs}", differs=seen.differs), style="bold red")


def name_as_text(name: object) -> str:
    """Return a file name as text, with any bytes that are not text replaced."""
    return str(name).encode(errors="replace").decode()
