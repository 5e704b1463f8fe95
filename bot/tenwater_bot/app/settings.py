"""The requests that change the app itself: its language, and its entry in the desktop's launcher."""

import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel
from starlette.routing import Route

from tenwater_bot.app.replies import post
from tenwater_bot.storage.files import write_atomically
from tenwater_bot.storage.launcher import add_to_launcher
from tenwater_bot.translation import SETTING, choice_path

ICON = Path(__file__).with_name("web") / "icon.svg"


class Choice(BaseModel):
    language: Literal["en", "zh"]


class Nothing(BaseModel):
    """A request with no details."""


def setting_routes() -> list[Route]:
    return [
        post("/api/language", Choice, _switch_language),
        post("/api/launcher", Nothing, lambda _: str(add_to_launcher(ICON))),
    ]


def _switch_language(choice: Choice) -> None:
    """Switch this process and those that it starts, and keep the choice for the next start."""
    os.environ[SETTING] = choice.language
    write_atomically(choice_path(), f"{choice.language}\n".encode())
