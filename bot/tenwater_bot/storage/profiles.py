"""Loading and saving profile files: by name in the user's config folder, or at a path."""

import itertools
import re
from pathlib import Path

import platformdirs

from tenwater_bot.errors import InputError
from tenwater_bot.profile import Profile
from tenwater_bot.storage.files import read_bytes, write_atomically
from tenwater_bot.storage.profile_file import decode, encode

NAME = re.compile(r"\w[\w .-]{0,63}")
MAX_BYTES = 8 << 20  # a profile takes about 300 kB


def folder() -> Path:
    return platformdirs.user_config_path("tenwater-bot", appauthor=False) / "profiles"


def path_of(name: str) -> Path:
    """Return a profile's file. A plain word is a name; anything with a slash, or ending in .json, is a path."""
    if NAME.fullmatch(name) and not name.endswith(".json"):
        return folder() / f"{name}.json"
    return Path(name).expanduser()


def saved() -> list[Path]:
    return sorted(folder().glob("*.json"))


def unused_path() -> Path:
    paths = (path_of(f"game-{number}") for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def load(path: Path) -> Profile:
    if path.parent == folder() and not path.exists():
        names = ", ".join(other.stem for other in saved()) or "none"
        raise InputError(f"{path}: there is no profile called {path.stem!r} (saved: {names})")
    return decode(read_bytes(path, MAX_BYTES), str(path))


def save(path: Path, profile: Profile) -> None:
    check_replaceable(path)
    write_atomically(path, encode(profile))


def check_replaceable(path: Path) -> None:
    """Raise unless the path is free, or holds a profile that this version can read."""
    try:
        if path.exists():
            load(path)
    except InputError as error:
        raise InputError(f"{error}. It was left as it is: remove it, or choose another name") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
