"""The errors that users see. Each message names the thing at fault and the cause."""

from tenwater_calibration.errors import TenwaterError

__all__ = ["DesktopError", "InputError", "TenwaterError"]


class InputError(TenwaterError):
    """A board, file or option that cannot be used."""


class DesktopError(TenwaterError):
    """The screen cannot be captured or the mouse cannot be moved."""
