"""The Play page's profiles, the wizard, and the folders in which a game's file is chosen."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenwater_bot.app.replies import get, post, upload
from tenwater_bot.app.runner import Runner, Source
from tenwater_bot.devices.browser.address import PAGE_SUFFIXES
from tenwater_bot.errors import InputError, TenwaterError, cannot_read
from tenwater_bot.storage import history, profiles
from tenwater_bot.storage.files import read_bytes
from tenwater_bot.translation import tr
from tenwater_bot.ui.scoreboard import name_text

MAX_LISTED = 2000  # in a folder


class Named(BaseModel):
    name: str
    new_name: str = ""


def profile_routes(runner: Runner) -> list[Route]:
    def check_idle() -> None:
        if runner.is_busy:
            raise InputError(tr("the bot is playing, and may be using that profile. Stop it first"))

    def rename(given: Named) -> None:
        check_idle()
        profiles.rename(given.name, given.new_name.strip())
        history.rename_profile(given.name, given.new_name.strip())

    def remove(given: Named) -> None:
        check_idle()
        profiles.remove(profiles.saved_path(given.name))

    return [
        get("/api/profiles", lambda: list(map(_facts, profiles.saved()))),
        Route("/api/profiles/export", _export),
        upload("/api/profiles/import", profiles.MAX_BYTES, lambda *file: profiles.add(*file).stem),
        post("/api/profiles/rename", Named, rename),
        post("/api/profiles/remove", Named, remove),
        post("/api/wizard", Source, _wizard),
        post("/api/folder", Named, lambda given: _folder(given.name)),
    ]


def _facts(path: Path) -> dict[str, Any]:
    try:
        facts = profiles.facts(path)
        return facts | {"rules": name_text(facts["rules"])}
    except TenwaterError as error:
        return {"profile": path.stem, "error": str(error)}


def _export(request: Request) -> Response:
    content = read_bytes(profiles.saved_path(request.query_params.get("name", "")), profiles.MAX_BYTES)
    return Response(content, media_type="application/json")


def _wizard(given: Source) -> str:
    """Run `calibrate` to its end, and return its last words. Qt needs a main thread, so it gets a process."""
    place = given.checked_place()
    options = {
        "address": [f"--url={place}"],
        "file": [f"--url={place}"],
        "phone": ["--adb", "--", *filter(None, [place])],
    }
    named = [f"--profile={profiles.saved_path(given.profile).stem}"] if given.profile else []
    as_phone = ["--phone"] if given.as_phone and given.source in ("address", "file") else []
    command = [sys.executable, "-P", "-m", "tenwater_bot.cli", "calibrate", *named, *as_phone]
    ended = subprocess.run(
        [*command, *options.get(given.source, [])],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8" if sys.platform == "win32" else "locale",
        errors="replace",
        check=False,
    )
    last = (ended.stderr if ended.returncode else ended.stdout).strip().rpartition("\n")[2]
    if ended.returncode not in (0, 1):
        raise InputError(
            last.removeprefix(tr("error: {message}", message="")) or tr("the wizard has closed unexpectedly. Try again")
        )
    return last


def _folder(name: str) -> dict[str, Any]:
    """List the folders and the games in a folder. A page's own file chooser gives no path, which a game needs."""
    folder = Path(name).expanduser().absolute() if name else Path.home()
    try:
        folder = folder if folder.is_dir() else folder.parent
        entries = [(it.name, it.is_dir()) for it in os.scandir(folder) if not it.name.startswith(".")]
    except (OSError, ValueError) as error:
        raise cannot_read(folder, error) from None
    shown = (it for it in entries if it[1] or it[0].lower().endswith((*PAGE_SUFFIXES, ".swf")))
    ordered = sorted(shown, key=lambda it: (not it[1], it[0].lower()))[:MAX_LISTED]
    return {
        "path": str(folder),
        "parent": str(folder.parent),
        "entries": [
            {"name": entry, "path": str(folder / entry), "isFolder": is_folder} for entry, is_folder in ordered
        ],
    }
