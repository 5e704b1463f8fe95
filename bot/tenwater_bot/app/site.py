"""Putting the app together: its routes, and the second server that gives a phone Analyse alone."""

import contextlib
from collections.abc import Iterator

from starlette.routing import Route

from tenwater_bot.app import screenshots
from tenwater_bot.app.channel import Channel
from tenwater_bot.app.games import game_routes
from tenwater_bot.app.live import LiveRun
from tenwater_bot.app.positions import position_routes
from tenwater_bot.app.preparation import Preparation
from tenwater_bot.app.profiles import profile_routes
from tenwater_bot.app.replies import get
from tenwater_bot.app.runner import Runner
from tenwater_bot.app.server import Server, lan_address
from tenwater_bot.app.settings import setting_routes
from tenwater_bot.game.rules import NAMED
from tenwater_bot.storage import profiles
from tenwater_bot.storage.launcher import has_launcher
from tenwater_bot.translation import LANGUAGES, language


@contextlib.contextmanager
def serve_app(port: int = 0, lan: bool = False, run: LiveRun | None = None) -> Iterator[tuple[Server, Server | None]]:
    """Yield the app's server, and with `lan` the phone's. Leaving stops a run that the app has started.

    Given a `run`, the Play page shows that one and starts no other.
    """
    with contextlib.ExitStack() as stack:
        preparation, phone = Preparation(), None
        runner = Runner(preparation.is_ready, run)
        if not run:  # which compiles for itself
            preparation.start(stack)
        if lan:
            routes = _analyse_routes(preparation, pages=["analyse"])
            phone = stack.enter_context(Server(routes, lan_address(), port))
        invitation = phone and {"url": phone.url, "qrCode": phone.qr_code.svg_data_uri(scale=6, light="white")}
        settings = {"languages": LANGUAGES, "hasLauncher": has_launcher() and not run}
        routes = _analyse_routes(preparation, pages=["analyse", "review", "play"], phone=invitation, **settings)
        routes += [*game_routes(), *profile_routes(runner), *setting_routes()]
        server = stack.enter_context(Server([*routes, Channel(runner).route()], port=port))
        stack.callback(runner.close)
        yield server, phone


def _analyse_routes(preparation: Preparation, **facts: object) -> list[Route]:
    limits = {"screenshot": screenshots.MAX_BYTES, "profile": profiles.MAX_BYTES}

    def about() -> dict[str, object]:
        state = {"language": language(), "isReady": preparation.is_ready.is_set(), "progress": preparation.progress}
        return {**facts, **state, "rules": list(NAMED), "maxBytes": limits}

    return [get("/api/about", about), *position_routes(preparation.is_ready), *screenshots.Screenshots().routes()]
