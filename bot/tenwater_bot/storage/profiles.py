"""Loading and saving profile files: by name in the user's config folder, or at a path."""

import contextlib
import itertools
import re
import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import filelock
import platformdirs

from tenwater_bot.errors import InputError, os_cause
from tenwater_bot.profile import Profile
from tenwater_bot.storage.files import read_bytes, write_atomically, write_errors_named
from tenwater_bot.storage.profile_file import decode, encode
from tenwater_bot.storage.profile_merge import merged
from tenwater_bot.translation import listed, sentences, tr

NAME = re.compile(r'(?![. ])[^<>:"|?*\x00-\x1f]{1,64}')  # what every system allows in a file's name
PATH = re.compile(r"[/\\]|\.json$")
MAX_BYTES = 8 << 20  # a profile takes about 300 kB
LOCK, LOCK_S = ".tenwater-bot.lock", 5  # the file is for a folder of the user's own


def folder() -> Path:
    return platformdirs.user_config_path("tenwater-bot", appauthor=False) / "profiles"


def path_of(name: str) -> Path:
    """Return a profile's file. Anything with a slash, or ending in .json, is a path, and all else is a name."""
    if PATH.search(name):
        return Path(name).expanduser()
    if not NAME.fullmatch(name):
        raise InputError(
            tr(
                "{name!r} cannot be a profile's name: use up to 64 characters, with no <>:\"|?* and no dot first. "
                "For a file, give a path with a slash",
                name=name[:80],
            )
        )
    return folder() / f"{name}.json"


def saved_path(name: str) -> Path:
    """Return the file of a profile in the config folder. A path is refused."""
    if not _is_name(name):
        raise InputError(
            tr(
                "{name!r} cannot be a profile's name: use up to 64 characters, with no /\\<>:\"|?* and no dot first",
                name=name[:80],
            )
        )
    return path_of(name)


def _is_name(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and not PATH.search(name)


def name_of(path: Path) -> str:
    """Return what to call a profile: its name if it is in the config folder, and else its full path."""
    return path.stem if path.parent == folder() else str(path.absolute())


def saved() -> list[Path]:
    return sorted(folder().glob("*.json"))


def unused_path() -> Path:
    paths = (path_of(f"game-{number}") for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def load(path: Path) -> Profile:
    if path.parent == folder() and not path.exists():
        names = listed(other.stem for other in saved()) or tr("none")
        raise InputError(
            tr("{path}: there is no profile called {name!r} (saved: {names})", path=path, name=path.stem, names=names)
        )
    return replace(decode(read_bytes(path, MAX_BYTES), str(path)), path=path)


def load_all(warn: Callable[[str], None]) -> list[Profile]:
    """Load every saved profile. One that cannot be opened is reported and skipped."""
    loaded = []
    for path in saved():
        try:
            loaded.append(load(path))
        except InputError as error:
            warn(sentences(str(error), tr("It is skipped")))
    return loaded


def facts(path: Path) -> dict[str, Any]:
    """Return what a profile knows, in short."""
    profile = load(path)
    rules = profile.play.rules
    return {
        "profile": path.stem,
        "path": str(path),
        "region": list(profile.region.rounded),
        "rules": rules.name if rules else "unknown",
        "moves": len(profile.play.moves),
        "digits": list(string.digits) if profile.counters.tank else [],
        "counters": [role for role in ("tank", "level", "score") if getattr(profile.counters, role)],
        "marks": sorted(profile.marks),
    }


def save(path: Path, profile: Profile) -> None:
    check_replaceable(path)
    write_atomically(path, encode(profile))


def save_as_new(profile: Profile) -> Path:
    """Save under the first free name."""
    with _locked(folder()):
        save(path := unused_path(), profile)
    return path


def remove(path: Path) -> None:
    if path.parent != folder():
        load(path)  # outside our own folder, only a real profile is deleted
    try:
        path.unlink()
    except OSError as error:
        raise InputError(
            tr(
                "{path}: cannot be removed: {cause}. Check that its folder may be written to",
                path=path,
                cause=os_cause(error),
            )
        ) from None


def rename(old: str, new: str) -> None:
    """Give a saved profile another name, unless that is taken."""
    source, target = saved_path(old), saved_path(new)
    with _locked(folder()):
        load(source)
        if target.exists() and not target.samefile(source):  # on some disks, only the case may differ
            raise InputError(tr("there is already a profile called {name!r}. Choose another name", name=new))
        source.rename(target)


def add(content: bytes, file_name: str) -> Path:
    """Save a profile from elsewhere under its file's name, or else a free one. The bot will ask before it plays it."""
    profile, name = replace(decode(content, file_name), is_approved=False), file_name.removesuffix(".json")
    with _locked(folder()):
        is_free = _is_name(name) and not path_of(name).exists()
        save(path := path_of(name) if is_free else unused_path(), profile)
    return path


def save_changes(path: Path, base: Profile | None, profile: Profile) -> None:
    """Save what has changed since `base` was loaded or saved, and keep what others have saved there meanwhile."""
    if not (base and path.exists()):
        save(path, profile)
        return
    with _locked(path.resolve().parent):
        write_atomically(path, encode(merged(base, profile, check_replaceable(path) or base)))


@contextlib.contextmanager
def _locked(parent: Path) -> Iterator[None]:
    """Keep other writers out of a folder of profiles. The system drops the lock when its holder dies."""
    lock = folder().with_suffix(".lock") if parent.resolve() == folder().resolve() else parent / LOCK
    with write_errors_named(parent):
        parent.mkdir(parents=True, exist_ok=True)
        try:
            with filelock.FileLock(lock, timeout=LOCK_S):
                yield
        except filelock.Timeout:
            raise InputError(
                tr(
                    "{folder}: another tenwater-bot is saving there, and may be suspended. End it, and try again",
                    folder=parent,
                )
            ) from None


def check_replaceable(path: Path) -> Profile | None:
    """Return the profile at a path, or None if the path is free. Raise if it holds anything else."""
    with write_errors_named(path):
        try:
            return load(path) if path.exists() else None
        except InputError as error:
            raise InputError(
                sentences(str(error), tr("It was left as it is: remove it, or choose another name"))
            ) from None


class ProfileWriter:
    """Saves one run's profile as it improves. A disk that refuses is reported once, and does not stop play."""

    def __init__(self, loaded: Iterable[Profile], warn: Callable[[str], None]) -> None:
        self._warn, self._failed = warn, False
        self._bases = {profile.path: profile for profile in loaded}  # as this run last loaded or saved each
        self.path: Path | None = None

    def save(self, profile: Profile) -> None:
        """Save to the file that the profile came from, or under a new name."""
        try:
            if path := self.path or profile.path:
                self.path = path
                save_changes(path, self._bases.get(path), profile)
            else:
                self.path = save_as_new(profile)
            self._bases[self.path] = profile
        except InputError as error:
            if not self._failed:
                self._warn(tr("what is learnt will not be kept: {error}", error=error))
            self._failed = True
