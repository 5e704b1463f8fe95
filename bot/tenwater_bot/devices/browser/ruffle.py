"""Getting Ruffle, the Flash player: one pinned version, from the cache, a folder or npm, checked against its hashes."""

import hashlib
import http.client
import io
import os
import tarfile
import urllib.request
from collections.abc import Callable
from pathlib import Path

from tenwater_bot.errors import BrowserError, InputError, cannot_read
from tenwater_bot.translation import sentences, tr, translatable

VERSION = "0.6.0"
REGISTRY_SETTING = "NPM_CONFIG_REGISTRY"  # npm's own, which names a mirror
ARCHIVE = f"@ruffle-rs/ruffle/-/ruffle-{VERSION}.tgz"
ARCHIVE_BYTES = 10_557_185
ARCHIVE_SHA256 = "f434cc95704c2cd594c8e0f06ae2dffa808b434da6723632c46b0e6a905c2a40"
FILES = {
    "ruffle.js": "a686a305345b06542dddedada71869104916a61e393f174687571528ac4225f5",
    "core.ruffle.c80159b526e567babaf5.js": "624b0b23bc4460d73e789e608fd1274546a5a411f71f7e873414aca94bc5bc4f",
    "core.ruffle.f000070ea72f8ae4fe3a.js": "08ce4ff032b61d2014ba52bdc6f5d8f6adb0aacdc1e6e3fd5e68281c958bd90d",
    "72a20ef1c0b8ceb37720.wasm": "adabc1696a2f1f95715ede6be0ac00a73364895c8e599039e60fef3b2f52efa4",
    "826bb0938097485a2c9d.wasm": "e4ba64aa1dc9f7f2368602dd0fc2c51046f3e35baba8116d6cf3ae930a63aa02",
}
TIMEOUT_S = 30
UNPACK = translatable("You can unpack @ruffle-rs/ruffle {version} from npm, and give its folder with --ruffle")

Files = dict[str, bytes]


def archive_address() -> str:
    registry = os.getenv(REGISTRY_SETTING) or os.getenv(REGISTRY_SETTING.lower()) or "https://registry.npmjs.org"
    return f"{registry.rstrip('/')}/{ARCHIVE}"


def _with_fix(problem: object) -> str:
    return sentences(str(problem), tr(UNPACK, version=VERSION))


def from_folder(folder: Path) -> Files:
    """Return Ruffle's files from a folder, or from the `package` within it that npm's archive unpacks to."""
    folder, found = folder / "package" if (folder / "package").is_dir() else folder, Files()
    for name, digest in FILES.items():
        try:
            found[name] = (folder / name).read_bytes()
        except OSError as error:
            raise InputError(_with_fix(cannot_read(folder / name, error))) from None
        if hashlib.sha256(found[name]).hexdigest() != digest:
            raise InputError(
                _with_fix(tr("{path}: is not the file of Ruffle {version}", path=folder / name, version=VERSION))
            )
    return found


def from_archive(archive: bytes) -> Files | None:
    """Return Ruffle's files from npm's archive, or None if that is not the pinned one."""
    if hashlib.sha256(archive).hexdigest() != ARCHIVE_SHA256:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        return {name: file.read() for name in FILES if (file := opened.extractfile(f"package/{name}"))}


def fetch(may_fetch: Callable[[str], bool], keep: Callable[[bytes], None]) -> Files:
    """Download Ruffle if the user agrees to the question that `may_fetch` is given, and hand its archive to `keep`."""
    address = archive_address()
    if not may_fetch(
        tr(
            "A Flash file needs the player Ruffle {version}. Download it (11 MB) from {address}?",
            version=VERSION,
            address=address,
        )
    ):
        raise InputError(_with_fix(tr("a Flash file needs the player Ruffle. Agree to its download")))
    try:
        with urllib.request.urlopen(address, timeout=TIMEOUT_S) as response:
            archive = response.read(ARCHIVE_BYTES + 1)
    except (OSError, ValueError, http.client.HTTPException) as error:
        problem = tr(
            "{address}: cannot be downloaded ({error}). Set {setting} to a mirror of npm",
            address=address,
            error=error,
            setting=REGISTRY_SETTING,
        )
        raise BrowserError(_with_fix(problem)) from None
    if not (files := from_archive(archive)):
        raise BrowserError(
            _with_fix(
                tr(
                    "{address}: is not Ruffle {version} as it was published. Try again",
                    address=address,
                    version=VERSION,
                )
            )
        )
    keep(archive)
    return files
