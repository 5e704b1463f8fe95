"""The bundle for a bug report: one zip file, which docs/formats.md describes."""

import json
import os
import platform
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from tenwater_bot.storage.files import read_bytes
from tenwater_bot.storage.outputs import Output
from tenwater_bot.storage.recording_folders import LAST_PAGE, LOG, PROFILE, last_recording, recordings_folder
from tenwater_bot.translation import tr

FOLDER = "tenwater-bot-bundle"
MAX_FRAME_BYTES = 15 << 20  # so that the bundle fits an e-mail
MAX_FILE_BYTES = 32 << 20  # more than a run writes to any one file
SETTINGS = ("XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP", "DISPLAY", "WAYLAND_DISPLAY", "LANG", "TENWATER_BROWSER")


class Item(NamedTuple):
    """A file or a folder in the bundle."""

    name: str
    what: str
    files: dict[str, bytes]


def write_bundle(output: Output, checks: list[str], desktop: bytes | None) -> list[Item]:
    """Write the bundle, and return what it holds. `desktop` is a PNG that the user has asked to add."""
    items = [
        _text("system.txt", tr("the system, and the kind of desktop"), _system()),
        _text("versions.txt", tr("the versions of Python and its packages"), _versions()),
        _text("checks.txt", tr("the checks of `doctor`"), checks),
    ]
    if desktop:
        items.append(_file("desktop.png", tr("a picture of your whole desktop"), desktop))
    if folder := last_recording(recordings_folder()):
        items += _last_run(folder)
    contents = _text("contents.txt", tr("this list"), [f"{item.name}: {item.what}" for item in items])
    with output.open() as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for item in (contents, *items):
            for name, content in item.files.items():
                archive.writestr(f"{FOLDER}/{name}", content)
    return [*items, contents]


def _system() -> list[str]:
    settings = [f"{name}={os.environ[name]}" for name in SETTINGS if name in os.environ]
    return [platform.platform(), f"{platform.machine()}, {os.cpu_count()} cores", *settings]


def _versions() -> list[str]:
    packages = sorted({f"{it.name} {it.version}" for it in metadata.distributions()}, key=str.casefold)
    return [f"{platform.python_implementation()} {platform.python_version()}", *packages]


def _last_run(folder: Path) -> Iterator[Item]:
    events = _without_home(read_bytes(folder / LOG, MAX_FILE_BYTES))
    yield _file(f"run/{LOG}", tr("the events of the last run, {name}", name=folder.name), events)
    pictured = {
        PROFILE: tr("its profile, with pictures of the game's drops and buttons"),
        LAST_PAGE: tr("the page in the bot's own browser, on which it found no game"),
    }
    for name, what in pictured.items():
        if (folder / name).is_file():
            yield _file(f"run/{name}", what, read_bytes(folder / name, MAX_FILE_BYTES))
    frames, total = {}, 0
    for path in sorted(folder.glob("frames/*.png"), reverse=True):
        if (total := total + path.stat().st_size) > MAX_FRAME_BYTES:
            break
        frames[f"run/frames/{path.name}"] = read_bytes(path, MAX_FILE_BYTES)
    if frames:
        yield Item(
            "run/frames/",
            tr("its last {count} pictures of the board, with whatever covered it", count=len(frames)),
            frames,
        )


def _file(name: str, what: str, content: bytes) -> Item:
    return Item(name, what, {name: content})


def _text(name: str, what: str, lines: list[str]) -> Item:
    return _file(name, what, _without_home("".join(f"{line}\n" for line in lines).encode(errors="replace")))


def _without_home(content: bytes) -> bytes:
    """Put ~ for the home folder, which is often the user's name, in plain text, in JSON and in addresses."""
    home = Path.home()
    if not home.name:
        return content
    for form in str(home), json.dumps(str(home), ensure_ascii=False)[1:-1], home.as_uri().removeprefix("file://"):
        content = content.replace(form.encode(errors="replace"), b"~")
    return content
