"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import uuid
from pathlib import Path

from tenwater_calibration.errors import CalibrationError


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CalibrationError(f"{path}: cannot be written: {error.strerror}") from error
