"""The Analyse page's screenshots. The board is sent first, and the numbers follow, since reading text is slow."""

import secrets
import threading
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from starlette.routing import Route

from tenwater_bot.app.replies import get, upload
from tenwater_bot.errors import InputError
from tenwater_bot.profile import Profile
from tenwater_bot.reading.finder import BoardFinder
from tenwater_bot.reading.pictures import finish_reading, with_numbers
from tenwater_bot.reading.reading import Reading, Sighting
from tenwater_bot.storage import profiles
from tenwater_bot.storage.images import load_image, shrunk
from tenwater_bot.translation import as_sentence, tr
from tenwater_bot.ui.verdicts import SCENES
from tenwater_bot.vision.board.verdict import READABLE
from tenwater_bot.vision.geometry import Array, Region
from tenwater_bot.vision.jpeg import jpeg_text
from tenwater_calibration.finder import CALIBRATOR

MAX_BYTES = 40 << 20  # a photo from a phone has about 10 MB
MAX_KEPT = 50  # for a reload. Each takes about 100 kB
MARGIN_CELLS = 0.5  # round the grid, in the picture that is shown
LONGEST_PX = 900


class _Kept(NamedTuple):
    first: dict[str, Any]
    numbers: Future[dict[str, Any]]


class Screenshots:
    """Reads one screenshot after another, and keeps the latest in memory. Nothing is saved."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._saved: tuple[object, list[Profile]] = [], []  # the state of the profiles' files, and what they hold
        self._last: Profile | None = None  # that read the last board
        self._lock, self._worker = threading.Lock(), ThreadPoolExecutor(1, "screenshot-text")

    def routes(self) -> list[Route]:
        return [
            upload("/api/screenshots", MAX_BYTES, self._read),
            get("/api/screenshots/{key}", lambda key: self._find(key).first),
            get("/api/screenshots/{key}/numbers", lambda key: self._find(key).numbers.result()),
        ]

    def _find(self, key: str) -> _Kept:
        if key not in self._kept:
            raise InputError(tr("the screenshot is no longer kept. Paste it again to see it"))
        return self._kept[key]

    def _read(self, content: bytes, name: str) -> dict[str, Any]:
        with self._lock:  # one at a time, which bounds the memory
            picture, _ = shrunk(load_image(content, name))
            (finder, reading), key = self._find_board(picture), secrets.token_urlsafe(9)
            first = {"key": key, **_described(reading, picture)}
            self._kept[key] = _Kept(first, self._worker.submit(_numbers, finder, picture, reading))
            if len(self._kept) > MAX_KEPT:
                self._kept.popitem(last=False)
        return first

    def _find_board(self, picture: Array) -> tuple[BoardFinder, Reading]:
        """Read a picture as `read` does. If that finds no board, try the last game's look, which a sparse one needs."""
        state = [(path, path.lstat().st_mtime_ns) for path in profiles.saved()]
        if self._saved[0] != state:
            self._saved = state, profiles.load_all(lambda _: None)  # the Play page names a damaged profile
        finder = BoardFinder(self._saved[1], CALIBRATOR)
        reading = finder.find(picture)
        if not reading.board and self._last and (again := BoardFinder([self._last], CALIBRATOR).find(picture)).board:
            reading = again
        self._last = reading.profile if reading.board else self._last
        return finder, reading


def _described(reading: Reading, picture: Array) -> dict[str, Any]:
    """Return the likeliest board with its doubts, and the part of the picture that shows it."""
    if not (grid := reading.grid) or not (reading.board or reading.shows_drops):
        return {"jpeg": jpeg_text(picture, LONGEST_PX), "why": reading.why}
    picture = picture if reading.straightened is None else reading.straightened
    x, y, width, height = grid.region.grown(MARGIN_CELLS).within(Region(0, 0, *picture.shape[1::-1])).rounded
    match, path = grid.match, reading.profile and reading.profile.path
    return {
        "jpeg": jpeg_text(picture[y : y + height, x : x + width], LONGEST_PX),
        "area": (x, y, width, height),
        "grid": grid.region.rounded,
        "board": str(match.board),
        "maxSize": match.shape.max_size,
        "doubts": [at for at, reason in enumerate(match.reasons) if reason not in READABLE],
        "why": reading.why,
        "rules": reading.rules and reading.rules.model_dump_json(exclude_defaults=True),
        "profile": path and path.stem,
    }


def _numbers(finder: BoardFinder, picture: Array, reading: Reading) -> dict[str, Any]:
    seen = finish_reading(finder, picture, reading)
    is_doubtful = reading.shows_drops and reading.profile and not reading.board  # which the user is about to correct
    tank = with_numbers(Sighting(), reading, picture).tank if is_doubtful else seen.tank
    return {"tank": tank, "scene": as_sentence(tr(SCENES.get(seen.scene, "")))}
