"""Serving a Flash file with its player on loopback. The movie can reach nothing else."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import Any

from tenwater_bot.devices.browser.loopback import LoopbackServer
from tenwater_bot.errors import InputError, cannot_read
from tenwater_bot.translation import tr

SIGNATURES = (b"FWS", b"CWS", b"ZWS")  # plain, or packed with zlib or LZMA
MAX_MOVIE_MB = 200
TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".wasm": "application/wasm"}
# The browser enforces this, whatever the movie gets the player to ask for.
POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'wasm-unsafe-eval'; form-action 'none'; "
    "sandbox allow-scripts allow-same-origin"
)


@contextlib.contextmanager
def served_movie(path: Path, get_player: Callable[[], Mapping[str, bytes]]) -> Iterator[str]:
    """Yield the address of a page that plays a movie. The player is only asked for once the movie has been read."""
    pages = {"movie.swf": _read_movie(path), "index.html": files(__package__).joinpath("flash.html").read_bytes()}
    with LoopbackServer(0, functools.partial(_Handler, pages={**get_player(), **pages})) as server:
        yield f"http://{server.host}/index.html"


def _read_movie(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MOVIE_MB << 20:
            raise InputError(
                tr(
                    "{path}: is larger than {limit} MB, which is too large for a Flash game",
                    path=path,
                    limit=MAX_MOVIE_MB,
                )
            )
        movie = path.read_bytes()
    except OSError as error:
        raise cannot_read(path, error) from None
    if not movie.startswith(SIGNATURES):
        raise InputError(
            tr(
                "{path}: is not a Flash file. A site may have sent a web page in its place: download it again",
                path=path,
            )
        )
    return movie


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackServer

    def __init__(self, *arguments: Any, pages: Mapping[str, bytes]) -> None:
        self._pages = pages
        super().__init__(*arguments)

    def do_GET(self) -> None:
        name = self.path.lstrip("/")
        if name not in self._pages or self.headers["Host"] != self.server.host:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(PurePosixPath(name).suffix, "application/x-shockwave-flash"))
        self.send_header("Content-Length", str(len(self._pages[name])))
        self.send_header("Content-Security-Policy", POLICY)
        self.end_headers()
        self.wfile.write(self._pages[name])
        return None

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing."""
