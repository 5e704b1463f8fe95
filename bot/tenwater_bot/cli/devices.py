"""Turning the options of `run`, `calibrate` and `doctor` into a device, and a region on it."""

from typing import TYPE_CHECKING

from tenwater_bot.cli.output import agrees, warn
from tenwater_bot.errors import InputError
from tenwater_bot.translation import tr

if TYPE_CHECKING:
    from tenwater_bot.devices.base import BuiltInDevice


def chosen_device(
    url: str | None, headless: bool, phone: bool, ruffle: str | None, adb: bool, serial: str | None, yes: bool
) -> "BuiltInDevice":
    from tenwater_bot.operations.devices import Android, Browser, Desktop

    def may_download(question: str) -> bool:
        if yes:
            warn(tr("{question} Yes, by --yes.", question=question))
        return yes or agrees(question)

    check_serial(adb, serial)
    if url is not None and adb:
        raise InputError(tr("--url and --adb do not go together. Open the game on the phone yourself"))
    if url is not None:
        return Browser(url, headless, phone=phone, ruffle=ruffle or may_download)
    for flag, is_given in ("--headless", headless), ("--phone", phone), ("--ruffle", ruffle):
        if is_given:
            raise InputError(tr("{flag} needs --url, with the game's address, file or folder", flag=flag))
    return Android(serial) if adb else Desktop()


def check_serial(adb: bool, serial: str | None) -> None:
    """Refuse an argument that does not follow --adb. Typer has no option whose value may be left out."""
    if serial is not None and not adb:
        raise InputError(
            tr("{serial}: is not an option. A game's address goes after --url, and a serial after --adb", serial=serial)
        )


def parse_region(text: str) -> tuple[int, int, int, int]:
    try:
        x, y, width, height = map(int, text.split(","))
    except ValueError:
        raise InputError(tr("--region: {text!r} is not x,y,width,height in whole pixels", text=text)) from None
    if min(width, height) < 1:
        raise InputError(tr("--region: {text!r} has no width or no height", text=text))
    return x, y, width, height
