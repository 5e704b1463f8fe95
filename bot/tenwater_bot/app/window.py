"""Showing the bot's own browser on the app's Play page, for a run that a command or a program has started."""

import contextlib
import functools
import logging
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeVar

from tenwater_bot.app.live import LiveRun
from tenwater_bot.devices.base import Driver
from tenwater_bot.errors import BrowserError
from tenwater_bot.translation import tr, translatable

CLOSED = translatable("the browser's window was closed")

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Window(LiveRun):
    """Opens the app for a browser that is not headless, and leaves any other device as it is."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__(when_closed=lambda: BrowserError(tr(CLOSED)))
        self._tell = tell

    @contextlib.contextmanager
    def attach(self, driver: Driver) -> Iterator[Driver]:
        if driver.capabilities.is_users or not driver.capabilities.is_visible:
            yield driver
            return
        from tenwater_bot.app.site import serve_app

        with serve_app(run=self) as (server, _), super().attach(driver) as watched:
            self._tell(tr("The game is shown at {address}", address=f"{server.url}#play"))
            server.open_page("play")
            try:
                yield watched
            finally:
                self.is_over = True


def with_window(play: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Return `play` with a window as its frontend."""

    @functools.wraps(play)
    def call(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
        options.setdefault("_frontend", Window(log.info))
        return play(*arguments, **options)

    return call
