"""Serving the app's pages and some routes, on a thread of its own."""

import contextlib
import functools
import logging
import socket
import threading
import webbrowser
from collections.abc import Sequence
from importlib.resources import files
from pathlib import PurePath
from typing import Self

import jinja2
import segno
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from tenwater_bot.app.access import Access
from tenwater_bot.app.replies import MAX_MESSAGE_BYTES, explain
from tenwater_bot.devices.screen import can_open_window
from tenwater_bot.errors import InputError, TenwaterError, os_cause
from tenwater_bot.translation import tr
from tenwater_bot.ui.report.page import language_tag, web_files

LOOPBACK = "127.0.0.1"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
CLOSING_S = 1  # that requests under way are given

logging.getLogger("uvicorn").addHandler(logging.NullHandler())  # the page is told of each error, and --verbose logs it


class Server:
    """Serves at one address while it is entered, with a token of its own. Port 0 takes a free one."""

    def __init__(self, routes: Sequence[BaseRoute], address: str = LOOPBACK, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((address, port))
        except OSError as error:
            raise InputError(
                tr("port {port} cannot be used: {cause}. Choose another with --port", port=port, cause=os_cause(error))
            ) from None
        bound = self._socket.getsockname()[1]
        self.host = address if bound == 80 else f"{address}:{bound}"
        app = Starlette(
            routes=[Route("/", _page), Route("/web/{name}", _file), *routes],
            exception_handlers={TenwaterError: explain, Exception: explain},
            max_body_size=MAX_MESSAGE_BYTES,
        )
        self._access = Access(app, self.host)
        config = uvicorn.Config(
            self._access,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=CLOSING_S,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), name="app", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._socket.close()

    @property
    def url(self) -> str:
        return f"http://{self.host}/?token={self._access.token}"

    @property
    def qr_code(self) -> segno.QRCode:
        return segno.make_qr(self.url)

    def open_page(self, page: str = "") -> None:
        """Open the app in the user's browser. With no display, webbrowser would start one in the terminal."""
        address = f"http://{self.host}/?ticket={self._access.new_ticket()}{'#' if page else ''}{page}"
        if can_open_window():  # some browsers are waited for
            threading.Thread(target=webbrowser.open, args=(address, 0, False), name="opener", daemon=True).start()


def lan_address() -> str:
    """Return this computer's address on its network. Connecting a UDP socket only picks a route, and sends nothing."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address that is kept for examples
        return str(probe.getsockname()[0])
    raise InputError(tr("--lan: this computer is on no network. Join the same Wi-Fi as the phone"))


@functools.cache
def _own_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in files(__package__).joinpath("web").iterdir() if file.is_file()}


async def _page(request: Request) -> Response:
    template = jinja2.Template(_own_files()["index.html"].decode(), autoescape=True)
    return HTMLResponse(template.render(token=request.scope["token"], language=language_tag(), tr=tr))


async def _file(request: Request) -> Response:
    name = request.path_params["name"]
    content = _own_files().get(name) or web_files().get(name)
    if not content or PurePath(name).suffix not in TYPES:
        raise HTTPException(404)
    return Response(content, media_type=TYPES[PurePath(name).suffix])
