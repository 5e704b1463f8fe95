"""The frontend of `demo`: it opens the practice game on a desktop, and saves a picture of it at the end."""

import contextlib
import time
from collections.abc import Iterator

from tenwater_bot.cli.output import warn
from tenwater_bot.cli.session import TerminalSession
from tenwater_bot.devices import checks
from tenwater_bot.devices.base import Driver
from tenwater_bot.errors import BrowserError, DesktopError
from tenwater_bot.operations.sessions import DEMO_PROFILE
from tenwater_bot.play.events import AnyEvent, FrameEvent
from tenwater_bot.practice.server import Server
from tenwater_bot.practice.window import window
from tenwater_bot.storage.images import png
from tenwater_bot.storage.outputs import Output
from tenwater_bot.translation import tr
from tenwater_bot.vision.geometry import Region

BROWSER_START_S = 60
PICTURE_MARGIN, COUNTERS_WIDTH = 0.1, 0.47  # shares of the grid's longer side: round it, and for the counters beside it


class DemoSession(TerminalSession):
    """One run on the practice game, which `server` has at `url`."""

    def __init__(self, server: Server, url: str, picture: Output | None, as_json: bool, record: bool) -> None:
        super().__init__(as_json, record, ask=False)
        self._server, self._url, self._picture, self._profile_name = server, url, picture, DEMO_PROFILE
        self._place: Region | None = None

    @contextlib.contextmanager
    def attach(self, driver: Driver) -> Iterator[Driver]:
        game = self._game_on(driver) if driver.capabilities.shares_desktop else contextlib.nullcontext()
        with game, super().attach(driver) as attached:
            yield attached
            if self._picture and self._place:
                self._save_picture(driver, self._place, self._picture)

    def listen(self, event: AnyEvent) -> None:
        if isinstance(event, FrameEvent) and event.region:
            self._place = Region(*event.region)
        super().listen(event)

    @contextlib.contextmanager
    def _game_on(self, desktop: Driver) -> Iterator[None]:
        """Open the game, and wait until the screen is not blank: a browser takes a moment to draw anything."""
        warn(tr("Opening the practice game. The bot will take the mouse: move it to pause, or to a corner to stop."))
        with window(self._url):
            if not self._server.shown.wait(BROWSER_START_S):
                raise DesktopError(tr("the browser did not open the game within {seconds} s", seconds=BROWSER_START_S))
            for _ in range(100):
                with contextlib.suppress(DesktopError):
                    checks.check_capture(desktop)
                    break
                time.sleep(0.1)
            yield

    def _save_picture(self, driver: Driver, place: Region, output: Output) -> None:
        with contextlib.suppress(BrowserError, DesktopError):  # the run's ending has said so
            side = max(place.width, place.height)
            board = place.padded(PICTURE_MARGIN * side, PICTURE_MARGIN * side)
            output.write(png(driver.capture(board.around(board.moved(COUNTERS_WIDTH * side, 0))).pixels))
            warn(tr("A picture of the game: {path}", path=output.path))
