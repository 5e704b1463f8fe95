"""The errors that users see. Each message names the thing at fault and the cause."""

import errno

from tenwater_bot.escaping import escaped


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


def full_disk_message(error: BaseException) -> str | None:
    """Return what to say if the disk has refused the output. A named file's errors are raised as `InputError`."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"the output cannot be written: {error.strerror}. Free some space, or send it elsewhere"
    return None


def describe_failure(error: BaseException) -> str:
    """Return what to say of an error that was not planned for."""
    return str(error) if isinstance(error, InstallError) else full_disk_message(error) or f"internal error: {error!r}"
