"""The HTML report: one file with everything in it, written as the events stream by."""

import base64
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

import cv2
import jinja2

from tenwater_bot.play.events import AnyEvent, MoveEvent
from tenwater_bot.storage.files import atomic_file


def write_report(path: Path, title: str, events: Iterable[AnyEvent]) -> None:
    source = files(__package__).joinpath("report.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True).from_string(source)
    with atomic_file(path) as file:
        for part in template.generate(title=title, events=map(_data, events)):
            file.write(part.encode(errors="replace"))


def _data(event: AnyEvent) -> dict[str, Any]:
    data = event.model_dump(mode="json")
    if isinstance(event, MoveEvent) and event.view is not None:
        picture = cv2.imencode(".jpg", event.view, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
        data["picture"] = base64.b64encode(picture.tobytes()).decode()
    return data
