"""Turning what the user names into an address.

A file is opened as by a double click, so its page cannot read the files beside it. A folder is served on loopback,
which lets its page read them all, as modules need.
"""

import contextlib
import functools
import os
from collections.abc import Callable, Iterator, Mapping
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit
from urllib.request import url2pathname

from tenwater_bot.devices.browser.flash import served_movie
from tenwater_bot.devices.browser.loopback import LoopbackServer
from tenwater_bot.errors import InputError, cannot_read
from tenwater_bot.translation import listed, tr

PAGE_SUFFIXES = (".html", ".htm", ".xhtml")


@contextlib.contextmanager
def served(given: str, get_player: Callable[[], Mapping[str, bytes]] = dict) -> Iterator[str]:
    """Yield the address of a web page, an HTML file, a folder, or a Flash file with the files of its player."""
    try:
        parts = urlsplit(given.strip())
    except ValueError as error:
        raise InputError(
            tr("{address}: is not a web address ({error}). Copy it again from your browser", address=given, error=error)
        ) from None
    if parts.scheme in ("http", "https"):
        if parts.path.lower().endswith(".swf"):
            raise InputError(
                tr("{address}: is a Flash file on the web. Download it, and give --url the file", address=given)
            )
        yield parts.geturl()
        return
    is_address = parts.scheme == "file"
    path = Path(url2pathname(parts.path) if is_address else os.path.expanduser(given))  # noqa: PTH111
    if path.suffix.lower() == ".swf":
        with served_movie(path, get_player) as address:
            yield address
        return
    page = _page_at(path)
    query, fragment = (parts.query, parts.fragment) if is_address else ("", "")
    if not path.is_dir():
        yield urlsplit(page.resolve().as_uri())._replace(query=query, fragment=fragment).geturl()
        return
    with LoopbackServer(0, functools.partial(FolderHandler, directory=path.resolve())) as server:
        yield SplitResult("http", server.host, quote(os.fsencode(page.name)), query, fragment).geturl()


def _page_at(path: Path) -> Path:
    """Return an HTML file, or a folder's index or only page."""
    try:
        if path.is_dir():
            pages = sorted(it for it in path.iterdir() if it.suffix.lower() in PAGE_SUFFIXES and it.name[0] != ".")
            pages = [it for it in pages if it.stem.lower() == "index"][:1] or pages
            if len(pages) != 1:
                names = listed(it.name for it in pages[:5]) or tr("none")
                raise InputError(
                    tr(
                        "{path}: has no index.html. Give the game's HTML file, or rename it index.html (found: "
                        "{names})",
                        path=path,
                        names=names,
                    )
                )
            path = pages[0]
        path.open("rb").close()
    except (FileNotFoundError, ValueError):
        raise InputError(
            tr("{path}: there is no such file or folder. A web address begins with https:// or http://", path=path)
        ) from None
    except OSError as error:
        raise cannot_read(path, error) from None
    if path.suffix.lower() not in PAGE_SUFFIXES:
        raise InputError(
            tr("{path}: is not an HTML or Flash file. Name the page that shows the game, or its folder", path=path)
        )
    return path


class FolderHandler(SimpleHTTPRequestHandler):
    """Serves a game's files. The page is a stranger's, so it gets no listing, no hidden file and nothing outside."""

    server: LoopbackServer
    # Windows' registry often calls scripts plain text, and a browser runs no module of that type.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}  # noqa: RUF012

    def send_head(self) -> Any:
        path = Path(self.translate_path(self.path)).resolve()
        is_inside = path.is_relative_to(self.directory)
        is_hidden = is_inside and any(part[0] == "." for part in path.relative_to(self.directory).parts)
        if not is_inside or is_hidden or self.headers["Host"] != self.server.host:
            return self.send_error(404)
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(404)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing."""
