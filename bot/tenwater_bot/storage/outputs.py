"""The files that a user asks a command to write. None replaces an input, or a file of another kind.

A heat map and a screenshot are both PNG, so the bot signs the pictures that it draws, and replaces only those.
"""

import contextlib
import itertools
import os
import re
import stat
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from tenwater_bot.errors import InputError
from tenwater_bot.storage.files import atomic_file, write_errors_named
from tenwater_bot.translation import sentences, tr, translatable

SIGNATURE = b"tenwater-bot"
PNG_SIGNATURE = b"tEXtSoftware\0" + SIGNATURE  # a chunk's type and data
PNG_HEADER_BYTES = 33
HEAD_BYTES = 1 << 16  # of a file, from which its kind is told


@dataclass(frozen=True)
class Kind:
    """A kind of output: what is said when another file is in its place, and how a file of that kind begins."""

    refusal: str
    matches: Callable[[bytes], object]
    signed: Callable[[bytes], bytes] = bytes  # makes new content match


def _signed_png(content: bytes) -> bytes:
    chunk = struct.pack(">I", len(PNG_SIGNATURE) - 4) + PNG_SIGNATURE + struct.pack(">I", zlib.crc32(PNG_SIGNATURE))
    return content[:PNG_HEADER_BYTES] + chunk + content[PNG_HEADER_BYTES:]


def _is_rules(head: bytes) -> bool:
    from tenwater_bot.storage.inputs import parse_rules  # `doctor --bundle` must work where pydantic does not load

    with contextlib.suppress(InputError):
        return bool(parse_rules(head, "the output"))
    return False


PICTURE = Kind(
    translatable("{path}: exists and is not a picture drawn by tenwater-bot, so it was not replaced"),
    re.compile(rb"(?s)\x89PNG.{33}" + PNG_SIGNATURE).match,
    _signed_png,
)
ANIMATION = Kind(
    translatable("{path}: exists and is not a GIF drawn by tenwater-bot, so it was not replaced"),
    re.compile(rb"(?s)GIF89a.{,1000}!\xfe." + SIGNATURE).match,
)
REPORT = Kind(
    translatable("{path}: exists and is not a report of tenwater-bot's, so it was not replaced"),
    re.compile(rb"(?s)<!doctype html>.*? \xc2\xb7 tenwater-bot</title>").match,
)
BUNDLE = Kind(
    translatable("{path}: exists and is not a bundle of tenwater-bot's, so it was not replaced"),
    re.compile(rb"(?s)PK\x03\x04.{26}tenwater-bot-bundle/").match,
)
BOARDS = Kind(
    translatable("{path}: exists and is not a file of boards alone, so it was not replaced"),
    re.compile(rb"(\xef\xbb\xbf)?((([0-4][,;]){5}[0-4]\r?\n){6}\Z|([0-4]{6}/){5}[0-4]{6}\r?\n[0-4/\s]*\Z)").match,
)
TRIALS = Kind(
    translatable("{path}: exists and is not a table of results from bench, so it was not replaced"),
    re.compile(rb"strategy,kind,number,[a-z,]*,error\r?\n").match,
)
RULES = Kind(translatable("{path}: exists and is not a rules file, so it was not replaced"), _is_rules)


@dataclass(frozen=True)
class Output:
    """A file that is to be written."""

    path: Path
    kind: Kind
    inputs: tuple[Path, ...]  # files, and folders of images

    def check(self) -> None:
        """Raise InputError if writing would destroy something."""
        with write_errors_named(self.path):
            if self._is_stream() or not self.path.exists():
                return
            if self.path.is_dir():
                raise InputError(tr("{path}: is a folder. Name a file to write", path=self.path))
            if self._is_input():
                raise InputError(tr("{path}: is an input, so it was not replaced. Choose another name", path=self.path))
            with self.path.open("rb") as file:
                head = file.read(HEAD_BYTES)
        if head and not self.kind.matches(head):
            raise InputError(
                sentences(tr(self.kind.refusal, path=self.path), tr("Choose another name, or remove it first"))
            )
        if not os.access(self.path, os.W_OK):
            raise InputError(tr("{path}: is read-only, so it was not replaced. Choose another name", path=self.path))

    def write(self, content: bytes) -> None:
        with self.open() as file:
            file.write(self.kind.signed(content))

    @contextlib.contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """Open a pipe or a device as it is. Any other file is replaced once the new one is whole."""
        self.check()
        with write_errors_named(self.path):
            if descriptor := self._own_descriptor():
                opened: contextlib.AbstractContextManager[BinaryIO] = os.fdopen(os.dup(descriptor), "wb")
            else:
                opened = self.path.open("wb") if self._is_stream() else atomic_file(self.path)
            with opened as file:
                yield file

    def _is_input(self) -> bool:
        is_image = self.kind in (PICTURE, ANIMATION)
        places = (self.path, self.path.parent) if is_image else (self.path,)
        return any(os.path.exists(it) and place.samefile(it) for it in self.inputs for place in places)  # noqa: PTH110

    def _is_stream(self) -> bool:
        if not self.path.exists():
            return False
        mode = self.path.stat().st_mode
        return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)) or bool(self._own_descriptor())

    def _own_descriptor(self) -> int | None:
        """Return 1 or 2 if the path leads to standard output or error, which the shell may have pointed at a file."""
        for descriptor in 1, 2:
            with contextlib.suppress(OSError):
                found = self.path.stat()
                if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):  # Windows numbers no device
                    return descriptor
        return None


class Outputs:
    """One command's outputs. Each is checked as it is added, so that a refusal comes before the work."""

    def __init__(self, *inputs: Path | str | None) -> None:
        self._inputs = tuple(Path(it) for it in inputs if it)
        self._taken: set[str] = set()

    def add(self, path: Path, kind: Kind) -> Output:
        """Return the output at a path that the user has named."""
        output, place = Output(path, kind, self._inputs), os.path.realpath(path)
        output.check()
        if place in self._taken and not path.is_char_device():
            raise InputError(tr("{path}: is named for two outputs. Give each a name of its own", path=path))
        self._taken.add(place)
        return output

    def add_optional(self, path: Path | None, kind: Kind) -> Output | None:
        return self.add(path, kind) if path else None

    def add_picture(self, folder: Path, stem: str, suffix: str) -> Output:
        """Return the output for a picture that the bot names. A name that is in use gets a number."""
        for path in _numbered(folder, stem, suffix):
            if not os.path.lexists(path):
                break
            with contextlib.suppress(InputError):
                return self.add(path, PICTURE)
        return self.add(path, PICTURE)


def _numbered(folder: Path, stem: str, suffix: str) -> Iterable[Path]:
    yield folder / f"{stem}{suffix}"
    yield from (folder / f"{stem}-{number}{suffix}" for number in itertools.count(2))
