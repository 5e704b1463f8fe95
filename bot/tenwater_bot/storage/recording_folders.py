"""The folders of recordings: their names, claiming a new one, and removing old ones. It needs no picture library."""

import contextlib
import re
import shutil
import time
from pathlib import Path

import filelock
import platformdirs

LOG, PROFILE, REPORT, LAST_PAGE, LOCK = "events.jsonl", "profile.json", "report.html", "page.png", ".lock"
FOLDER_NAME = re.compile(r"\d{8}-\d{6}(-\d+)?")
MAX_EARLIER_BYTES = 120 << 20


def recordings_folder() -> Path:
    return platformdirs.user_state_path("tenwater-bot", appauthor=False) / "recordings"


def claim_folder(root: Path, until: contextlib.ExitStack) -> Path:
    """Make room, and return a new folder. No other run removes it until the stack is closed or this process ends."""
    root.mkdir(parents=True, exist_ok=True)
    _prune(root)
    stamp = time.strftime("%Y%m%d-%H%M%S")
    folder = root / stamp
    for number in range(2, 1000):
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            break
        folder = root / f"{stamp}-{number}"
    until.callback(_remove_lock, folder)
    until.enter_context(filelock.FileLock(folder / LOCK, timeout=0, thread_local=False))
    return folder


def last_recording(root: Path) -> Path | None:
    """Return the recording that was written to last."""
    return max(_recordings(root), key=lambda folder: (folder / LOG).stat().st_mtime, default=None)


def _recordings(root: Path) -> list[Path]:
    """Return the recordings, newest first. One that was renamed is the user's to keep, and is left out."""
    return sorted((log.parent for log in root.glob(f"*/{LOG}") if FOLDER_NAME.fullmatch(log.parent.name)), reverse=True)


def _prune(root: Path) -> None:
    total = 0
    for folder in _recordings(root):
        with contextlib.suppress(FileNotFoundError):  # another run is writing it, or removing it
            total += sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        if total > MAX_EARLIER_BYTES and not _is_in_use(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _is_in_use(folder: Path) -> bool:
    if not (folder / LOCK).exists():
        return False
    try:
        with filelock.FileLock(folder / LOCK, timeout=0):
            return False
    except OSError:  # which a timeout is too
        return True


def _remove_lock(folder: Path) -> None:
    with contextlib.suppress(OSError):
        (folder / LOCK).unlink()
