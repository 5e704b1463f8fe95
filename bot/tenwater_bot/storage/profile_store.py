"""The profiles that a command may read with, and where each is saved."""

from collections.abc import Callable
from pathlib import Path

from tenwater_bot.errors import TenwaterError
from tenwater_bot.learning.rules import Learnt
from tenwater_bot.play.reader import Discover, Reader
from tenwater_bot.profile import Profile
from tenwater_bot.storage import profiles
from tenwater_bot.storage.documents import validate


def load_profile(path: Path) -> Profile:
    """With its rules and moves checked too."""
    profile = profiles.load(path)
    validate(profile.play, Learnt, str(path), "profile")
    return profile


class Profiles:
    """The named profile alone; or all saved ones, and a game that none of them fits is learnt."""

    def __init__(self, name: str | None, warn: Callable[[str], None], discover: Discover) -> None:
        self.paths: dict[Profile, Path] = {}
        self._warn, self._failed = warn, False
        for path in [profiles.path_of(name)] if name else profiles.saved():
            try:
                self.paths[load_profile(path)] = path
            except TenwaterError as error:
                if name:
                    raise
                warn(f"{error}. It is skipped")
        self.reader = Reader(list(self.paths), None if name else discover)

    def save(self) -> None:
        """The profile in use. A disk that refuses is reported once, and does not stop play."""
        profile = self.reader.profile
        try:
            profiles.save(self.paths.get(profile) or self.paths.setdefault(profile, profiles.unused_path()), profile)
        except TenwaterError as error:
            if not self._failed:
                self._warn(f"what is learnt will not be kept: {error}")
            self._failed = True
