"""The errors that users see. Each message names the thing at fault and the cause."""

import errno

from tenwater_bot.escaping import escaped
from tenwater_bot.translation import tr, translatable

OS_CAUSES = (  # the C library's own words, which Python gives in English whatever the locale
    translatable("No such file or directory"),
    translatable("Permission denied"),
    translatable("Operation not permitted"),
    translatable("Is a directory"),
    translatable("Not a directory"),
    translatable("File exists"),
    translatable("File name too long"),
    translatable("File too large"),
    translatable("No space left on device"),
    translatable("Disk quota exceeded"),
    translatable("Read-only file system"),
    translatable("Input/output error"),
    translatable("Invalid argument"),
    translatable("Address already in use"),
)


class TenwaterError(Exception):
    """The base of every error that the user can mend. It is shown without a traceback."""

    def __str__(self) -> str:
        return escaped(super().__str__())


class CalibrationError(TenwaterError):
    """A game that cannot be found or learnt in a picture."""


class InstallError(TenwaterError):
    """A file of the installation is missing or damaged."""


class InputError(TenwaterError):
    """A board, file or option that cannot be used."""


class StrategyError(TenwaterError):
    """A user's strategy cannot be loaded, has raised an exception, or has chosen a cell that takes no click."""


class DesktopError(TenwaterError):
    """The screen cannot be captured or the mouse cannot be moved."""


class UnavailableError(DesktopError):
    """The desktop or the phone cannot be used for now, as when it is locked. A run waits until it can."""


class PhoneError(TenwaterError):
    """An Android phone or emulator cannot be reached, or has gone."""


class BrowserError(TenwaterError):
    """The bot's own browser cannot be started, cannot load the page, or has gone."""


class NavigationError(BrowserError):
    """The page in the bot's own browser has been replaced by another."""


def os_cause(error: Exception) -> str:
    """Return the system's reason for an error, without the file's name."""
    cause = str(getattr(error, "strerror", None) or error)
    return tr(cause) if cause in OS_CAUSES else cause


def cannot_read(path: object, error: Exception) -> InputError:
    message = tr(
        "{path}: cannot be read: {cause}. Check the path, and that you may open it", path=path, cause=os_cause(error)
    )
    return InputError(message)


def full_disk_message(error: BaseException) -> str | None:
    """Return what to say if the disk has refused the output. A named file's errors are raised as `InputError`."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return tr("the output cannot be written: {cause}. Free some space, or send it elsewhere", cause=os_cause(error))
    return None


def describe_failure(error: BaseException) -> str:
    """Return what to say of an error that was not planned for."""
    if isinstance(error, InstallError | StrategyError):
        return str(error)
    return full_disk_message(error) or tr("internal error: {error!r}. Please report it", error=error)
