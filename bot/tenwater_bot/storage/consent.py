"""The tokens with which a Wayland desktop restores the user's consent to share the screen."""

import contextlib
import logging
from pathlib import Path

import platformdirs

from tenwater_bot.errors import InputError
from tenwater_bot.escaping import escaped
from tenwater_bot.storage.files import read_bytes, write_atomically
from tenwater_bot.translation import tr

MAX_BYTES = 1 << 20

log = logging.getLogger(__name__)


class ConsentTokens:
    """One file for each token, in a folder that only the user can read. Without a token the desktop asks again."""

    def __init__(self) -> None:
        self.folder = platformdirs.user_state_path("tenwater-bot", appauthor=False) / "consent"

    def load(self, with_pointer: bool) -> str | None:
        with contextlib.suppress(InputError, UnicodeError):
            token = read_bytes(self._path(with_pointer), MAX_BYTES).decode().strip()
            return token if token.isprintable() else None  # the bus drops a client that sends a NUL
        return None

    def save(self, with_pointer: bool, token: str | None) -> None:
        """Keep a token, or with None forget the old one."""
        path = self._path(with_pointer)
        try:
            if token:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(path, token.encode())
            else:
                path.unlink(missing_ok=True)
        except (OSError, InputError) as error:
            if token:
                log.warning(
                    tr(
                        "the desktop will ask again next time, since the consent cannot be kept: {error}",
                        error=escaped(error),
                    )
                )

    def _path(self, with_pointer: bool) -> Path:
        return self.folder / ("screen-and-pointer" if with_pointer else "screen")
