"""Putting the app together: its routes, and the second server that gives a phone Analyse alone."""

import contextlib
import threading
from collections.abc import Iterator

from starlette.routing import Route

from tenwater_bot.app import screenshots
from tenwater_bot.app.channel import Channel
from tenwater_bot.app.games import game_routes
from tenwater_bot.app.live import LiveRun
from tenwater_bot.app.positions import position_routes
from tenwater_bot.app.profiles import profile_routes
from tenwater_bot.app.replies import get
from tenwater_bot.app.runner import Runner
from tenwater_bot.app.server import Server, lan_address
from tenwater_bot.game.rules import NAMED
from tenwater_bot.operations.compiling import compiling_in_background
from tenwater_bot.storage import profiles
from tenwater_bot.vision.text.ocr import load_models


@contextlib.contextmanager
def serve_app(port: int = 0, lan: bool = False, run: LiveRun | None = None) -> Iterator[tuple[Server, Server | None]]:
    """Yield the app's server, and with `lan` the phone's. Leaving stops a run that the app has started.

    Given a `run`, the Play page shows that one and starts no other.
    """
    with contextlib.ExitStack() as stack:
        is_ready, runner, phone = threading.Event(), Runner(run), None
        if run:  # which compiles for itself
            is_ready.set()
        else:
            _prepare(stack, is_ready)
        if lan:
            routes = _analyse_routes(is_ready, pages=["analyse"])
            phone = stack.enter_context(Server(routes, lan_address(), port))
        invitation = phone and {"url": phone.url, "qrCode": phone.qr_code.svg_data_uri(scale=6, light="white")}
        routes = _analyse_routes(is_ready, pages=["analyse", "review", "play"], phone=invitation)
        server = Server([*routes, *game_routes(), *profile_routes(runner), Channel(runner).route()], port=port)
        stack.enter_context(server)
        stack.callback(runner.close)
        yield server, phone


def _analyse_routes(is_ready: threading.Event, **about: object) -> list[Route]:
    limits = {"screenshot": screenshots.MAX_BYTES, "profile": profiles.MAX_BYTES}
    return [
        get("/api/about", lambda: {**about, "rules": list(NAMED), "maxBytes": limits, "isReady": is_ready.is_set()}),
        *position_routes(is_ready),
        *screenshots.Screenshots().routes(),
    ]


def _prepare(stack: contextlib.ExitStack, is_ready: threading.Event) -> None:
    """Load the solver and the text models in the background, so that the first screenshot waits for neither."""
    finish_compiling = stack.enter_context(compiling_in_background())

    def work() -> None:
        with contextlib.suppress(Exception):  # the request that needs it will meet the same error, and report it
            try:
                finish_compiling()
            finally:
                is_ready.set()
            load_models()

    threading.Thread(target=work, name="preparing", daemon=True).start()
