"""The errors that users see. Each message names the thing at fault and the cause."""


class TenwaterError(Exception):
    """The base of every error that the user can mend. It is shown without a traceback."""


class CalibrationError(TenwaterError):
    """A game that cannot be found or learnt in a picture."""


class InputError(TenwaterError):
    """A board, file or option that cannot be used."""


class DesktopError(TenwaterError):
    """The screen cannot be captured or the mouse cannot be moved."""
