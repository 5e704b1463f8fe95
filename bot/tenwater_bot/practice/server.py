"""Serves the practice game's few files, on loopback only."""

import json
import threading
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode, urlsplit

from tenwater_bot.devices.browser.loopback import LoopbackServer
from tenwater_bot.errors import InputError, os_cause
from tenwater_bot.game.rules import NAMED, Payouts, Rules, Timing
from tenwater_bot.translation import language, tr

SKINS = ("pond", "garden", "neon", "paper", "tiles")
HIT_DISTANCES = (300, 380, 460, 540)
PRACTICE = Rules(
    name="practice",
    physics="timed",
    timing=Timing(speed=110, reach_across=HIT_DISTANCES, reach_down=HIT_DISTANCES),
    payouts=Payouts(every=3, level=2),
)
RULES = {PRACTICE.name: PRACTICE, **NAMED}
PAYOUTS: dict[str, dict[str, object]] = {  # changes to those of the rules
    "usual": {},
    "nothing": {"at": [], "every": 0, "level": 0},
    "reset": {"reset": True},
    "carry": {"at": [], "every": 4, "carry": True},
    "cap": {"cap": 12},
    "sudden": {"ends_at_zero": True},
}
CHOICES = {
    "skin": SKINS,
    "rules": tuple(RULES),
    "pays": tuple(PAYOUTS),
    "end": ("card", "sign", "picture", "banner", "alert"),
    "counter": ("label", "inline", "words", "flask", "none"),
    "language": ("en", "zh"),
}
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json"}


def pages() -> dict[str, bytes]:
    """Return every page by its path, so that no request reaches the disk."""
    found = {
        f"/{file.name}": file.read_bytes() for file in files(__package__).joinpath("web").iterdir() if file.is_file()
    }
    found["/rules.json"] = json.dumps({name: rules.model_dump() for name, rules in RULES.items()}).encode()
    found["/payouts.json"], found["/shown"] = json.dumps(PAYOUTS).encode(), b""
    return found


class Handler(BaseHTTPRequestHandler):
    server: "Server"

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        path = "/index.html" if path == "/" else path
        if path not in self.server.pages:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(PurePath(path).suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(self.server.pages[path])))
        self.end_headers()
        self.wfile.write(self.server.pages[path])
        if path == "/shown":
            self.server.shown.set()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing."""


class Server(LoopbackServer):
    """The practice game's server."""

    def __init__(self, port: int = 0, handler: type[Handler] = Handler) -> None:
        self.pages, self.shown = pages(), threading.Event()
        try:
            super().__init__(port, handler)
        except OSError as error:
            raise InputError(
                tr("port {port} cannot be used: {cause}. Choose another with --port", port=port, cause=os_cause(error))
            ) from None

    def url(self, **options: object) -> str:
        """Return the address of a game with these options. Unless they name a language, it is the user's."""
        if not options.get("language") and language() != CHOICES["language"][0]:
            options["language"] = language()
        query = urlencode({name: value for name, value in options.items() if value is not None and value is not False})
        return f"http://{self.host}/{'?' + query if query else ''}"
